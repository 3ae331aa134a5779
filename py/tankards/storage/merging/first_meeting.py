"""The first meeting of two copies that were given their first dots apart, as format 2's are.

Dots cannot say whether an entry that only one of them has was added there, or removed from the
other. So its absence is written down beside it, which makes it a conflict like any other.
"""

from typing import Any, TypeVar

from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.storage.merging.dots import (
    dot_of,
    in_section,
    is_by_gm,
    is_undated_dot,
    new_copy_id,
    order_of,
    section_of,
)
from tankards.storage.merging.paths import ABSENT
from tankards.storage.merging.replica import Replica, from_writes

T = TypeVar("T")


def with_absences(merged: Replica[T], ours: Replica[T], theirs: Replica[T]) -> Replica[T]:
    """Make a conflict of each entry that only one of two copies had, if they had never met.

    What only the newer has stays. What only the older has is left out, and is on offer. If neither
    is known to be the newer, the entry stays, and its removal is on offer.
    """
    if not (_is_unknown_to(ours, theirs) and _is_unknown_to(theirs, ours)):
        return merged
    writes, seen = dict(merged.writes), dict(merged.dots.seen)
    for holder, other in ((ours, theirs), (theirs, ours)):
        if _is_newer(holder, other):
            continue
        # It begins as the other copy's writer does, so that an offer can say whose it is.
        writer = order_of(other.dots_at("id")[0])[1][:9] + new_copy_id()
        for path in _only_in(holder, other) & writes.keys():
            own = in_section(writer, merged.layout.part_at(path).section)
            time = max(map(order_of, writes[path]))[0] + _is_newer(other, holder)
            writes[path] = writes[path] | {dot_of(own, time): ABSENT}
            seen[own] = max(seen.get(own, 0), time)
    return merged if writes == merged.writes else from_writes(merged.document, writes, seen)


def _is_unknown_to(one: Replica[T], other: Replica[T]) -> bool:
    """Say whether a copy began apart from another. Its id still has the dot that it began with."""
    first = one.dots_at("id")
    return bool(first) and not any(map(other.dots.has_seen, first))


def _only_in(holder: Replica[T], other: Replica[T]) -> set[str]:
    """Find the entries that one copy began with and the other lacks, unless they were left out."""
    sections = set(map(section_of, other.dots.seen))
    return {
        path
        for path in holder.writes.keys() - other.writes.keys()
        if "/" in path
        and holder.layout.part_at(path).section in sections
        and all(map(is_undated_dot, holder.writes[path]))
    }


def _is_newer(one: Replica[Any], other: Replica[Any]) -> bool:
    """Say whether a copy is known to be the later, as an original is than what was sent of it."""
    match one.document, other.document:
        case Campaign() as campaign, Campaign() as rival:
            return campaign.revision > rival.revision
        case Character() as character, Character() as twin:
            if character.is_copy != twin.is_copy:
                return twin.is_copy
            if character.is_copy:
                return character.sent_at > twin.sent_at
            return is_by_gm(other.dots_at("id")[0]) > is_by_gm(one.dots_at("id")[0])
    return False
