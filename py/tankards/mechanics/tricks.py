"""K1: what a Trick is. Every Trick is campaign data in this shape."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import ClassVar

from tankards.mechanics.actions import Action
from tankards.mechanics.origin import Origin

DAMAGE = "damage"
REACH = "reach"
TARGETS = "targets"


@dataclass(frozen=True)
class Add:
    """Adds to one of the Trick's quantities, or to its attack's damage, reach or targets."""

    kind: ClassVar[str] = "add"
    quantity: str
    amount: int


@dataclass(frozen=True)
class AttackBonus:
    """Adds to the check to hit; if `against` names a skill, only against that defence."""

    kind: ClassVar[str] = "attack"
    amount: int
    against: str = ""


@dataclass(frozen=True)
class GrantCheck:
    """A follow-up check. The first has `penalty` taken off, the second twice that, and so on."""

    kind: ClassVar[str] = "check"
    name: str
    skill: str
    penalty: int = 0


@dataclass(frozen=True)
class CostInitiative:
    """Lowers the initiative count of whoever uses the Trick."""

    kind: ClassVar[str] = "initiative"
    cost: int


@dataclass(frozen=True)
class PlainText:
    """Something that the app reads out and the table applies."""

    kind: ClassVar[str] = "text"
    text: str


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
    condition: str
    to: Recipient = Recipient.TARGETS
    text: str = ""
    strength: str = ""
    turns: str = ""
    count: str = ""


@dataclass(frozen=True)
class RestoreHealth:
    """Heal someone. `amount` and `count` name quantities: how much, and for how many."""

    kind: ClassVar[str] = "heal"
    amount: str
    to: Recipient = Recipient.ALLY
    count: str = ""


Effect = Add | AttackBonus | GrantCheck | CostInitiative | PlainText | GiveCondition | RestoreHealth


@dataclass(frozen=True)
class Quantity:
    """An amount that upgrades can raise. `text` words it with `{n}`, and `one` words exactly 1."""

    id: str
    text: str
    base: int = 0
    one: str = ""


@dataclass(frozen=True)
class TrickAttack:
    """The attack that a Trick makes. Reach is in squares, and 0 is the attacker's own (C9)."""

    damage: int = 0
    reach: int = 0
    targets: int = 1


@dataclass(frozen=True)
class Form:
    """One of several base effects to choose from, at no cost."""

    id: str
    name: str
    effects: tuple[Effect, ...]
    text: str = ""


@dataclass(frozen=True)
class SharedLimit:
    """A limit on how often several upgrades can be bought between them."""

    id: str
    name: str
    limit: int


@dataclass(frozen=True)
class Upgrade:
    """Something to buy for one unrolled die, at most `limit` times."""

    id: str
    name: str
    effects: tuple[Effect, ...]
    limit: int | None = None
    shared_limit: str = ""


@dataclass(frozen=True)
class Trick:
    """A stunt or a piece of bending, with its DC, its base effect and its upgrades.

    `effects` always apply, whatever form is chosen and whatever is bought.
    """

    id: str
    name: str
    skill: str
    dc: int
    text: str = ""
    action: Action = Action.PRIMARY
    initiative_cost: int = 0
    attack: TrickAttack | None = None
    quantities: tuple[Quantity, ...] = ()
    effects: tuple[Effect, ...] = ()
    forms: tuple[Form, ...] = ()
    shared_limits: tuple[SharedLimit, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    origin: Origin = Origin.OWN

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
