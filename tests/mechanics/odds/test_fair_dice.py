from collections import Counter
from random import Random

import pytest

from tankards.mechanics import FairDice

ROLLS_PER_FACE = 2000


# Each limit is the chi-squared value that a fair die passes once in 1,000 seeds.
@pytest.mark.parametrize(("sides", "limit"), [(2, 10.83), (6, 20.52), (10, 27.88), (20, 43.82)])
def test_fair_dice_favour_no_face(sides, limit):
    dice = FairDice(Random(2010))
    counts = Counter(dice.roll(sides) for _ in range(sides * ROLLS_PER_FACE))

    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - ROLLS_PER_FACE) ** 2 for count in counts.values()) / ROLLS_PER_FACE < limit
