"""Undoing a merge without forgetting what this copy has written since."""

from typing import TypeVar

from tankards.storage.merging.dots import Dots, order_of, stand_in_for
from tankards.storage.merging.replica import Replica, from_writes

T = TypeVar("T")


def with_later_writes(target: Replica[T], expected: Replica[T], now: Replica[T]) -> Replica[T]:
    """Return the replica that a step leads to, with the writes that `now` has beyond `expected`.

    Those were all undone, so they change no value. But another copy may hold what they undid, which
    would come back if they were forgotten.

    Where such a write only put back the merge's own value, the value cannot stay in use. Nor can it
    go, since the copy that it came from may have nothing else by now. So it gets a stand-in dot,
    and waits unseen until the merge is made again.
    """
    later = {
        writer: time
        for writer, time in now.dots.seen.items()
        if time > expected.dots.seen.get(writer, 0) == target.dots.seen.get(writer, 0)
    }
    if not later:
        return target
    writes, seen = dict(target.writes), {**target.dots.seen, **later}
    values = now.layout.values(now.document)
    for path in now.writes | expected.writes:
        standing, merged = now.writes.get(path, {}), expected.writes.get(path, {})
        if standing == merged:
            continue
        unseen = [dot for dot in (*merged, *standing) if not Dots(seen).has_seen(dot)]
        if target.writes.get(path, {}) == merged and not unseen:
            writes[path] = standing
            continue
        stand_ins = {dot: it for dot, it in standing.items() if now.dots.is_waiting(dot)}
        if unseen and path in values:
            dot = stand_in_for(max(unseen, key=order_of))
            time, writer = order_of(dot)
            stand_ins[dot], seen[writer] = values[path], time
        writes[path] = target.writes.get(path, {}) | stand_ins
    kept = from_writes(target.document, {path: it for path, it in writes.items() if it}, seen)
    return kept if kept.document == target.document else target
