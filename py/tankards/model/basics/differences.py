"""Where two versions of a document differ, found by walking their fields.

Nothing here names a field, so one that is added later is compared like the rest.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass

from tankards.model.basics.field_paths import Field, FieldPath, Item, Key


@dataclass(frozen=True)
class Changed:
    """A value was replaced. `old` or `new` is None if it is absent on that side."""

    path: FieldPath
    old: object
    new: object


@dataclass(frozen=True)
class Added:
    """A list gained an item."""

    path: FieldPath
    item: object


@dataclass(frozen=True)
class Removed:
    """A list lost an item."""

    path: FieldPath
    item: object


@dataclass(frozen=True)
class Reordered:
    """The items that a list kept stand in another order."""

    path: FieldPath


Difference = Changed | Added | Removed | Reordered


def differences(old: object, new: object, path: FieldPath = ()) -> Iterator[Difference]:
    """Yield each smallest part in which two values differ: at least one, unless they are equal."""
    if old == new:
        return
    if is_dataclass(old) and type(old) is type(new):
        for each in fields(old):
            step = Field(type(old), each.name)
            yield from differences(getattr(old, each.name), getattr(new, each.name), (*path, step))
    elif isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), (*path, Key(key)))
    elif isinstance(old, tuple) and isinstance(new, tuple):
        yield from _in_lists(_by_identity(old), _by_identity(new), path)
    else:
        yield Changed(path, old, new)


def _in_lists(
    old: Mapping[object, object], new: Mapping[object, object], path: FieldPath
) -> Iterator[Difference]:
    yield from (Removed(path, item) for key, item in old.items() if key not in new)
    yield from (Added(path, item) for key, item in new.items() if key not in old)
    kept = [key for key in old if key in new]
    for key in kept:
        yield from differences(old[key], new[key], (*path, Item(old[key])))
    if kept != [key for key in new if key in old]:
        yield Reordered(path)


def _by_identity(items: tuple[object, ...]) -> dict[object, object]:
    """Key each item by its id, or else its class, or else its value. Repeats are numbered."""
    seen: dict[object, int] = {}
    keyed: dict[object, object] = {}
    for item in items:
        identity = getattr(item, "id", type(item)) if is_dataclass(item) else item
        seen[identity] = seen.get(identity, 0) + 1
        keyed[identity, seen[identity]] = item
    return keyed
