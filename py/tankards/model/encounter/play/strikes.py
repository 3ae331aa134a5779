"""Comparing an accepted check with each target's defence, and landing the hits."""

from tankards.mechanics.checks import Defence
from tankards.mechanics.moves import Move
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.damage import deal_damage, land, throw_damage
from tankards.model.encounter.state import Combatant, Encounter, Hit
from tankards.model.rolls.results import Struck
from tankards.model.turn.move_steps import against_name
from tankards.model.turn.runner import TurnRunner


def strike(move: Move, defence: Defence, defender: Sheet) -> Struck:
    """Set the move's best check so far against one target's defence."""
    check = move.best_against(defence.skill, against_name(defender, defence.skill))
    name = defender.skill_name(defence.skill)
    return Struck(check, move.attack, defender.name, defence, name, move.on_hit, move.paid)


def resolve(
    encounter: Encounter, attacker: Combatant, move: Move, context: EncounterContext
) -> Encounter:
    """Log the accepted move against each target, and queue the damage of its hits."""
    runner = context.runner(encounter, attacker).in_move(move.id)
    strikes = [
        (target, strike(move, target.defence, context.sheet(encounter, encounter.get(target.id))))
        for target in move.targets
        if target.defence
    ]
    hits = [(target, struck) for target, struck in strikes if struck.attack and struck.success]
    damage, upgrades = _damage(runner, move) if hits else (0, 0)
    for target, struck in strikes:
        runner.roller.record(move.name, struck, secret=encounter.get(target.id).foe)
    for target, struck in hits:
        hit = Hit(attacker.id, move.name, target.id, damage, upgrades, struck.margin, move=move.id)
        encounter = land(encounter, hit, move.lasting, context, same_square=target.distance == 0)
    return encounter


def _damage(attacker: TurnRunner[Combatant], move: Move) -> tuple[int | None, int]:
    """The attack's own damage, and what upgrades added."""
    if attack := move.effect.attack:
        return attack.damage - move.added_damage, move.added_damage
    return deal_damage(attacker, move.name, move.damage, throw_damage(attacker, move.damage)), 0
