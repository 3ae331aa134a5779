"""T2, T9 and S7 between combatants: movement, and an attack against a Defense roll."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.moves import Move
from tankards.mechanics.rolls import Roll
from tankards.mechanics.rounds import Movement
from tankards.model import steps
from tankards.model.content.profile import DEFENSE, Attack
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.damage import deal_damage, land, throw_damage
from tankards.model.encounter.state import Combatant, Encounter, Hit, OpenAttack
from tankards.model.encounter.targeting import aim, aimed_at, why_not_act, why_not_attack
from tankards.model.rolls.results import Announced, Opposed
from tankards.model.turn import standard_rolls, trick_rolls
from tankards.model.turn.standard_rolls import is_defending, on_targets, result_of


def apply(
    encounter: Encounter, command: commands.TankardsCommand, context: EncounterContext
) -> Encounter:
    actor = encounter.get(command.who)
    refuse(why_not_act(encounter, actor))
    match command:
        case commands.RollAttack(defense=defense):
            encounter, attack = _open(encounter, actor, command, context)
            if defense:
                return _defend(encounter, attack, defense, context)
            return _hold(encounter, attack, context)
        case commands.RollDefense(_, roll):
            if encounter.open_attack is None or encounter.open_attack.target != actor.id:
                raise IllegalMove(f"No attack is waiting for {actor.name}'s Defense.")
            return _defend(encounter, encounter.open_attack, roll, context)
        case _:
            assert_never(command)


def act(
    encounter: Encounter, actor: Combatant, step: steps.TankardsStep, context: EncounterContext
) -> Encounter:
    """Move, or roll a value."""
    runner = context.runner(encounter, actor)
    if isinstance(step, steps.SetMovement):
        refuse(why_not_move(actor, step.movement))
        return encounter.updated(runner.play(step)[0])
    encounter = aimed_at(encounter, actor, (), attacks=step.is_attack)
    has_rolled = actor.has_rolled or not is_defending(runner.roller.sheet, step.value)
    return encounter.updated(replace(runner.play(step)[0], has_rolled=has_rolled))


def await_defense(
    encounter: Encounter, actor: Combatant, move: Move, context: EncounterContext
) -> Encounter:
    """S7: log a Trick's check, against which each of its targets then rolls Defense."""
    made, (first, *later) = trick_rolls.roll_of(move), move.targets
    attack = OpenAttack(
        actor.id,
        first.id,
        move.name,
        made.total,
        move.roll,
        lasting=move.lasting,
        move=move.id,
        effect=move.on_hit,
        added_damage=move.added_damage,
        later=tuple(each.id for each in later),
    )
    return _hold(encounter, attack, context)


def why_not_move(actor: Combatant, movement: Movement) -> str | None:
    """T9 ruling: a band cannot be chosen after a roll that it would have changed."""
    if actor.has_rolled and movement is not actor.turn.movement:
        return f"{actor.name} has already rolled this round."
    return None


def _open(
    encounter: Encounter, actor: Combatant, command: commands.RollAttack, context: EncounterContext
) -> tuple[Encounter, OpenAttack]:
    """Roll the attack, without logging it yet."""
    roll, move = command.roll, context.recorder.new_move_id
    refuse(why_not_attack(encounter, actor))
    if not roll.is_attack or not (roll.attack or roll.announced is not None):
        raise IllegalMove("Choose an attack, or enter the announced total.")
    encounter = aimed_at(encounter, actor, (aim(encounter, actor, command.target),), attacks=True)
    actor = replace(encounter.get(actor.id), has_rolled=True, has_attacked=True)
    attacker = context.runner(encounter, actor).in_move(move)
    sheet = attacker.roller.sheet
    attack = sheet.attack(roll.attack) if roll.attack else Attack("", "Attack", "")
    made = standard_rolls.make(attacker.roller, actor.turn.movement, roll)
    opened = OpenAttack(
        actor.id,
        command.target,
        attack.name,
        made.total,
        made if isinstance(made, Roll) else None,
        attack.damage,
        lasting=on_targets(sheet, attack.name, attack.condition),
        move=move,
    )
    return encounter.updated(attacker.paid_for(roll, actor.turn)), opened


def _hold(encounter: Encounter, attack: OpenAttack, context: EncounterContext) -> Encounter:
    """Log the attack, and hold it with its damage dice until the Defense roll comes."""
    attacker = context.runner(encounter, encounter.get(attack.attacker)).in_move(attack.move)
    attacker.roller.record(attack.name, result_of(attack.roll or Announced(attack.total)))
    held = replace(attack, damage_roll=throw_damage(attacker, attack.damage))
    return replace(encounter, open_attack=held)


def _defend(
    encounter: Encounter, attack: OpenAttack, roll: steps.StandardRoll, context: EncounterContext
) -> Encounter:
    """T2: roll Defense, which sets the Break Point, so the attacker wins ties."""
    held, target = attack is encounter.open_attack, encounter.get(attack.target)
    attacker = context.runner(encounter, encounter.get(attack.attacker)).in_move(attack.move)
    defender = context.runner(encounter, target).in_move(attack.move)
    attack_roll = attack.roll or Announced(attack.total)
    if roll.value != DEFENSE or roll.attack:
        raise IllegalMove("Only a Defense roll meets an attack.")
    defense_roll = standard_rolls.make(defender.roller, target.turn.movement, roll)
    outcome, damage = attack_roll.against(defense_roll.total), None
    opposed = (
        Opposed(attack_roll, defense_roll, target.name, effect=attack.effect)
        if isinstance(attack_roll, Roll) and isinstance(defense_roll, Roll)
        else None
    )
    # An outcome with a foe's numbers is secret, so the party's dice get an entry of their own.
    if not held and target.foe and not attacker.fighter.foe:
        attacker.roller.record(attack.name, result_of(attack_roll))
    if opposed and (held or (attacker.fighter.foe and not target.foe)):
        defender.roller.record("Defense", result_of(defense_roll))
    if attack.effect and attack.effect.attack:
        damage = attack.effect.attack.damage - attack.added_damage
    elif outcome.success:
        thrown = attack.damage_roll if held else throw_damage(attacker, attack.damage)
        damage = deal_damage(attacker, attack.name, attack.damage, thrown)
    if opposed:
        attacker.roller.record(attack.name, opposed, secret=target.foe)
    else:
        defender.roller.record("Defense", result_of(defense_roll))
        result = replace(result_of(attack_roll, defense_roll.total), effect=attack.effect)
        attacker.roller.record(f"{attack.name} against {target.name}", result, secret=target.foe)
    encounter = encounter.updated(defender.paid_for(roll, target.turn))
    if held:
        encounter = replace(encounter, open_attack=attack.without(target.id))
    if not outcome.success:
        return encounter
    dealt = damage, attack.added_damage
    hit = Hit(attack.attacker, attack.name, target.id, *dealt, outcome.balance, move=attack.move)
    return land(encounter, hit, attack.lasting, context)
