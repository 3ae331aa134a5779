"""Numbers and effects put into words."""

import re
import time
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import assert_never

from tankards.mechanics.effects import FollowUp, Measure, Remark, TrickEffect, base_effect
from tankards.mechanics.feats import Needs
from tankards.mechanics.modifiers import Modifier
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
from tankards.model.content.budget import Rest
from tankards.model.content.sheet import Sheet
from tankards.model.turn.fighter import Fighter

SkillNames = Callable[[str], str]

APP_NAME = "Tankards & Tricks"
TO_MEET = "Number to meet"


def signed(number: int) -> str:
    return f"{number:+d}"


def counted(number: int, one: str, many: str = "") -> str:
    """Write a number with its noun, as in "1 die" or "3 squares"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def history_text(fights: int, entries: int, pictures: int = 0) -> str:
    """Count finished fights, entries of the log and pictures, leaving out any that are 0."""
    parts = (
        counted(fights, "finished fight") if fights else "",
        counted(entries, "log entry", "log entries") if entries else "",
        counted(pictures, "picture") if pictures else "",
    )
    return " and ".join(filter(None, parts))


def size_text(characters: int) -> str:
    """Write the length of a stored text, at a byte a character, as "3 KB" or "2.6 MB"."""
    if characters >= 999_500:
        return f"{characters / 1_000_000:.1f} MB"
    return f"{max(round(characters / 1000), bool(characters)):d} KB"


def health_text(fighter: Fighter) -> str:
    """Write Health beside full Health, as in "10/16"."""
    return f"{fighter.health}/{fighter.profile.health}"


def percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage. Only what is certain shows as 100% or 0%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 100 and chance < 1:
        return ">99%"
    return "<1%" if rounded == 0 and chance > 0 else f"{rounded}%"


def added(modifiers: Iterable[Modifier]) -> str:
    """Write modifiers to follow the dice, as in " + 3 Melee - 1 modifier"."""
    terms = (f" {'-' if m.value < 0 else '+'} {abs(m.value)} {m.name}".rstrip() for m in modifiers)
    return "".join(terms)


def squares(distance: int) -> str:
    """Write a distance, as in "2 squares away" or "same square"."""
    return f"{counted(distance, 'square')} away" if distance else "same square"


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


def gain_text(
    upgrade: Upgrade, trick: Trick, now: TrickEffect, name_of: SkillNames, nth: int = 1
) -> str:
    """Write what the `nth` purchase of an upgrade would add to the effect `now`."""
    return ", ".join(
        filter(None, (_gain(effect, trick, now, name_of, nth) for effect in upgrade.effects))
    )


def limit_text(upgrade: Upgrade, trick: Trick) -> str:
    """Write how often an upgrade can be bought, as in "at most 2, 4 in all for Distance"."""
    own = [f"at most {upgrade.limit}"] if upgrade.limit else []
    shared = (each for each in trick.shared_limits if each.id == upgrade.shared_limit)
    return (
        ", ".join([*own, *(f"{each.limit} in all for {each.name}" for each in shared)])
        or "no limit"
    )


def needs_text(needs: Needs, sheet: Sheet) -> str:
    """List a feat's needs by the names that this sheet has for them."""
    feats = (feat.name if (feat := sheet.find_feat(each)) else each for each in needs.feats)
    ranks = (f"{sheet.skill_name(skill)} {rank}" for skill, rank in needs.ranks.items())
    level = [f"level {needs.level}"] if needs.level and sheet.campaign.has_levels else []
    return ", ".join(
        [*feats, *ranks, *level, *(f"{each} (advantage)" for each in needs.advantages)]
    )


def date(seconds: int) -> str:
    """Write seconds since 1970 as a local date and time."""
    return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)).removeprefix("0")


def day(seconds: int) -> str:
    """Write seconds since 1970 as a local date."""
    return date(seconds).partition(",")[0]


def sentence(text: str) -> str:
    """Give the text a capital first letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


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


def dotted(*facts: str) -> str:
    """Join short facts with dots. A line breaks only after a dot, never inside a fact."""
    return re.sub("(?<!·) ", "\u00a0", " · ".join(filter(None, facts)))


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


def measure_text(measure: Measure) -> str:
    """Write a quantity with its amount, as in "a wall 15 ft long"."""
    quantity = measure.quantity
    text = quantity.one if measure.amount == 1 and quantity.one else quantity.text
    return text.replace("{n}", str(measure.amount))


def _bonus(bonus: AttackBonus, name_of: SkillNames) -> str:
    against = f"against {name_of(bonus.against)}" if bonus.against else "to hit"
    return f"{signed(bonus.amount)} {against}"


def first_gain(upgrade: Upgrade, trick: Trick, sheet: Sheet) -> str:
    """Write what the first purchase of an upgrade adds to the Trick's first form."""
    base = base_effect(trick, next(iter(trick.forms), None))
    return gain_text(upgrade, trick, base, sheet.skill_name)


def rest_with_limit(rest: Rest) -> str:
    """Write what a rest gives and how often, as in "+1d6 Health, once between fights"."""
    return rest_text(rest) + (f", {rest.limited.how_often}" if rest.limited else "")


def rest_text(rest: Rest) -> str:
    """Write what a rest gives, as in "Up to half Health, then +1d6"."""
    share = {100: "Full", 50: "Up to half"}.get(rest.percent, f"Up to {rest.percent}% of full")
    restores = rest.restores.strip()
    if not rest.percent:
        return f"+{restores} Health" if restores else "No Health"
    return f"{share} Health, then +{restores}" if restores else f"{share} Health"
