"""The site's copy of a campaign as a replica, and how a saved copy follows it.

A published file has a history: the dots of its values, and a digest of each. So it merges like
any other copy. A value with no digest there was written by hand, and so was all of a file that has
no history. It gets the site's dot, whose time is the revision. That dot cannot say whether the
value is new, so a copy with edits goes by the values that it has had.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tankards.mechanics.field_types import FOES
from tankards.model.authoring import revisions
from tankards.model.basics.memo import memo
from tankards.model.content.campaign import (
    Campaign,
    OwnEdits,
    PublishedHistory,
    with_samples_mended,
)
from tankards.storage.converter import from_data, to_data, to_json
from tankards.storage.errors import Unreadable
from tankards.storage.merging.campaigns import only_foes, undated
from tankards.storage.merging.digests import PUBLIC, digests_of, knowing
from tankards.storage.merging.dots import (
    SITE,
    Dots,
    dot_of,
    in_section,
    is_by_site,
    is_undated_dot,
    joined,
    order_of,
    section_of,
)
from tankards.storage.merging.replica import (
    Replica,
    checked_replica,
    from_writes,
    merge,
    without_sections,
    written,
)


def with_history(content: Campaign, replica: Replica[Campaign]) -> Campaign:
    """Return the content of a replica's file, which may lack the foes, with its history."""
    if not (content.foes or content.encounters):
        replica = without_sections(replica, [FOES.name])
    digests = " ".join(digests_of(content).values())
    return replace(content, history=PublishedHistory(to_json(to_data(replica.dots)), digests))


def dots_of_file(campaign: Campaign) -> Dots | None:
    """Return the dots in a file's history, unless it has none or was since changed by hand."""
    history = campaign.history
    if history and set(history.digests.split()) == set(digests_of(campaign).values()):
        with suppress(Unreadable, ValueError, RecursionError):  # a damaged history counts as none
            return checked_replica(campaign, from_data(json.loads(history.dots), Dots)).dots
    return None


@memo
def site_replica(hosted: Campaign) -> Replica[Campaign]:
    """Give dots to the site's copy: those of its history, and the site's for all else."""
    by_hand = undated(replace(hosted, history=None), SITE)
    if hosted.history is None:
        return by_hand
    with suppress(Unreadable, ValueError, RecursionError):  # a damaged history counts as none
        dots = from_data(json.loads(hosted.history.dots), Dots)
        published = checked_replica(by_hand.document, dots)
        if FOES.name not in by_hand.dots.usual:
            published = without_sections(published, [FOES.name])
        as_published = set(hosted.history.digests.split())
        writes = by_hand.writes | {
            path: published.writes[path]
            for path, digest in digests_of(hosted).items()
            if digest in as_published and path in published.writes
        }
        seen = joined(published.dots.seen, by_hand.dots.seen)
        return from_writes(by_hand.document, writes, seen)
    return by_hand


def follow(
    replica: Replica[Campaign], hosted: Campaign, writer: str, now: int, *, settles: bool = True
) -> Replica[Campaign]:
    """Bring a copy up to the site's. Following the same one again changes nothing.

    A copy that is about to be merged leaves it to the other, which `settles`, whether a value that
    was written by hand is in use or on offer.
    """
    if replica.dots.seen.get(SITE, 0) > hosted.revision:  # this page has an older site
        return replica
    merged = _merged_with_site(replica, hosted, writer if settles else "")
    if _gives_way(replica, merged, hosted):
        # It forgets the writes that it drops, so it takes nothing from the device that made them.
        merged = merge(only_foes(merged), without_sections(site_replica(hosted), [FOES.name]))
    after = merged.document
    if after.characters != replica.document.characters:
        after = with_samples_mended(after)
    if after.has_own_edits and after.revision <= hosted.revision:
        if revisions.has_content_of(after, hosted):
            after = replace(after, own_edits=OwnEdits.NONE, known_values="")
        else:
            after = revisions.draft_after(after, hosted.revision)
    return written(merged, knowing(after, hosted) if after.has_own_edits else after, writer, now)


def _gives_way(replica: Replica[Campaign], merged: Replica[Campaign], hosted: Campaign) -> bool:
    """Say whether a copy that was only received is at odds with a revision that is no earlier."""
    if replica.document.has_own_edits or replica.document.revision > hosted.revision:
        return False
    layout, earlier = merged.layout, (*replica.conflicts, *site_replica(hosted).conflicts)
    new_conflicts = (each.path for each in merged.conflicts if each not in earlier)
    paths = (*layout.changes(hosted, merged.document), *new_conflicts)
    return any(layout.part_at(path).section == PUBLIC for path in paths)


def _merged_with_site(
    replica: Replica[Campaign], hosted: Campaign, writer: str
) -> Replica[Campaign]:
    """Merge a copy with the site's, and then see to the paths that dots cannot decide."""
    site, news = site_replica(hosted), _news(replica, hosted)
    merged = merge(replica, site)
    layout, writes, seen = replica.layout, dict(merged.writes), dict(merged.dots.seen)
    settles = writer and hosted.revision >= replica.document.revision
    # A copy that was made from the file itself has its values, but none of its dots.
    shares_dots = replica.dots.seen.keys() & site.dots.seen.keys()
    for path, theirs in site.writes.items():
        ours, kept = replica.writes.get(path, {}), merged.writes.get(path, {})
        if ours and not kept:  # each has seen the other's write, as when a file is put back
            writes[path] = theirs
        elif all(map(is_undated_dot, theirs)) or (not shares_dots and len(theirs) == 1):
            value, part = next(iter(theirs.values())), layout.part_at(path)
            earlier = [it for dot, it in ours.items() if is_by_site(dot)]
            edits = _edits(ours, kept, value)
            is_due = path in news or earlier or (ours and not edits)
            writes[path] = edits | theirs if is_due else edits
            is_conflict = is_due and edits and value not in (*earlier, *edits.values())
            if settles and is_conflict and not (part.merged or layout.is_order(path)):
                # Only just later than the edit here, so that a newer one elsewhere stays in use.
                own, time = in_section(writer, part.section), max(map(order_of, edits))[0] + 1
                writes[path][dot_of(own, time)], seen[own] = value, max(seen.get(own, 0), time)
    writes = {path: standing for path, standing in writes.items() if standing}
    if writes == replica.writes and seen == replica.dots.seen:
        return replica
    return from_writes(replica.document, writes, seen)


def _edits(ours: dict[str, Any], kept: dict[str, Any], value: Any) -> dict[str, Any]:
    """Return a path's own writes that still stand beside the site's undated `value`."""
    earlier = [it for dot, it in ours.items() if is_by_site(dot)]
    edits = {dot: it for dot, it in ours.items() if dot in kept and not is_by_site(dot)}
    is_first_sight = not kept.keys() <= ours.keys()
    if is_first_sight and all(it == value for it in edits.values()):
        return {}  # they have reached the site without their dots, and are the site's from now on
    return {dot: it for dot, it in edits.items() if it == value or it not in earlier}


def _news(replica: Replica[Campaign], hosted: Campaign) -> set[str]:
    """Find the paths at which the site has an undated value that this copy has not met.

    A copy that knows no values, as one from a link, is taken to have grown from any earlier
    revision.
    """
    campaign, layout, site = replica.document, replica.layout, site_replica(hosted)
    known = set(campaign.known_values.split() if campaign.has_own_edits else ())
    is_ancestor = hosted.revision < campaign.revision and not known
    sections = set(map(section_of, replica.dots.seen))

    def is_news(path: str, digest: str) -> bool:
        part = layout.part_at(path)
        if part.section not in sections:
            return True
        order = replica.writes.get(part.path, ())
        if path not in replica.writes and order and all(map(is_by_site, order)):
            return True  # nothing was added to its list here, nor removed
        # A file can be changed by hand and keep its revision, so that dot does not count as seen.
        dots = site.writes.get(path, {}).keys() - {
            dot_of(in_section(SITE, part.section), hosted.revision)
        }
        return not (is_ancestor or digest in known or any(map(replica.dots.has_seen, dots)))

    return {path for path, digest in digests_of(hosted).items() if is_news(path, digest)}
