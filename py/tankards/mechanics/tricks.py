"""K1: what a Trick is. Every Trick is campaign data in this shape."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated, ClassVar

from tankards.mechanics.actions import Action
from tankards.mechanics.field_types import (
    MAX_COUNTER,
    MAX_TOTAL,
    MAX_VALUE,
    FromOne,
    FromZero,
    Id,
    Items,
    Name,
    Phrase,
    Points,
    SkillId,
    SkillIdOrBlank,
    Text,
    Total,
    Value,
    Word,
)
from tankards.mechanics.limited_uses import Limited, Sort, Uses
from tankards.mechanics.marks import Between, Filled, RefersTo, Size, Strictness
from tankards.mechanics.origin import Origin

DAMAGE = "damage"
REACH = "reach"
TARGETS = "targets"
OF_AN_ATTACK = (DAMAGE, REACH, TARGETS)
MAX_EFFECTS = 20

# It may be feet or coins.
QuantityValue = Annotated[Total, Between(-99_999, 99_999, Strictness.FINISHED)]
Limit = Annotated[int, Between(1, MAX_TOTAL), Between(1, MAX_VALUE, Strictness.FINISHED)]
QuantityIdOrBlank = Annotated[Word, RefersTo("quantity")]


@dataclass(frozen=True)
class Add:
    """Adds to one of the Trick's quantities, or to its attack's damage, reach or targets."""

    kind: ClassVar[str] = "add"
    quantity: Id
    amount: QuantityValue


@dataclass(frozen=True)
class AttackBonus:
    """Adds to the check to hit; if `against` names a skill, only against that defence."""

    kind: ClassVar[str] = "attack"
    amount: Value
    against: SkillIdOrBlank = ""


@dataclass(frozen=True)
class GrantCheck:
    """A follow-up check. The first has `penalty` taken off, the second twice that, and so on.

    `against` is the skill whose passive value it must meet, when it is aimed at someone (S6).
    """

    kind: ClassVar[str] = "check"
    name: Name
    skill: SkillId
    penalty: FromZero = 0
    against: SkillIdOrBlank = ""


@dataclass(frozen=True)
class CostInitiative:
    """Lowers the initiative count of whoever uses the Trick."""

    kind: ClassVar[str] = "initiative"
    cost: FromZero


@dataclass(frozen=True)
class PlainText:
    """Something that the app reads out and the table applies."""

    kind: ClassVar[str] = "text"
    text: Annotated[Phrase, Filled()]


class Recipient(Enum):
    """Whom a condition or healing goes to."""

    USER = "user"
    TARGETS = "targets"  # those whom it hits; if the Trick is no attack, whoever is then picked
    ALLY = "ally"  # whoever is then picked, who can be the user


@dataclass(frozen=True)
class GiveCondition:
    """Puts one of the campaign's conditions on someone. `text` words that in the Trick's effect.

    Three fields name quantities of the Trick, so that upgrades can raise them: `strength`
    multiplies the condition's amounts, `turns` is how long it lasts, and `count` is how many get
    it. If any comes to 0, the condition is not given.
    """

    kind: ClassVar[str] = "condition"
    condition: Annotated[Id, RefersTo("condition")]
    to: Recipient = Recipient.TARGETS
    text: Phrase = ""
    strength: QuantityIdOrBlank = ""
    turns: QuantityIdOrBlank = ""
    count: QuantityIdOrBlank = ""


@dataclass(frozen=True)
class RestoreHealth:
    """Heal someone. `amount` and `count` name quantities: how much, and for how many."""

    kind: ClassVar[str] = "heal"
    amount: Annotated[QuantityIdOrBlank, Filled()]
    to: Recipient = Recipient.ALLY
    count: QuantityIdOrBlank = ""


Effect = Add | AttackBonus | GrantCheck | CostInitiative | PlainText | GiveCondition | RestoreHealth
Effects = Annotated[tuple[Effect, ...], Size(MAX_EFFECTS)]


@dataclass(frozen=True)
class Quantity:
    """An amount that upgrades can raise. `text` words it with `{n}`, and `one` words exactly 1."""

    id: Id
    text: Phrase
    base: QuantityValue = 0
    one: Phrase = ""


@dataclass(frozen=True)
class TrickAttack:
    """The attack that a Trick makes. Reach is in squares, and 0 is the attacker's own (C9)."""

    damage: Points = 0
    reach: Points = 0
    targets: Annotated[int, Between(1, MAX_COUNTER), Between(1, MAX_VALUE, Strictness.FINISHED)] = 1


@dataclass(frozen=True)
class Form:
    """One of several base effects to choose from, at no cost."""

    id: Id
    name: Name
    effects: Effects
    text: Text = ""


@dataclass(frozen=True)
class SharedLimit:
    """A limit on how often several upgrades can be bought between them."""

    id: Id
    name: Name
    limit: Limit


@dataclass(frozen=True)
class Upgrade:
    """Something to buy for one unrolled die, at most `limit` times."""

    id: Id
    name: Name
    effects: Effects
    limit: Limit | None = None
    shared_limit: Annotated[Word, RefersTo("shared limit")] = ""


@dataclass(frozen=True)
class Trick:
    """A stunt or a piece of bending, with its DC, its base effect and its upgrades.

    `effects` always apply, whatever form is chosen and whatever is bought.
    """

    id: Id
    name: Name
    skill: SkillId
    dc: FromOne
    text: Text = ""
    action: Action = Action.PRIMARY
    initiative_cost: FromZero = 0
    attack: TrickAttack | None = None
    quantities: Items[Quantity] = ()
    effects: Effects = ()
    forms: Items[Form] = ()
    shared_limits: Items[SharedLimit] = ()
    upgrades: Items[Upgrade] = ()
    origin: Origin = Origin.OWN
    uses: Uses | None = None  # S5

    @property
    def limited(self) -> Limited | None:
        return Limited(Sort.TRICK, self.id, self.name, self.uses) if self.uses else None

    @property
    def every_effect(self) -> tuple[Effect, ...]:
        """Every effect that the Trick, any of its forms or any of its upgrades could bring."""
        choices: tuple[Form | Upgrade, ...] = (*self.forms, *self.upgrades)
        return self.effects + tuple(effect for choice in choices for effect in choice.effects)

    @property
    def conditions_given(self) -> tuple[str, ...]:
        """The ids of the conditions that it could give."""
        return tuple(
            each.condition for each in self.every_effect if isinstance(each, GiveCondition)
        )


def with_each_effect(trick: Trick, change: Callable[[Effect], Effect | None]) -> Trick:
    """Apply `change` to every effect of a Trick, dropping those for which it returns None."""

    def changed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(filter(None, map(change, effects)))

    return replace(
        trick,
        effects=changed(trick.effects),
        forms=tuple(replace(each, effects=changed(each.effects)) for each in trick.forms),
        upgrades=tuple(replace(each, effects=changed(each.effects)) for each in trick.upgrades),
    )
