"""Values that the GM sets by hand. Once the fight is on, the log says so."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics import turns
from tankards.mechanics.actions import ALL_ACTIONS, Action, Actions
from tankards.mechanics.errors import IllegalMove, require_whole
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.model.character.edits import Edit, SetForSkill, SetNumber, SetText, edited
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.order import lineup, place_of, tied_above
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Noted

OVERRULING = "Overruling"


def apply(
    encounter: Encounter, command: commands.Overruling, context: EncounterContext
) -> Encounter:
    if isinstance(command, commands.SetRound):
        changed, said = _set_round(encounter, command.number)
        secret = hidden = False
    else:
        who = encounter.get(command.who)
        changed, said = _overrule(encounter, who, command, context)
        secret = who.foe
        rival = isinstance(command, commands.WinTie) and tied_above(lineup(encounter), who)
        hidden = who.hidden or bool(rival and rival.hidden)
    if encounter.started:
        context.recorder.records.append(Record("GM", OVERRULING, Noted(said), secret, hidden))
    return changed


def _set_round(encounter: Encounter, number: int) -> tuple[Encounter, str]:
    if not encounter.started:
        raise IllegalMove("The fight has not started.")
    require_whole("The round", number, 1, MAX_COUNTER)
    changed = replace(encounter, round=replace(encounter.round, number=number))
    return changed, f"It is round {number}."


def _overrule(
    encounter: Encounter,
    who: Combatant,
    command: commands.CombatantOverruling,
    context: EncounterContext,
) -> tuple[Encounter, str]:
    """Return the changed encounter, and the line for the log."""
    sheet = context.sheet(encounter, who)
    match command:
        case commands.SetValue(_, value, number):
            said = f"{who.name}: {_VALUES[value]} set to {number}."
            return encounter.updated(_set_value(who, sheet, command)), said
        case commands.SetMustRoll(_, on):
            said = f"{who.name} {'must' if on else 'need not'} roll initiative."
            turn = turns.lose_count(who.turn) if on else replace(who.turn, must_roll=False)
            return encounter.updated(replace(who, turn=turn)), said
        case commands.SetAction(_, among, action, on):
            said = f"{who.name}: {action.label} action is {'' if on else 'not '}{among}."
            turn = replace(who.turn, actions=_set_action(who.turn.actions, command))
            return encounter.updated(replace(who, turn=turn)), said
        case commands.EditProfile(_, edit):
            profile = edited(who.profile, edit)
            own = who.cached_content and replace(sheet, profile=profile).content_used()
            changed = replace(who, profile=profile, cached_content=own, follows_sheet=False)
            return encounter.updated(changed), f"{who.name}: {_describe(edit, sheet)}."
        case commands.WinTie():
            return _win_tie(encounter, who)
        case _:
            assert_never(command)


_VALUES = {"health": "Health", "count": "count", "buildup": "Buildup", "defense": "Defense roll"}


def _set_value(who: Combatant, sheet: Sheet, command: commands.SetValue) -> Combatant:
    number, turn = command.number, who.turn
    least = 0 if command.value in ("buildup", "defense") else -MAX_COUNTER
    require_whole(_VALUES[command.value], number, least, MAX_COUNTER)
    match command.value:
        case "health":
            vitals = who.vitals.at_health(who.profile, number)
            return replace(who, vitals=vitals)
        case "count":
            turn = turns.take_count(turn, number)
        case "buildup":
            turn = replace(turn, buildup=number)
        case "defense":
            usual = next((skill.id for skill in sheet.defences), "")
            skill = turn.defense.skill if turn.defense else usual
            turn = (
                turns.hold_defense(turn, skill, number) if number else replace(turn, defense=None)
            )
        case _:
            assert_never(command.value)
    return replace(who, turn=turn)


def _set_action(actions: Actions, command: commands.SetAction) -> Actions:
    def switched(old: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(a for a in ALL_ACTIONS if (command.on if a is command.action else a in old))

    match command.among:
        case "held":
            return replace(actions, held=switched(actions.held))
        case "borrowed":
            return replace(actions, borrowed=switched(actions.borrowed))
        case _:
            assert_never(command.among)


def _describe(edit: Edit, sheet: Sheet) -> str:
    if isinstance(edit, SetText):
        # The other texts are private, and the table can read this line.
        return f"name set to “{edit.text}”" if edit.field == "name" else f"{edit.field} changed"
    if isinstance(edit, SetNumber):
        return f"{'full Health' if edit.field == 'health' else edit.field} set to {edit.number}"
    if isinstance(edit, SetForSkill):
        what = "" if edit.field == "ranks" else " defence modifier"
        return f"{sheet.skill_name(edit.skill)}{what} set to {edit.number or 0}"
    return "sheet changed"


def _win_tie(encounter: Encounter, who: Combatant) -> tuple[Encounter, str]:
    """Put a combatant ahead of its rival: with the same modifier, and just before it in ties."""
    rival = tied_above(lineup(encounter), who)
    if rival is None:
        raise IllegalMove(f"Nobody with the same count is ahead of {who.name}.")
    winner = replace(who, won_tie=replace(place_of(rival, encounter.game), id=who.id))
    order = [each for each in encounter.combatants if each.id != who.id]
    order.insert(order.index(rival), winner)
    return replace(encounter, combatants=tuple(order)), f"{who.name} goes before {rival.name}."
