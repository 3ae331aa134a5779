"""Numbers, dates and other short facts in words."""

import re
import time
from collections.abc import Iterable
from fractions import Fraction

from tankards.mechanics.feats import Needs
from tankards.mechanics.modifiers import Modifier
from tankards.model.content.budget import Rest
from tankards.model.content.sheet import Sheet
from tankards.model.turn.fighter import Fighter

APP_NAME = "Tankards & Tricks"
TO_MEET = "Number to meet"


def signed(number: int) -> str:
    return f"{number:+d}"


def counted(number: int, one: str, many: str = "") -> str:
    """Write a number with its noun, as in "1 die" or "3 squares"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def history_text(fights: int, entries: int, pictures: int = 0) -> str:
    """Count finished fights, entries of the log and pictures, leaving out any that are 0."""
    parts = (
        counted(fights, "finished fight") if fights else "",
        counted(entries, "log entry", "log entries") if entries else "",
        counted(pictures, "picture") if pictures else "",
    )
    return " and ".join(filter(None, parts))


def size_text(characters: int) -> str:
    """Write the length of a stored text, at a byte a character, as "3 KB" or "2.6 MB"."""
    if characters >= 999_500:
        return f"{characters / 1_000_000:.1f} MB"
    return f"{max(round(characters / 1000), bool(characters)):d} KB"


def health_text(fighter: Fighter) -> str:
    """Write Health beside full Health, as in "10/16"."""
    return f"{fighter.health}/{fighter.profile.health}"


def percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage. Only what is certain shows as 100% or 0%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 100 and chance < 1:
        return ">99%"
    return "<1%" if rounded == 0 and chance > 0 else f"{rounded}%"


def added(modifiers: Iterable[Modifier]) -> str:
    """Write modifiers to follow the dice, as in " + 3 Melee - 1 modifier"."""
    terms = (f" {'-' if m.value < 0 else '+'} {abs(m.value)} {m.name}".rstrip() for m in modifiers)
    return "".join(terms)


def squares(distance: int) -> str:
    """Write a distance, as in "2 squares away" or "same square"."""
    return f"{counted(distance, 'square')} away" if distance else "same square"


def needs_text(needs: Needs, sheet: Sheet) -> str:
    """List a feat's needs by the names that this sheet has for them."""
    feats = (feat.name if (feat := sheet.find_feat(each)) else each for each in needs.feats)
    ranks = (f"{sheet.skill_name(skill)} {rank}" for skill, rank in needs.ranks.items())
    level = [f"level {needs.level}"] if needs.level and sheet.campaign.has_levels else []
    return ", ".join(
        [*feats, *ranks, *level, *(f"{each} (advantage)" for each in needs.advantages)]
    )


def date(seconds: int) -> str:
    """Write seconds since 1970 as a local date and time."""
    return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)).removeprefix("0")


def day(seconds: int) -> str:
    """Write seconds since 1970 as a local date."""
    return date(seconds).partition(",")[0]


def sentence(text: str) -> str:
    """Give the text a capital first letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def dotted(*facts: str) -> str:
    """Join short facts with dots. A line breaks only after a dot, never inside a fact."""
    return re.sub("(?<!·) ", "\u00a0", " · ".join(filter(None, facts)))


def rest_with_limit(rest: Rest) -> str:
    """Write what a rest gives and how often, as in "+1d6 Health, once between fights"."""
    return rest_text(rest) + (f", {rest.limited.how_often}" if rest.limited else "")


def rest_text(rest: Rest) -> str:
    """Write what a rest gives, as in "Up to half Health, then +1d6"."""
    share = {100: "Full", 50: "Up to half"}.get(rest.percent, f"Up to {rest.percent}% of full")
    restores = rest.restores.strip()
    if not rest.percent:
        return f"+{restores} Health" if restores else "No Health"
    return f"{share} Health, then +{restores}" if restores else f"{share} Health"


def listed(names: Iterable[str]) -> str:
    """Join names as in "Nessa, Bo and Dorrun"."""
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last
