"""Says how each sample encounter comes out, and how often each Trick is the best choice."""

import argparse
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from pathlib import Path

from tankards.mechanics.errors import RulesError
from tankards.mechanics.tricks import Trick
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.encounter.from_sample import prepared
from tankards.model.simulation.results import Proportion, Results, Winner
from tankards.model.simulation.simulator import Simulator
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import read_file
from tankards.ui.wording.words import percent
from trick_choices import Count, best_choices, is_partly_words

CAMPAIGNS = Path(__file__).parents[1] / "static" / "campaigns"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    starters = [CAMPAIGNS / f"{each}.toml" for each in STARTERS]
    parser.add_argument("files", nargs="*", type=Path, default=starters, help="campaign files")
    parser.add_argument("--fights", type=int, default=400, help="for each encounter")
    parser.add_argument("--only", choices=("encounters", "tricks"))
    given = parser.parse_args()
    if given.fights < 2:
        parser.error("a margin of error takes at least 2 fights")
    for path in given.files:
        try:
            campaign = read_file(path.read_bytes())
            if not isinstance(campaign, Campaign):
                parser.error(f"{path} is a pack, not a campaign")
            if given.only != "tricks" and campaign.encounters:
                print(*encounter_table(campaign, given.fights), sep="\n", end="\n\n")
            if given.only != "encounters" and campaign.tricks:
                print(*trick_table(campaign), sep="\n", end="\n\n")
        except (OSError, Unreadable, RulesError) as problem:
            parser.error(f"{path}: {problem}")


def encounter_table(campaign: Campaign, fights: int) -> Iterator[str]:
    """Write a Markdown row for each sample encounter that names its party."""
    yield _row(
        campaign.name,
        "Party wins",
        "By its targeting",
        "By the foes'",
        "Rounds",
        "One falls",
        "Falls most",
    )
    yield "|---|---:|---:|---:|---:|---:|---|"
    for sample in (each for each in campaign.encounters if each.party and each.foes):
        simulator = Simulator(prepared(campaign, sample, sample.id), campaign)
        results = simulator.results(fights)
        party = [each for each in simulator.encounter.combatants if not each.foe]
        weakest = max(party, key=lambda each: results.falls(each.id).times)
        yield _row(
            sample.name,
            _share(results.won_by(Winner.PARTY)),
            _range_by_targeting(results, foes=False),
            _range_by_targeting(results, foes=True),
            f"{results.mean_rounds:.1f} ± {results.rounds_margin:.1f}",
            _share(results.falls(*(each.id for each in party))),
            f"{weakest.name}, {_share(results.falls(weakest.id))}",
        )


def trick_table(campaign: Campaign) -> Iterator[str]:
    """Write a Markdown row for each skill and action. A dagger marks what is partly words."""
    counts, rows = best_choices(campaign), dict[tuple[str, str], list[Trick]]()
    for trick in campaign.tricks:
        if trick.id in counts:
            skill = campaign.skills_by_id[trick.skill].name
            rows.setdefault((skill, trick.action.label), []).append(trick)

    def cell(trick: Trick) -> str:
        dagger = "†" if is_partly_words(trick, campaign) else ""
        return f"{trick.name}{dagger} {percent(_best_share(counts[trick.id]))}"

    yield "| Skill | Action | How often each is the best choice |"
    yield "|---|---|---|"
    for (skill, action), tricks in rows.items():
        ranked = sorted(tricks, key=lambda each: -_best_share(counts[each.id]))
        yield _row(skill, action, ", ".join(map(cell, ranked)))
    yield f"\n{len(counts)} of the {len(campaign.tricks)} Tricks are ranked."


def _range_by_targeting(results: Results, *, foes: bool) -> str:
    """Give the least and the most that the party wins, over one side's ways of picking targets."""
    wins = results.wins_by_targeting(foes=foes).values()
    shares = sorted(Fraction(each.times, each.fights) for each in wins if each.fights)
    return " to ".join(dict.fromkeys(map(percent, (shares[0], shares[-1]))))


def _best_share(count: Count) -> Fraction:
    return Fraction(count.best, count.useful or 1)


def _share(share: Proportion) -> str:
    return f"{percent(Fraction(share.times, share.fights))} ± {ceil(share.margin * 100)}"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
