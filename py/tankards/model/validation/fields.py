"""Checks on single fields. Each yields sentences that start with the field's name."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sized
from typing import Protocol, TypeVar

from tankards.model.basics.limits import MAX_ITEMS, MAX_NAME, MAX_TEXT, MAX_VALUE

MAX_ABOUT = 300  # a description in one line
MAX_PHRASE = 200  # the wording of an effect or a quantity

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")

# The ids that a reference may use; None accepts any, for content that is checked on its own.
Known = Container[str] | None


class HasId(Protocol):
    @property
    def id(self) -> str: ...


E = TypeVar("E", bound=HasId)


def quoted(words: str) -> str:
    """Quote a user's text for a message, shortened and with broken characters replaced."""
    short = words if len(words) <= MAX_NAME else f"{words[:MAX_NAME]}…"
    return f"“{_HALF_A_CHARACTER.sub('?', short)}”"


def at(place: str, problems: Iterable[str]) -> Iterator[str]:
    """Put the name of a place before each problem."""
    return (f"{place}, {problem}" for problem in problems)


def within(field: str, value: int, least: int = -MAX_VALUE, most: int = MAX_VALUE) -> Iterator[str]:
    """Check that a number is in bounds."""
    if not least <= value <= most:
        yield f"{field}: must be from {least:,} to {most:,}, not {value}."


def text(field: str, value: str, most: int = MAX_TEXT) -> Iterator[str]:
    """Check a text's length, and that its characters are whole."""
    if len(value) > most:
        yield f"{field}: can be at most {most:,} characters long, not {len(value):,}."
    elif _HALF_A_CHARACTER.search(value):
        yield f"{field}: holds a broken character."


def filled(field: str, value: str, most: int = MAX_NAME) -> Iterator[str]:
    """Check a text that may not be blank."""
    if not value.strip():
        yield f"{field}: cannot be blank."
    yield from text(field, value, most)


def counted(field: str, entries: Sized, most: int = MAX_ITEMS) -> Iterator[str]:
    """Check a list's length."""
    if len(entries) > most:
        yield f"{field}: can hold at most {most:,} entries, not {len(entries):,}."


def reference(field: str, kind: str, value: str, known: Known) -> Iterator[str]:
    """Check that an id is one of those known."""
    if known is None or not value.strip():
        yield from filled(field, value)
    elif value not in known:
        yield f"{field}: there is no {kind} {quoted(value)}."


def references(field: str, kind: str, values: Collection[str], known: Known) -> Iterator[str]:
    """Check a list of ids: its length, that each is known, and that none repeats."""
    yield from counted(field, values)
    for value, times in Counter(list(values)).items():
        yield from reference(field, kind, value, known)
        if times > 1:
            yield f"{field}: lists {quoted(value)} {times} times."


def numbers(field: str, table: Mapping[str, int], known: Known) -> Iterator[str]:
    """Check a mapping of skill ids to values."""
    for skill, value in table.items():
        yield from reference(field, "skill", skill, known)
        yield from within(f"{field} {quoted(skill)}", value)


def own_ids(entries: Iterable[HasId]) -> Iterator[tuple[str, str]]:
    """Yield each id that is blank, too long or repeated, with its problem."""
    for entry_id, times in Counter(entry.id for entry in entries).items():
        yield from ((entry_id, problem) for problem in filled("id", entry_id))
        if times > 1:
            yield entry_id, f"id: is used {times} times."


def listed(
    field: str, entries: Collection[E], check: Callable[[E], Iterable[str]]
) -> Iterator[str]:
    """Check a list inside an entry, such as a Trick's upgrades, and each item of it."""
    yield from counted(field, entries)
    yield from (f"{field} {quoted(each)}, {problem}" for each, problem in own_ids(entries))
    for entry in entries:
        yield from at(f"{field} {quoted(entry.id)}", check(entry))
