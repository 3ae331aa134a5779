"""S2: the conditions and healing that a Trick gives, once its upgrades are known."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from tankards.mechanics.conditions import Condition, at_strength
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.field_types import Count
from tankards.mechanics.limited_uses import Limited
from tankards.mechanics.tricks import Effect, GiveCondition, Recipient, RestoreHealth

FindCondition = Callable[[str], Condition | None]


@dataclass(frozen=True)
class LastingEffect:
    """The conditions and healing that the move called `name` gives to one kind of recipient.

    Where they are picked, up to `count` get it, and `given_to` lists the ids of those who have.
    With `limited`, giving it counts as a use of that Trick or ability on the recipient (S5).
    """

    name: str
    to: Recipient
    conditions: tuple[Condition, ...] = ()
    healing: Count = 0
    count: Count = 1
    given_to: tuple[str, ...] = ()
    limited: Limited | None = None


def counted_by_target(
    effects: tuple[LastingEffect, ...], limited: Limited | None, *, attacks: bool = False
) -> tuple[LastingEffect, ...]:
    """S5: if uses are limited for each target, let the first effect on others count them.

    For an attack that is what a hit gives. Without such an effect, an empty one is added.
    """
    if limited is None or not limited.uses.each_target:
        return effects
    others = (Recipient.TARGETS,) if attacks else (Recipient.TARGETS, Recipient.ALLY)
    first = next((each for each in effects if each.to in others), None)
    if first is None:
        return (*effects, LastingEffect(limited.name, Recipient.TARGETS, limited=limited))
    return tuple(replace(each, limited=limited) if each is first else each for each in effects)


def after_giving(
    waiting: tuple[LastingEffect, ...], effect: LastingEffect, recipient: str
) -> tuple[LastingEffect, ...]:
    """List the effects that still wait once one has gone to a recipient, or with "" to nobody."""
    given, place = replace(effect, given_to=(*effect.given_to, recipient)), waiting.index(effect)
    left = (given,) if recipient and len(given.given_to) < effect.count else ()
    return *waiting[:place], *left, *waiting[place + 1 :]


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
