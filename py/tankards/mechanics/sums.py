"""Plain sums of dice, such as `3d6+1d4+2`: for damage, and whatever else a table needs."""

from dataclasses import dataclass

from tankards.mechanics.dice import Dice
from tankards.mechanics.modifiers import Modifier, total_of


@dataclass(frozen=True)
class Handful:
    """`3d6`, or with `sign=-1` the `-1d4` of a sum."""

    count: int
    sides: int
    sign: int = 1


@dataclass(frozen=True)
class Thrown:
    handful: Handful
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Sum:
    thrown: tuple[Thrown, ...]
    modifiers: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        dice = sum(each.handful.sign * sum(each.faces) for each in self.thrown)
        return dice + total_of(self.modifiers)


def roll_sum(dice: Dice, handfuls: tuple[Handful, ...], modifiers: tuple[Modifier, ...]) -> Sum:
    return Sum(tuple(_throw(dice, handful) for handful in handfuls), modifiers)


def _throw(dice: Dice, handful: Handful) -> Thrown:
    count, sides = handful.count, handful.sides
    faces = (dice.roll(sides, f"die {n} of {count}d{sides}") for n in range(1, count + 1))
    return Thrown(handful, tuple(faces))
