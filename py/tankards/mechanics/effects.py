"""What a Trick does once its base effect and upgrades are added up."""

from collections import Counter
from dataclasses import dataclass

from tankards.mechanics.spending import Spending
from tankards.mechanics.tricks import (
    DAMAGE,
    REACH,
    TARGETS,
    Add,
    AttackBonus,
    CostInitiative,
    Effect,
    Form,
    GrantCheck,
    PlainText,
    Quantity,
    Trick,
    TrickAttack,
)


@dataclass(frozen=True)
class Measure:
    quantity: Quantity
    amount: int


@dataclass(frozen=True)
class FollowUp:
    name: str
    skill: str
    modifier: int


@dataclass(frozen=True)
class Remark:
    text: str
    times: int = 1


@dataclass(frozen=True)
class TrickEffect:
    measures: tuple[Measure, ...] = ()
    attack: TrickAttack | None = None
    bonuses: tuple[AttackBonus, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    initiative_cost: int = 0
    remarks: tuple[Remark, ...] = ()

    def bonus_against(self, defence_skill: str) -> int:
        """What applies against that defence alone; with "", what applies against them all."""
        return sum(bonus.amount for bonus in self.bonuses if bonus.against == defence_skill)


def base_effect(trick: Trick, form: Form | None) -> TrickEffect:
    return _added_up(trick, _base(trick, form))


def effect_of(spending: Spending) -> TrickEffect:
    effects = _base(spending.trick, spending.form)
    for upgrade, times in spending.purchases:
        effects += upgrade.effects * times
    return _added_up(spending.trick, effects)


def _base(trick: Trick, form: Form | None) -> tuple[Effect, ...]:
    return trick.effects + (form.effects if form else ())


def _added_up(trick: Trick, effects: tuple[Effect, ...]) -> TrickEffect:
    added: Counter[str] = Counter()
    bonuses: Counter[str] = Counter()
    checks: Counter[GrantCheck] = Counter()
    remarks: Counter[str] = Counter()
    initiative_cost = 0
    for effect in effects:
        match effect:
            case Add(quantity, amount):
                added[quantity] += amount
            case AttackBonus(amount, against):
                bonuses[against] += amount
            case GrantCheck():
                checks[effect] += 1
            case CostInitiative(cost):
                initiative_cost += cost
            case PlainText(text):
                remarks[text] += 1
    measures = (Measure(each, each.base + added[each.id]) for each in trick.quantities)
    return TrickEffect(
        measures=tuple(measure for measure in measures if measure.amount),
        attack=_grown(trick.attack, added) if trick.attack else None,
        bonuses=tuple(AttackBonus(n, against) for against, n in bonuses.items() if n),
        follow_ups=tuple(
            FollowUp(check.name, check.skill, -check.penalty * nth)
            for check, times in checks.items()
            for nth in range(1, times + 1)
        ),
        initiative_cost=initiative_cost,
        remarks=tuple(Remark(text, times) for text, times in remarks.items()),
    )


def _grown(attack: TrickAttack, added: Counter[str]) -> TrickAttack:
    return TrickAttack(
        damage=max(0, attack.damage + added[DAMAGE]),
        reach=max(0, attack.reach + added[REACH]),
        targets=max(1, attack.targets + added[TARGETS]),
    )
