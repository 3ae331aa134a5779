"""T6: exact odds for dice that have no highest total.

A 6 that is rolled again brings a *run* of further 6s, perhaps of none, and then a face from 1 to 5.
So a total is a bounded part plus 6 for each 6 in its runs, and runs have closed forms.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tankards.mechanics.errors import RulesError
from tankards.mechanics.odds.pairs import WAYS, settled_pairs
from tankards.mechanics.rolls import SIDES

# The answer grows by a digit for every 8 points of gap, and Python prints 4,300 digits at most.
MAX_GAP = 25_000

_LAST_FACES = range(1, SIDES)
_WAYS = WAYS * len(_LAST_FACES) ** 2


class _Part(NamedTuple):
    """A total split into fixed `points` and the runs of 6s still to be added to it.

    For a lead over an opponent, `other_runs` are those to be subtracted.
    """

    points: int
    runs: int
    other_runs: int = 0


@lru_cache(maxsize=256)
def reaches(need: int, weighted: bool, snake_eyes: bool) -> Fraction:
    """The chance that the dice alone come to `need` or more, with no fumble."""
    _require_gap(need)
    return _weigh(_totals(weighted, snake_eyes), need) / _WAYS


@lru_cache(maxsize=256)
def leads(need: int, weighted: bool, other_weighted: bool, snake_eyes: bool) -> Fraction:
    """The chance that the dice beat the other side's by `need` or more, with no fumble."""
    _require_gap(abs(need))
    return _weigh(_leads(weighted, other_weighted, snake_eyes), need) / _WAYS**2


def _require_gap(gap: int) -> None:
    if gap > MAX_GAP:
        raise RulesError(f"Open-ended odds are worked out for a gap of at most {MAX_GAP:,}.")


@lru_cache(maxsize=4)
def _totals(weighted: bool, without_fumble: bool) -> Counter[_Part]:
    parts: Counter[_Part] = Counter()
    for first, second, ways in settled_pairs(weighted, without_fumble=without_fumble):
        runs = (first, second).count(SIDES)
        for last_faces in product(_LAST_FACES, repeat=runs):
            part = _Part(first + second + sum(last_faces), runs)
            parts[part] += ways * len(_LAST_FACES) ** (2 - runs)
    return parts


@lru_cache(maxsize=8)
def _leads(weighted: bool, other_weighted: bool, snake_eyes: bool) -> Counter[_Part]:
    parts: Counter[_Part] = Counter()
    for own, ways in _totals(weighted, snake_eyes).items():
        for other, other_ways in _totals(other_weighted, False).items():
            parts[_Part(own.points - other.points, own.runs, other.runs)] += ways * other_ways
    return parts


def _weigh(parts: Counter[_Part], need: int) -> Fraction:
    # Grouped first, since whole numbers add much faster than Fractions.
    groups: Counter[tuple[int, int, int]] = Counter()
    for (points, runs, other_runs), ways in parts.items():
        sixes_needed = -((points - need) // SIDES)
        groups[sixes_needed, runs, other_runs] += ways
    return sum((ways * _runs_lead(*group) for group, ways in groups.items()), Fraction(0))


@lru_cache(maxsize=512)
def _runs_lead(sixes: int, runs: int, other_runs: int) -> Fraction:
    """The chance that our `runs` (two at most) hold at least `sixes` more 6s than the others."""
    if runs and other_runs:
        # Race one run of each side: theirs ends no later than ours 6 times in 7; otherwise they
        # are a 6 ahead. Dice have no memory, so the run that is left is as good as new.
        theirs_ends = _runs_lead(sixes, runs, other_runs - 1)
        ours_ends = _runs_lead(sixes + 1, runs - 1, other_runs)
        return (SIDES * theirs_ends + ours_ends) / (SIDES + 1)
    if other_runs:
        return 1 - _runs_lead(1 - sixes, other_runs, 0)
    if sixes <= 0:
        return Fraction(1)
    if not runs:
        return Fraction(0)
    # Either the first run is long enough, or it ends at one of `sixes` places and a second goes on.
    return (1 + (runs - 1) * sixes * Fraction(SIDES - 1, SIDES)) * Fraction(1, SIDES) ** sixes
