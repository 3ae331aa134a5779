"""A Trick's effects and upgrades in words."""

import re
from collections.abc import Callable
from typing import assert_never

from tankards.mechanics.effects import FollowUp, Measure, Remark, TrickEffect, base_effect
from tankards.mechanics.tricks import (
    DAMAGE,
    REACH,
    Add,
    AttackBonus,
    CostInitiative,
    Effect,
    GiveCondition,
    GrantCheck,
    PlainText,
    Quantity,
    RestoreHealth,
    Trick,
    TrickAttack,
    Upgrade,
)
from tankards.model.content.sheet import Sheet
from tankards.ui.wording.words import counted, signed

SkillNames = Callable[[str], str]


def effect_text(effect: TrickEffect, name_of: SkillNames) -> str:
    """Write what a Trick does, as in "15 ft along the wall, then a jump check at -1"."""
    parts = _attack(effect.attack) if effect.attack else []
    parts += map(measure_text, effect.measures)
    parts += (_bonus(bonus, name_of) for bonus in effect.bonuses)
    parts += map(remark_text, effect.remarks)
    parts += [f"costs {effect.initiative_cost} initiative"] if effect.initiative_cost else []
    for check in effect.follow_ups:
        article = "an" if check.name[:1].lower() in "aeiou" else "a"
        parts.append(f"{'then ' if parts else ''}{article} {follow_up_text(check)}")
    return ", ".join(parts)


def follow_up_text(check: FollowUp) -> str:
    return f"{check.name} at {check.modifier}" if check.modifier else check.name


def remark_text(remark: Remark) -> str:
    return f"{remark.text} ×{remark.times}" if remark.times > 1 else remark.text


def measure_text(measure: Measure) -> str:
    """Write a quantity with its amount, as in "a wall 15 ft long"."""
    quantity = measure.quantity
    text = quantity.one if measure.amount == 1 and quantity.one else quantity.text
    return text.replace("{n}", str(measure.amount))


def gain_text(
    upgrade: Upgrade, trick: Trick, now: TrickEffect, name_of: SkillNames, nth: int = 1
) -> str:
    """Write what the `nth` purchase of an upgrade would add to the effect `now`."""
    return ", ".join(
        filter(None, (_gain(effect, trick, now, name_of, nth) for effect in upgrade.effects))
    )


def first_gain(upgrade: Upgrade, trick: Trick, sheet: Sheet) -> str:
    """Write what the first purchase of an upgrade adds to the Trick's first form."""
    base = base_effect(trick, next(iter(trick.forms), None))
    return gain_text(upgrade, trick, base, sheet.skill_name)


def limit_text(upgrade: Upgrade, trick: Trick) -> str:
    """Write how often an upgrade can be bought, as in "at most 2, 4 in all for Distance"."""
    own = [f"at most {upgrade.limit}"] if upgrade.limit else []
    shared = (each for each in trick.shared_limits if each.id == upgrade.shared_limit)
    return (
        ", ".join([*own, *(f"{each.limit} in all for {each.name}" for each in shared)])
        or "no limit"
    )


def _gain(effect: Effect, trick: Trick, now: TrickEffect, name_of: SkillNames, nth: int) -> str:
    match effect:
        case Add(quantity_id, amount):
            for quantity in trick.quantities:
                if quantity.id == quantity_id:
                    return _growth(quantity, amount, now)
            unit = {DAMAGE: "damage", REACH: "reach"}.get(quantity_id, "target")
            return f"{signed(amount)} {unit}{'s' if unit == 'target' and amount != 1 else ''}"
        case AttackBonus():
            return _bonus(effect, name_of)
        case GrantCheck(name, skill, penalty):
            return "another " * (nth > 1) + follow_up_text(FollowUp(name, skill, -penalty * nth))
        case CostInitiative(cost):
            return f"costs {cost} initiative"
        case PlainText(text) | GiveCondition(text=text):
            return text
        case RestoreHealth():
            return ""  # its quantity says what it does
        case _:
            assert_never(effect)


def _growth(quantity: Quantity, amount: int, now: TrickEffect) -> str:
    """Write a gain as "+5 ft along" if the number leads, and else as "a wall 10 → 15 ft long"."""
    if quantity.text.startswith("{n}"):
        one = amount == 1 and quantity.one.startswith("1")
        return f"+{quantity.one}" if one else quantity.text.replace("{n}", signed(amount))
    before = next((each.amount for each in now.measures if each.quantity == quantity), 0)
    if not before:
        return measure_text(Measure(quantity, amount))
    return re.sub(r"([+-]?)\{n\}", rf"\g<1>{before} → \g<1>{before + amount}", quantity.text)


def _attack(attack: TrickAttack) -> list[str]:
    reach = f"reach {counted(attack.reach, 'square')}" if attack.reach else "same square"
    targets = [f"{attack.targets} targets"] if attack.targets > 1 else []
    return [*([f"{attack.damage} damage"] if attack.damage else []), reach, *targets]


def _bonus(bonus: AttackBonus, name_of: SkillNames) -> str:
    against = f"against {name_of(bonus.against)}" if bonus.against else "to hit"
    return f"{signed(bonus.amount)} {against}"
