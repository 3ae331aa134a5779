"""What a Trick does once its base effect and upgrades are added up."""

from collections import defaultdict
from dataclasses import dataclass
from typing import assert_never

from tankards.mechanics.field_types import Total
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
    GiveCondition,
    GrantCheck,
    PlainText,
    Quantity,
    RestoreHealth,
    Trick,
    TrickAttack,
)


@dataclass(frozen=True)
class Measure:
    """How much a Trick gives of one of its quantities, such as 15 ft along a wall."""

    quantity: Quantity
    amount: int


@dataclass(frozen=True)
class FollowUp:
    """A check that a Trick grants for afterwards, such as Wallrun's jump."""

    name: str
    skill: str
    modifier: Total
    against: str = ""


@dataclass(frozen=True)
class Remark:
    """A line of text, and how many times it was bought or applies."""

    text: str
    times: int = 1


@dataclass(frozen=True)
class TrickEffect:
    """All that a Trick does, with like effects added together."""

    measures: tuple[Measure, ...] = ()
    attack: TrickAttack | None = None
    bonuses: tuple[AttackBonus, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    initiative_cost: int = 0
    remarks: tuple[Remark, ...] = ()

    def bonus_against(self, defence_skill: str) -> int:
        """Sum the bonuses that name this defence. "" sums those that apply to any defence."""
        return sum(bonus.amount for bonus in self.bonuses if bonus.against == defence_skill)


NO_EFFECT = TrickEffect()


def base_effect(trick: Trick, form: Form | None) -> TrickEffect:
    """Work out what a Trick does in the given form, with no upgrade."""
    return _added_up(trick, _base(trick, form))


# Each step of a move asks about the same spending, several times over.
_latest: tuple[Spending | None, TrickEffect] = None, NO_EFFECT


def effect_of(spending: Spending) -> TrickEffect:
    """Work out what a Trick does with the form and the upgrades chosen so far."""
    global _latest
    asked, effect = _latest
    if asked is not spending:
        effect = _added_up(spending.trick, effects_bought(spending))
        _latest = spending, effect
    return effect


def effects_bought(spending: Spending) -> tuple[Effect, ...]:
    """List the effects of the Trick, of its form, and of each purchase."""
    effects = _base(spending.trick, spending.form)
    for upgrade, times in spending.purchases:
        effects += upgrade.effects * times
    return effects


def _base(trick: Trick, form: Form | None) -> tuple[Effect, ...]:
    return trick.effects + (form.effects if form else ())


def _added_up(trick: Trick, effects: tuple[Effect, ...]) -> TrickEffect:
    added: defaultdict[str, int] = defaultdict(int)
    bonuses: defaultdict[str, int] = defaultdict(int)
    checks: defaultdict[GrantCheck, int] = defaultdict(int)
    remarks: defaultdict[str, int] = defaultdict(int)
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
            case PlainText(text) | GiveCondition(text=text):
                remarks[text] += 1
            case RestoreHealth():
                pass  # its quantity says what it does
            case _:
                assert_never(effect)
    measures = (Measure(each, each.base + added[each.id]) for each in trick.quantities)
    return TrickEffect(
        measures=tuple(measure for measure in measures if measure.amount),
        attack=_grown(trick.attack, added) if trick.attack else None,
        bonuses=tuple(AttackBonus(n, against) for against, n in bonuses.items() if n),
        follow_ups=tuple(
            FollowUp(check.name, check.skill, -check.penalty * nth, check.against)
            for check, times in checks.items()
            for nth in range(1, times + 1)
        ),
        initiative_cost=initiative_cost,
        remarks=tuple(Remark(text, times) for text, times in remarks.items() if text),
    )


def _grown(attack: TrickAttack, added: defaultdict[str, int]) -> TrickAttack:
    return TrickAttack(
        damage=max(0, attack.damage + added[DAMAGE]),
        reach=max(0, attack.reach + added[REACH]),
        targets=max(1, attack.targets + added[TARGETS]),
    )
