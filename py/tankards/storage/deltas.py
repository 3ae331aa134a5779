"""Deltas: the difference between two JSON values, as short links and saved undo hold it.

Released links depend on this notation, so it never changes.

| Delta | Gives |
|---|---|
| A number, a text, true or false | That value |
| `["=", value]` | That value, of any type |
| `{key: delta or null}` | The old table with these keys changed, added or (null) removed |
| `["text", start, stop, new]` | The old text with `new` in place of one stretch |
| `["list", piece, ...]` | The pieces in a row |

A piece is `[start, stop]` for a run of old items, `[index, delta]` for a changed one, or `[value]`
for a new one. No old item is used twice, so a result is no larger than the old value and the delta.
"""

from collections.abc import Iterator
from typing import Any

from tankards.storage.errors import Unreadable

# With less in common than this, a text is shorter written out.
MIN_SHARED_TEXT = 30

_DAMAGED = "This link is damaged: its changes do not fit the starter. Ask for the file."


def delta_between(old: Any, new: Any) -> Any:
    """Make the delta that `applied` needs to get from `old` to `new`."""
    match old, new:
        case dict(), dict():
            changed = (key for key in new if key not in old or old[key] != new[key])
            removed = dict.fromkeys(key for key in old if key not in new)
            return {key: delta_between(old.get(key), new[key]) for key in changed} | removed
        case list(), list():
            return ["list", *_pieces(old, new)]
        case str(), str():
            return _text_delta(old, new)
    return new if isinstance(new, int | str) else ["=", new]


def applied(old: Any, delta: object) -> Any:
    """Apply a delta, leaving `old` as it is. Raise `Unreadable` if it does not fit."""
    match delta, old:
        case int() | str(), _:
            return delta
        case ["=", value], _:
            return value
        case dict(changes), dict():
            return {
                key: applied(old.get(key), changes[key]) if key in changes else old[key]
                for key in old | changes
                if changes.get(key, True) is not None
            }
        case ["text", int(start), int(stop), str(new)], str() if 0 <= start <= stop <= len(old):
            return old[:start] + new + old[stop:]
        case ["list", *pieces], list():
            return list(_joined(old, pieces))
    raise Unreadable(_DAMAGED)


def shared_length(one: str, other: str) -> int:
    """Count the characters that two texts have in common at their start."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _text_delta(old: str, new: str) -> Any:
    start = shared_length(old, new)
    end = shared_length(old[start:][::-1], new[start:][::-1])
    if start + end < MIN_SHARED_TEXT:
        return new
    return ["text", start, len(old) - end, new[start : len(new) - end]]


def _pieces(old: list[Any], new: list[Any]) -> Iterator[list[Any]]:
    """Make a list's delta, matching its items by id so that an unchanged one is not repeated."""
    unused = {_key(item, index): index for index, item in enumerate(old)}
    run: list[int] = []
    for place, item in enumerate(new):
        index = unused.pop(_key(item, place), None)
        same = index is not None and old[index] == item
        if run and not (same and index == run[1]):
            yield run
            run = []
        if index is not None and same:
            run = [run[0] if run else index, index + 1]
        elif index is not None and isinstance(item, dict) and isinstance(old[index], dict):
            yield [index, delta_between(old[index], item)]
        else:
            yield [item]
    if run:
        yield run


def _key(item: Any, index: int) -> str | int:
    name = item.get("id") if isinstance(item, dict) else item
    return name if isinstance(name, str) else index


def _joined(old: list[Any], pieces: list[Any]) -> Iterator[Any]:
    unused = dict(enumerate(old))

    def take(index: int) -> Any:
        if index not in unused:
            raise Unreadable(_DAMAGED)
        return unused.pop(index)

    for piece in pieces:
        match piece:
            case [int(start), int(stop)]:
                yield from map(take, range(start, stop))
            case [int(index), dict(changes)]:
                yield applied(take(index), changes)
            case [value]:
                yield value
            case _:
                raise Unreadable(_DAMAGED)
