"""T1, T4 and T6: the possible results of two d6, with whole-number weights."""

from collections.abc import Iterator

from tankards.mechanics.rolls import SIDES

FACES = range(1, SIDES + 1)
# Three dice are counted for every roll, so that Standard and Weighted share a denominator.
WAYS = SIDES**3


def settled_pairs(weighted: bool, *, without_fumble: bool) -> Iterator[tuple[int, int, int]]:
    """Each pair of kept faces, with its weight out of `WAYS`. A pair may come more than once."""
    for high in FACES:
        if high > 1 or not without_fumble:
            yield high, high, SIDES
        if not weighted:
            for low in range(1, high):
                yield high, low, 2 * SIDES
        elif high > 1:
            for reroll in FACES:
                yield high, reroll, 2 * (high - 1)
