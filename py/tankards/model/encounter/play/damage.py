"""S1 in the tracker: a hit's damage, from its roll to the GM's applying it."""

from dataclasses import replace
from functools import lru_cache
from typing import assert_never

from tankards.mechanics.errors import IllegalMove, NotationError, require_whole
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.notation import Parsed, parse_damage, parse_damage_field
from tankards.mechanics.requests import SumRequest
from tankards.mechanics.sums import Sum, roll_sum
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.withdrawal import defeat_if_out
from tankards.model.encounter.state import Combatant, Encounter, Hit
from tankards.model.rolls.results import Noted, Summed
from tankards.model.turn.runner import TurnRunner, having_given
from tankards.model.turn.vitals import less_armor
from tankards.model.turn.vitals_events import hit_for, wounded


def apply(
    encounter: Encounter, command: commands.DamageCommand, context: EncounterContext
) -> Encounter:
    if not encounter.hits:
        raise IllegalMove("No hit is waiting for its damage.")
    hit, *later = encounter.hits
    match command:
        case commands.CallDamage(damage):
            require_whole("Damage", damage, 0, MAX_COUNTER)
            return replace(encounter, hits=(replace(hit, damage=damage), *later))
        case commands.AdjustDamage(adjustment):
            require_whole("An adjustment", adjustment, -MAX_COUNTER, MAX_COUNTER)
            return replace(encounter, hits=(replace(hit, adjustment=adjustment), *later))
        case commands.ApplyDamage():
            return apply_hit(encounter, 0, command, context)
        case _:
            assert_never(command)


def damage_due(hit: Hit) -> int:
    """What applying the hit would take off its victim's Health."""
    return less_armor((hit.damage or 0) + hit.upgrades, hit.armor, hit.adjustment)


def land(
    encounter: Encounter,
    hit: Hit,
    lasting: tuple[LastingEffect, ...],
    context: EncounterContext,
    *,
    same_square: bool = False,
) -> Encounter:
    """Land a hit: give its conditions and other effects now, and queue its damage."""
    victim, attacker = encounter.get(hit.target), encounter.get(hit.attacker)
    hit = replace(hit, armor=victim.vitals.armor(victim.profile))
    runner = context.runner(encounter, victim).in_move(hit.move)
    solid = hit.margin >= context.settings.solid_hit
    victim = runner.be_hit(same_square=same_square, solid=solid)
    for effect in lasting:
        victim = runner.then(victim).receive(effect, attacker)
        attacker = having_given(attacker, effect, victim)
    return replace(encounter.updated(attacker).updated(victim), hits=(*encounter.hits, hit))


def apply_hit(
    encounter: Encounter, index: int, command: commands.ApplyDamage, context: EncounterContext
) -> Encounter:
    """Apply the damage of the waiting hit at this index."""
    others = list(encounter.hits)
    hit = others.pop(index)
    victim, attacker = encounter.get(hit.target), encounter.find(hit.attacker)
    roller = context.runner(encounter, victim).in_move(hit.move).roller
    source = attacker.name if attacker else hit.attack
    if command.damage is None:
        dealt = (hit.damage or 0) + hit.upgrades
        vitals = hit_for(roller, victim.vitals, dealt, hit.armor, source, hit.adjustment)
    else:
        vitals = wounded(roller, victim.vitals, command.damage, source)
    if not (command.defeats or victim.defeated):
        vitals = vitals.fighting_on(victim.profile)
    combatants = encounter.combatants_with(replace(victim, vitals=vitals))
    encounter = replace(encounter, combatants=combatants, hits=tuple(others))
    return defeat_if_out(encounter, victim.id, context, hit.move)


def throw_damage(attacker: TurnRunner[Combatant], written: str) -> Sum | None:
    """Roll an attack's damage as it is written, unless its player will call that out."""
    if not attacker.fighter.turn.mode.is_tracked:
        return None
    request = (_parsed(written) or parse_damage("0")).request
    return roll_sum(attacker.roller.dice, request.handfuls, request.modifiers)


def deal_damage(
    attacker: TurnRunner[Combatant], attack: str, written: str, thrown: Sum | None
) -> int | None:
    """Log and return the damage of a hit, or None if its player has yet to call that out."""
    parsed = _parsed(written)
    if parsed is None:
        attacker.roller.record("", Noted(f"The damage of {attack} cannot be read: “{written}”."))
        parsed = parse_damage("0")
    if thrown is None:
        return None if parsed.request.handfuls else total_of(parsed.request.modifiers) or None
    if parsed.request.handfuls:
        attacker.roller.record(parsed.titled(f"{attack} damage"), Summed(thrown))
    return thrown.total


@lru_cache(maxsize=256)
def _parsed(written: str) -> Parsed[SumRequest] | None:
    try:
        return parse_damage_field(written)
    except NotationError:
        return None
