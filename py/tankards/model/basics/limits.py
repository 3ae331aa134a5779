"""Bounds on what a sheet, campaign or fight may hold, all well above real use."""

from tankards.mechanics.errors import RulesError

MAX_VALUE = 99  # ranks, modifiers, Armor and the like, either side of 0
MAX_COUNTER = 999  # Health, tokens, counts and damage
LATEST_TIME = 2**32  # seconds since 1970
MAX_NAME = 80
MAX_TEXT = 20_000
MAX_ITEMS = 100  # attacks, abilities, own skills or advantages on a sheet; combatants in a fight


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
