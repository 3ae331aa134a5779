"""Plain sums of dice, such as `3d6+1d4+2` or `4d6kh3`: for damage, and whatever else is needed."""

from dataclasses import dataclass
from typing import Annotated

from tankards.mechanics.dice import MAX_SIDES, Dice
from tankards.mechanics.errors import RulesError
from tankards.mechanics.marks import Between
from tankards.mechanics.modifiers import Modifier, total_of

MAX_DICE = 100
MAX_EXPLOSIONS = 100  # of one die; fair dice never come near it


@dataclass(frozen=True)
class Keep:
    """How many faces count: the highest ones (`kh`), or else the lowest (`kl`)."""

    count: int
    highest: bool = True


@dataclass(frozen=True)
class Handful:
    """Dice of one size that are rolled together: `3d6`, or with `sign=-1` the `-1d4` of a sum.

    If it `explodes` (`!`), each top face counts in full and brings one more die. `keep` then
    chooses among all the faces, the extra dice included.
    """

    count: Annotated[int, Between(1, MAX_DICE)]
    sides: Annotated[int, Between(1, MAX_SIDES)]
    sign: int = 1
    explodes: bool = False
    keep: Keep | None = None

    def explodes_on(self, face: int) -> bool:
        return self.explodes and face == self.sides


@dataclass(frozen=True)
class Thrown:
    """The faces that a handful showed, in order. An extra die follows the face that brought it."""

    handful: Handful
    faces: tuple[int, ...]

    @property
    def dropped(self) -> frozenset[int]:
        """The indexes of the faces that do not count. Of equal faces, the earlier is kept."""
        keep = self.handful.keep
        if keep is None:
            return frozenset()
        ranked = sorted(range(len(self.faces)), key=self.faces.__getitem__, reverse=keep.highest)
        return frozenset(ranked[keep.count :])

    @property
    def total(self) -> int:
        return self.handful.sign * (sum(self.faces) - sum(self.faces[n] for n in self.dropped))


@dataclass(frozen=True)
class Sum:
    """A plain sum as it was rolled."""

    thrown: tuple[Thrown, ...]
    modifiers: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return sum(each.total for each in self.thrown) + total_of(self.modifiers)


def roll_sum(dice: Dice, handfuls: tuple[Handful, ...], modifiers: tuple[Modifier, ...]) -> Sum:
    return Sum(tuple(_throw(dice, handful) for handful in handfuls), modifiers)


def _throw(dice: Dice, handful: Handful) -> Thrown:
    faces = (face for n in range(1, handful.count + 1) for face in _roll_die(dice, handful, n))
    return Thrown(handful, tuple(faces))


def _roll_die(dice: Dice, handful: Handful, number: int) -> list[int]:
    """Roll one die of a handful, and every extra die that it brings."""
    why = f"die {number} of {handful.count}d{handful.sides}"
    faces = [dice.roll(handful.sides, why)]
    while handful.explodes_on(faces[-1]):
        if len(faces) > MAX_EXPLOSIONS:
            raise RulesError(f"A die can explode at most {MAX_EXPLOSIONS} times in a row.")
        faces.append(dice.roll(handful.sides, f"{why} explodes"))
    return faces
