"""A name for every command of a sheet, as in "Undo: Nessa rests"."""

from typing import assert_never

from tankards.model import steps
from tankards.model.character import commands
from tankards.model.character.edits import Edit, SetNumber
from tankards.model.content.sheet import Sheet
from tankards.model.turn import vitals_commands
from tankards.model.turn.standard_rolls import name_of_roll


def character_label(sheet: Sheet, command: commands.CharacterCommand) -> str:
    name = sheet.name
    if isinstance(command, SetNumber) and command.field == "level":
        return f"{name}'s level is set to {command.number}"
    if isinstance(command, Edit):
        return f"Edit {name}"
    if isinstance(command, steps.StandardRoll):
        return f"{name} rolls {name_of_roll(sheet, command)}"
    if isinstance(command, steps.Step):
        return f"{name} {step_label(command)}"
    if isinstance(command, vitals_commands.VitalsCommand):
        return vitals_label(name, command)
    match command:
        case commands.SetHealth():
            return f"{name}'s Health changes"
        case commands.FightOn():
            return f"{name} fights on"
        case commands.EnterFight():
            return f"{name} enters a fight"
        case commands.LeaveFight():
            return f"{name} leaves the fight"
        case commands.StartTurn():
            return f"{name}'s turn starts"
        case commands.EndTurn():
            return f"{name} ends the turn"
        case commands.UseDefense():
            return f"{name} uses the Defense roll"
        case commands.Assign():
            return f"{name} gives an effect"
        case commands.TakeRest():
            return f"{name} rests"
        case commands.GrantLevel():
            return f"{name} is given a level"
        case commands.TakeLevel(level):
            return f"{name} reaches level {level}"
        case commands.FinishLevel():
            return f"{name} finishes the level"
        case commands.ResumeLevel():
            return f"{name} goes back to the level's choices"
        case commands.WriteJournal(entry) if entry.is_blank:
            return f"Remove an entry from {name}'s journal"
        case commands.WriteJournal():
            return f"Write in {name}'s journal"
        case _:
            assert_never(command)


def vitals_label(name: str, command: vitals_commands.VitalsCommand) -> str:
    match command:
        case vitals_commands.TakeHit():
            return f"{name} is hit"
        case vitals_commands.TakeDamage(damage):
            return f"{name} takes {damage} damage"
        case vitals_commands.Heal():
            return f"{name} is healed"
        case vitals_commands.AddCondition(new):
            return f"{name} gains {new.condition.name}"
        case vitals_commands.RemoveCondition():
            return f"{name} loses a condition"
        case vitals_commands.ReturnUse():
            return f"{name} gets a use back"
        case _:
            assert_never(command)


def step_label(step: steps.Step) -> str:
    """What a combatant does in this step, to follow its name."""
    match step:
        case steps.DeclareCheck():
            return "makes a check"
        case steps.DeclareAttack():
            return "attacks"
        case steps.AttemptTrick():
            return "attempts a Trick"
        case steps.Buy():
            return "buys an upgrade"
        case steps.TakeBack():
            return "takes an upgrade back"
        case steps.ChooseForm():
            return "picks a base effect"
        case steps.SetModifier():
            return "sets a modifier"
        case steps.SetToMeet():
            return "sets the number to meet"
        case steps.SetAnnounced():
            return "changes who rolls"
        case steps.Confirm():
            return "confirms a Trick"
        case steps.RollCheck():
            return "rolls the check"
        case steps.Retry():
            return "retries"
        case steps.Accept():
            return "accepts the result"
        case steps.GiveUp():
            return "cancels a move"
        case steps.RollFollowUp():
            return "makes a follow-up check"
        case steps.FreeCheck():
            return "makes a free check"
        case steps.BuildUp():
            return "builds up"
        case steps.Defend():
            return "makes a Defense check"
        case steps.RollInitiative():
            return "rolls initiative"
        case steps.StandardRoll():
            return "rolls"
        case steps.SetMovement():
            return "moves"
        case _:
            assert_never(step)
