"""Dots, which say who wrote each value of a document and when, as they are stored and sent.

A dot is a text such as `g3fa9c1.41d6b2a10`: a writer, and a time in tenths of a second. A writer is
one copy of the document, with a letter for whether the GM had the device. A section that can be
left out has writers of its own, such as `g3fa9c1:photo`, so a copy without it has seen none of
them.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tankards.model.content.campaign import MAX_REVISION
from tankards.storage.checksums import checksum

FIRST_TIME = 1  # of the values that a document starts with, which any later write comes after
LAST_TIME = 2**48
SITE = "site"  # the writer of all that a hosted campaign holds
BLANK = "blank"  # the writer of a blank document that every device may begin with
COPY_ID = re.compile("[0-9a-f]{8}")
_WRITER = r"[a-z0-9]{1,24}(?::[a-z]{1,12})?"
_DOTS = re.compile(rf"(?:{_WRITER}\.[0-9a-f]{{1,13}}(?: +|$))*")
_STAND_IN = re.compile(r"u[0-9a-f]{6}(?=[:.])")  # the end of such a writer's name


@dataclass(frozen=True)
class OtherValue:
    """A write that still stands, but whose value is not the one in use.

    `value` is JSON. It is empty for an entry's absence, which only a first meeting writes down.
    """

    path: str
    dot: str
    value: str


@dataclass(frozen=True)
class Dots:
    """All that a copy knows of the writes to its document.

    Equal values that were written apart share a path, which then has their dots with spaces
    between.
    """

    seen: Mapping[str, int] = field(default_factory=dict)  # the latest time of each writer
    usual: Mapping[str, str] = field(default_factory=dict)  # by section, for a path not listed
    paths: Mapping[str, str] = field(default_factory=dict)
    others: tuple[OtherValue, ...] = ()

    def has_seen(self, dot: str) -> bool:
        time, writer = order_of(dot)
        return time <= self.seen.get(writer, 0)

    def is_waiting(self, dot: str) -> bool:
        """Say whether a dot stands in for a write that this copy has not seen."""
        return is_stand_in(dot) and not self.has_seen(_STAND_IN.sub("", dot))

    def covers(self, other: "Dots") -> bool:
        """Say whether this copy has seen every write that another has."""
        return all(time <= self.seen.get(writer, 0) for writer, time in other.seen.items())

    @property
    def is_sound(self) -> bool:
        """Whether every dot is well formed, and is among those seen."""
        listed = {*self.usual.values(), *self.paths.values(), *(each.dot for each in self.others)}
        written = " ".join(listed).strip()
        return (
            all(
                re.fullmatch(_WRITER, writer) and 0 < time < LAST_TIME
                for writer, time in self.seen.items()
            )
            and all(len(each.dot.split()) == 1 for each in self.others)
            and _DOTS.fullmatch(written) is not None
            and all(map(self.has_seen, written.split()))
        )


def joined(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    """Return what two copies have seen between them."""
    return {writer: max(one.get(writer, 0), other.get(writer, 0)) for writer in {**one, **other}}


def digest_of(seen: Mapping[str, int]) -> str:
    """Return a checksum that is alike for copies that have seen the same writes."""
    return checksum(str(sorted(seen.items())))


def new_copy_id() -> str:
    """Make the id of a copy. From the system, since a restored memory image must not repeat it."""
    return os.urandom(4).hex()


def writer_of(copy_id: str, *, by_gm: bool) -> str:
    return f"{'g' if by_gm else 'p'}{copy_id}"


def in_section(writer: str, section: str) -> str:
    return f"{writer}:{section}" if section else writer


def section_of(writer: str) -> str:
    return writer.partition(":")[2]


def is_by_gm(dot_or_writer: str) -> bool:
    return dot_or_writer.startswith("g")


def is_by_site(dot_or_writer: str) -> bool:
    return dot_or_writer.startswith(SITE)


def is_undated_dot(dot: str) -> bool:
    """Say whether a dot was given to a value that came without one, so that no clock timed it."""
    return order_of(dot)[0] <= MAX_REVISION


def dot_of(writer: str, time: int) -> str:
    return f"{writer}.{time:x}"


def stand_in_for(dot: str) -> str:
    """Make a new dot of the same time, whose value waits until a copy has seen the first."""
    return re.sub("(?=[:.])", f"u{new_copy_id()[:6]}", _STAND_IN.sub("", dot), count=1)


def is_stand_in(dot: str) -> bool:
    return _STAND_IN.search(dot) is not None


def order_of(dot: str) -> tuple[int, str]:
    """Return a dot's time and writer, by which the later of two is told."""
    writer, _, time = dot.partition(".")
    return int(time, 16), writer
