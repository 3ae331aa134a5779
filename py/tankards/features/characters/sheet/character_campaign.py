"""A character and its campaign: taking note of changes, and moving to another."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change
from tankards.app.route import to
from tankards.mechanics.errors import IllegalMove
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign, outline_of


def catch_up(app: App, character_id: str) -> None:
    """Renew the sheet's copies of its campaign, which dismisses the notice of what changed."""
    character = characters.required(app, character_id)
    sheet = characters.sheet_of(app, character)
    after = replace(
        character, cached_content=sheet.content_used(), outline=outline_of(sheet.campaign)
    )
    _commit(app, "Put away what changed", character, after)


def let_go(app: App, character_id: str, trick_id: str) -> None:
    """Give up the sheet's own copy of a Trick that the campaign no longer has."""
    character = characters.required(app, character_id)
    cached_content, profile = character.cached_content, character.profile
    after = replace(
        character,
        profile=replace(profile, tricks=tuple(each for each in profile.tricks if each != trick_id)),
        cached_content=replace(
            cached_content,
            tricks=tuple(each for each in cached_content.tricks if each.id != trick_id),
        ),
    )
    _commit(app, "Take a Trick off the sheet", character, after)
    app.say("It is off the sheet.", undo=True)


def move(app: App, character_id: str, campaign_id: str) -> None:
    """Move a character to another campaign of its game, and open its sheet."""
    character = characters.required(app, character_id)
    campaign = campaigns.required(app, campaign_id)
    sheet = characters.sheet_of(app, character)
    if campaign.game is not character.game:
        raise IllegalMove(f"{campaign.name} plays another game.")
    label = f"Move {sheet.name} to {campaign.name}"
    _commit(app, label, character, moved(app, character, campaign))
    characters.remember(app, character_id)
    app.view.dialog = None
    app.go(to("characters", character_id))
    app.say(f"{sheet.name} now plays in {campaign.name}.", undo=True)


def moved(app: App, character: Character, campaign: Campaign) -> Character:
    """The character in another campaign. With the old one's copies, it can tell what differs."""
    sheet = characters.sheet_of(app, character)
    outline = replace(outline_of(sheet.campaign), id=campaign.id, name=campaign.name)
    return replace(
        character, campaign=campaign.id, cached_content=sheet.content_used(), outline=outline
    )


def _commit(app: App, label: str, before: Character, after: Character) -> None:
    app.commit(label, Change(app.store.characters, before.id, before, after))
