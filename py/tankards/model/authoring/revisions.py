"""A campaign's revision numbers: edits gather in a draft, and sending it closes the draft."""

from dataclasses import replace

from tankards.model.content.campaign import (
    Campaign,
    OwnEdits,
    PublishedFoes,
    exported,
    keeping_foes,
    without_foes,
)

MOST_PUBLISHED_FOES = 3  # the site's revision, and those that are on their way to it


def drafted(current: Campaign, edited: Campaign, hosted: Campaign | None) -> Campaign:
    """Make an edit part of the open draft, or else start the next revision with it."""
    if current.is_draft:
        return _remembering(current, replace(edited, revision=current.revision))
    if hosted and not hosted.foes and is_published(current, hosted):
        current = noting_foes(current, hosted)
    return draft_after(_remembering(current, edited), current.revision)


def draft_after(campaign: Campaign, revision: int) -> Campaign:
    """Make a campaign a draft, with a number past `revision` that has never left this device."""
    number = max(revision, campaign.last_sent) + 1
    return replace(campaign, revision=number, own_edits=OwnEdits.DRAFT)


def sent(campaign: Campaign) -> Campaign:
    """Close a draft, so that the next edit starts another revision."""
    if not campaign.is_draft:
        return campaign
    return replace(campaign, own_edits=OwnEdits.SENT, last_sent=campaign.revision)


def after_merge(merged: Campaign, held: Campaign, arriving: Campaign) -> Campaign:
    """Say whose edits a merged campaign holds, and make a draft of content that is new to both."""
    merged = replace(
        merged,
        last_sent=max(held.last_sent, arriving.last_sent),
        published_foes=held.published_foes or arriving.published_foes,
    )
    if _is_same(merged, held):
        return merged
    if _is_same(merged, keeping_foes(arriving, held)):
        if arriving.has_own_edits:
            return replace(merged, own_edits=arriving.own_edits)
        return sent(merged)
    if not (held.has_own_edits or arriving.has_own_edits):
        return merged
    closed = (each.revision - each.is_draft for each in (held, arriving))
    return draft_after(merged, max(closed))


def noting_foes(campaign: Campaign, hosted: Campaign | None) -> Campaign:
    """Remember the foes of a revision that is published without them."""
    oldest = hosted.revision if hosted else 0
    kept = [it for it in campaign.published_foes if oldest <= it.revision < campaign.revision]
    kept[1 : max(1, len(kept) + 2 - MOST_PUBLISHED_FOES)] = []
    now = PublishedFoes(campaign.revision, campaign.foes, campaign.encounters)
    return replace(campaign, published_foes=(*kept, now))


def foes_at(campaign: Campaign, revision: int) -> PublishedFoes | None:
    return next((each for each in campaign.published_foes if each.revision == revision), None)


def reverted(campaign: Campaign, hosted: Campaign) -> Campaign:
    """Get the site's copy, with the foes that were left out of it as they were at its revision."""
    then = foes_at(campaign, hosted.revision)
    foes = replace(campaign, foes=then.foes, encounters=then.encounters) if then else campaign
    return replace(_remembering(campaign, keeping_foes(hosted, foes)), own_edits=OwnEdits.NONE)


def is_published(campaign: Campaign, hosted: Campaign | None) -> bool:
    """Whether the site hosts this very revision, apart from any foes left out of its copy."""
    if hosted is None or campaign.is_draft or campaign.revision != hosted.revision:
        return False
    return campaign is hosted or has_content_of(campaign, hosted)


def has_content_of(campaign: Campaign, other: Campaign) -> bool:
    """Whether the two differ at most in their revision, and in foes left out of `other`."""
    return _is_same(campaign if other.foes or other.encounters else without_foes(campaign), other)


def _is_same(one: Campaign, other: Campaign) -> bool:
    return replace(exported(one), revision=other.revision) == exported(other)


def _remembering(old: Campaign, content: Campaign) -> Campaign:
    """Return new content with what this device remembers of the campaign."""
    return replace(
        content,
        own_edits=old.own_edits,
        last_sent=old.last_sent,
        from_starter_file=old.from_starter_file,
        published_foes=old.published_foes,
        known_values=old.known_values,
        history=None,
    )
