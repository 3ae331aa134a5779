"""Invariants of single values, and the ways to reach into a part or a list."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from tankards.model.basics.limits import LATEST_TIME, MAX_TEXT, MAX_VALUE
from tankards.model.validation.fields import HasId, filled, quoted, within

T = TypeVar("T")
E = TypeVar("E", bound=HasId)
Problems = Iterator[str]

MAX_TOTAL = 10**9  # of a number that play adds up, and that has no limit of its own


def holds(field: str, true: object, otherwise: str) -> Problems:
    if not true:
        yield f"{field}: {otherwise}."


def total(field: str, value: int | None, least: int = -MAX_TOTAL) -> Iterable[str]:
    return () if value is None else within(field, value, least, MAX_TOTAL)


def moment(field: str, seconds: int) -> Problems:
    return holds(field, 0 <= seconds < LATEST_TIME, "is not a time")


def address(field: str, value: str) -> Problems:
    """Check an id that stands in addresses and storage keys."""
    return filled(field, value)


def by_skill(field: str, numbers: Mapping[str, int]) -> Problems:
    for skill, number in numbers.items():
        if abs(number) > MAX_VALUE:
            yield from within(f"{field} {quoted(skill)}", number)


def part(field: str, value: T | None, check: Callable[[T], Iterable[str]]) -> Problems:
    """Check a field's own fields, if it has a value."""
    if value is not None:
        for problem in check(value):
            yield f"{field}, {problem}"


def each(field: str, values: Iterable[T], check: Callable[[T], Iterable[str]]) -> Problems:
    for number, value in enumerate(values, 1):
        for problem in check(value):
            yield f"{field} entry {number}, {problem}"


def entries(
    field: str, values: Sequence[E], check: Callable[[E], Iterable[str]] | None = None
) -> Problems:
    """Check a list whose entries are found by their ids."""
    ids = [value.id for value in values]
    # Saves are read at every start, so plain ids are passed together and not one by one.
    if not (len(set(ids)) == len(ids) and all(ids) and "".join(ids).isprintable()):
        for one, times in Counter(ids).items():
            place = f"{field} {quoted(one)}, id"
            yield from holds(place, times == 1, f"is used {times} times")
            yield from filled(place, one, MAX_TEXT)
    if check:
        for value in values:
            for problem in check(value):
                yield f"{field} {quoted(value.id)}, {problem}"
