"""Sources of die faces. Every rule takes its dice as an argument; none are global."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Protocol

from tankards.mechanics.errors import OutOfFaces, RulesError, require_whole

MAX_SIDES = 1000


class Dice(Protocol):
    """A source of die faces. `why` tells someone who rolls by hand what the die is for."""

    def roll(self, sides: int, why: str = "") -> int: ...


def require_dice(dice: object) -> None:
    """Raise `RulesError` unless `dice` is an object that can roll."""
    if isinstance(dice, type) or not callable(getattr(dice, "roll", None)):
        raise RulesError(
            f"Expected dice, such as FairDice() or ScriptedDice([3, 5]), not {dice!r}."
        )


class FairDice:
    """Dice from the system's randomness, or from a seeded `random.Random` for repeatable runs."""

    def __init__(self, source: Random | None = None) -> None:
        if not isinstance(source, Random | None):
            raise RulesError(f"FairDice takes a random.Random, not {source!r}.")
        # SystemRandom keeps no state, so a restored memory image cannot repeat its faces.
        self._source = source or SystemRandom()

    def roll(self, sides: int, why: str = "") -> int:
        require_whole("A die's sides", sides, 1, MAX_SIDES)
        return self._source.randrange(sides) + 1


class ScriptedDice:
    """Dice that show the given faces in order: for tests, and for rolls on a real table."""

    def __init__(self, faces: Iterable[int]) -> None:
        if not isinstance(faces, Iterable):
            raise RulesError(f"Faces must be a list of whole numbers, not {faces!r}.")
        self._faces = iter(faces)

    def roll(self, sides: int, why: str = "") -> int:
        require_whole("A die's sides", sides, 1, MAX_SIDES)
        try:
            face = next(self._faces)
        except StopIteration:
            raise OutOfFaces(sides, why) from None
        require_whole("A face", face)
        if not 1 <= face <= sides:
            raise RulesError(f"A d{sides} has no face {face}.")
        return face


@dataclass(frozen=True)
class OwnedDice:
    """A wrapper that adds the roller's name to any `OutOfFaces` that its dice raise."""

    dice: Dice
    whose: str

    def roll(self, sides: int, why: str = "") -> int:
        try:
            return self.dice.roll(sides, why)
        except OutOfFaces as missing:
            raise OutOfFaces(sides, why, missing.whose or self.whose) from None
