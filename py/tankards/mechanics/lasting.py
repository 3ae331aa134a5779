"""S2: the conditions and healing that a Trick gives, once its upgrades are known."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from tankards.mechanics.conditions import Condition, at_strength
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.field_types import Count
from tankards.mechanics.tricks import Effect, GiveCondition, Recipient, RestoreHealth

FindCondition = Callable[[str], Condition | None]


@dataclass(frozen=True)
class LastingEffect:
    """The conditions and healing that the move called `name` gives to one kind of recipient.

    Where they are picked, up to `count` get it, and `given_to` lists the ids of those who have.
    """

    name: str
    to: Recipient
    conditions: tuple[Condition, ...] = ()
    healing: Count = 0
    count: Count = 1
    given_to: tuple[str, ...] = ()


def quantities_of(effect: TrickEffect) -> dict[str, int]:
    """Return the amount of each of a Trick's quantities by id, leaving out those at 0."""
    return {each.quantity.id: each.amount for each in effect.measures}


def quantities_named_by(effects: Iterable[Effect]) -> set[str]:
    """Collect the ids of the quantities on which these effects' conditions and healing depend."""
    ids: set[str] = set()
    for each in effects:
        if isinstance(each, GiveCondition):
            ids |= {each.strength, each.turns, each.count}
        elif isinstance(each, RestoreHealth):
            ids |= {each.amount, each.count}
    return ids - {""}


def lasting_effects(
    name: str, effects: Iterable[Effect], quantities: Mapping[str, int], find: FindCondition
) -> tuple[LastingEffect, ...]:
    """Gather a Trick's conditions and healing, into one effect for each set of recipients."""

    def number(quantity_id: str) -> int:
        return max(0, quantities.get(quantity_id, 0)) if quantity_id else 1

    gathered: dict[tuple[Recipient, int], LastingEffect] = {}
    for effect in dict.fromkeys(effects):
        if not isinstance(effect, GiveCondition | RestoreHealth) or not number(effect.count):
            continue
        key = effect.to, number(effect.count)
        lasting = gathered.get(key) or LastingEffect(name, effect.to, count=number(effect.count))
        if isinstance(effect, RestoreHealth):
            gathered[key] = replace(lasting, healing=lasting.healing + number(effect.amount))
        elif (found := find(effect.condition)) and number(effect.strength) * number(effect.turns):
            turns = number(effect.turns) if effect.turns else None
            given = at_strength(found, number(effect.strength), turns)
            gathered[key] = replace(lasting, conditions=(*lasting.conditions, given))
    return tuple(each for each in gathered.values() if each.conditions or each.healing)
