"""Making, changing and deleting characters."""

from collections.abc import Hashable
from dataclasses import replace
from typing import assert_never

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.handlers.saving import backup_reminders
from tankards.app.history import Change
from tankards.app.route import to
from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.feats import Skill
from tankards.mechanics.limited_uses import UseCounts
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.basics.differences import differences
from tankards.model.basics.memo import memo
from tankards.model.basics.names import with_remark
from tankards.model.basics.participants import GM, Issued, Participant, Role
from tankards.model.character import edits
from tankards.model.character.commands import (
    CharacterCommand,
    FightCommand,
    SetHealth,
    WriteJournal,
)
from tankards.model.character.labels import character_label
from tankards.model.character.reducer import apply
from tankards.model.character.state import Character, new_character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Ability, Attack, Profile
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.saved_characters import (
    changed_characters,
    is_fighting,
    with_characters,
)
from tankards.model.encounter.state import Encounter
from tankards.model.preferences import used
from tankards.storage.merging.replica import Replica

_read_sheet = memo(Sheet)


def read_sheet(
    profile: Profile,
    cached: Content,
    campaign: Campaign,
    conditions: tuple[ActiveCondition, ...] = (),
    use_counts: UseCounts = (),
    redacted: bool = False,
    is_out: bool = False,
) -> Sheet:
    """The same `Sheet` for the same documents, so that what it has worked out is reused."""
    return _read_sheet(profile, cached, campaign, conditions, use_counts, redacted, is_out)


def own(app: App, game: Game | None = None) -> list[Character]:
    """This device's characters, by name."""
    wanted = (each for each in app.store.characters.all() if game in (None, each.game))
    return sorted(wanted, key=lambda each: each.profile.name.casefold())


def sheet_of(app: App, character: Character) -> Sheet:
    return read_sheet(
        character.profile,
        character.cached_content,
        campaigns.of(app, character),
        character.vitals.conditions,
        character.vitals.use_counts,
        is_out=character.is_out,
    )


def required(app: App, character_id: str) -> Character:
    character = app.store.characters.reload(character_id)
    if character is None:
        raise IllegalMove("That character is no longer on this device.")
    return character


def required_replica(app: App, character_id: str) -> Replica[Character]:
    """Return a character with its dots, to be sent somewhere."""
    replica = app.store.characters.replica(required(app, character_id).id)
    assert replica
    return replica


def running_fight(app: App, character_id: str) -> Encounter | None:
    """The fight that a character is in, in this device's tracker."""
    fights = app.store.encounters.all()
    return next((each for each in fights if is_fighting(character_id, each)), None)


def last_used(app: App, *, with_tricks: bool = False) -> Character | None:
    """Return the chosen campaign's character that was last opened, if need be one with Tricks."""
    recent = filter(None, map(app.store.characters.get, app.store.preferences.characters))
    ours = (each for each in recent if not is_other_campaign(app, each.campaign))
    return next((it for it in ours if not with_tricks or campaigns.of(app, it).has_tricks), None)


def remember(app: App, character_id: str) -> None:
    """Note a character as last used, and its campaign too, unless a GM looks at a player's."""
    if character := app.store.characters.get(character_id):
        app.store.preferences = replace(
            app.store.preferences, characters=used(app.store.preferences.characters, character.id)
        )
        if not (character.is_copy and app.store.preferences.gm and app.chosen_campaign):
            campaigns.activate(app, character.campaign)


def take_ready(app: App, campaign_id: str, profile_id: str, foe: bool = False) -> None:
    """Open the ready character that was taken before, or else a new copy. A foe is always new."""
    app.store.refresh()
    if not foe and (character := taken(app, campaign_id).get(profile_id)):
        remember(app, character.id)
    else:
        character = _from_ready(app, campaign_id, profile_id, foe)
        add(app, f"Take {character.profile.name}", character)
    app.go(to("characters", character.id))


def taken(app: App, campaign_id: str) -> dict[str, Character]:
    """The characters made here from a campaign's ready ones, by those ones' ids.

    Of several it is the first by name, which a duplicate is not. A copy of someone else's does not
    count.
    """
    members = (each for each in reversed(own(app)) if each.campaign == campaign_id)
    return {each.profile.id: each for each in members if not (each.foe or each.is_copy)}


def try_as_ready(app: App, campaign_id: str, profile_id: str, step: steps.Step) -> None:
    """Attempt a first Trick with no set-up: the ready character becomes the player's own."""
    character = _from_ready(app, campaign_id, profile_id, foe=False)
    played = applied(app, character, step)
    add(app, character_label(sheet_of(app, character), step), played)


def duplicate(app: App, character_id: str) -> None:
    original = required(app, character_id)
    profile = replace(original.profile, name=with_remark(original.name, "copy"))
    copy = replace(
        original, id=new_id(), profile=profile, turn=Turn(), is_copy=False, sent_at=0, news={}
    )
    copy = replace(copy, belongings=copy.belongings.duplicated(copy.id[:6]))
    add(app, f"Duplicate {original.profile.name}", copy)
    app.go(to("characters", copy.id, "edit"))


def why_not_delete(app: App, character_id: str) -> str | None:
    """Say why a character cannot be deleted: a seated player's device would send it again."""
    if not app.live.is_seated(character_id):
        return None
    return (
        "A player at your table has this character, and their device would send it again. "
        "First remove that device under Table, or close the table."
    )


def delete(app: App, character_id: str) -> None:
    """Delete a character. Its encounters keep it as it last was."""
    refuse(why_not_delete(app, character_id))
    character, fights = required(app, character_id), app.store.encounters
    name = sheet_of(app, character).name
    kept = [
        Change(fights, each.id, each, fresh)
        for each in fights.all()
        if (fresh := with_characters(each, {character.id: character}.get)) is not each
    ]
    app.commit(f"Delete {name}", Change(app.store.characters, character.id, character, None), *kept)
    app.go(to("characters"))
    app.say(f"Deleted {name}.", undo=True)


def add(app: App, label: str, character: Character, *also: Change) -> Character:
    change = Change(app.store.characters, character.id, None, character)
    app.commit(label, change, *also, character=character.id)
    remember(app, character.id)
    backup_reminders.start(app)
    return character


def command(app: App, character_id: str, *commands: CharacterCommand) -> None:
    """Apply commands to a saved character, as one step of undo."""
    if app.live.takes_over(character_id, commands):
        return
    before = after = required(app, character_id)
    for each in commands:
        after = applied(app, after, each)
    if after == before:
        after = before  # the same object, which needs neither saving nor drawing again
    label = character_label(sheet_of(app, after), commands[0])
    merge_key = merge_key_of(commands[0], before.profile)
    changes = with_fights(app, [Change(app.store.characters, character_id, before, after)])
    app.commit(
        label, *changes, merge_key=merge_key and (character_id, merge_key), character=character_id
    )


def with_fights(app: App, changes: list[Change]) -> list[Change]:
    """S1: add what follows in running fights, when changed characters fall or get up."""
    saved, fights = app.store.characters, app.store.encounters
    by_id = {each.id: each for each in changes if each.repository is saved}
    running = [it for it in fights.all() if any(is_fighting(each, it) for each in by_id)]
    if not running:
        return changes
    # A player's device has no fight of its own, and need not load these.
    from tankards.model.encounter.commands import FollowHealth
    from tankards.model.encounter.play.context import EncounterContext
    from tankards.model.encounter.play.flow import lags_behind_health
    from tankards.model.encounter.reducer import apply as apply_to_fight

    others = {each.id: each for each in changes if each.repository is not saved}

    def find(character_id: str) -> Character | None:
        return by_id[character_id].after if character_id in by_id else saved.get(character_id)

    for stored in running:
        before = others[stored.id].after if stored.id in others else stored
        if lags_behind_health(with_characters(before, find)):
            context = EncounterContext(campaigns.of(app, before), app.recorder, find)
            after = apply_to_fight(before, Issued(GM, FollowHealth()), context)
            others[stored.id] = Change(fights, stored.id, stored, after)
            for each in list(changed_characters(after, find)):
                by_id[each.id] = Change(saved, each.id, saved.get(each.id), each)
    return [*by_id.values(), *others.values()]


def show_move(app: App, character_id: str) -> None:
    """Go to the sheet if it has a choice waiting that the screen in view would not show."""
    shown_here = app.view.route.path == ("tricks",) and last_used(app, with_tricks=True)
    character = required(app, character_id)
    if character.turn.move and shown_here is not character:
        app.go(to("characters", character_id))


def merge_key_of(command: CharacterCommand, profile: Profile) -> Hashable:
    """The key that makes keystrokes in one field, or taps on one stepper, a single step of undo."""
    if isinstance(command, SetHealth | steps.SetModifier | steps.SetToMeet):
        return command.kind
    if isinstance(command, WriteJournal):
        return command.entry.id
    return _merge_key_of_edit(command, profile) if isinstance(command, edits.Edit) else None


def _merge_key_of_edit(edit: edits.Edit, profile: Profile) -> Hashable:
    match edit:
        case edits.SetNumber("level"):
            return None  # each level brings or returns things of its own
        case edits.SetText(field) | edits.SetNumber(field):
            return field
        case edits.SetForSkill(field, skill):
            return field, skill
        case edits.SetFocus(skill):
            return "focus", skill
        case edits.PutAttack(item) | edits.PutAbility(item) | edits.PutSkill(item):
            # The edit holds the whole item, whichever of its controls was used.
            items: tuple[Attack | Ability | Skill, ...] = (
                *profile.attacks,
                *profile.abilities,
                *profile.skills,
            )
            old = next((each for each in items if each.id == item.id), None)
            return old and (item.id, *(each.path for each in differences(old, item)))
        case edits.SetListed() | edits.SetAllowance() | edits.RemoveItem() | edits.SetEmblem():
            return None
        case _:
            assert_never(edit)


def applied(app: App, character: Character, command: CharacterCommand) -> Character:
    """Return a character as a command leaves it, without saving."""
    issued = Issued(Participant(Role.PLAYER, character.id), command)
    # A tracker that has the character counts its conditions' turns, on this device or the GM's.
    ticks = not (
        isinstance(command, FightCommand)
        and (running_fight(app, character.id) or app.live.is_fighting(character.id))
    )
    return apply(character, campaigns.of(app, character), issued, app.recorder, ticks=ticks)


def _made(app: App, profile: Profile, campaign_id: str) -> Character:
    return new_character(new_id(), profile, campaigns.required(app, campaign_id))


def _from_ready(app: App, campaign_id: str, profile_id: str, foe: bool) -> Character:
    campaign = campaigns.required(app, campaign_id)
    return replace(_made(app, ready_profile(campaign, profile_id, foe), campaign_id), foe=foe)


def ready_profile(campaign: Campaign, profile_id: str, foe: bool) -> Profile:
    for profile in campaign.foes if foe else campaign.characters:
        if profile.id == profile_id:
            return profile
    raise IllegalMove(f"{campaign.name} no longer has that character.")


def characters_of(app: App, campaign: Campaign) -> list[Character]:
    """The saved characters who play in a campaign, without foes and monsters.

    Someone else's character also counts if it is in the campaign that this one was copied from, or
    in one that is not on this device.
    """

    def belongs(character: Character) -> bool:
        near = character.campaign == campaign.based_on
        stray = not campaigns.find(app, character.campaign)
        return character.campaign == campaign.id or (character.is_copy and (near or stray))

    saved = own(app, campaign.game)
    return [each for each in saved if belongs(each) and not each.is_foe_or_monster]
