"""Problems inside one Trick."""

from collections.abc import Iterator
from typing import assert_never

from tankards.mechanics.actions import Action
from tankards.mechanics.tricks import (
    DAMAGE,
    REACH,
    TARGETS,
    Add,
    AttackBonus,
    CostInitiative,
    Effect,
    Form,
    GiveCondition,
    GrantCheck,
    PlainText,
    Quantity,
    RestoreHealth,
    SharedLimit,
    Trick,
    Upgrade,
)
from tankards.model.basics.limits import MAX_COUNTER, MAX_NAME
from tankards.model.content.lookup import Content
from tankards.model.validation.fields import (
    MAX_PHRASE,
    at,
    counted,
    filled,
    listed,
    quoted,
    reference,
    text,
    within,
)

MAX_AMOUNT = 99_999  # of a quantity, which may be feet or coins
MAX_EFFECTS = 20
OF_AN_ATTACK = (DAMAGE, REACH, TARGETS)


def trick_problems(trick: Trick, known: Content | None) -> Iterator[str]:
    """Check one Trick. Its references to other entries are checked only if `known` is given."""
    skills = known.skills_by_id if known else None
    yield from filled("name", trick.name)
    yield from text("text", trick.text)
    yield from reference("skill", "skill", trick.skill, skills)
    yield from within("dc", trick.dc, 1)
    yield from within("initiative_cost", trick.initiative_cost, 0)
    yield from _attack(trick)
    yield from listed("quantities", trick.quantities, lambda each: _quantity(each, trick))
    yield from _effects(trick.effects, trick, known)
    yield from listed("forms", trick.forms, lambda each: _form(each, trick, known))
    yield from listed("shared_limits", trick.shared_limits, _shared_limit)
    yield from listed("upgrades", trick.upgrades, lambda each: _upgrade(each, trick, known))


def _attack(trick: Trick) -> Iterator[str]:
    if trick.attack:
        yield from within("attack.damage", trick.attack.damage, 0, MAX_COUNTER)
        yield from within("attack.reach", trick.attack.reach, 0, MAX_COUNTER)
        yield from within("attack.targets", trick.attack.targets, 1)
        if trick.action is Action.SIDE:
            yield "action: an attack can never be a Side action."


def _quantity(quantity: Quantity, trick: Trick) -> Iterator[str]:
    if trick.attack and quantity.id in OF_AN_ATTACK:
        yield f"id: belongs to the Trick's attack. Set attack.{quantity.id}, or choose another id."
    if "{n}" not in quantity.text:
        yield "text: must hold {n}, where the number goes."
    yield from text("text", quantity.text, MAX_PHRASE)
    yield from text("one", quantity.one, MAX_PHRASE)
    yield from within("base", quantity.base, -MAX_AMOUNT, MAX_AMOUNT)


def _form(form: Form, trick: Trick, known: Content | None) -> Iterator[str]:
    yield from filled("name", form.name)
    yield from text("text", form.text)
    yield from _effects(form.effects, trick, known)


def _shared_limit(shared: SharedLimit) -> Iterator[str]:
    yield from filled("name", shared.name)
    yield from within("limit", shared.limit, 1)


def _upgrade(upgrade: Upgrade, trick: Trick, known: Content | None) -> Iterator[str]:
    yield from filled("name", upgrade.name)
    if upgrade.limit is not None:
        yield from within("limit", upgrade.limit, 1)
    if upgrade.shared_limit:
        shared = {each.id for each in trick.shared_limits}
        yield from reference("shared_limit", "shared limit", upgrade.shared_limit, shared)
    yield from _effects(upgrade.effects, trick, known)


def _effects(effects: tuple[Effect, ...], trick: Trick, known: Content | None) -> Iterator[str]:
    yield from counted("effects", effects, MAX_EFFECTS)
    for number, effect in enumerate(effects, 1):
        yield from at(f"effects entry {number}", effect_problems(effect, trick, known))


def effect_problems(effect: Effect, trick: Trick, known: Content | None) -> Iterator[str]:
    skills = known.skills_by_id if known else None
    match effect:
        case Add(quantity, _) if quantity in OF_AN_ATTACK and trick.attack:
            yield from within("amount", effect.amount, -MAX_COUNTER, MAX_COUNTER)
        case Add(quantity, amount):
            yield from _quantity_named("quantity", quantity, trick)
            yield from within("amount", amount, -MAX_AMOUNT, MAX_AMOUNT)
        case AttackBonus(amount, against):
            if not trick.attack:
                yield "kind: adds to an attack, but the Trick has no attack."
            yield from within("amount", amount)
            if against:
                yield from reference("against", "skill", against, skills)
        case GrantCheck(name, skill, penalty):
            yield from filled("name", name, MAX_NAME)
            yield from reference("skill", "skill", skill, skills)
            yield from within("penalty", penalty, 0)
        case CostInitiative(cost):
            yield from within("cost", cost, 0)
        case PlainText(phrase):
            yield from filled("text", phrase, MAX_PHRASE)
        case GiveCondition():
            yield from _given(effect, trick, known)
        case RestoreHealth(quantity, _, count):
            yield from _quantity_named("amount", quantity, trick)
            yield from _quantity_named("count", count, trick) if count else ()
        case _:
            assert_never(effect)


def _given(effect: GiveCondition, trick: Trick, known: Content | None) -> Iterator[str]:
    conditions = known.conditions_by_id if known else None
    yield from reference("condition", "condition", effect.condition, conditions)
    yield from text("text", effect.text, MAX_PHRASE)
    named = {"strength": effect.strength, "turns": effect.turns, "count": effect.count}
    for field, quantity in named.items():
        yield from _quantity_named(field, quantity, trick) if quantity else ()
    condition = conditions.get(effect.condition) if conditions else None
    if effect.turns and condition and not condition.ends.is_timed:
        yield f"turns: {quoted(condition.name)} does not end with a turn, so it has none to count."


def _quantity_named(field: str, quantity_id: str, trick: Trick) -> Iterator[str]:
    return reference(field, "quantity", quantity_id, [each.id for each in trick.quantities])
