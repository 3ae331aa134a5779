"""K3-K5: the odds of a Trick, in closed form at any DC."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from math import log10

from tankards.mechanics.errors import RulesError
from tankards.mechanics.trick_dice import require_attempt

MAX_DIGITS = 20_000


def trick(dc: int, pool: int, sides: int = 10) -> dict[int, Fraction]:
    """Map each number of upgrades to the chance that a Trick lands with exactly that many.

    Chances of zero are left out. The chance of failure is 1 minus their sum.
    """
    _require_workable(dc, pool, sides)
    if dc == 1:
        return {pool - 1: Fraction(1)}
    return {left: _lands_after(pool - 1 - left, dc, sides) for left in range(pool)}


def at_least(dc: int, pool: int, sides: int) -> tuple[Fraction, ...]:
    """The chances to land with n upgrades or more, for n from 0 to `pool - 1`."""
    _require_workable(dc, pool, sides)
    return tuple(_lands_within(dice, dc, sides) for dice in range(pool, 0, -1))


def success(dc: int, pool: int, sides: int) -> Fraction:
    """The chance that a Trick lands, with any number of upgrades."""
    _require_workable(dc, pool, sides)
    return _lands_within(pool, dc, sides)


def expected_upgrades(dc: int, pool: int, sides: int) -> Fraction:
    """The mean number of upgrades over all attempts, a failure counting as 0."""
    # Upgrades are the dice not rolled, and on average success / (one die's chance) are rolled.
    rolled = success(dc, pool, sides) / _lands_within(1, dc, sides)
    return pool - rolled


def dc_for(chance: Fraction, pool: int, sides: int) -> int:
    """The DC whose chance of success is nearest to `chance`. A tie goes to the easier DC."""
    if isinstance(chance, bool) or not isinstance(chance, Fraction | int) or not 0 < chance <= 1:
        raise RulesError(f"A chance must be a fraction above 0 and at most 1, not {chance!r}.")
    beyond = 2
    while success(beyond, pool, sides) >= chance:
        beyond *= 2
    harder = bisect_left(range(beyond), True, 1, key=lambda dc: success(dc, pool, sides) < chance)
    return min(harder - 1, harder, key=lambda dc: abs(success(dc, pool, sides) - chance))


def nearest_dc(dc: int, sides: int, other_sides: int) -> int:
    """The DC that one die of `other_sides` meets most nearly as often as one of `sides` meets `dc`.

    One die's chance sets the odds of every pool. A tie goes to the easier DC.
    """
    return dc_for(success(dc, 1, sides), 1, other_sides)


def _require_workable(dc: int, pool: int, sides: int) -> None:
    require_attempt(dc, pool, sides)
    throws = ((dc - 1) // (sides - 1) + 1) * pool
    if throws > MAX_DIGITS / log10(sides):
        raise RulesError(
            f"These exact odds would pass the limit of {MAX_DIGITS:,} digits. "
            "Lower the Trick DC or the pool."
        )


@lru_cache(maxsize=256)
def _one_die(dc: int, sides: int) -> tuple[Fraction, Fraction]:
    """The chances that a die meets the DC, and that it misses."""
    # Each explosion brings the DC nearer by one less than the top face.
    explosions, low_faces = divmod(dc - 1, sides - 1)
    meets = Fraction(sides - low_faces, sides ** (explosions + 1))
    return meets, 1 - meets


@lru_cache(maxsize=512)
def _lands_after(missed: int, dc: int, sides: int) -> Fraction:
    meets, misses = _one_die(dc, sides)
    return misses**missed * meets


@lru_cache(maxsize=512)
def _lands_within(dice: int, dc: int, sides: int) -> Fraction:
    _, misses = _one_die(dc, sides)
    return 1 - misses**dice
