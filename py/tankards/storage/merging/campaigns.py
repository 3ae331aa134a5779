"""What is particular to merging two copies of a campaign, which may have come without dots."""

from tankards.mechanics.field_types import FOES
from tankards.model.content.campaign import MAX_REVISION, Campaign
from tankards.storage.merging.digests import PUBLIC
from tankards.storage.merging.dots import dot_of, in_section, is_by_site, order_of, section_of
from tankards.storage.merging.first_meeting import with_absences
from tankards.storage.merging.replica import (
    Replica,
    first_replica,
    from_writes,
    merge,
    without_sections,
)


def undated(campaign: Campaign, writer: str) -> Replica[Campaign]:
    """Give dots to a campaign that has none. Their time is its revision, before any real write.

    If it has no foes, they count as left out.
    """
    replica = first_replica(campaign, writer, min(max(campaign.revision, 1), MAX_REVISION))
    has_foes = campaign.foes or campaign.encounters
    return replica if has_foes else without_sections(replica, [FOES.name])


def is_undated(replica: Replica[Campaign]) -> bool:
    """Say whether a copy, its foes aside, knows of no write that a clock has timed."""
    seen = replica.dots.seen
    return all(seen[each] <= MAX_REVISION for each in seen if section_of(each) == PUBLIC)


def merge_campaigns(
    ours: Replica[Campaign], theirs: Replica[Campaign], writer: str
) -> Replica[Campaign]:
    """Join two copies that have both followed the site.

    Dots cannot say whether an undated copy is the newer. So there the later revision replaces the
    other, unless that has edits of its own. `writer` must be one that has written nothing.
    """
    held, arriving = ours.document, theirs.document
    lead = arriving.revision - held.revision
    if is_undated(theirs) and lead <= 0 and not arriving.has_own_edits:
        return merge(ours, only_foes(theirs))
    if not held.has_own_edits and (is_undated(ours) or is_undated(theirs)):
        if lead >= 0:
            return merge(only_foes(ours), theirs)
        if not arriving.has_own_edits:
            return merge(ours, only_foes(theirs))
    merged = with_absences(merge(ours, theirs), ours, theirs)
    # The site's dots are set on each device, so each side may count the other's as overwritten.
    lost = (ours.writes.keys() & theirs.writes.keys()) - merged.writes.keys()
    if not lost:
        return merged
    # Those values are written again, so that they also reach a copy that has dropped them.
    writes, seen = dict(merged.writes), dict(merged.dots.seen)
    for path in lost:
        own, both = in_section(writer, merged.layout.part_at(path).section), {}
        standing = ours.writes[path] | theirs.writes[path]
        for place, dot in enumerate(sorted(standing, key=order_of)):
            if is_by_site(dot):
                both[dot] = standing[dot]
            else:
                time = order_of(dot)[0] + place  # so that no two share a dot
                both[dot_of(own, time)], seen[own] = standing[dot], max(seen.get(own, 0), time)
        writes[path] = both
    return from_writes(merged.document, writes, seen)


def only_foes(replica: Replica[Campaign]) -> Replica[Campaign]:
    """Get a copy that has seen no write but to the foes, so that all else gives way in a merge."""
    writes = {
        path: standing
        for path, standing in replica.writes.items()
        if replica.layout.part_at(path).section != PUBLIC
    }
    seen = {it: time for it, time in replica.dots.seen.items() if section_of(it) != PUBLIC}
    return from_writes(replica.document, writes, seen)
