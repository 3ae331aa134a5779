"""The reducer of an encounter: it applies a command, and then finds who acts."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.model import steps
from tankards.model.basics.participants import Issued, Role
from tankards.model.content.games import Game
from tankards.model.encounter import commands
from tankards.model.encounter.fog import with_fog_applied
from tankards.model.encounter.permissions import chooser, why_not_give
from tankards.model.encounter.play import (
    called_out,
    damage,
    effects,
    flow,
    moves,
    overrulings,
    roster,
    tankards_actions,
)
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.saved_characters import with_characters, with_conditions_claimed
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import why_not_act

_CHANGES_CONTENT = (
    commands.Join | commands.AskForTotals | commands.StartRound | commands.EditProfile
)


_AVATAR_ONLY = (
    commands.CloseTargets
    | commands.ChooseDefence
    | commands.CallHit
    | commands.CallMiss
    | commands.SetMustRoll
    | commands.SetAction
    | steps.DeclareCheck
    | steps.DeclareAttack
    | steps.Retry
    | steps.Accept
    | steps.FreeCheck
    | steps.BuildUp
    | steps.Defend
    | steps.RollInitiative
)
_TANKARDS_ONLY = commands.TankardsCommand | steps.TankardsStep


def apply(
    encounter: Encounter, issued: Issued[commands.EncounterCommand], context: EncounterContext
) -> Encounter:
    """Apply one command, or raise a `RulesError` that says why it cannot be.

    `changed_characters` and `departed_characters` say what it has done to saved characters.
    """
    first_record = len(context.recorder.records)
    encounter = flow.settle(apply_unsettled(encounter, issued, context), context)
    records = context.recorder.records
    records[first_record:] = [
        replace(each, encounter=encounter.id) for each in records[first_record:]
    ]
    return encounter


def apply_rules(
    encounter: Encounter, command: commands.EncounterCommand, context: EncounterContext
) -> Encounter:
    """Apply a GM's command to a simulated fight, which has no saved characters and is not saved."""
    return flow.settle(_applied(encounter, command, context), context)


def apply_unsettled(
    encounter: Encounter, issued: Issued[commands.EncounterCommand], context: EncounterContext
) -> Encounter:
    """Apply one command, but do not find who acts next. A phone sees too little for that."""
    command = issued.command
    refuse(why_not_give(encounter, issued.by, command))
    if not _belongs_to(encounter.game, command):
        raise IllegalMove("That belongs to the other game.")
    encounter = with_fog_applied(with_characters(encounter, context.saved_character))
    before = encounter = with_conditions_claimed(
        encounter, lambda _, held: bool(held.fight) and not context.is_running(held.fight)
    )
    if issued.by.role is Role.GM and (who := chooser(encounter, command)) and who.is_live:
        encounter = encounter.updated(replace(who, takeovers=who.takeovers + 1))
    encounter = with_conditions_claimed(
        _applied(encounter, command, context), lambda who, held: _is_new(held, who, before)
    )
    encounter = with_fog_applied(encounter)
    if isinstance(command, _CHANGES_CONTENT):
        return roster.with_cached_content(encounter, context)
    return encounter


def _is_new(held: ActiveCondition, bearer: Combatant, before: Encounter) -> bool:
    """Say whether a command has given a condition, or has counted one of its turns."""
    earlier = before.find(bearer.id)
    return earlier is not None and held not in earlier.vitals.conditions


def _applied(
    encounter: Encounter, command: commands.EncounterCommand, context: EncounterContext
) -> Encounter:
    if isinstance(command, commands.RosterCommand):
        return roster.apply(encounter, command, context)
    if isinstance(command, commands.DamageCommand):
        return damage.apply(encounter, command, context)
    if isinstance(command, commands.EffectCommand):
        return effects.apply(encounter, command, context)
    if isinstance(command, commands.CalledCommand):
        return called_out.apply(encounter, command, context)
    if isinstance(command, commands.Act):
        return _act(encounter, encounter.get(command.who), command.step, context)
    if isinstance(command, commands.OrderCommand):
        return flow.apply(encounter, command, context)
    if isinstance(command, commands.Overruling):
        return overrulings.apply(encounter, command, context)
    if isinstance(command, commands.MoveCommand):
        return moves.apply(encounter, command, context)
    if isinstance(command, commands.TankardsCommand):
        return tankards_actions.apply(encounter, command, context)
    assert_never(command)


def _act(
    encounter: Encounter, actor: Combatant, step: steps.Step, context: EncounterContext
) -> Encounter:
    refuse(why_not_act(encounter, actor))
    if isinstance(step, steps.TankardsStep):
        return tankards_actions.act(encounter, actor, step, context)
    return moves.act(encounter, actor, step, context)


def _belongs_to(game: Game, command: commands.EncounterCommand) -> bool:
    """Whether a game has this command. T&B has no actions, "must roll" or held rolls."""
    step = _step_in(command)
    match game:
        case Game.TANKARDS:
            held = isinstance(command, commands.SetValue) and command.value in (
                "buildup",
                "defense",
            )
            return not (held or isinstance(step or command, _AVATAR_ONLY))
        case Game.AVATAR:
            return not isinstance(step or command, _TANKARDS_ONLY)
        case _:
            assert_never(game)


def _step_in(command: commands.EncounterCommand) -> steps.Step | None:
    match command:
        case commands.Act(_, step) | commands.Begin(_, step):
            return step
        case commands.CallMove(_, called):
            return called.opening
    return None
