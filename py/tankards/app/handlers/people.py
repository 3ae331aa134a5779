"""The GM's people, and which of them are in the scene.

A person is a saved character of the GM's. A campaign's foe stands in for one, as an unsaved
character with its entry's id, until it is brought into the scene.
"""

from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters, scenes
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.origin import Origin
from tankards.model.basics.ids import digest
from tankards.model.basics.names import free_name
from tankards.model.character.state import Character, new_character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.scenes.scene import Scene
from tankards.model.scenes.seen_people import MAX_IN_SCENE


def listed(app: App, campaign: Campaign) -> list[Character]:
    """List the GM's saved people, then the foes that the table wrote, then the samples."""
    foes = sorted(campaign.foes, key=lambda each: each.origin is not Origin.OWN)
    return [*saved(app, campaign), *(unsaved(campaign, each) for each in foes)]


def saved(app: App, campaign: Campaign) -> list[Character]:
    """List the GM's saved people in a campaign, by name."""
    own = characters.own(app, campaign.game)
    return [each for each in own if each.is_foe_or_monster and each.campaign == campaign.id]


def unsaved(campaign: Campaign, profile: Profile) -> Character:
    return Character(profile.id, profile, campaign=campaign.id, game=campaign.game, foe=True)


def find(app: App, campaign: Campaign, person_id: str) -> Character | None:
    """Find a saved character, or a campaign's foe. A copy of that in the scene stands for it."""
    copies = (
        each for each in scenes.people_in(app, campaign.id) if each.profile.id == person_id != ""
    )
    foes = (unsaved(campaign, each) for each in campaign.foes if each.id == person_id)
    return app.store.characters.get(person_id) or next(copies, None) or next(foes, None)


def required(app: App, campaign_id: str, person_id: str) -> Character:
    person = find(app, campaigns.required(app, campaign_id), person_id)
    if person is None:
        raise IllegalMove("That person is no longer on this device.")
    return person


def bring_in(app: App, campaign_id: str, person_id: str) -> None:
    """Bring a saved person into the scene, or else a new copy of the campaign's foe."""
    if person := app.store.characters.reload(person_id):
        _enter(app, scenes.required(app, campaign_id), person)
    else:
        campaign = campaigns.required(app, campaign_id)
        bring_in_new(app, campaign, characters.ready_profile(campaign, person_id, foe=True))


def bring_in_new(app: App, campaign: Campaign, profile: Profile) -> None:
    """Save a profile as a person in the scene, with a number if someone has its name."""
    name = free_name(profile.name, {each.name for each in saved(app, campaign)})
    scene, person_id = _with_copy_counted(app, scenes.required(app, campaign.id), profile.id)
    person = replace(new_character(person_id, replace(profile, name=name), campaign), foe=True)
    _enter(app, scene, person, Change(app.store.characters, person.id, None, person))


def _with_copy_counted(app: App, scene: Scene, foe_id: str) -> tuple[Scene, str]:
    """Count a new copy of a foe, and give its id. Linked devices that do so apart make one copy."""
    if not (foe_id and app.linking.secret):
        return scene, new_id()
    number = scene.copies_made.get(foe_id, 0) + 1
    copy_id = digest(app.linking.secret, scene.id, foe_id, str(number))
    is_taken = app.store.characters.reload(copy_id) or app.store.characters.is_damaged(copy_id)
    counted = replace(scene, copies_made={**scene.copies_made, foe_id: number})
    return counted, new_id() if is_taken else copy_id


def send_away(app: App, campaign_id: str, person_id: str) -> None:
    """Take someone out of the scene. They stay saved, with their conditions."""
    scene, person = scenes.required(app, campaign_id), characters.required(app, person_id)
    after = replace(scene, people=_others(app, scene, person_id))
    app.commit(f"{person.name} leaves the scene", scenes.change(app, after))
    app.say(f"{person.name} has left the scene.", undo=True)


def _enter(app: App, scene: Scene, person: Character, *also: Change) -> None:
    others = _others(app, scene, person.id)
    if len(others) >= MAX_IN_SCENE:
        raise IllegalMove(f"A scene holds at most {MAX_IN_SCENE} people. Send someone away first.")
    after = replace(scene, people=(*others, person.id))
    app.commit(f"{person.name} enters the scene", *also, scenes.change(app, after))


def _others(app: App, scene: Scene, person_id: str) -> tuple[str, ...]:
    return tuple(it.id for it in scenes.people_in(app, scene.campaign) if it.id != person_id)
