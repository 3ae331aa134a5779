"""Keeping what a command brings within the bounds of a sheet, campaign or fight."""

from tankards.mechanics.errors import RulesError
from tankards.mechanics.field_types import MAX_ITEMS


def clamped(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def require_length(what: str, text: str, most: int) -> None:
    """Raise `RulesError` if the text has more than `most` characters."""
    if len(text) > most:
        raise RulesError(f"{what} can be at most {most:,} characters long.")


def require_room(what: str, count: int) -> None:
    """Raise `RulesError` if a list would have more than `MAX_ITEMS` entries."""
    if count > MAX_ITEMS:
        raise RulesError(f"There can be at most {MAX_ITEMS} {what}.")
