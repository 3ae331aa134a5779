"""Whether a turn that the GM has left to the simulator goes on after a command."""

from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.state import Encounter


def still_holds(encounter: Encounter, last: commands.EncounterCommand) -> bool:
    """Whether the plan outlasts a command: its turn goes on here, with no move cancelled."""
    plan, actor = encounter.plan, encounter.acting
    if not (plan and actor) or (plan.who, plan.round) != (actor.id, encounter.round.number):
        return False
    is_cancelled = last == commands.Act(actor.id, steps.GiveUp())
    return actor.turn.mode is PlayMode.HERE and not is_cancelled


def carries_on(encounter: Encounter, command: commands.EncounterCommand) -> bool:
    """Whether a command is part of the planned turn: the actor's, a defence, or a hit's damage."""
    actor = encounter.acting
    match command:
        case commands.Act(who, steps.Defend()) if actor:
            return any(each.id == who for each in actor.targets)
        case commands.Act(who, step) if actor:
            return who == actor.id and not isinstance(step, steps.GiveUp)
    answers = (
        commands.ChooseDefence
        | commands.RollDefense
        | commands.DamageCommand
        | commands.Begin
        | commands.RollAttack
    )
    return isinstance(command, answers)
