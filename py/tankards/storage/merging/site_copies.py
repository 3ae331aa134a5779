"""How a campaign follows the site's copy, which has no dots.

The site counts as one writer, whose time is the revision. A path with the site's dot holds what the
site had, and changes with it. Any other path holds an edit, which stays unless the site has a value
there that the copy has never had. Then the later revision's is in use, and the other is on offer.
"""

from dataclasses import replace
from typing import Any

from tankards.model.authoring import revisions
from tankards.model.basics.memo import memo
from tankards.model.content.campaign import (
    Campaign,
    OwnEdits,
    with_samples_mended,
)
from tankards.storage.merging.campaigns import only_foes, undated
from tankards.storage.merging.digests import (
    PUBLIC,
    digests_of,
    grew_from,
    knowing,
    without_files_before,
)
from tankards.storage.merging.dots import (
    SITE,
    dot_of,
    in_section,
    is_by_site,
    order_of,
    section_of,
)
from tankards.storage.merging.paths import ABSENT, Part
from tankards.storage.merging.replica import (
    Replica,
    from_writes,
    written,
)


@memo
def site_replica(hosted: Campaign) -> Replica[Campaign]:
    return undated(hosted, SITE)


def follow(
    replica: Replica[Campaign], hosted: Campaign, writer: str, now: int, *, settles: bool = True
) -> Replica[Campaign]:
    """Bring a copy up to the site's. Following the same one again changes nothing.

    A copy that was only received gives way to a revision that is no earlier. It then forgets the
    writes that it drops, so that it does not take them from the device that made them. One that is
    about to be merged leaves it to the other, which `settles`, whether the site's value is in use.
    """
    before = replica.document
    if replica.dots.seen.get(SITE, 0) > hosted.revision:  # this page has an older site
        return replica
    if _gives_way(replica, hosted):
        replica = only_foes(replica)
    replica = _with_site_writes(replica, before, hosted, writer if settles else "")
    after = replica.document
    if after.characters != before.characters:
        after = with_samples_mended(after)
    if after.has_own_edits and after.revision <= hosted.revision:
        if revisions.has_content_of(after, hosted):
            after = replace(after, own_edits=OwnEdits.NONE, known_values="")
        else:
            after = revisions.draft_after(after, hosted.revision)
    return written(replica, knowing(after, hosted) if after.has_own_edits else after, writer, now)


def _gives_way(replica: Replica[Campaign], hosted: Campaign) -> bool:
    campaign, layout = replica.document, replica.layout
    if campaign.has_own_edits or campaign.revision > hosted.revision:
        return False
    return any(
        layout.part_at(path).section == PUBLIC
        and not any(map(is_by_site, replica.writes.get(path, ())))
        for path in layout.changes(hosted, campaign)
        if "/" not in path or path in replica.writes
    )


def _with_site_writes(
    replica: Replica[Campaign], before: Campaign, hosted: Campaign, writer: str
) -> Replica[Campaign]:
    """Put the site's writes in place of its earlier ones. A `writer` dates those in conflict."""
    layout, site, news = replica.layout, site_replica(hosted), _news(replica, before, hosted)
    is_behind = hosted.revision < before.revision
    seen = without_files_before(hosted.revision, {**replica.dots.seen, **site.dots.seen})

    def followed(path: str, part: Part) -> dict[str, Any]:
        standing = replica.writes.get(path, {})
        earlier = [it for dot, it in standing.items() if is_by_site(dot)]
        site_dot = site.dots.usual[part.section]
        value = site.writes.get(path, {}).get(site_dot, ABSENT)
        # An edit that the site had published is replaced along with the site's own write.
        edits = {
            dot: it
            for dot, it in standing.items()
            if not is_by_site(dot) and (it not in earlier or it == value)
        }
        is_published = not is_behind and value in edits.values()
        if value is ABSENT or not (earlier or is_published or path in news):
            return edits
        can_conflict = writer and not (part.merged or layout.is_order(path))
        if not can_conflict or value in earlier or all(it == value for it in edits.values()):
            return edits | {site_dot: value}
        if is_behind and not earlier:
            return edits | {new_dot(part, hosted.revision): value}
        # Only just later than the edit here, so that a newer one elsewhere stays in use.
        later = max(map(order_of, edits))[0] + 1
        return edits | {site_dot: value, new_dot(part, later): value}

    def new_dot(part: Part, time: int) -> str:
        own = in_section(writer, part.section)
        seen[own] = max(seen.get(own, 0), time)
        return dot_of(own, time)

    writes = dict(replica.writes)
    for path in replica.writes | site.writes:
        if (part := layout.part_at(path)).section in site.dots.usual:  # unless foes are left out
            writes[path] = followed(path, part)
    writes = {path: standing for path, standing in writes.items() if standing}
    if writes == replica.writes and seen == replica.dots.seen:
        return replica
    return from_writes(replica.document, writes, seen)


def _news(replica: Replica[Campaign], before: Campaign, hosted: Campaign) -> set[str]:
    """Find the paths at which the site has a value that this copy has not met.

    A copy that knows no values, as one from a link, is taken to have grown from any earlier
    revision.
    """
    layout, seen = replica.layout, replica.dots.seen
    known = set(before.known_values.split() if before.has_own_edits else ())
    is_ancestor = grew_from(replica, hosted) or (hosted.revision < before.revision and not known)
    sections = set(map(section_of, seen))

    def is_news(path: str, digest: str) -> bool:
        part = layout.part_at(path)
        if part.section not in sections:
            return True
        if path not in replica.writes and any(map(is_by_site, replica.writes.get(part.path, ()))):
            return True  # nothing was added to its list here, nor removed
        return not is_ancestor and digest not in known

    return {path for path, digest in digests_of(hosted).items() if is_news(path, digest)}
