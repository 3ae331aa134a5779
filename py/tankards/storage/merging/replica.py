"""One copy of a document with its dots, and what happens when two copies meet.

A value is kept if both copies have it, or if the other copy has not seen its write. So a value that
was overwritten or removed stays gone, and one that was written meanwhile stays, in whatever order
and however often copies meet. Two different values left on one path are a conflict: the later is in
use, and the other is kept until someone chooses or writes again.
"""

import json
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from tankards.mechanics.marks import Merged
from tankards.storage.converter import from_data, to_data, to_json
from tankards.storage.errors import Unreadable
from tankards.storage.merging.documents import completed, layout_of
from tankards.storage.merging.dots import (
    FIRST_TIME,
    Dots,
    OtherValue,
    dot_of,
    in_section,
    is_stand_in,
    joined,
    order_of,
    section_of,
)
from tankards.storage.merging.paths import ABSENT, Layout, MergedField, differ, key_of

T = TypeVar("T")
Writes = dict[str, dict[str, Any]]  # by path, the value of each dot that stands


@dataclass(frozen=True)
class Conflict:
    """A value that was written to a path apart from the one in use."""

    path: str
    value: Any
    dot: str


@dataclass(frozen=True)
class Replica(Generic[T]):
    """A document, and what its copy knows of the writes to it."""

    document: T
    dots: Dots

    @property
    def layout(self) -> Layout[T]:
        return layout_of(self.document)

    @cached_property
    def writes(self) -> Writes:
        layout, dots, writes = self.layout, self.dots, {}
        for path, value in layout.values(self.document).items():
            if written := self.dots_at(path):
                writes[path] = dict.fromkeys(written, value)
        for each in dots.others:
            writes.setdefault(each.path, {})[each.dot] = _value_of(each, layout)
        return writes

    def dots_at(self, path: str) -> list[str]:
        """List the dots of the value in use at a path."""
        written = self.dots.paths.get(path)
        if written is None:
            written = self.dots.usual.get(self.layout.part_at(path).section, "")
        return written.split()

    @cached_property
    def conflicts(self) -> tuple[Conflict, ...]:
        """The values that are worth offering in place of those in use, each once."""
        found = {}
        for each in (it for it in self.dots.others if not self.dots.is_waiting(it.dot)):
            if self.layout.part_at(each.path).merged is None and not self.layout.is_order(
                each.path
            ):
                value = _value_of(each, self.layout)
                if value is not ABSENT or each.path in self.layout.values(self.document):
                    found[each.path, each.value] = Conflict(each.path, value, each.dot)
        return tuple(found.values())


def first_replica(document: T, writer: str, time: int = FIRST_TIME) -> Replica[T]:
    """Give dots to a document that has none, as if one writer had written all of it."""
    writers = {each: in_section(writer, each) for each in layout_of(document).sections}
    usual = {section: dot_of(each, time) for section, each in writers.items()}
    return Replica(document, Dots(dict.fromkeys(writers.values(), time), usual))


def written(
    old: Replica[T], document: T, writer: str, now: int, again: Iterable[str] = ()
) -> Replica[T]:
    """Give each path that differs a new dot. The paths in `again` get one even if they do not.

    Its time is `now`, or later than any that was seen, so a wrong clock only misorders conflicts.
    """
    layout, dots = old.layout, old.dots
    changes = layout.changes(old.document, document)
    if again := [*again, *layout.also_written(old.document, document)]:
        values = layout.values(document)
        changes |= {path: values.get(path, ABSENT) for path in again}
    if not changes:
        return Replica(document, dots)
    time = max(now, max(dots.seen.values(), default=0) + 1)
    seen, paths = dict(dots.seen), dict(dots.paths)
    for path, value in changes.items():
        own = in_section(writer, layout.part_at(path).section)
        seen[own], paths[path] = time, dot_of(own, time)
        if value is ABSENT:
            del paths[path]
    others = tuple(
        each for each in dots.others if each.path not in changes or dots.is_waiting(each.dot)
    )
    return Replica(document, Dots(seen, dots.usual, paths, others))


def merge(ours: Replica[T], theirs: Replica[T]) -> Replica[T]:
    """Join two copies of a document. What is never merged stays as in `ours`."""
    writes: Writes = {}
    for path in ours.writes | theirs.writes:
        one, other = ours.writes.get(path, {}), theirs.writes.get(path, {})
        kept = {dot: it for dot, it in one.items() if not theirs.dots.has_seen(dot)}
        kept |= {dot: it for dot, it in other.items() if not ours.dots.has_seen(dot)}
        kept |= {dot: _fuller(it, other[dot]) for dot, it in one.items() if dot in other}
        if kept:
            writes[path] = kept
    merged = from_writes(ours.document, writes, joined(ours.dots.seen, theirs.dots.seen))
    return Replica(completed(merged.document, ours.document, theirs.document), merged.dots)


def from_writes(base: T, writes: Writes, seen: Mapping[str, int]) -> Replica[T]:
    """Build the replica in which these writes stand. `base` gives what none of them sets."""
    layout = layout_of(base)
    before = layout.values(base)
    wanted = {
        path: _in_use(layout.part_at(path), path, each)
        for path, each in _without_waiting(writes, Dots(seen)).items()
    }
    changes = {path: it for path, it in wanted.items() if differ(before.get(path, ABSENT), it)}
    changes |= {path: ABSENT for path in before if path not in wanted and "/" in path}
    for name in {layout.part_at(path).path for path in changes} & wanted.keys():
        changes[name] = wanted[name]  # a list's order, which may name more than it had
    document = layout.changed(base, changes)
    return Replica(document, _dots_for(document, writes, seen))


def without_sections(replica: Replica[T], sections: Container[str]) -> Replica[T]:
    """Get a copy that has seen nothing of these sections, and so changes none where it arrives."""
    layout, dots = replica.layout, replica.dots

    def is_kept(path: str) -> bool:
        return layout.part_at(path).section not in sections

    return Replica(
        layout.emptied(replica.document, sections),
        Dots(
            {writer: it for writer, it in dots.seen.items() if section_of(writer) not in sections},
            {section: it for section, it in dots.usual.items() if section not in sections},
            {path: it for path, it in dots.paths.items() if is_kept(path)},
            tuple(each for each in dots.others if is_kept(each.path)),
        ),
    )


def checked_replica(document: T, dots: Dots) -> Replica[T]:
    """Pair a document with dots that were read from somewhere, or raise `Unreadable`."""
    layout = layout_of(document)
    try:
        listed = (*dots.paths, *(each.path for each in dots.others))
        merge_all = all(layout.part_at(each).merged is not Merged.NEVER for each in listed)
        if dots.is_sound and merge_all and all(_fits(each, layout) for each in dots.others):
            return Replica(document, dots)
    except (KeyError, ValueError, RecursionError, Unreadable):
        pass
    raise Unreadable("Its record of changes is damaged.")


def _fits(other: OtherValue, layout: Layout[Any]) -> bool:
    """Say whether another value can be read, and as a list's entry has the key in its path."""
    part, value = layout.part_at(other.path), _value_of(other, layout)
    if other.path == part.path:
        is_value = part.shape is None or (part.shape is tuple and not part.sorted_by)
        return is_value and value is not ABSENT
    return (
        part.shape is not tuple or value is ABSENT or other.path == f"{part.path}/{key_of(value)}"
    )


def _without_waiting(writes: Writes, dots: Dots) -> Writes:
    if not any(is_stand_in(dot_of(*each)) for each in dots.seen.items()):
        return writes
    counted = {
        path: {dot: it for dot, it in standing.items() if not dots.is_waiting(dot)}
        for path, standing in writes.items()
    }
    return {path: standing for path, standing in counted.items() if standing}


def _in_use(part: MergedField, path: str, standing: dict[str, Any]) -> Any:
    """Pick a path's value from the writes that stand. A list's order takes in all of theirs."""
    if len(standing) == 1:
        return next(iter(standing.values()))

    def rank(dot: str) -> tuple[int, bool, str]:
        time, writer = order_of(dot)
        return time, standing[dot] is not ABSENT, writer

    latest_first = [standing[dot] for dot in sorted(standing, key=rank, reverse=True)]
    if part.shape is tuple and path == part.path:
        return tuple(dict.fromkeys(chain.from_iterable(latest_first)))
    return max(latest_first) if part.merged is Merged.HIGHEST else latest_first[0]


def _fuller(one: Any, other: Any) -> Any:
    """Pick between two forms of one write. They differ where a link left a photo out."""
    return max(one, other, key=lambda it: (len(repr(it)), repr(it))) if differ(one, other) else one


def _dots_for(document: Any, writes: Writes, seen: Mapping[str, int]) -> Dots:
    """Write down these writes in brief: most share a dot, and have the document's own value."""
    layout = layout_of(document)
    values, others = layout.values(document), []
    by_section: dict[str, dict[str, str]] = {each: {} for each in layout.sections}
    for path in sorted(values | writes):
        part, standing = layout.part_at(path), writes.get(path, {})
        in_use = [
            dot
            for dot in sorted(standing)
            if path in values and not differ(standing[dot], values[path])
        ]
        if path in values:
            by_section[part.section][path] = " ".join(in_use)
        for dot in sorted(standing.keys() - in_use):
            value = standing[dot]
            text = "" if value is ABSENT else to_json(to_data(value, part.type_at(path)))
            others.append(OtherValue(path, dot, text))
    usual: dict[str, str] = {}
    paths: dict[str, str] = {}
    for section, dots in by_section.items():
        most_often = next((each for each, _ in Counter(dots.values()).most_common(1)), "")
        usual |= {section: most_often} if most_often else {}
        paths |= {path: each for path, each in dots.items() if each != most_often}
    return Dots(dict(sorted(seen.items())), usual, paths, tuple(others))


def _value_of(other: OtherValue, layout: Layout[Any]) -> Any:
    if not other.value:
        return ABSENT
    return from_data(json.loads(other.value), layout.part_at(other.path).type_at(other.path))
