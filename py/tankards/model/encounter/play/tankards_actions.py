"""T2 and T9 in a fight: movement, rolls, and an attack against Defense."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.requests import PairRequest
from tankards.mechanics.rolls import Roll
from tankards.mechanics.rounds import Movement, why_not_roll
from tankards.model.content.profile import DEFENSE, Attack
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.damage import deal_damage, land, throw_damage
from tankards.model.encounter.play.targeting import aim, revealed, why_not_act, why_unsettled
from tankards.model.encounter.state import Combatant, Encounter, Hit, OpenAttack
from tankards.model.rolls.pair_rolls import is_defending, moving_attack, moving_value, use_of
from tankards.model.rolls.results import Announced, Opposed, Rolled
from tankards.model.rolls.roller import UNSEEN, Roller
from tankards.model.rolls.rolling import throw, value_request
from tankards.model.turn.move_steps import on_targets


def apply(
    encounter: Encounter, command: commands.TankardsCommand, context: EncounterContext
) -> Encounter:
    actor = encounter.get(command.who)
    refuse(why_not_act(encounter, actor))
    match command:
        case commands.SetMovement(_, movement):
            refuse(why_not_move(actor, movement))
            return encounter.updated(replace(actor, movement=movement))
        case commands.RollValue():
            return _roll_value(encounter, actor, command, context)
        case commands.Clash():
            defense = commands.RollDefense(
                command.target, command.target_options, command.target_announced
            )
            return _defend(*_open(encounter, command, context), defense, context)
        case commands.RollAttack():
            return _roll_attack(encounter, command, context)
        case commands.RollDefense():
            if encounter.open_attack is None or encounter.open_attack.target != actor.id:
                raise IllegalMove(f"No attack is waiting for {actor.name}'s Defense.")
            return _defend(encounter, encounter.open_attack, command, context)
        case _:
            assert_never(command)


def why_not_move(actor: Combatant, movement: Movement) -> str | None:
    """T9 ruling: a band cannot be chosen after a roll that it would have changed."""
    if actor.has_rolled and movement is not actor.movement:
        return f"{actor.name} has already rolled this round."
    return None


def why_not_attack(actor: Combatant) -> str | None:
    if not actor.turn.acting:
        return f"It is not {actor.name}'s turn."
    return why_not_roll(actor.movement, defending=False)


def _roll_value(
    encounter: Encounter, actor: Combatant, roll: commands.RollValue, context: EncounterContext
) -> Encounter:
    """Roll a value. A special ability's condition then waits for the GM to say who gets it."""
    runner = context.runner(encounter, actor)
    roller, sheet = runner.roller, runner.roller.sheet
    defending = is_defending(sheet, roll.value)
    refuse(why_not_roll(actor.movement, defending=defending))
    request = moving_value(actor.movement, sheet, roll.value, roll.options)
    made, break_point = _make(roller, request, roll.announced), roll.options.break_point
    roller.record(request.modifiers[0].name, _result(made, break_point))
    actor = runner.rolled(use_of(sheet, roll.value))
    for ability in actor.profile.abilities:
        if ability.id == roll.value and (break_point is None or made.against(break_point).success):
            waiting = (*actor.turn.unassigned, *on_targets(sheet, ability.name, ability.condition))
            actor = replace(actor, turn=replace(actor.turn, unassigned=waiting))
    return encounter.updated(replace(actor, has_rolled=actor.has_rolled or not defending))


def _open(
    encounter: Encounter,
    command: commands.Clash | commands.RollAttack,
    context: EncounterContext,
) -> tuple[Encounter, OpenAttack]:
    """Roll the attack, without logging it yet."""
    actor, move = encounter.get(command.who), context.recorder.new_move_id
    refuse(why_not_attack(actor) or why_unsettled(encounter))
    encounter = revealed(encounter, actor.id, aim(encounter, actor, command.target).id)
    if not command.attack and command.announced is None:
        raise IllegalMove("Choose an attack, or enter the announced total.")
    actor = replace(encounter.get(actor.id), has_rolled=True)
    attacker = context.runner(encounter, actor).in_move(move)
    sheet = attacker.roller.sheet
    attack = sheet.attack(command.attack) if command.attack else Attack("", "Attack", "")
    request = moving_attack(actor.movement, sheet, command.attack, command.options)
    made = _make(attacker.roller, request, command.announced)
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
    return encounter.updated(attacker.rolled(use_of(sheet, attack.skill))), opened


def _roll_attack(
    encounter: Encounter, command: commands.RollAttack, context: EncounterContext
) -> Encounter:
    """Roll and log the attack, and hold it with its damage dice until the Defense roll comes."""
    encounter, attack = _open(encounter, command, context)
    attacker = context.runner(encounter, encounter.get(attack.attacker)).in_move(attack.move)
    attacker.roller.record(attack.name, _result(attack.roll or Announced(attack.total), None))
    held = replace(attack, damage_roll=throw_damage(attacker, attack.damage))
    return replace(encounter, open_attack=held)


def _defend(
    encounter: Encounter, attack: OpenAttack, roll: commands.RollDefense, context: EncounterContext
) -> Encounter:
    """T2: roll Defense, which sets the Break Point, so the attacker wins ties."""
    held, target = attack is encounter.open_attack, encounter.get(attack.target)
    attacker = context.runner(encounter, encounter.get(attack.attacker)).in_move(attack.move)
    defender = context.runner(encounter, target).in_move(attack.move)
    request = value_request(defender.roller.sheet, DEFENSE, roll.options)
    attack_roll = attack.roll or Announced(attack.total)
    defense_roll = _make(defender.roller, request, roll.announced)
    outcome, damage = attack_roll.against(defense_roll.total), None
    opposed = (
        Opposed(attack_roll, defense_roll, target.name)
        if isinstance(attack_roll, Roll) and isinstance(defense_roll, Roll)
        else None
    )
    if held and opposed:  # the defender's player sees this one, even if the outcome's is secret
        defender.roller.record("Defense", _result(defense_roll, None))
    if outcome.success:
        thrown = attack.damage_roll if held else throw_damage(attacker, attack.damage)
        damage = deal_damage(attacker, attack.name, attack.damage, thrown)
    if opposed:
        attacker.roller.record(attack.name, opposed, secret=target.foe)
    else:
        defender.roller.record("Defense", _result(defense_roll, None))
        result = _result(attack_roll, defense_roll.total)
        attacker.roller.record(f"{attack.name} against {target.name}", result, secret=target.foe)
    encounter = replace(encounter, open_attack=None)
    encounter = encounter.updated(defender.rolled(use_of(defender.roller.sheet, DEFENSE)))
    if not outcome.success:
        return encounter
    hit = Hit(attack.attacker, attack.name, target.id, damage, 0, outcome.balance, move=attack.move)
    return land(encounter, hit, attack.lasting, context)


def _make(roller: Roller, request: PairRequest, announced: int | None) -> Roll | Announced:
    if announced is None:
        return throw(
            request,
            UNSEEN if roller.hidden else roller.sheet.name,
            roller.sheet.settings,
            roller.recorder,
        )
    return Announced(announced)


def _result(made: Roll | Announced, break_point: int | None) -> Rolled | Announced:
    if isinstance(made, Roll):
        return Rolled(made, break_point)
    return replace(made, break_point=break_point)
