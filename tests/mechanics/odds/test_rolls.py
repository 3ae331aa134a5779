from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tankards.mechanics import Settings, chance_roll, odds, standard_roll, weighted_roll

BOTH = (False, True)
OPEN = Settings(open_ended=True)
# A roll that needs more faces than this has a total above 80.
MOST_FACES = 17


@pytest.fixture(scope="module")
def rolls(every_way):
    """One real roll for each result that can be told apart, and the chance of those cut short."""

    @cache
    def run(weighted, settings):
        examples = {}

        def play(dice):
            roll = (weighted_roll if weighted else standard_roll)(dice, 2, settings=settings)
            result = roll.total, roll.fumble
            examples[result] = roll
            return result

        chances = every_way(play, MOST_FACES)
        unfinished = chances.pop(None, 0)
        return [(examples[result], chance) for result, chance in chances.items()], unfinished

    return run


@pytest.mark.parametrize("snake_eyes", BOTH)
@pytest.mark.parametrize("open_ended", BOTH)
@pytest.mark.parametrize("weighted", BOTH)
def test_break_point_matches_the_dice(rolls, weighted, open_ended, snake_eyes):
    settings = Settings(open_ended=open_ended, snake_eyes=snake_eyes)
    finished, unfinished = rolls(weighted, settings)
    for break_point in range(-3, 81):
        met = sum(chance for roll, chance in finished if roll.against(break_point).success)
        assert odds.break_point(2, break_point, weighted, settings=settings) == met + unfinished


@pytest.mark.parametrize("snake_eyes", BOTH)
@pytest.mark.parametrize("open_ended", BOTH)
@pytest.mark.parametrize(("weighted", "other_weighted"), list(product(BOTH, BOTH)))
def test_opposed_matches_the_dice(rolls, weighted, other_weighted, open_ended, snake_eyes):
    settings = Settings(open_ended=open_ended, snake_eyes=snake_eyes)
    own, own_unfinished = rolls(weighted, settings)
    others, other_unfinished = rolls(other_weighted, settings)
    # Without open-ended dice nothing is unfinished, and the two bounds are one number.
    doubt = own_unfinished + other_unfinished
    assert doubt < Fraction(1, 10**9)

    @cache
    def meets(break_point):
        return sum(chance for roll, chance in own if roll.against(break_point).success)

    for edge in range(-25, 26):
        won = sum(chance * meets(other.total + edge) for other, chance in others)
        exact = odds.opposed(2, 2 + edge, weighted, other_weighted, settings=settings)
        assert won <= exact <= won + doubt


@pytest.mark.parametrize("edge", [-200, -7, 0, 1, 30])
def test_one_side_or_the_other_wins_an_open_ended_contest(edge):
    wins_or_ties = odds.opposed(edge, 0, True, False, settings=OPEN)
    loses = odds.opposed(0, edge + 1, False, True, settings=OPEN)
    assert wins_or_ties + loses == 1


def test_no_gap_makes_an_open_ended_contest_certain():
    assert 0 < odds.opposed(0, 25_000, settings=OPEN) < odds.opposed(25_000, 0, settings=OPEN) < 1


def test_snake_eyes_is_the_only_way_to_lose_a_sure_thing():
    settings = Settings(snake_eyes=True)
    assert odds.break_point(50, 7, settings=settings) == Fraction(35, 36)
    assert odds.opposed(50, 0, settings=settings) == Fraction(35, 36)
    assert odds.opposed(0, 50, settings=settings) == 0


@pytest.mark.parametrize("target", range(1, 7))
def test_chance_matches_the_die(every_way, target):
    assert odds.chance(target) == every_way(lambda dice: chance_roll(dice, target).success)[True]
