"""T1-T6: the rolls of Tankards and Broadswords."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from tankards.mechanics.dice import Dice, require_dice
from tankards.mechanics.errors import RulesError, require_whole
from tankards.mechanics.marks import Between
from tankards.mechanics.modifiers import Modifier, total_of, unless_zero
from tankards.mechanics.settings import DEFAULTS, Settings, require_settings

SIDES = 6
MILD_TASK = 7  # the usual Break Point (T2)


@dataclass(frozen=True)
class Outcome:
    """A total set against a Break Point (T2, T3)."""

    break_point: int
    balance: int

    @property
    def success(self) -> bool:
        return self.balance >= 0


@dataclass(frozen=True, kw_only=True)
class Roll:
    """Two d6 plus modifiers. `pair` is the first throw, and `kept` the faces that count."""

    pair: tuple[int, int]
    weighted: bool = False
    reroll: int | None = None
    explosions: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    fumble: bool = False

    @property
    def kept(self) -> tuple[int, int]:
        """The two faces that count, after a Weighted Roll's reroll."""
        return _after_reroll(self.pair, self.reroll)

    @property
    def discarded(self) -> int | None:
        """The face that a Weighted Roll replaced, if it replaced one."""
        return None if self.reroll is None else min(self.pair)

    @property
    def total(self) -> int:
        return sum(self.kept) + sum(self.explosions) + total_of(self.modifiers)

    def against(self, break_point: int) -> Outcome:
        """Set the total against a Break Point. A fumble always fails.

        In an opposed roll, pass the resisting side's total: this side then wins ties.
        """
        require_whole("A Break Point", break_point)
        balance = self.total - break_point
        return Outcome(break_point, min(balance, -1) if self.fumble else balance)


@dataclass(frozen=True)
class Chance:
    """A Chance Roll, `1d/X+`: the thing happens on `target` or more (T5)."""

    face: int
    target: Annotated[int, Between(1, SIDES)]

    @property
    def success(self) -> bool:
        return self.face >= self.target


def standard_roll(
    dice: Dice, bonus: int = 0, *, modifiers: Iterable[Modifier] = (), settings: Settings = DEFAULTS
) -> Roll:
    """T1: two d6, plus an unnamed `bonus` and any named `modifiers`."""
    require_dice(dice)
    require_settings(settings)
    return roll_pair(dice, _added(bonus, modifiers), settings, weighted=False)


def weighted_roll(
    dice: Dice, bonus: int = 0, *, modifiers: Iterable[Modifier] = (), settings: Settings = DEFAULTS
) -> Roll:
    """T4: roll two d6, and reroll the lower unless they are a double. The new face must be kept."""
    require_dice(dice)
    require_settings(settings)
    return roll_pair(dice, _added(bonus, modifiers), settings, weighted=True)


def chance_roll(dice: Dice, target: int) -> Chance:
    """T5: one d6, with no value, modifier or Balance."""
    require_dice(dice)
    require_whole("A Chance Roll's target", target, 1, SIDES)
    return Chance(dice.roll(SIDES, "Chance Roll"), target)


def roll_pair(
    dice: Dice, modifiers: tuple[Modifier, ...], settings: Settings, *, weighted: bool
) -> Roll:
    """Make a Standard or Weighted Roll under the house rules, without checking the arguments."""
    pair = dice.roll(SIDES, "first die"), dice.roll(SIDES, "second die")
    reroll = None
    if weighted and pair[0] != pair[1]:
        reroll = dice.roll(SIDES, f"reroll of the {min(pair)}")
    kept = _after_reroll(pair, reroll)
    return Roll(
        pair=pair,
        weighted=weighted,
        reroll=reroll,
        explosions=_explode(dice, kept.count(SIDES)) if settings.open_ended else (),
        modifiers=modifiers,
        fumble=settings.snake_eyes and kept == (1, 1),
    )


def _added(bonus: int, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    if not isinstance(modifiers, Iterable):
        raise RulesError(f"The modifiers must be a list of Modifiers, not {modifiers!r}.")
    added = (*unless_zero("", bonus), *modifiers)
    for each in added:
        if not isinstance(each, Modifier):
            raise RulesError(f"Each of the modifiers must be a Modifier, not {each!r}.")
    return added


def _after_reroll(pair: tuple[int, int], reroll: int | None) -> tuple[int, int]:
    return pair if reroll is None else (max(pair), reroll)


def _explode(dice: Dice, sixes: int) -> tuple[int, ...]:
    """T6: each 6 is rolled again and added in full, for as long as 6s come."""
    faces = []
    while sixes:
        faces.append(dice.roll(SIDES, "open-ended 6, rolled again"))
        sixes -= faces[-1] != SIDES
    return tuple(faces)
