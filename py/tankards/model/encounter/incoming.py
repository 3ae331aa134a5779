"""K7: what the target of an attack knows of it when choosing a defence."""

from dataclasses import dataclass, replace

from tankards.mechanics.conditions import Condition
from tankards.mechanics.effects import NO_EFFECT, TrickEffect
from tankards.mechanics.field_types import Public
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.moves import Phase
from tankards.model.encounter.state import Encounter


@dataclass(frozen=True)
class IncomingAttack:
    """All that an attacker has built, without its skill, its Trick Dice or its Buildup.

    A weapon's damage stands on its owner's sheet, so it is told only with that sheet's numbers.
    """

    effect: Public[TrickEffect] = NO_EFFECT
    conditions: Public[tuple[Condition, ...]] = ()  # that a hit gives
    weapon_damage: Public[str] = ""


def incoming_attack(encounter: Encounter, *, with_numbers: bool) -> IncomingAttack | None:
    """Describe the attack that is waiting for a defence or for its check, if there is one."""
    actor = encounter.acting
    move = actor.turn.move if actor else None
    if attack := encounter.open_attack:
        effect, lasting, damage = attack.effect or NO_EFFECT, attack.lasting, attack.damage
    elif move and move.attack and move.phase is Phase.AIMING:
        effect = replace(move.effect, follow_ups=(), initiative_cost=0)
        lasting, damage = move.lasting, move.damage
    else:
        return None
    return IncomingAttack(effect, _conditions_of(lasting), damage if with_numbers else "")


def _conditions_of(lasting: tuple[LastingEffect, ...]) -> tuple[Condition, ...]:
    return tuple(condition for each in lasting for condition in each.conditions)
