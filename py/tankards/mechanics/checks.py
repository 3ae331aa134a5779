"""C1, C4 and C5: checks, passive defences and the Buildup bonus."""

from dataclasses import dataclass
from typing import Annotated

from tankards.mechanics.dice import MAX_SIDES, Dice
from tankards.mechanics.field_types import Total
from tankards.mechanics.marks import Between
from tankards.mechanics.modifiers import Modifier, total_of
from tankards.mechanics.settings import Settings

BUILDUP_DIVISOR = 5


@dataclass(frozen=True)
class Check:
    """One die plus modifiers. The die does not explode, and an announced total has no face."""

    sides: Annotated[int, Between(1, MAX_SIDES)]
    face: int | None
    modifiers: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        return (self.face or 0) + total_of(self.modifiers)


@dataclass(frozen=True)
class Defence:
    """The number that a check must meet, its skill, and the conditions that are counted in it."""

    skill: str
    total: Total
    rolled: bool = False
    conditions: tuple[Modifier, ...] = ()


def make_check(
    dice: Dice,
    modifiers: tuple[Modifier, ...],
    settings: Settings,
    why: str = "check",
    announced: int | None = None,
) -> Check:
    """Roll the check die and add the modifiers, or take a total that was announced.

    An announced total is final: whoever announced it has counted every modifier.
    """
    if announced is not None:
        return Check(settings.check_die, None, (Modifier("announced", announced),))
    return Check(settings.check_die, dice.roll(settings.check_die, why), modifiers)


def meets(total: int, defence: int) -> bool:
    """Say whether a check's total succeeds. Ruling: a tie goes to the one who checks."""
    return total >= defence


def passive_defence(bonus: int, settings: Settings) -> int:
    """C1: give the defence of someone who does not roll, from their skill and modifiers."""
    return bonus + settings.passive_base


def buildup_bonus(total: int) -> int:
    """Return the bonus that a Buildup check earns: 1 for each full 5 of its total."""
    return max(0, total // BUILDUP_DIVISOR)


def better_defence(passive: Defence, held: Defence | None) -> Defence:
    """Choose the higher of the passive defence and a held Defense check.

    Ruling: the defence's skill is that of the higher number.
    """
    return held if held and held.total > passive.total else passive
