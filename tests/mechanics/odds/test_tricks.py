from fractions import Fraction
from itertools import product

import pytest

from tankards.mechanics import attempt_trick, odds
from tankards.mechanics.odds import tricks
from tankards.mechanics.trick_dice import die_total

CASES = [
    *product(range(1, 8), (1, 2, 4), [2]),
    *product(range(1, 9), (1, 3), [3]),
    *product((1, 5, 6, 7, 10, 11, 12), (1, 3), [6]),
    *product((1, 4, 9, 10, 11, 18, 19, 20, 29), (1, 2), [10]),
    (4, 3, 10),
    (21, 2, 20),
]


class EndsOnceMet:
    """Ends a die with a 1 once its explosions alone meet the DC, when no face could matter."""

    def __init__(self, dice, dc):
        self.dice, self.dc, self.exploded = dice, dc, ()

    def roll(self, sides, why=""):
        decided = self.exploded and die_total((*self.exploded, 1)) >= self.dc
        face = 1 if decided else self.dice.roll(sides, why)
        self.exploded = (*self.exploded, face) if face == sides else ()
        return face


@pytest.mark.parametrize(("dc", "pool", "sides"), CASES)
def test_every_figure_matches_the_dice(every_way, dc, pool, sides):
    def play(dice):
        attempt = attempt_trick(EndsOnceMet(dice, dc), dc, pool, sides)
        return attempt.upgrades if attempt.success else "failure"

    landed = every_way(play)
    failure = landed.pop("failure", 0)

    assert odds.trick(dc, pool, sides) == dict(landed)
    assert tricks.success(dc, pool, sides) == 1 - failure
    assert tricks.expected_upgrades(dc, pool, sides) == sum(n * p for n, p in landed.items())
    assert tricks.at_least(dc, pool, sides) == tuple(
        sum(p for n, p in landed.items() if n >= least) for least in range(pool)
    )


def test_a_hundred_explosions_are_not_cut_off():
    assert odds.trick(901, 1) == {0: Fraction(1, 10**100)}


def test_a_large_pool_lists_every_number_of_upgrades():
    assert odds.trick(2, 50, 2) == {50 - dice: Fraction(1, 2**dice) for dice in range(1, 51)}


def test_changing_an_answer_leaves_the_next_one_alone():
    odds.trick(4, 2).clear()
    assert odds.trick(4, 2) == {0: Fraction(21, 100), 1: Fraction(7, 10)}


@pytest.mark.parametrize(("pool", "sides"), [(1, 2), (1, 10), (4, 10), (10, 6), (3, 20)])
def test_dc_for_finds_the_nearest_dc(pool, sides):
    successes = {dc: tricks.success(dc, pool, sides) for dc in range(1, 80)}
    for percent in range(1, 101):
        wanted = Fraction(percent, 100)
        _, nearest = min((abs(chance - wanted), dc) for dc, chance in successes.items())
        assert tricks.dc_for(wanted, pool, sides) == nearest


def test_dc_for_gives_a_tie_to_the_easier_dc():
    assert tricks.dc_for(Fraction(75, 100), 1, 10) == 3
