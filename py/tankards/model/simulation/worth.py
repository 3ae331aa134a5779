"""What a choice is worth to a simulated fighter, in points of Health.

These are rules of thumb for choosing. What then happens is decided by the reducer and the dice.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, assert_never

from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import (
    ARMOR,
    Condition,
    Ending,
    When,
    damage_each_turn,
    modifier_for,
)
from tankards.mechanics.errors import NotationError
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.notation import parse_damage_field
from tankards.mechanics.tricks import Trick
from tankards.model.content.games import Game
from tankards.model.content.profile import DEFENSE, Attack
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.rolling import attack_focus, value_request
from tankards.model.steps import PLAIN, Options
from tankards.model.turn.standard_rolls import on_targets

POINT = 0.5  # of +1 on an attack or against one: a tenth of a usual hit
ARMOR_POINT = 0.6  # against one attack, which hits about that often
SECONDARY = 1.5 * POINT  # about what Buildup or a Defense check would add
FELLING = 3.0  # of taking someone out, beyond the Health that they had left
MOST_DANGER = 3.0
MOST_TURNS = 3  # that a condition is expected to matter for
WITH_FOCUS = Options(focus=True)  # which counts only where it fits the attack (T7)


class Figures:
    """A sheet's defences and Armor, and what conditions would be worth to it."""

    def __init__(self, sheet: Sheet, armor: int) -> None:
        self.armor = armor
        self.defences = _defences(sheet)
        self.defence = max(self.defences.values())
        self._sheet = sheet
        self._held = {each.condition.id for each in sheet.conditions}
        attack_skills = [each.skill for each in sheet.profile.attacks]
        attack_skills += [sheet.skill_for(each) for each in attacking_tricks(sheet)]
        self._attacking = sheet.roll_use(max(attack_skills, key=sheet.rank, default=""))
        self._parts: dict[Condition, tuple[float, float]] = {}

    @cached_property
    def threat(self) -> float:
        """How dangerous it looks: the bonus plus the average damage of its best attack."""
        sheet = self._sheet
        weapons = (sheet.weapon_bonus(it) + mean_damage(it.damage) for it in sheet.profile.attacks)
        tricks = (
            sheet.check_bonus(sheet.skill_for(it)) + it.attack.damage
            for it in sheet.tricks
            if it.attack
        )
        return max((*weapons, *tricks), default=0)

    def of_gaining(self, conditions: tuple[Condition, ...], danger: float) -> float:
        """Return the worth to this sheet of those conditions that it does not have yet."""
        return sum(self.of_having(c, danger) for c in conditions if c.id not in self._held)

    def of_having(self, condition: Condition, danger: float = 1) -> float:
        """Return the worth of a condition to this sheet. Harm is below 0, and words alone are 0."""
        if not condition.changes:
            return 0
        parts = self._parts.get(condition)
        if parts is None:
            parts = self._parts[condition] = self._parts_of(condition)
        return parts[0] + parts[1] * danger

    def _parts_of(self, condition: Condition) -> tuple[float, float]:
        """Return a condition's fixed worth, and its worth for each attack suffered in a round."""
        defence = max(
            total + modifier_for(condition, self._sheet.passive_use(skill))
            for skill, total in self.defences.items()
        )
        armor = max(modifier_for(condition, ARMOR), -self.armor)
        guard = POINT * (defence - self.defence) + ARMOR_POINT * armor
        rest = POINT * modifier_for(condition, self._attacking) - damage_each_turn(condition)
        ends = condition.ends
        if ends.when is When.USE:
            return rest + guard, 0
        if is_shaken_off(ends) and rest + guard < 0:
            return rest - SECONDARY, guard / 2  # on average it is gone in half a round
        turns = min(ends.turns, MOST_TURNS) if ends.is_timed else MOST_TURNS
        return rest * turns, guard * turns


def _defences(sheet: Sheet) -> dict[str, int]:
    """Get what a sheet can set against an attack, by skill: a passive total, or a roll's bonus."""
    match sheet.campaign.game:
        case Game.TANKARDS:
            return {DEFENSE: total_of(value_request(sheet, DEFENSE, PLAIN).modifiers)}
        case Game.AVATAR:
            skills = [each.id for each in sheet.defences] or [""]
            return {each: sheet.passive(each).total for each in skills}
        case _:
            assert_never(sheet.campaign.game)


def weapon_bonus(sheet: Sheet, weapon: Attack) -> int:
    """Return all that is added to a weapon's attack, with its Focus."""
    return sheet.weapon_bonus(weapon) + _focus_bonus(sheet, [weapon])


def trick_bonus(sheet: Sheet, trick: Trick) -> int:
    """Return all that is added to a Trick's check before upgrades, with its Focus."""
    skill = sheet.skill_for(trick)
    return sheet.check_bonus(skill) + focus_bonus_in(sheet, skill)


def focus_bonus_in(sheet: Sheet, skill: str) -> int:
    """Return a Trick's Focus bonus, which it has if a weapon of the same skill has one."""
    return _focus_bonus(sheet, [each for each in sheet.profile.attacks if each.skill == skill])


def _focus_bonus(sheet: Sheet, weapons: list[Attack]) -> int:
    fits = sheet.campaign.game.has.focuses and any(attack_focus(sheet, each) for each in weapons)
    return sheet.settings.focus_bonus if fits else 0


class Assessment(NamedTuple):
    """What a choice knows of one fighter. `danger` is the attacks that it expects in a round."""

    figures: Figures
    health: int
    wounds: int
    danger: float
    used_up: frozenset[str] = frozenset()  # ids of the chooser's Tricks that work on it no more


def assessment(
    figures: Figures,
    health: int,
    wounds: int,
    opponents_each: float,
    used_up: frozenset[str] = frozenset(),
) -> Assessment:
    """Assess a fighter. One with half its Health or less draws twice its share of attacks."""
    danger = opponents_each * (2 if wounds >= health else 1)
    return Assessment(figures, health, wounds, min(danger, MOST_DANGER), used_up)


def of_secondary(user: Assessment) -> float:
    """Return the worth of a Secondary action without a Trick: Buildup, or Defense if in danger."""
    return SECONDARY * min(max(1, user.danger), 2)


def is_shaken_off(ends: Ending) -> bool:
    """Say whether a bearer would pay to end such a condition. Nobody gives a Primary for that."""
    return ends.when is When.ACTION and ends.action is not Action.PRIMARY


def attacking_tricks(sheet: Sheet) -> list[Trick]:
    return [trick for trick in sheet.tricks if trick.attack]


@lru_cache(maxsize=256)
def mean_damage(written: str) -> float:
    """Return a weapon's average damage. Dice that explode or are dropped count as plain ones."""
    try:
        request = parse_damage_field(written).request
    except NotationError:
        return 0
    dice = (
        each.sign * (each.keep.count if each.keep else each.count) * (each.sides + 1) / 2
        for each in request.handfuls
    )
    return sum(dice) + total_of(request.modifiers)


def of_hit(damage: float, target: Assessment) -> float:
    """Return the worth of a hit: the Health that it takes, and more if that is the last of it."""
    dealt = max(0, damage - target.figures.armor)
    # The small share of the damage as rolled still prefers a heavier blow that Armor would stop.
    return (target.health + FELLING if dealt >= target.health else dealt) + damage / 100


def of_weapon_hit(sheet: Sheet, weapon: Attack, target: Assessment) -> float:
    """Return the worth of a weapon's hit, with any condition that it gives."""
    lasting = on_targets(sheet, weapon.name, weapon.condition)
    harm = -sum(of_effect(each, target) for each in lasting)
    return of_hit(mean_damage(weapon.damage), target) + harm


def of_effect(effect: LastingEffect, bearer: Assessment) -> float:
    """Return the worth of healing and conditions to their bearer. Harm is below 0."""
    healing = effect.healing and min(effect.healing, max(0, bearer.wounds))
    if bearer.health <= 0:  # only getting it back into the fight is worth anything
        return bearer.health + healing + FELLING if bearer.health + healing > 0 else 0
    return healing + bearer.figures.of_gaining(effect.conditions, bearer.danger)


def best_recipients(
    effect: LastingEffect, among: Sequence[Assessment], *, hostile: bool
) -> list[tuple[float, int]]:
    """Pick whom an effect is best given to: the gain from each, with their place in `among`."""
    sign = -1 if hostile else 1
    gains = [(sign * of_effect(effect, each), place) for place, each in enumerate(among)]
    return sorted((each for each in gains if each[0] > 0), key=lambda it: -it[0])[: effect.count]
