"""K7 and C1-C10 between combatants: a move's targets, their defences, and interrupts."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics import turns
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.initiative import interrupts
from tankards.mechanics.moves import Move, Phase, Target
from tankards.model import steps
from tankards.model.content.games import Game
from tankards.model.encounter import commands
from tankards.model.encounter.order import place_of
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.strikes import resolve
from tankards.model.encounter.play.tankards_actions import await_defense
from tankards.model.encounter.play.turn_changes import start_turn
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import (
    aim,
    aimed_at,
    revealed,
    starting_move,
    why_not_act,
    why_not_initiative,
    with_targets,
)
from tankards.model.turn.move_steps import is_attack, limited_by


def apply(
    encounter: Encounter, command: commands.MoveCommand, context: EncounterContext
) -> Encounter:
    actor = encounter.get(command.who)
    refuse(why_not_act(encounter, actor))
    match command:
        case commands.Begin(_, opening, target, distance):
            limited = limited_by(context.sheet(encounter, actor), opening)
            aimed = (aim(encounter, actor, target, distance, limited),) if target else ()
            return _begin(encounter, actor, opening, aimed, context)
        case commands.AddTarget(_, target, distance):
            added = aim(encounter, actor, target, distance)
            refuse(why_not_add(encounter, actor, added))
            return revealed(encounter, target).updated(with_targets(actor, (*actor.targets, added)))
        case commands.CloseTargets():
            move = actor.turn.move and replace(actor.turn.move, all_targeted=True)
            return encounter.updated(replace(actor, turn=replace(actor.turn, move=move)))
        case commands.ChooseDefence(_, target, skill):
            return _fix_defence(encounter, actor, encounter.get(target), skill, context)
        case _:
            assert_never(command)


def room_for_targets(actor: Combatant) -> int:
    """How many more targets a Trick can take, until the first of them has picked a defence."""
    move = actor.turn.move
    if not move or move.phase is not Phase.AIMING or any(t.defence for t in move.targets):
        return 0
    attack = move.effect.attack
    return attack.targets - len(move.targets) if attack and not move.all_targeted else 0


def why_not_add(encounter: Encounter, actor: Combatant, target: Target) -> str | None:
    if actor.turn.move is None or room_for_targets(actor) <= 0:
        return "No more targets can be added."
    if any(each.id == target.id for each in actor.targets):
        return "Already a target."
    if not _reaches(actor.turn.move, target):
        return "Out of reach."
    spending = actor.turn.move.spending
    limited = spending.trick.limited if spending else None
    return actor.why_used_up_on(limited, encounter.get(target.id))


def _begin(
    encounter: Encounter,
    actor: Combatant,
    opening: steps.Opening,
    targets: tuple[Target, ...],
    context: EncounterContext,
) -> Encounter:
    attacks = is_attack(context.sheet(encounter, actor), opening)
    encounter = encounter.updated(starting_move(encounter, actor))
    encounter = aimed_at(encounter, actor, targets, attacks=attacks)
    actor, _ = context.runner(encounter, encounter.get(actor.id)).play(opening)
    actor = with_targets(actor, targets) if targets else actor
    return encounter.updated(_within_reach(encounter, actor, context))


def act(
    encounter: Encounter, actor: Combatant, step: steps.Step, context: EncounterContext
) -> Encounter:
    """Take a step, with what follows from it between combatants."""
    if isinstance(step, steps.Opening):
        return _begin(encounter, actor, step, (), context)
    if isinstance(step, steps.RollInitiative):
        refuse(why_not_initiative(encounter))
    # A Defense check against the open attack goes on that attack's card.
    aimed = encounter.acting.turn.move if encounter.acting else None
    answers = aimed and aimed.phase is Phase.AIMING and isinstance(step, steps.Defend)
    runner = context.runner(encounter, actor).in_move(aimed.id if aimed and answers else "")
    actor, accepted = runner.play(step)
    encounter = encounter.updated(_within_reach(encounter, actor, context))
    if accepted:
        return _against_targets(encounter, actor, accepted, context)
    if isinstance(step, steps.RollInitiative):
        return _interrupt(encounter, actor, context)
    return encounter


def _against_targets(
    encounter: Encounter, actor: Combatant, move: Move, context: EncounterContext
) -> Encounter:
    """Set a move's final check against its targets, in the way of the game."""
    match encounter.game:
        case Game.TANKARDS:
            return await_defense(encounter, actor, move, context)
        case Game.AVATAR:
            return resolve(encounter, actor, move, context)
        case _:
            assert_never(encounter.game)


def _interrupt(encounter: Encounter, actor: Combatant, context: EncounterContext) -> Encounter:
    acting, game = encounter.acting, encounter.game
    if acting and interrupts(encounter.round, place_of(actor, game), place_of(acting, game)):
        context.roller(encounter, actor).note(
            "Interrupts." if acting.hidden else f"Interrupts {acting.name}."
        )
        return start_turn(encounter, actor.id, context)
    return encounter


def _reaches(move: Move, target: Target) -> bool:
    """Whether the target is in reach. Only a Trick has a reach; for a weapon, the GM judges."""
    attack = move.effect.attack
    return attack is None or target.distance <= attack.reach


def _within_reach(encounter: Encounter, actor: Combatant, context: EncounterContext) -> Combatant:
    """Drop a Trick that was confirmed without the reach it needed: it is spent for nothing."""
    move = actor.turn.move
    if not move or move.phase is not Phase.AIMING or all(_reaches(move, t) for t in move.targets):
        return actor
    context.runner(encounter, actor).in_move(move.id).roller.note(f"{move.name} falls short.")
    return replace(actor, turn=turns.lose_move(actor.turn))


def _fix_defence(
    encounter: Encounter,
    actor: Combatant,
    defender: Combatant,
    skill: str,
    context: EncounterContext,
) -> Encounter:
    waiting = [target.id for target in actor.targets if target.defence is None]
    move = actor.turn.move
    if not move or move.phase is not Phase.AIMING or defender.id not in waiting:
        raise IllegalMove(f"{defender.name} has no defence to choose.")
    defender, defence = (
        context.runner(encounter, defender).in_move(move.id).defend(skill, attack=move.attack)
    )
    targets = tuple(replace(t, defence=defence) if t.id == defender.id else t for t in move.targets)
    return encounter.updated(defender).updated(with_targets(actor, targets))
