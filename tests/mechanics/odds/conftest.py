from collections import Counter
from fractions import Fraction

import pytest

from tankards.mechanics import OutOfFaces, ScriptedDice

UNFINISHED = None


@pytest.fixture(scope="session")
def every_way():
    """Run `play(dice)` on every sequence of faces, and give the chance of each result.

    Sequences that need more than `most_faces` are counted under `None`, so the sum is exactly 1.
    """

    def run(play, most_faces=100):
        counts = Counter()
        waiting = [((), 1)]
        while waiting:
            faces, out_of = waiting.pop()
            try:
                counts[play(ScriptedDice(faces)), out_of] += 1
            except OutOfFaces as missing:
                if len(faces) == most_faces:
                    counts[UNFINISHED, out_of] += 1
                else:
                    sides = missing.sides
                    waiting += [((*faces, face), out_of * sides) for face in range(1, sides + 1)]
        chances = Counter()
        for (result, out_of), count in counts.items():
            chances[result] += Fraction(count, out_of)
        assert chances.total() == 1
        return chances

    return run
