"""Updating a character from a link or file that holds another version of it."""

from dataclasses import replace

from tankards.model.basics.limits import MAX_COUNTER
from tankards.model.character.journal import joined
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign, outline_of
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet


def updated(held: Character, arriving: Character, campaign: Campaign | None) -> Character:
    """The arriving character, with what only the held one has: its turn, journal and copies.

    `campaign` is the arriving character's, if it is on this device.
    """
    if held.game is not arriving.game:
        return arriving
    # The arriving copies stand in for a campaign, so the held ones fill in whatever they lack.
    sent = arriving.cached_content
    as_sent = Campaign(
        id="",
        name="",
        game=held.game,
        skills=sent.skills,
        feats=sent.feats,
        tricks=sent.tricks,
        conditions=sent.conditions,
    )
    content = Sheet(arriving.profile, held.cached_content, as_sent).content_used()
    journal = joined(held.journal, arriving.journal)
    merged = replace(arriving, cached_content=content, turn=held.turn, journal=journal)
    if campaign is None:  # it comes back from a campaign that only the sender has
        return replace(merged, campaign=held.campaign, outline=held.outline)
    if campaign.id != held.campaign:
        return merged
    # What the campaign has applies anyway. The old copies stay until the player reads what changed.
    own = held.cached_content
    seen = Content(
        skills=tuple(each for each in own.skills if each.id in campaign.skills_by_id),
        feats=tuple(each for each in own.feats if each.id in campaign.feats_by_id),
        tricks=tuple(each for each in own.tricks if each.id in campaign.tricks_by_id),
        conditions=tuple(each for each in own.conditions if each.id in campaign.conditions_by_id),
    )
    return replace(merged, cached_content=content.preferring(seen), outline=held.outline)


def with_vitals_of(held: Character, arriving: Character) -> Character:
    """The arriving character with the held one's wounds and conditions."""
    if held.game is not arriving.game:
        return arriving
    health = max(-MAX_COUNTER, min(held.vitals.health(arriving.profile), MAX_COUNTER))
    return replace(arriving, vitals=held.vitals.at_health(arriving.profile, health))


def in_effect(character: Character, campaign: Campaign) -> Character:
    """The character as it plays by a campaign, undated: two that are equal so play alike."""
    used = Sheet(character.profile, character.cached_content, campaign).content_used()
    content = replace(used, skills=tuple(sorted(used.skills, key=lambda skill: skill.id)))
    return replace(character, cached_content=content, outline=outline_of(campaign), as_of=0)
