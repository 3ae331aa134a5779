"""A document as a set of paths, each of which merges by itself.

A path names a plain field, as in `vitals.wounds`, or one entry of a list or mapping, as in
`profile.ranks/melee`. A list's own path holds the order of its entries. The fields' marks say how a
type is taken apart, so a new field merges without being named here.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, TypeVar, get_args, get_origin

from tankards.mechanics.marks import (
    Merged,
    Section,
    Size,
    SortedBy,
    field_types,
    marks_of,
    unmarked,
)

T = TypeVar("T")
Values = dict[str, Any]  # by path

ABSENT: Any = object()  # the value of an entry that a document does not have


@dataclass(frozen=True)
class MergedField:
    """One field of a document, or of a dataclass in it that merges in parts."""

    path: str
    names: tuple[str, ...]  # of the fields that lead to it
    declared: Any
    merged: Merged | None
    section: str  # "" unless it can be left out

    @cached_property
    def read(self) -> Callable[[Any], Any]:
        return attrgetter(".".join(self.names))

    @cached_property
    def shape(self) -> type | None:
        """`tuple` for a list, `Mapping` for a mapping, and None for one value."""
        origin = get_origin(unmarked(self.declared))
        return origin if origin in (tuple, Mapping) and self.merged is not Merged.NEVER else None

    @cached_property
    def sorted_by(self) -> str:
        return next((each.name for each in marks_of(self.declared, SortedBy)), "")

    def type_at(self, path: str) -> Any:
        """Return the type of the value at one of this part's paths."""
        if self.shape is None:
            return unmarked(self.declared)
        if path == self.path:
            return tuple[str, ...]
        return unmarked(get_args(unmarked(self.declared))[0 if self.shape is tuple else 1])

    def values(self, held: Any) -> Values:
        """Take this field's value apart."""
        if self.shape is None:
            return {self.path: held}
        entries = held if self.shape is Mapping else {key_of(each): each for each in held}
        values = {f"{self.path}/{key}": each for key, each in entries.items()}
        if self.shape is tuple and not self.sorted_by:
            values[self.path] = tuple(entries)
        return values

    def built(self, values: Values, held: Any) -> Any:
        """Put this field's value together. Entries past its limit are left out."""
        if self.shape is None:
            return values.get(self.path, held)
        start = len(self.path) + 1
        entries = {path[start:]: each for path, each in values.items() if path != self.path}
        most = min((each.most for each in marks_of(self.declared, Size)), default=len(entries))
        if self.shape is Mapping:
            kept = set(sorted(entries)[:most])
            return {key: entries[key] for key in (*held, *entries) if key in kept}
        order = dict.fromkeys((*values.get(self.path, ()), *sorted(entries)))
        listed = [entries[key] for key in order if key in entries]
        if self.sorted_by:
            listed.sort(key=attrgetter(self.sorted_by))
        return tuple(listed[:most])


def key_of(entry: Any) -> str:
    """Return what tells a list's entry from the others: its id, its `key`, or else its own text."""
    if isinstance(entry, str):
        return entry
    return entry.id if hasattr(entry, "id") else " ".join(entry.key)


class Layout(Generic[T]):
    """The paths of one type of document.

    `split` turns a document into the dataclass `parts_type` whose fields are its parts, and `join`
    turns that back. Most documents are that dataclass themselves. `also_written` lists the paths
    that a change from one version to the next writes again, though their values stay.
    """

    def __init__(
        self,
        parts_type: type,
        split: Callable[[T], Any] = lambda document: document,
        join: Callable[[Any], T] = lambda parts: parts,
        also_written: Callable[[T, T], list[str]] = lambda _old, _new: [],
    ) -> None:
        self._split, self._join, self.also_written = split, join, also_written
        every = list(_parts_of(parts_type, ()))
        self._every = {each.path: each for each in every}
        self._merged = [each for each in every if each.merged is not Merged.NEVER]
        self.sections = sorted({each.section for each in self._merged})

    def part_at(self, path: str) -> MergedField:
        """Find the part that a path belongs to, or raise `KeyError`."""
        name, slash, _ = path.partition("/")
        part = self._every[name]
        if slash and part.shape is None:
            raise KeyError(path)
        return part

    def is_order(self, path: str) -> bool:
        """Say whether a path holds the order of a list's entries."""
        return "/" not in path and self._every[path].shape is tuple

    def values(self, document: T) -> Values:
        """Return the value at each path that merges."""
        parts = self._split(document)
        values: Values = {}
        for each in self._merged:
            values |= each.values(each.read(parts))
        return values

    def changes(self, old: T, new: T, *, local_too: bool = False) -> Values:
        """Return the new value, or `ABSENT`, of each path in which two versions differ."""
        one, other = self._split(old), self._split(new)
        changes: Values = {}
        for each in self._every.values() if local_too else self._merged:
            was, now = each.read(one), each.read(other)
            if was is not now and was != now:
                before, after = each.values(was), each.values(now)
                changes |= dict.fromkeys([it for it in before if it not in after], ABSENT)
                changes |= {
                    path: it for path, it in after.items() if differ(before.get(path, ABSENT), it)
                }
        return changes

    def changed(self, document: T, changes: Values) -> T:
        """Return a document with these values at their paths. All else stays the same object."""
        by_part: dict[str, Values] = {}
        for path, value in changes.items():
            by_part.setdefault(self.part_at(path).path, {})[path] = value
        before = parts = self._split(document)
        for name, given in by_part.items():
            part = self._every[name]
            held = part.read(parts)
            values = {
                path: it for path, it in (part.values(held) | given).items() if it is not ABSENT
            }
            if differ(held, built := part.built(values, held)):
                parts = _with_field(parts, part.names, built)
        return document if parts is before else self._join(parts)

    def emptied(self, document: T, sections: Container[str]) -> T:
        """Return a document with nothing in these sections, whose fields are all lists or texts."""
        parts = self._split(document)
        for each in self._merged:
            if each.section in sections:
                parts = _with_field(parts, each.names, type(each.read(parts))())
        return self._join(parts)


def differ(one: object, other: object) -> bool:
    """Say whether two values are unequal, which is quick when they are the same object."""
    return one is not other and one != other


def _parts_of(owner: type, above: tuple[str, ...]) -> Iterator[MergedField]:
    for name, declared in field_types(owner).items():
        names, merged = (*above, name), next(iter(marks_of(declared, Merged)), None)
        if merged is Merged.IN_PARTS:
            yield from _parts_of(unmarked(declared), names)
        else:
            section = next((each.name for each in marks_of(declared, Section)), "")
            yield MergedField(".".join(names), names, declared, merged, section)


def _with_field(holder: Any, names: tuple[str, ...], value: object) -> Any:
    first, rest = names[0], names[1:]
    return replace(
        holder, **{first: _with_field(getattr(holder, first), rest, value) if rest else value}
    )
