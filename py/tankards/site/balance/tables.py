"""The Markdown tables of how encounters come out, and how often each Trick is the best choice."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil

from tankards.mechanics.tricks import Trick
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.state import Encounter
from tankards.model.simulation.results import Proportion, Results, Winner
from tankards.site.balance.trick_choices import Count, is_partly_words
from tankards.ui.wording.words import percent


def encounter_heading(campaign: Campaign) -> Iterator[str]:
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


def encounter_row(name: str, encounter: Encounter, results: Results) -> str:
    party = [each for each in encounter.combatants if not each.foe]
    weakest = max(party, key=lambda each: results.falls(each.id).times)
    return _row(
        name,
        share_text(results.won_by(Winner.PARTY)),
        _range_by_targeting(results, foes=False),
        _range_by_targeting(results, foes=True),
        f"{results.mean_rounds:.1f} ± {results.rounds_margin:.1f}",
        share_text(results.falls(*(each.id for each in party))),
        f"{weakest.name}, {share_text(results.falls(weakest.id))}",
    )


def trick_table(campaign: Campaign, counts: Mapping[str, Count]) -> Iterator[str]:
    """Write a Markdown row for each skill and action. A dagger marks what is partly words."""
    rows: dict[tuple[str, ...], list[Trick]] = {}
    has_actions = campaign.game.has.actions
    for trick in campaign.tricks:
        if trick.id in counts:
            skill = campaign.skills_by_id[trick.skill].name
            rows.setdefault((skill, *[trick.action.label] * has_actions), []).append(trick)

    def cell(trick: Trick) -> str:
        dagger = "†" if is_partly_words(trick, campaign) else ""
        return f"{trick.name}{dagger} {percent(_best_share(counts[trick.id]))}"

    yield _row("Skill", *["Action"] * has_actions, "How often each is the best choice")
    yield "|---|---|" + "---|" * has_actions
    for heading, tricks in rows.items():
        ranked = sorted(tricks, key=lambda each: -_best_share(counts[each.id]))
        yield _row(*heading, ", ".join(map(cell, ranked)))
    yield f"\n{len(counts)} of the {len(campaign.tricks)} Tricks are ranked."


def _range_by_targeting(results: Results, *, foes: bool) -> str:
    """Get the least and the most that the party wins, over one side's ways of picking targets."""
    wins = results.wins_by_targeting(foes=foes).values()
    shares = sorted(Fraction(each.times, each.fights) for each in wins if each.fights)
    return " to ".join(dict.fromkeys(map(percent, (shares[0], shares[-1]))))


def _best_share(count: Count) -> Fraction:
    return Fraction(count.best, count.useful or 1)


def share_text(share: Proportion) -> str:
    return f"{percent(Fraction(share.times, share.fights))} ± {ceil(share.margin * 100)}"


def _row(*cells: str) -> str:
    escaped = (cell.replace("|", r"\|") for cell in cells)
    return f"| {' | '.join(escaped)} |"
