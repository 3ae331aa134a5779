"""Figures worked out from the rules with Icepool 2.1.3, before this library was written."""

from fractions import Fraction

import pytest

from tankards.mechanics import odds


@pytest.mark.parametrize(
    ("break_point", "standard", "weighted"),
    [(2, "1", "1"), (7, "7/12", "79/108"), (9, "5/18", "23/54"), (12, "1/36", "2/27"), (13, 0, 0)],
)
def test_an_unskilled_roll(break_point, standard, weighted):
    assert odds.break_point(0, break_point) == Fraction(standard)
    assert odds.break_point(0, break_point, weighted=True) == Fraction(weighted)


@pytest.mark.parametrize(
    ("sides", "chance"),
    [
        ((2, 2, False, False), "721/1296"),
        ((2, 2, False, True), "1709/3888"),
        ((2, 2, True, False), "433/648"),
        ((2, 2, True, True), "6515/11664"),
        ((4, 1), "545/648"),
    ],
)
def test_melee_against_defense(sides, chance):
    assert odds.opposed(*sides) == Fraction(chance)


@pytest.mark.parametrize(
    ("dc", "pool", "sides", "from_most_upgrades"),
    [
        (1, 3, 10, "1"),
        (4, 3, 10, "7/10 21/100 63/1000"),
        (7, 4, 6, "5/36 155/1296 4805/46656 148955/1679616"),
        (
            9,
            10,
            10,
            (
                "1/5 4/25 16/125 64/625 256/3125 1024/15625 4096/78125 16384/390625 65536/1953125 "
                "262144/9765625"
            ),
        ),
        (10, 1, 10, "1/10"),
        (11, 1, 10, "9/100"),
        (19, 2, 10, "1/100 99/10000"),
        (20, 2, 10, "9/1000 8919/1000000"),
    ],
)
def test_a_trick(dc, pool, sides, from_most_upgrades):
    chances = enumerate(from_most_upgrades.split(), 1)
    assert odds.trick(dc, pool, sides) == {pool - rolled: Fraction(p) for rolled, p in chances}


@pytest.mark.parametrize(
    ("bonus", "defence", "options", "chance"),
    [
        (3, 3, {}, "3/5"),
        (3, 3, {"buildup": 3}, "73/100"),
        (3, 3, {"buildup": -3}, "63/100"),
        (3, 3, {"defended": True}, "9/20"),
        (2, 5, {"retries": 2}, "62/125"),
        (4, 5, {"buildup": 4, "defended": True, "retries": 1}, "133/200"),
    ],
)
def test_an_attack(bonus, defence, options, chance):
    assert odds.attack(bonus, defence, **options) == Fraction(chance)
