"""Working out the conditions and healing of an attack or Trick that was rolled elsewhere.

The tracker does not learn which upgrades were bought. It asks only what lasts: which conditions
are given, and the quantities on which they depend.
"""

from dataclasses import dataclass, replace

from tankards.mechanics.conditions import Condition
from tankards.mechanics.effects import Measure
from tankards.mechanics.lasting import LastingEffect, lasting_effects, quantities_named_by
from tankards.mechanics.tricks import Effect, GiveCondition, Recipient
from tankards.model import steps
from tankards.model.content.sheet import Sheet


@dataclass(frozen=True)
class CalledMove:
    """What a player has said of their move."""

    opening: steps.DeclareAttack | steps.AttemptTrick
    switched: tuple[str, ...] = ()  # ids of the conditions that upgrades added or took away
    quantities: tuple[tuple[str, int], ...] = ()  # those that upgrades raised, by id

    def switching(self, condition_id: str) -> "CalledMove":
        return replace(self, switched=tuple(sorted({*self.switched} ^ {condition_id})))

    def with_quantity(self, quantity_id: str, amount: int) -> "CalledMove":
        return replace(
            self, quantities=tuple({**dict(self.quantities), quantity_id: amount}.items())
        )


@dataclass(frozen=True)
class OptionalCondition:
    """A condition that the move may or may not give."""

    condition: Condition
    name: str
    is_given: bool


@dataclass(frozen=True)
class CalledEffects:
    """What a called move gives, and the conditions and quantities that the GM can change."""

    lasting: tuple[LastingEffect, ...]
    optional: tuple[OptionalCondition, ...]
    measures: tuple[tuple[Measure, int], ...]  # each with the least that it can be


def effects_of(sheet: Sheet, called: CalledMove) -> CalledEffects:
    """Work out a called move's conditions and healing."""
    if isinstance(called.opening, steps.AttemptTrick):
        trick = sheet.known_trick(called.opening.trick)
        name, attacks, quantities = trick.name, bool(trick.attack), trick.quantities
        base, possible = trick.effects, tuple(trick.every_effect)
    else:
        weapon = sheet.attack(called.opening.attack) if called.opening.attack else None
        name, attacks, quantities = weapon.name if weapon else "Attack", True, ()
        base = (GiveCondition(weapon.condition),) if weapon else ()
        common = (GiveCondition(each.id) for each in sheet.campaign.conditions if each.common)
        possible = (*base, *common)
    at_base = {each.id: each.base for each in quantities}

    def is_given(effect: GiveCondition) -> bool:
        usually = effect in base and lasting_effects(name, [effect], at_base, sheet.find_condition)
        return bool(usually) != (effect.condition in called.switched)

    def label(effect: GiveCondition, condition: Condition) -> str:
        return condition.name if is_on_hit(effect) else effect.text or condition.name

    def is_on_hit(effect: Effect) -> bool:
        return attacks and isinstance(effect, GiveCondition) and effect.to is Recipient.TARGETS

    optional: dict[tuple[str, Recipient], tuple[GiveCondition, Condition]] = {}
    for each in (*base, *possible):
        can_switch = is_on_hit(each) or each not in base
        if (
            can_switch
            and isinstance(each, GiveCondition)
            and (found := sheet.find_condition(each.condition))
        ):
            optional.setdefault((found.id, each.to), (each, found))
    chosen = [effect for effect, _ in optional.values() if is_given(effect)]
    effects = [*(each for each in base if not is_on_hit(each)), *chosen]
    # A condition that is said to be given has a strength and a duration of at least 1.
    least = dict.fromkeys(quantities_named_by(effects), 0)
    least |= dict.fromkeys(quantities_named_by(chosen), 1)
    told = at_base | dict(called.quantities)
    amounts = {each: max(least[each], told.get(each, 0)) for each in least}
    return CalledEffects(
        lasting_effects(name, effects, amounts, sheet.find_condition),
        tuple(
            OptionalCondition(it, label(effect, it), effect in chosen)
            for effect, it in optional.values()
        ),
        tuple((Measure(it, amounts[it.id]), least[it.id]) for it in quantities if it.id in least),
    )
