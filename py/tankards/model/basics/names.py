"""Making distinct names for copies, within the limit on a name's length."""

from collections.abc import Container
from itertools import count

from tankards.mechanics.errors import RulesError
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.basics.limits import require_length


def with_ending(name: str, ending: str) -> str:
    """Add an ending to a name, and cut the name short if that is needed to make room."""
    return name[: MAX_NAME - len(ending)] + ending


def bracketed(remark: str) -> str:
    """Turn a remark into an ending for a name, as in " (copy)"."""
    return f" ({remark})"


def with_remark(name: str, remark: str) -> str:
    """Add a remark in brackets, as in "Brenna (copy)"."""
    return with_ending(name, bracketed(remark))


def number_among(namesake: str, name: str) -> int:
    """Return a copy's number: 3 for "Bandit 3", 1 for "Bandit", and 0 if it is no Bandit."""
    if namesake == name:
        return 1
    number = namesake.rpartition(" ")[2]
    return int(number) if number.isdecimal() and namesake == with_ending(name, f" {number}") else 0


def free_name(name: str, taken: Container[str], ending: str = "") -> str:
    """Add an ending to a name, and then the first number that makes it unlike any `taken`."""
    numbers = (f" {number}" if number > 1 else "" for number in count(1))
    names = (with_ending(name, ending + number) for number in numbers)
    return next(each for each in names if each not in taken)


def typed_name(text: str) -> str:
    """Return a typed name trimmed, or raise `RulesError` if it is blank or too long."""
    if not text.strip():
        raise RulesError("Type a name first.")
    require_length("A name", text.strip(), MAX_NAME)
    return text.strip()
