"""Marks, by which a field of a dataclass says what it may hold, who may see it and how it merges.

A mark stands in the field's type, as in `dc: Annotated[int, Between(1, 99)]`, and `field_types`
names the usual combinations. Any frozen value can be a mark: each reader picks out its own kinds.
"""

import re
from collections.abc import Mapping, Sized
from dataclasses import dataclass, fields
from enum import Enum, Flag, IntEnum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

M = TypeVar("M")

BROKEN_CHARACTER = re.compile("[\ud800-\udfff]")


class Strictness(IntEnum):
    """How strictly a value is checked. Each level includes the bounds of those before it."""

    SAVED = auto()  # always, even in a half-edited campaign
    SHARED = auto()  # in a sheet that is sent to someone, even if it is half filled in
    FINISHED = auto()  # in a campaign or pack that is sent or published


@dataclass(frozen=True)
class Between:
    """A number is from `least` to `most`. `otherwise` replaces the usual complaint."""

    least: int
    most: int
    strictness: Strictness = Strictness.SAVED
    otherwise: str = ""

    def why_not(self, number: int) -> str | None:
        if self.least <= number <= self.most:
            return None
        return self.otherwise or f"must be from {self.least:,} to {self.most:,}, not {number}."


@dataclass(frozen=True)
class Length:
    """A text has at most this many characters, and each is whole."""

    most: int
    strictness: Strictness = Strictness.SHARED

    def why_not(self, text: str) -> str | None:
        if len(text) > self.most:
            return f"can be at most {self.most:,} characters long, not {len(text):,}."
        return "holds a broken character." if BROKEN_CHARACTER.search(text) else None


@dataclass(frozen=True)
class Filled:
    """A text is not blank."""

    strictness: Strictness = Strictness.FINISHED

    def why_not(self, text: str) -> str | None:
        return None if text.strip() else "cannot be blank."


@dataclass(frozen=True)
class Size:
    """A list or mapping has at most this many entries."""

    most: int
    strictness: Strictness = Strictness.SHARED

    def why_not(self, entries: Sized) -> str | None:
        if len(entries) <= self.most:
            return None
        return f"can hold at most {self.most:,} entries, not {len(entries):,}."


@dataclass(frozen=True)
class Keyed:
    """A list's items are told apart by their field `by`. Without one, no item may repeat."""

    by: str = "id"
    strictness: Strictness = Strictness.SAVED


@dataclass(frozen=True)
class RefersTo:
    """A text is blank, or the id of an existing thing of this sort, such as a "skill"."""

    noun: str


@dataclass(frozen=True)
class Unchecked:
    """The bounds inside this value do not apply here."""


@dataclass(frozen=True)
class StoredAs:
    """The field has another name in saves, files and links."""

    key: str


class View(Flag):
    """A view that players get of a document. As a mark, the views that include the field."""

    SCREEN = auto()  # a fight, or a foe without its numbers, on the GM's shared screen
    SENT = auto()  # sent to their devices, where they can read every byte
    SENT_FOE = auto()  # the same, for a foe whose numbers are hidden


class Merged(Enum):
    """How a field's values are combined when two copies of its document merge.

    Without such a mark, a list or mapping merges entry by entry, and anything else is one value.
    """

    IN_PARTS = auto()  # each field of this dataclass merges by itself
    HIGHEST = auto()  # of two numbers that were written apart, the higher is right
    QUIETLY = auto()  # of two values that were written apart, the earlier is not worth offering
    NEVER = auto()  # each copy keeps its own


@dataclass(frozen=True)
class Section:
    """The field belongs to a part of its document that can be left out when a copy is sent."""

    name: str


@dataclass(frozen=True)
class SortedBy:
    """A list's items always stand in the order of this field of theirs."""

    name: str


@cache
def field_types(owner: type) -> Mapping[str, Any]:
    """Return the declared type of each field of a dataclass, marks included."""
    return {each.name: each.type for each in fields(owner)}


def unmarked(declared: Any) -> Any:
    """Return a declared type without its marks."""
    return declared.__origin__ if get_origin(declared) is Annotated else declared


def value_type(mapping: Any) -> Any:
    """Return the declared type of a mapping's values."""
    return get_args(unmarked(mapping))[1]


def marks_of(declared: Any, sort: type[M]) -> list[M]:
    """List a declared type's marks of one sort."""
    return [each for each in getattr(declared, "__metadata__", ()) if isinstance(each, sort)]


def range_of(declared: Any) -> tuple[int, int]:
    """Return the least and the most that a number of this type can be, once it is finished."""
    ranges = marks_of(declared, Between)
    return max(each.least for each in ranges), min(each.most for each in ranges)


def length_of(declared: Any) -> int:
    """Return the most characters that a text of this type can have, once it is finished."""
    return min(each.most for each in marks_of(declared, Length))
