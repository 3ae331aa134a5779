"""A sheet's targets outside a fight: the people in the scene, and the rest of the party."""

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, scenes
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.scenes.seen_people import SeenPerson, seen_person


def campaign_of(app: App, character: Character) -> Campaign:
    """Get the campaign in whose scene a character is. A copy may be of the active one's party."""
    if character.is_copy:
        active = campaigns.active(app)
        if character in characters.characters_of(app, active):
            return active
    return campaigns.of(app, character)


def people(app: App, character: Character) -> tuple[SeenPerson, ...]:
    """List those in the scene at whom a sheet can aim. In a fight it aims through the tracker."""
    seen = app.live.people_for(character.id)
    if seen is None:
        seen = tuple(map(seen_person, scenes.people_in(app, campaign_of(app, character).id)))
    if not seen or character.is_foe_or_monster or is_fighting(app, character):
        return ()
    return seen


def companions(app: App, character: Character) -> tuple[SeenPerson, ...]:
    """List the rest of a character's party: at its live table, or else on this device."""
    seated = app.live.companions_of(character.id)
    if seated is not None:
        return seated
    party = characters.characters_of(app, campaign_of(app, character))
    return tuple(seen_person(each) for each in party if each.id != character.id)


def is_fighting(app: App, character: Character) -> bool:
    is_tracked = characters.running_fight(app, character.id) or app.live.is_fighting(character.id)
    return character.turn.fighting or bool(is_tracked)
