"""Making, running and deleting encounters."""

from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.navigation import lead_to
from tankards.app.history import Change
from tankards.app.route import to
from tankards.features.combat.play import Play
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.turns import PlayMode
from tankards.model.basics.names import bracketed, with_remark
from tankards.model.basics.participants import GM
from tankards.model.character.edits import SetText
from tankards.model.character.state import Character
from tankards.model.encounter import commands
from tankards.model.encounter.new_combatants import from_character
from tankards.model.encounter.play.roster import why_not_live
from tankards.model.encounter.preparation import as_prepared, with_survivors
from tankards.model.encounter.state import Combatant, Encounter, TurnPlan
from tankards.model.rolls.results import Struck

_ROLLS = commands.Act | commands.MoveCommand | commands.TankardsCommand | commands.AdjustDamage


def required(app: App, encounter_id: str) -> Encounter:
    encounter = app.store.encounters.reload(encounter_id)
    if encounter is None:
        raise IllegalMove("That encounter is no longer on this device.")
    return encounter


def names_in_use(app: App) -> set[str]:
    return {*(each.name for each in app.store.encounters.all()), *app.store.finished.names()}


def create(app: App, campaign_id: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    taken = names_in_use(app)
    names = (f"Encounter {number}" for number in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    encounter = Encounter(new_id(), name, campaign.id, campaign.game)
    app.commit("New encounter", Change(app.store.encounters, encounter.id, None, encounter))
    lead_to(app, to("combat", encounter.id))


def duplicate(app: App, encounter_id: str) -> None:
    """Copy an encounter as it was prepared."""
    original = required(app, encounter_id)
    copy = replace(as_prepared(original), id=new_id(), name=_named(original, "copy"))
    app.commit(f"Duplicate {original.name}", Change(app.store.encounters, copy.id, None, copy))
    lead_to(app, to("combat", copy.id))


def carry_on(app: App, encounter_id: str) -> None:
    """Prepare a new encounter with the survivors of one that is over, which stays as it is."""
    over = required(app, encounter_id)
    new = replace(with_survivors(over), id=new_id(), name=_named(over, "survivors"), loot="")
    app.commit("Carry on with the survivors", Change(app.store.encounters, new.id, None, new))
    lead_to(app, to("combat", new.id))


def delete(app: App, encounter_id: str) -> None:
    """Delete an encounter. A fight that is under way ends first, for its saved characters' sake."""
    encounter = required(app, encounter_id)
    play = Play(app, encounter)
    play.give(GM, [commands.EndFight()] * encounter.started, app.recorder)
    change = Change(app.store.encounters, encounter.id, encounter, None)
    app.commit(f"Delete {encounter.name}", change, *play.character_changes)
    app.go(to("combat"))
    app.say(f"Deleted {encounter.name}.", undo=True)


def command(app: App, encounter_id: str, *given: commands.EncounterCommand) -> None:
    """Give commands in a fight, as one step of undo. A player's go to the GM's device."""
    if app.live.fight(encounter_id):
        app.live.give(given)
        return
    play = Play(app, required(app, encounter_id))
    play.give(GM, given, app.recorder)
    _finish(app, play, shows_all=not given or isinstance(given[0], _ROLLS))


def take_plan(app: App, encounter_id: str, plan: TurnPlan) -> None:
    """Play a suggested turn, up to the first choice that is a player's."""
    play = Play(app, required(app, encounter_id))
    play.take_plan(plan, app.recorder)
    _finish(app, play)


def play_out(app: App, encounter_id: str, attack: commands.Begin | commands.RollAttack) -> None:
    """Start a foe's attack, which is checked, accepted and applied by itself once it is built."""
    play = Play(app, required(app, encounter_id))
    play.give(GM, [attack], app.recorder)
    play.set_plan(TurnPlan(attack.who, play.encounter.round.number))
    _finish(app, play)


def _finish(app: App, play: Play, *, shows_all: bool = True) -> None:
    """Give what follows by itself, save the step, and put what it rolled in the tray."""
    play.follow(app.recorder)
    shown = app.view.shown
    play.commit()
    logged = app.view.shown if app.view.shown is not shown else ()
    if play.followed_plan:  # and not the rolls of a round that has begun since
        app.view.shown = tuple(each for each in logged if each.move)
    elif not shows_all:  # the order itself shows the rest: only a settled attack needs the tray
        app.view.shown = tuple(each for each in logged if isinstance(each.result, Struck))


def go_on(app: App, encounter_id: str) -> None:
    """Give whatever follows by itself in a fight as it stands."""
    command(app, encounter_id)


def start(app: App, encounter_id: str) -> None:
    """Start a fight at a live table, where each phone is first asked for its roll.

    Whoever is seated plays live, unless the GM has chosen otherwise for them.
    """
    switches = [
        commands.SetMode(each.id, PlayMode.LIVE)
        for each in required(app, encounter_id).combatants
        if as_played(app, each) is not each
    ]
    command(app, encounter_id, commands.AskForTotals(), *switches)


def seated_outside(app: App, encounter: Encounter) -> list[Character]:
    """The characters at this device's live table who are not in an encounter."""
    seated = (each for each in characters.own(app, encounter.game) if app.live.is_seated(each.id))
    return [each for each in seated if not encounter.played_by(each.id)]


def add_seated(app: App, encounter_id: str) -> None:
    newcomers = map(from_character, seated_outside(app, required(app, encounter_id)))
    joining = [commands.Join((as_played(app, replace(each, id=new_id())),)) for each in newcomers]
    if joining:
        command(app, encounter_id, *joining)


def as_played(app: App, who: Combatant) -> Combatant:
    """The combatant as a live one, if its player is at this device's table and it may be."""
    fresh = who.turn.mode is PlayMode.CALLED_OUT and not who.takeovers
    if fresh and app.live.is_seated(who.character) and not why_not_live(who):
        return replace(who, turn=replace(who.turn, mode=PlayMode.LIVE))
    return who


def as_it_will_start(app: App, encounter: Encounter, who: Combatant) -> Combatant:
    """The combatant as the screens show it: before a fight is on, as `start` will have it."""
    return who if encounter.is_on else as_played(app, who)


def rename(app: App, encounter_id: str, name: str) -> None:
    command(app, encounter_id, commands.Rename(name))


def rename_combatant(app: App, encounter_id: str, who: str, name: str) -> None:
    command(app, encounter_id, commands.EditProfile(who, SetText("name", name)))


def write_notes(app: App, encounter_id: str, text: str) -> None:
    command(app, encounter_id, commands.SetNotes(text))


def write_loot(app: App, encounter_id: str, text: str) -> None:
    command(app, encounter_id, commands.SetLoot(text))


def _named(encounter: Encounter, remark: str) -> str:
    """Name a new encounter after an old one. The same remark is not added twice."""
    return with_remark(encounter.name.removesuffix(bracketed(remark)), remark)
