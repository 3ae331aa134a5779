"""Which attack or Trick a simulated fighter uses, and which upgrades it buys."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import assert_never

from tankards.mechanics import odds
from tankards.mechanics.actions import Action
from tankards.mechanics.dice import ScriptedDice
from tankards.mechanics.effects import TrickEffect, effect_of, effects_bought
from tankards.mechanics.lasting import FindCondition, LastingEffect, lasting_effects, quantities_of
from tankards.mechanics.odds import checks, tricks
from tankards.mechanics.settings import Settings
from tankards.mechanics.spending import Spending, buy, why_not_buy
from tankards.mechanics.trick_dice import attempt_trick
from tankards.mechanics.tricks import Effect, GrantCheck, PlainText, Recipient, RestoreHealth, Trick
from tankards.model.content.games import Game
from tankards.model.content.profile import Attack
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction
from tankards.model.simulation import worth
from tankards.model.simulation.choosing import Option, weapon_reach
from tankards.model.simulation.worth import Assessment, Figures

_worth = itemgetter(0)  # of a pair of a worth and a choice


@dataclass(frozen=True)
class Situation:
    """What a fighter sees on its turn. It is the first of `allies`.

    `opponents` are in the order in which it would attack them, `distance` squares away.
    """

    allies: tuple[Assessment, ...]
    opponents: tuple[Assessment, ...]
    distance: int = 0

    def open_to(self, trick: Trick, *, hostile: bool) -> Sequence[Assessment]:
        """S5: list the opponents, or else the allies, on whom a Trick is not used up."""
        side = self.opponents if hostile else self.allies
        return [each for each in side if trick.id not in each.used_up] if trick.uses else side


@dataclass(frozen=True)
class Landed:
    """A landed Trick with some upgrades bought. It remembers what each further purchase gives."""

    spending: Spending
    find_condition: FindCondition
    _against: dict[tuple[Figures, float], tuple[int, float]] = field(default_factory=dict)

    @cached_property
    def effect(self) -> TrickEffect:
        return effect_of(self.spending)

    @cached_property
    def lasting(self) -> tuple[LastingEffect, ...]:
        """Its conditions and healing, except any on opponents that need a follow-up check."""
        bought, quantities = effects_bought(self.spending), quantities_of(self.effect)
        given = lasting_effects(self.spending.trick.name, bought, quantities, self.find_condition)
        unsure = self.effect.follow_ups and not self.effect.attack
        return tuple(each for each in given if not (unsure and each.to is Recipient.TARGETS))

    def against(self, target: Assessment) -> tuple[int, float]:
        """Return the number that its attack must meet, and the harm that a hit's conditions do."""
        if not (self.effect.bonuses or self.lasting):
            return target.figures.defence, 0
        figures, danger = key = target.figures, target.danger
        known = self._against.get(key)
        if known is None:
            on_hit = (each for each in self.lasting if each.to is Recipient.TARGETS)
            harm = -sum(figures.of_gaining(each.conditions, danger) for each in on_hit)
            known = self._against[key] = best_defence(figures, self.effect)[0], harm
        return known

    @cached_property
    def with_one_more(self) -> tuple["Landed", ...]:
        spending = self.spending
        useful = (u for u in spending.trick.upgrades if not all(map(_is_words, u.effects)))
        allowed = (u.id for u in useful if why_not_buy(spending, u.id) is None)
        return tuple(Landed(buy(spending, each), self.find_condition) for each in allowed)


Forms = dict[tuple[str, int], list[Landed]]  # by a Trick's id and a pool


class OptionWeigher:
    """Weighs the options of one sheet, as its conditions stand. Weighers can share `forms`."""

    def __init__(self, sheet: Sheet, forms: Forms | None = None) -> None:
        self.sheet = sheet
        self._hit_chance = _hit_chances(sheet.campaign.game, sheet.settings)
        self._forms = {} if forms is None else forms
        self._pools = {skill: sheet.pool(skill) for skill in {each.skill for each in sheet.tricks}}
        self._weapon_bonuses = {
            it.id: worth.weapon_bonus(sheet, it) for it in sheet.profile.attacks
        }
        self._bonuses = {each.id: worth.trick_bonus(sheet, each) for each in sheet.tricks}
        played = map(sheet.as_played, sheet.tricks)
        self._weighable = {each.id for each in played if has_numbers(each, sheet.find_condition)}

    def options(self, actions: Iterable[FightAction], action: Action | None) -> list[Option]:
        """Pick the weapons and Tricks that take this action, or none, and change a number."""
        sources = (each.source for each in actions if (each.cost and each.cost.action) is action)
        return [
            each
            for each in sources
            if isinstance(each, Attack) or (isinstance(each, Trick) and each.id in self._weighable)
        ]

    def worth_of(self, option: Option, situation: Situation) -> float:
        """Return what an option is worth on average, over every way that its dice can fall."""
        if isinstance(option, Attack):
            if situation.distance and situation.distance > weapon_reach(self.sheet, option):
                return 0
            return self._worth_of_weapon(option, situation.opponents[0])
        pool, sides = self._pools[option.skill], self.sheet.settings.trick_die
        plans = self.purchases(option, situation, pool - 1)
        return sum(chance * plans[n][0] for n, chance in _upgrade_chances(option.dc, pool, sides))

    def purchases(
        self, trick: Trick, situation: Situation, dice: int
    ) -> list[tuple[float, Landed]]:
        """Return the best form and upgrades, with their worth, for each number of spare dice.

        Each die in turn buys whatever adds most.
        """
        if trick.id not in self._bonuses:  # it was taken off the sheet after it had landed
            self._bonuses[trick.id] = worth.trick_bonus(self.sheet, trick)
            self._pools[trick.skill] = self.sheet.pool(trick.skill)
        bonus = self._bonuses[trick.id]

        def weigh(landed: Landed) -> tuple[float, Landed]:
            return self._worth_of_landed(landed, bonus, situation), landed

        by_form = []
        for landed in self._unbought(trick):
            plans = [weigh(landed)]
            for _ in range(dice):
                last = plans[-1]
                stuck = len(plans) > 1 and last is plans[-2]
                more = () if stuck else last[1].with_one_more
                plans.append(max((last, *map(weigh, more)), key=_worth))
            by_form.append(plans)
        best = (max(each, key=_worth) for each in zip(*by_form, strict=True))
        return [(max(0, value), landed) for value, landed in best]

    def _unbought(self, trick: Trick) -> list[Landed]:
        """Return the Trick in each of its forms, as if its first die had landed it."""
        sheet = self.sheet
        pool, sides = self._pools[trick.skill], sheet.settings.trick_die
        if (trick.id, pool) not in self._forms:
            attempt = attempt_trick(ScriptedDice([1]), 1, pool, sides)
            spending = Spending(sheet.as_played(trick), attempt)
            forms = [replace(spending, form_id=form.id) for form in trick.forms] or [spending]
            self._forms[trick.id, pool] = [Landed(each, sheet.find_condition) for each in forms]
        return self._forms[trick.id, pool]

    def _worth_of_weapon(self, weapon: Attack, target: Assessment) -> float:
        hit = worth.of_weapon_hit(self.sheet, weapon, target)
        return hit * self._hit_chance(target.figures.defence - self._weapon_bonuses[weapon.id])

    def _worth_of_landed(self, landed: Landed, bonus: int, situation: Situation) -> float:
        trick, attack, value = landed.spending.trick, landed.effect.attack, 0.0
        if attack and attack.reach < situation.distance:
            return attack.reach - situation.distance  # below 0, and less so with more reach
        for each in landed.lasting:
            if each.to is Recipient.USER:
                value += worth.of_effect(each, situation.allies[0])
            elif not (attack and each.to is Recipient.TARGETS):
                hostile = each.to is Recipient.TARGETS
                among = situation.open_to(trick, hostile=hostile)
                value += sum(g for g, _ in worth.best_recipients(each, among, hostile=hostile))
        if attack is None:
            return value
        for target in situation.open_to(trick, hostile=True)[: attack.targets]:
            defence, harm = landed.against(target)
            hit = worth.of_hit(attack.damage, target) + harm
            value += hit * self._hit_chance(defence - bonus)
        return value


def best_defence(target: Figures, effect: TrickEffect) -> tuple[int, str]:
    """K7: give the defence that is hardest to meet once the upgrades count, and its skill."""
    totals = dict(target.defences)
    for bonus in effect.bonuses:
        for skill in totals:
            totals[skill] -= bonus.amount if bonus.against in ("", skill) else 0
    skill = max(totals, key=totals.__getitem__)
    return totals[skill], skill


def has_numbers(trick: Trick, find_condition: FindCondition) -> bool:
    """Say whether a Trick attacks, heals or changes a number, and so can be weighed."""
    if trick.attack:
        return trick.action is not Action.SIDE  # C6 forbids it
    conditions = map(find_condition, trick.conditions_given)
    heals = any(isinstance(each, RestoreHealth) for each in trick.every_effect)
    return heals or any(each and each.changes for each in conditions)


def _is_words(effect: Effect) -> bool:
    return isinstance(effect, PlainText | GrantCheck)


@lru_cache(maxsize=4)
def _hit_chances(game: Game, settings: Settings) -> Callable[[int], float]:
    """Make the function that gives an attack's chance from the defence less its bonus."""

    @cache
    def chance(behind: int) -> float:
        match game:
            case Game.TANKARDS:
                return float(odds.opposed(0, behind, settings=settings))
            case Game.AVATAR:
                return float(checks.against(0, behind, settings))
            case _:
                assert_never(game)

    return chance


@lru_cache(maxsize=256)
def _upgrade_chances(dc: int, pool: int, sides: int) -> tuple[tuple[int, float], ...]:
    return tuple((n, float(chance)) for n, chance in tricks.trick(dc, pool, sides).items())
