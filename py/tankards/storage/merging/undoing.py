"""Undoing a merge without forgetting what this copy has written since."""

from typing import TypeVar

from tankards.storage.merging.dots import Dots
from tankards.storage.merging.replica import Replica, from_writes

T = TypeVar("T")


def with_later_writes(target: Replica[T], expected: Replica[T], now: Replica[T]) -> Replica[T]:
    """Give the replica that a step leads to, with the writes that `now` has beyond `expected`.

    Those were all undone, so they change no value. But another copy may hold what they undid, which
    would come back if they were forgotten. Writes that build on what the step changes cannot be
    told apart from it, and then none is kept.
    """
    later = {it: time for it, time in now.dots.seen.items() if time > expected.dots.seen.get(it, 0)}
    if not later or any(target.dots.seen.get(it) != expected.dots.seen.get(it) for it in later):
        return target
    writes, seen = dict(target.writes), Dots({**target.dots.seen, **later})
    for path in now.writes | expected.writes:
        if now.writes.get(path) == expected.writes.get(path):
            continue
        if target.writes.get(path) != expected.writes.get(path) and not now.layout.is_order(path):
            return target
        writes[path] = {
            dot: it for dot, it in now.writes.get(path, {}).items() if seen.has_seen(dot)
        }
    standing = {path: each for path, each in writes.items() if each}
    kept = from_writes(target.document, standing, seen.seen)
    return kept if kept.document == target.document else target
