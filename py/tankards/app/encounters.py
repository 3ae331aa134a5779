"""Making, running and deleting encounters."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from tankards.app import campaigns, characters
from tankards.app.history import Change
from tankards.app.loop import App, new_id
from tankards.app.navigation import arrive
from tankards.app.route import to
from tankards.mechanics.errors import IllegalMove
from tankards.table.edits import SetText
from tankards.table.encounter import commands as do
from tankards.table.encounter import recruits, reducer
from tankards.table.encounter.labels import label
from tankards.table.encounter.recruits import Sketch
from tankards.table.encounter.state import Combatant, Encounter
from tankards.table.records import Noted, Opposed, Record, Struck


@dataclass(frozen=True)
class Entrance:
    """How the next to be added come in."""

    count: int = 1
    surprised: bool = False
    announced: int | None = None


def latest(app: App, encounter_id: str) -> Encounter:
    encounter = app.store.encounters.latest(encounter_id)
    if encounter is None:
        raise IllegalMove("That encounter is no longer on this device.")
    return encounter


def create(app: App, campaign_id: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    taken = {each.name for each in app.store.encounters.all()}
    names = (f"Encounter {number}" for number in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    encounter = Encounter(new_id(), name, campaign.id, campaign.game)
    app.commit("New encounter", Change(app.store.encounters, encounter.id, None, encounter))
    arrive(app, to("combat", encounter.id))


def delete(app: App, encounter_id: str) -> None:
    encounter = latest(app, encounter_id)
    change = Change(app.store.encounters, encounter.id, encounter, None)
    app.commit(f"Delete {encounter.name}", change)
    app.go(to("combat"))
    app.say(f"Deleted {encounter.name}.", undo=True)


def command(app: App, encounter_id: str, *commands: do.EncounterCommand) -> None:
    """Several commands make one step of undo."""
    before = after = latest(app, encounter_id)
    if isinstance(commands[0], do.StartRound) and not before.started:
        after = _renewed(app, before)
    for each in commands:
        after = reducer.apply(after, campaigns.of(app, before), each, app.scribe)
    app.scribe.records[:] = [
        _marked(each, before, after, commands[0]) for each in app.scribe.records
    ]
    run = _run_of(commands[0])
    change = Change(app.store.encounters, encounter_id, before, after)
    named = commands[-1] if isinstance(commands[0], do.ChooseDefence) else commands[0]
    app.commit(label(before, named), change, run=run and (encounter_id, run))
    if isinstance(commands[0], do.OrderCommand | do.RosterCommand | do.Overruling):
        # The order itself shows what these did; only an attack that they settled needs the tray.
        accepted = isinstance(commands[0], do.NextTurn) and before.acting and before.acting.targets
        app.show(
            shown=tuple(e for e in app.view.shown if accepted and isinstance(e.result, Struck))
        )


def _renewed(app: App, encounter: Encounter) -> Encounter:
    saved, campaign = app.store.characters.latest, campaigns.of(app, encounter)
    fresh = (recruits.renewed(each, saved(each.source), campaign) for each in encounter.combatants)
    return replace(encounter, combatants=tuple(fresh))


def _marked(
    record: Record, before: Encounter, after: Encounter, command: do.EncounterCommand
) -> Record:
    """A record that shows a foe's numbers is kept off a shared screen."""
    foes = {each.name for each in (*before.combatants, *after.combatants) if each.foe}
    match record.result:
        case Noted():
            who = after.find(getattr(command, "who", ""))
            return replace(
                record, secret=isinstance(command, do.Overruling) and bool(who and who.foe)
            )
        case Struck(defender=other) | Opposed(resisted_by=other):
            return replace(record, secret=bool(foes & {record.who, other}))
        case _:
            return replace(record, secret=any(name in record.who + record.what for name in foes))


def rename(app: App, encounter_id: str, name: str) -> None:
    command(app, encounter_id, do.Rename(name))


def rename_combatant(app: App, encounter_id: str, who: str, name: str) -> None:
    command(app, encounter_id, do.EditProfile(who, SetText("name", name)))


def write_conditions(app: App, encounter_id: str, who: str, text: str) -> None:
    command(app, encounter_id, do.SetConditions(who, text))


def add_character(app: App, encounter_id: str, character_id: str) -> None:
    _join(app, encounter_id, recruits.from_character(characters.latest(app, character_id)))


def add_ready(app: App, encounter_id: str, profile_id: str, foe: bool) -> None:
    campaign = campaigns.of(app, latest(app, encounter_id))
    profile = characters.ready_profile(campaign, profile_id, foe)
    _join(app, encounter_id, recruits.from_profile(profile, foe=foe))


def add_sketch(app: App, encounter_id: str) -> None:
    sketch, campaign = app.draft(Sketch), campaigns.of(app, latest(app, encounter_id))
    profile = recruits.sketched(sketch, campaign)
    _join(app, encounter_id, recruits.from_profile(profile, foe=not sketch.player))
    app.set_draft(replace(sketch, name=""))


def _join(app: App, encounter_id: str, recruit: Combatant) -> None:
    entrance = app.draft(Entrance)
    recruit = replace(recruit, surprised=entrance.surprised)
    group = tuple(replace(recruit, id=new_id()) for _ in range(entrance.count))
    command(app, encounter_id, do.Join(group, entrance.announced))
    app.clear_draft(Entrance)
    added = latest(app, encounter_id).get(group[-1].id).name
    app.say(f"Added {len(group)} × {recruit.name}." if len(group) > 1 else f"Added {added}.")


def _run_of(command: do.EncounterCommand) -> Hashable:
    match command:
        case do.Rename() | do.SetRound():
            return type(command).__name__
        case do.SetConditions(who):
            return who, "conditions"
        case do.MoveTo(who):
            return who, "square"
        case do.SetValue(who, value):
            return who, value, "in play"
        case do.EditProfile(who, edit):
            return who, characters.run_of(edit)
        case _:
            return None
