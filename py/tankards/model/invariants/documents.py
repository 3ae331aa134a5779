"""Invariants of a character, a campaign, the notes on one, and a device's preferences."""

from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.campaign_notes import CampaignNotes
from tankards.model.invariants.content import content_problems, profile_problems
from tankards.model.invariants.fighters import fighter_problems
from tankards.model.invariants.values import Problems, address, entries, moment, part, total
from tankards.model.preferences import Preferences
from tankards.model.validation import news_problems
from tankards.model.validation.budget import budget_bounds_problems
from tankards.model.validation.fields import text, within
from tankards.model.validation.sample_encounters import sample_bounds_problems


def character_problems(character: Character) -> Problems:
    yield from address("id", character.id)
    yield from fighter_problems(character)
    yield from text("campaign", character.campaign)
    yield from part("kept", character.cached_content, content_problems)
    yield from moment("as_of", character.as_of)
    yield from part("outline", character.outline, _campaign_contents)
    yield from entries("journal", character.journal, lambda entry: moment("at", entry.at))
    yield from within("levels_waiting", character.levels_waiting, 0)


def campaign_problems(campaign: Campaign) -> Problems:
    yield from address("id", campaign.id)
    yield from _campaign_contents(campaign)


def notes_problems(notes: CampaignNotes) -> Problems:
    yield from address("id", notes.id)
    yield from text("name", notes.name)
    yield from text("text", notes.text)


def preferences_problems(preferences: Preferences) -> Problems:
    yield from entries("reserved_ids", preferences.reserved_ids)
    yield from text("encounter", preferences.encounter)
    yield from text("last_screen", "/".join(preferences.last_screen))
    yield from moment("backed_up", preferences.backed_up)
    yield from moment("remind_at", preferences.remind_at)
    yield from total("foe_attack", preferences.foe_attack)
    yield from total("foe_defence", preferences.foe_defence)


def _campaign_contents(campaign: Campaign) -> Problems:
    """Check a campaign or an outline. The id may be blank, on a site that hosts no campaign."""
    yield from text("id", campaign.id)
    yield from total("revision", campaign.revision, 0)
    yield from content_problems(campaign)
    yield from news_problems(campaign)
    yield from budget_bounds_problems(campaign)
    yield from entries("characters", campaign.characters, profile_problems)
    yield from entries("foes", campaign.foes, profile_problems)
    yield from entries("encounters", campaign.encounters, sample_bounds_problems)
    yield from total("sent", campaign.last_sent, 0)
