from fractions import Fraction

import pytest

from tankards.mechanics import RulesError, Settings, odds
from tankards.mechanics.odds import checks, tricks

DEFAULTS = Settings()
OPEN = Settings(open_ended=True)
TRICK = {"dc": 1, "pool": 1, "sides": 10}
GOOD_CALLS = [
    (odds.break_point, {"bonus": 1, "break_point": 7, "weighted": True, "settings": OPEN}),
    (
        odds.opposed,
        {"bonus": 1, "other_bonus": 1, "weighted": True, "other_weighted": True, "settings": OPEN},
    ),
    (odds.chance, {"target": 1}),
    (odds.trick, TRICK),
    (
        odds.attack,
        {"bonus": 1, "defence": 1, "buildup": 1, "defended": True, "retries": 1, "settings": OPEN},
    ),
    (tricks.at_least, TRICK),
    (tricks.success, TRICK),
    (tricks.expected_upgrades, TRICK),
    (tricks.dc_for, {"chance": 1, "pool": 1, "sides": 10}),
    (checks.against, {"bonus": 1, "defence_total": 1, "settings": DEFAULTS}),
    (checks.retry_improves, {"best_total": 1, "next_bonus": 1, "settings": DEFAULTS}),
    (
        checks.secondary,
        {
            **dict.fromkeys(["attack", "defence", "foe_attack", "foe_defence"], 1),
            **dict.fromkeys(["buildup", "held_buildup", "held_defense"], 1),
            "settings": DEFAULTS,
        },
    ),
]


def test_the_public_names():
    assert odds.__all__ == ["attack", "break_point", "chance", "opposed", "trick"]


@pytest.mark.parametrize(("query", "good"), GOOD_CALLS)
def test_the_wrong_type_is_refused_even_once_its_twin_is_cached(query, good):
    query(**good)
    for name, value in good.items():
        twins = {bool: [1, 1.0], int: [True, 1.0, 7.0]}.get(type(value), [None])
        for wrong in (*twins, "1", [1]):
            with pytest.raises(RulesError, match="must be"):
                query(**{**good, name: wrong})


@pytest.mark.parametrize(
    ("query", "arguments", "message"),
    [
        (odds.chance, (0,), "at least 1"),
        (odds.chance, (7,), "at most 6"),
        (odds.trick, (0, 3), "DC must be at least 1"),
        (odds.trick, (4, 0), "pool must be at least 1"),
        (odds.trick, (4, 10**9), "pool must be at most 1,000"),
        (odds.trick, (4, 3, 1), "sides must be at least 2"),
        (odds.trick, (10**9, 3), "limit of 20,000 digits"),
        (odds.trick, (10**400, 3), "limit of 20,000 digits"),
        (odds.attack, (3, 3, None, False, -1), "Retries must be at least 0"),
        (tricks.dc_for, (Fraction(0), 3, 10), "above 0 and at most 1"),
        (tricks.dc_for, (Fraction(3, 2), 3, 10), "above 0 and at most 1"),
    ],
)
def test_a_number_out_of_range_is_refused_with_its_limit(query, arguments, message):
    with pytest.raises(RulesError, match=message):
        query(*arguments)


@pytest.mark.parametrize(
    ("query", "arguments"),
    [(odds.break_point, (0, 10**9)), (odds.opposed, (0, 10**9)), (odds.opposed, (10**9, 0))],
)
def test_a_huge_open_ended_gap_is_refused_with_its_limit(query, arguments):
    with pytest.raises(RulesError, match="at most 25,000"):
        query(*arguments, settings=OPEN)


def test_huge_numbers_with_a_short_answer_are_answered():
    assert odds.break_point(0, 10**9) == 0
    assert odds.break_point(10**9, 0, settings=OPEN) == 1
    assert odds.break_point(10**9, 10**9 + 7) == Fraction(7, 12)
    assert odds.opposed(10**9, 0) == 1
    assert odds.attack(0, 10**9, 10**9, True) == 0
    assert odds.attack(0, 0, 10**9, True) == 1


def test_retries_stop_helping_once_the_penalty_is_too_great():
    assert odds.attack(0, 4, retries=10**6) == 1 - Fraction(8, 10) * Fraction(9, 10)


def test_the_largest_pool_and_dc_of_a_campaign_are_within_the_limit():
    assert tricks.success(99, 50, 2) == 1 - (1 - Fraction(1, 2**98)) ** 50
