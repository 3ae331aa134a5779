"""A name for every command of an encounter, as in "Undo: Bandit 2 attacks"."""

from typing import assert_never

from tankards.model.character.labels import step_label, vitals_label
from tankards.model.encounter import commands
from tankards.model.encounter.state import Encounter

_OPTIONS = {
    "mapped": "Map",
    "group_roll": "Group roll",
    "shows_numbers": "Foes' numbers for players",
    "confirms_hits": "Confirming each hit",
}
_MARKS = {"foe": "a foe", "defends_unasked": "defending unasked"}


def encounter_label(encounter: Encounter, command: commands.EncounterCommand) -> str:
    """Name a command, given the encounter as it stood before it."""

    def name(combatant_id: str | None) -> str:
        combatant = encounter.find(combatant_id or "")
        return combatant.name if combatant else "Nobody"

    match command:
        case commands.Rename():
            return "Rename the encounter"
        case commands.SetOption(option, on):
            return f"{_OPTIONS[option]} {'on' if on else 'off'}"
        case commands.Join(joining):
            first = joining[0].name if joining else "Nobody"
            return f"{first} × {len(joining)} join" if joining[1:] else f"{first} joins"
        case commands.Leave(who):
            return f"{name(who)} leaves"
        case commands.Mark(who, mark, on):
            return f"{name(who)} is {'' if on else 'not '}{_MARKS.get(mark, mark)}"
        case commands.SetMode(who):
            return f"{name(who)} changes device"
        case commands.SetLoot():
            return "Edit the encounter's loot"
        case commands.SetNotes():
            return "Edit the encounter's notes"
        case commands.MarkSquares(squares, label):
            some = f"{len(squares)} squares" if squares[1:] else "a square"
            return f"Mark {some}: {label}" if label else f"Clear {some}"
        case commands.LiftFog():
            return "Lift fog"
        case commands.SetMapPicture(picture):
            return "Put a picture under the map" if picture else "Remove the map's picture"
        case commands.SetMapSize():
            return "Resize the map"
        case commands.ChangeVitals(who, change):
            return vitals_label(name(who), change)
        case commands.Assign(_, recipient):
            return f"{name(recipient)} is picked"
        case commands.CallMove(who, _, targets):
            return f"{name(who)} {'attacks' if targets else 'uses a Trick'}"
        case commands.CallFailure(who):
            return f"{name(who)}'s Trick fails"
        case commands.RunAgain():
            return "Run the encounter again"
        case commands.MoveTo(who, None):
            return f"{name(who)} is taken off the map"
        case commands.MoveTo(who):
            return f"{name(who)} moves"
        case commands.CallDamage() | commands.AdjustDamage():
            return "The damage is set"
        case commands.ApplyDamage():
            return f"{name(next((hit.target for hit in encounter.hits), ''))} takes damage"
        case commands.CallTotal(who):
            return f"{name(who)} calls a total"
        case commands.RollTotal(who):
            return f"{name(who)} rolls for the order"
        case commands.AskForTotals():
            return "The fight starts"
        case commands.StartRound():
            return f"Round {encounter.round.number + 1} starts"
        case commands.NextTurn():
            return f"{name(encounter.round.acting)} ends the turn"
        case commands.FollowHealth():
            return "The order follows a sheet's Health"
        case commands.EndFight():
            return "The fight ends"
        case commands.Begin(who, step) | commands.Act(who, step):
            return f"{name(who)} {step_label(step)}"
        case commands.AddTarget(who):
            return f"{name(who)} adds a target"
        case commands.CloseTargets(who):
            return f"{name(who)} adds no more targets"
        case commands.ChooseDefence(_, target):
            return f"{name(target)} picks a defence"
        case commands.RollDefense(who):
            return f"{name(who)} rolls Defense"
        case commands.RollAttack(who) | commands.CallHit(who) | commands.CallMiss(who):
            return f"{name(who)} attacks"
        case commands.SetValue(who, value):
            return f"{name(who)}'s {value} is set"
        case commands.SetMustRoll(who):
            return f"{name(who)}'s “must roll” is set"
        case commands.SetAction(who):
            return f"{name(who)}'s actions are set"
        case commands.EditProfile(who):
            return f"{name(who)}'s sheet changes"
        case commands.WinTie(who):
            return f"{name(who)} wins a tie"
        case commands.SetRound():
            return "The GM sets the round"
        case _:
            assert_never(command)
