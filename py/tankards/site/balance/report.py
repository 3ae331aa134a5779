"""Prints each campaign's tables, and says what to add where one cannot be made."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from tankards.mechanics.errors import RulesError
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.encounter.from_sample import prepared
from tankards.model.simulation.results import Results
from tankards.model.simulation.simulator import Simulator
from tankards.site.balance.progress import ProgressBar
from tankards.site.balance.tables import encounter_heading, encounter_row, trick_table
from tankards.site.balance.trick_choices import best_choices, specialists
from tankards.site.campaigns import printable, read_or_report
from tankards.site.errors import SiteError
from tankards.site.sources import source


def balance(paths: Sequence[Path], fights: int, only: str | None) -> bool:
    """Print the tables of these files, or else of the starters. Say whether each file gave one.

    Every file is read before any fight is played. A bad one raises SiteError.
    """
    paths = paths or [source("static/campaigns") / f"{each}.toml" for each in STARTERS]
    campaigns = [_campaign_in(path) for path in paths]
    reported = [_report(campaign, fights, only) for campaign in campaigns]
    return all(reported)


def _campaign_in(path: Path) -> Campaign:
    content = read_or_report(path)
    if not isinstance(content, Campaign):
        raise SiteError(
            f"{path} is a pack, not a campaign. Add it to a campaign in the app's editor, "
            "download that campaign, and name its file."
        )
    return content


def _report(campaign: Campaign, fights: int, only: str | None) -> bool:
    """Print one campaign's tables, and say whether there was any."""
    wants_tricks = only == "tricks" or (only is None and bool(campaign.tricks))
    played = only != "tricks" and _print_table(_encounter_lines(campaign, fights))
    ranked = wants_tricks and _print_table(_trick_lines(campaign))
    return played or ranked


def _encounter_lines(campaign: Campaign, fights: int) -> list[str]:
    if not campaign.encounters:
        _advise(
            f"{campaign.name} has no encounters to play. Add an [[encounters]] table that names "
            "its `foes` from [[foes]], and its `party` from [[characters]]."
        )
    rows = []
    for number, sample in enumerate(campaign.encounters, 1):
        label = f"{sample.name} ({number} of {len(campaign.encounters)})"
        try:
            simulator = _simulator(campaign, sample)
            results = _played(simulator, fights, label)
        except RulesError as problem:
            _advise(f"{sample.name} is not played. {problem}")
        else:
            rows.append(encounter_row(sample.name, simulator.encounter, results))
    return rows and [*encounter_heading(campaign), *rows]


def _simulator(campaign: Campaign, sample: SampleEncounter) -> Simulator:
    """Set up an encounter's fights. Raises RulesError, saying what the encounter lacks."""
    if not sample.party:
        raise RulesError(_how_to_add("party", "characters", campaign.characters))
    if not sample.foes:
        raise RulesError(_how_to_add("foes", "foes", campaign.foes))
    return Simulator(prepared(campaign, sample, sample.id), campaign)


def _how_to_add(key: str, table: str, listed: Sequence[object]) -> str:
    if listed:
        return f"It has no {key}. Add `{key}` to it, with ids from [[{table}]]."
    return f"It has no {key}. Add [[{table}]] to the campaign, and name them in its `{key}`."


def _played(simulator: Simulator, fights: int, label: str) -> Results:
    with ProgressBar() as bar:
        numbers = bar.over(range(fights), label)
        return Results(tuple(each for n in numbers for each in simulator.play(n) if each))


def _trick_lines(campaign: Campaign) -> list[str]:
    if not campaign.tricks:
        _advise(f"{campaign.name} has no Tricks to rank. Add [[tricks]], and [[feats]] for them.")
        return []
    if not campaign.foes:
        _advise(f"{campaign.name} has no foes to try its Tricks on. Add some as [[foes]].")
        return []
    with ProgressBar() as bar:
        counts = best_choices(campaign, bar.over(specialists(campaign), "Tricks"))
    if not counts:
        _advise(
            f"No Trick of {campaign.name} is ranked. Add one that attacks, heals or changes a "
            "number, and a feat within the budget that grants it."
        )
        return []
    return list(trick_table(campaign, counts))


def _print_table(lines: Iterable[str]) -> bool:
    """Print a table unless it is empty, and say whether it was printed."""
    if text := "\n".join(lines):
        print(printable(text), end="\n\n", flush=True)
    return bool(text)


def _advise(advice: str) -> None:
    print(advice, file=sys.stderr)
