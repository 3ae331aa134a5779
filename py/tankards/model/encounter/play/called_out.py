"""The moves of a player who rolls elsewhere and calls out what came of it."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics.errors import IllegalMove, refuse, require_whole
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.moves import Move, Phase
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.play import damage
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter, Hit
from tankards.model.encounter.targeting import (
    aim,
    aimed_at,
    starting_move,
    why_not_act,
    with_targets,
)
from tankards.model.rolls.results import Noted
from tankards.model.turn.move_steps import is_attack, limited_by, pay_for_move


def apply(
    encounter: Encounter, command: commands.CalledCommand, context: EncounterContext
) -> Encounter:
    who = encounter.get(command.who)
    if who.turn.counts_actions:
        raise IllegalMove(f"{who.name}'s actions are kept here, so the move is rolled here too.")
    refuse(why_not_act(encounter, who))
    match command:
        case commands.CallMove():
            return _start(encounter, who, command, context)
        case commands.CallHit():
            return _hit(encounter, who, command, context)
        case commands.CallMiss():
            return _end_with_verdict(encounter, who, "Misses", context)[0]
        case commands.CallFailure(_, trick):
            return _fail(encounter, who, trick, context)
        case _:
            assert_never(command)


def _start(
    encounter: Encounter, who: Combatant, call: commands.CallMove, context: EncounterContext
) -> Encounter:
    sheet, opening = context.sheet(encounter, who), call.called.opening
    distance, limited = 0 if call.same_square else 1, limited_by(sheet, opening)
    targets = tuple(
        aim(encounter, who, each, distance, limited) for each in dict.fromkeys(call.targets)
    )
    encounter = encounter.updated(starting_move(encounter, who))
    encounter = aimed_at(encounter, who, targets, attacks=is_attack(sheet, opening))
    runner = context.runner(encounter, encounter.get(who.id)).in_move(context.recorder.new_move_id)
    if isinstance(opening, steps.AttemptTrick) and not is_attack(sheet, opening):
        runner.roller.note(f"Uses {sheet.known_trick(opening.trick).name}.")
    return encounter.updated(with_targets(runner.play_called(call.called), targets))


def _fail(
    encounter: Encounter, who: Combatant, trick_id: str, context: EncounterContext
) -> Encounter:
    """K4: a failed Trick spends its action and nothing else, neither a use nor a target's roll."""
    roller = context.runner(encounter, who).in_move(context.recorder.new_move_id).roller
    trick = roller.sheet.known_trick(trick_id)
    refuse(roller.sheet.why_used_up(trick))
    who = starting_move(encounter, who)
    turn, _ = pay_for_move(roller.sheet, who.turn, trick.action, attack=trick.attack is not None)
    roller.note(f"Fails {trick.name}: no die meets DC {trick.dc}.")
    return encounter.updated(replace(who, turn=turn))


def _end_with_verdict(
    encounter: Encounter, who: Combatant, verdict: str, context: EncounterContext
) -> tuple[Encounter, Move]:
    """Log an attack's verdict and end its move, with all that it uses up on either side."""
    move = who.turn.move
    if not (move and move.attack and move.phase is Phase.AIMING):
        raise IllegalMove("No attack is waiting for its verdict.")
    runner = context.runner(encounter, who).in_move(move.id)
    names = ", ".join(encounter.get(each.id).name for each in move.targets)
    runner.roller.record(move.name, Noted(f"{verdict} {names}."))
    who = runner.rolled(runner.roller.sheet.roll_use(move.skill))
    encounter = encounter.updated(replace(who, turn=replace(who.turn, move=None)))
    for target in move.targets:
        if target.defence is None:
            defender = context.runner(encounter, encounter.get(target.id)).in_move(move.id)
            encounter = encounter.updated(defender.defend_elsewhere())
    return encounter, move


def _hit(
    encounter: Encounter, who: Combatant, call: commands.CallHit, context: EncounterContext
) -> Encounter:
    require_whole("Damage", call.damage, 0, MAX_COUNTER)
    encounter, move = _end_with_verdict(encounter, who, "Hits", context)
    margin = context.settings.solid_hit if call.solid else 0
    for target in move.targets:
        hit = Hit(who.id, move.name, target.id, call.damage, 0, margin, move=move.id)
        encounter = damage.land(
            encounter, hit, move.lasting, context, same_square=target.distance == 0
        )
        encounter = damage.apply_hit(
            encounter, -1, commands.ApplyDamage(defeats=call.defeats), context
        )
    return encounter
