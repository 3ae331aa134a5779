"""K3-K5: the exploding Trick Die, and the attempt that rolls a pool of them."""

from dataclasses import dataclass
from typing import Annotated

from tankards.mechanics.dice import MAX_SIDES, Dice, require_dice
from tankards.mechanics.errors import require_whole
from tankards.mechanics.field_types import MAX_TOTAL
from tankards.mechanics.marks import Between

MAX_POOL = 1000


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One attempt at a Trick: the Trick Dice that were rolled from a pool against a DC.

    `dice` holds one tuple of faces for each die rolled; it is longer where the die exploded.
    """

    dc: Annotated[int, Between(1, MAX_TOTAL)]
    pool: Annotated[int, Between(1, MAX_POOL)]
    sides: Annotated[int, Between(2, MAX_SIDES)]
    dice: tuple[tuple[int, ...], ...]

    @property
    def totals(self) -> tuple[int, ...]:
        """What each rolled die came to, with its explosions."""
        return tuple(die_total(faces) for faces in self.dice)

    @property
    def success(self) -> bool:
        return any(total >= self.dc for total in self.totals)

    @property
    def upgrades(self) -> int:
        """The number of dice not rolled (K5). A failure has rolled them all."""
        return self.pool - len(self.dice)


def attempt_trick(dice: Dice, dc: int, pool: int, sides: int = 10) -> Attempt:
    """K4: roll one die at a time, and stop at the first that meets the DC."""
    require_dice(dice)
    require_attempt(dc, pool, sides)
    rolled: list[tuple[int, ...]] = []
    for number in range(1, pool + 1):
        rolled.append(_roll_trick_die(dice, sides, f"Trick Die {number} of {pool}"))
        if die_total(rolled[-1]) >= dc:
            break
    return Attempt(dc=dc, pool=pool, sides=sides, dice=tuple(rolled))


def require_attempt(dc: int, pool: int, sides: int) -> None:
    """Raise `RulesError` unless a Trick can be attempted with these numbers."""
    require_whole("A Trick DC", dc, 1)
    require_whole("A pool", pool, 1, MAX_POOL)
    # A 1-sided die would explode for ever.
    require_whole("A Trick Die's sides", sides, 2, MAX_SIDES)


def die_total(faces: tuple[int, ...]) -> int:
    """K3: add up one Trick Die, in which each face that exploded counts as one less."""
    return sum(faces) - (len(faces) - 1)


def _roll_trick_die(dice: Dice, sides: int, why: str) -> tuple[int, ...]:
    faces = [dice.roll(sides, why)]
    while faces[-1] == sides:
        faces.append(dice.roll(sides, f"{why} explodes"))
    return tuple(faces)
