from random import Random

import pytest

from tankards.mechanics import (
    FairDice,
    Modifier,
    OutOfFaces,
    RulesError,
    ScriptedDice,
    Settings,
    attempt_trick,
    chance_roll,
    standard_roll,
    weighted_roll,
)
from tankards.mechanics.dice import OwnedDice

OPEN_ENDED = Settings(open_ended=True)
SNAKE_EYES = Settings(snake_eyes=True)


def dice(*faces):
    return ScriptedDice(faces)


def verdict(outcome):
    return outcome.success, outcome.balance


def test_the_fixed_surface():
    roll = weighted_roll(ScriptedDice([3, 5, 1]), bonus=2)
    assert roll.total == 8
    assert (roll.against(9).success, roll.against(9).balance) == (False, -1)
    assert chance_roll(FairDice(), 5).success in (True, False)
    attempt = attempt_trick(ScriptedDice([2, 7]), dc=4, pool=3, sides=10)
    assert (attempt.success, attempt.upgrades) == (True, 1)


def test_t1_two_dice_a_value_and_modifiers_are_added():
    roll = standard_roll(dice(3, 5), 2, modifiers=[Modifier("darkness", -3)])
    assert (roll.kept, roll.total) == ((3, 5), 7)
    assert roll.modifiers == (Modifier("", 2), Modifier("darkness", -3))


def test_t1_no_total_succeeds_or_fails_automatically():
    assert verdict(standard_roll(dice(1, 1), 5).against(7)) == (True, 0)
    assert verdict(standard_roll(dice(6, 6)).against(13)) == (False, -1)


def test_t2_the_side_that_rolls_against_the_other_wins_a_tie():
    melee, defense = standard_roll(dice(2, 4), 3), weighted_roll(dice(1, 4, 3), 2)
    assert verdict(melee.against(defense.total)) == (True, 0)


@pytest.mark.parametrize(
    ("break_point", "expected"), [(7, (True, 2)), (9, (True, 0)), (12, (False, -3))]
)
def test_t3_balance_is_the_total_less_the_break_point(break_point, expected):
    assert verdict(standard_roll(dice(4, 4), 1).against(break_point)) == expected


@pytest.mark.parametrize("faces", [(3, 5, 1), (5, 3, 1)])
def test_t4_weighted_roll_keeps_a_worse_reroll(faces):
    roll = weighted_roll(dice(*faces))
    assert (roll.total, roll.kept, roll.discarded) == (6, (5, 1), 3)


def test_t4_the_lower_die_is_rerolled_only_once():
    assert weighted_roll(dice(1, 2, 6)).total == 8


@pytest.mark.parametrize("face", range(1, 7))
def test_t4_a_double_stands(face):
    roll = weighted_roll(dice(face, face))
    assert (roll.total, roll.discarded) == (2 * face, None)


def test_t5_the_thing_happens_on_the_target_or_more():
    assert [f for f in range(1, 7) if chance_roll(dice(f), 5).success] == [5, 6]


def test_t6_house_rules_are_off_by_default():
    assert standard_roll(dice(6, 6)).total == 12
    assert not standard_roll(dice(1, 1)).fumble


@pytest.mark.parametrize(
    ("faces", "total"),
    [((6, 2, 3), 11), ((6, 2, 6, 6, 1), 21), ((6, 6, 6, 2, 3), 23), ((5, 5), 10)],
)
def test_t6_open_ended_adds_in_full_for_as_long_as_sixes_come(faces, total):
    roll = standard_roll(dice(*faces), settings=OPEN_ENDED)
    assert (roll.total, roll.explosions) == (total, faces[2:])


def test_t6_open_ended_looks_at_the_pair_after_the_reroll():
    roll = weighted_roll(dice(2, 6, 6, 1, 4), settings=OPEN_ENDED)
    assert (roll.kept, roll.explosions, roll.total) == ((6, 6), (1, 4), 17)


@pytest.mark.parametrize(("break_point", "balance"), [(7, -1), (12, -1), (13, -1), (15, -3)])
def test_t6_a_fumble_fails_with_a_balance_of_at_most_minus_one(break_point, balance):
    roll = standard_roll(dice(1, 1), 10, settings=SNAKE_EYES)
    assert verdict(roll.against(break_point)) == (False, balance)


def test_t6_snake_eyes_looks_at_the_settled_pair():
    assert weighted_roll(dice(1, 1), settings=SNAKE_EYES).fumble
    assert not weighted_roll(dice(1, 2, 1), settings=SNAKE_EYES).fumble


def test_t6_a_fumble_that_sets_a_break_point_is_shown_and_its_total_stands():
    defense = standard_roll(dice(1, 1), 6, settings=SNAKE_EYES)
    assert (defense.fumble, defense.total) == (True, 8)
    assert verdict(standard_roll(dice(3, 4)).against(defense.total)) == (False, -1)


def test_fair_dice_show_every_face_and_repeat_from_a_seed():
    one, other = FairDice(Random(1)), FairDice(Random(1))
    faces = [one.roll(6) for _ in range(100)]
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert faces == [other.roll(6) for _ in range(100)]


def test_a_missing_face_says_which_die_whose_and_why():
    with pytest.raises(OutOfFaces) as raised:
        weighted_roll(OwnedDice(dice(3, 5), "Mara"))
    assert str(raised.value) == "No face is left for Mara's d6 (reroll of the 3)."


NONSENSE = {
    "a face that the die lacks": lambda: standard_roll(dice(7, 1)),
    "a face of 0": lambda: standard_roll(dice(0, 1)),
    "a face of 2.0": lambda: standard_roll(dice(2.0, 1)),
    "a face of True": lambda: standard_roll(dice(True, 1)),
    "too few faces": lambda: standard_roll(dice(1)),
    "faces that are no list": lambda: ScriptedDice(3),
    "a seed for a source": lambda: FairDice(3),
    "a die with no sides": lambda: FairDice().roll(0),
    "a die with too many sides": lambda: FairDice().roll(1001),
    "a list for dice": lambda: standard_roll([3, 5]),
    "the class for dice": lambda: weighted_roll(FairDice),
    "no dice for a Chance Roll": lambda: chance_roll(None, 5),
    "no dice for a Trick": lambda: attempt_trick(None, 4, 3),
    "a bonus in words": lambda: standard_roll(dice(1, 2), "2"),
    "a bonus of None": lambda: weighted_roll(dice(1, 1), None),
    "a fractional bonus": lambda: standard_roll(dice(1, 2), 1.5),
    "a number for the modifiers": lambda: standard_roll(dice(1, 2), modifiers=2),
    "a number among the modifiers": lambda: standard_roll(dice(1, 2), modifiers=[2]),
    "a dict for the settings": lambda: standard_roll(dice(1, 2), settings={}),
    "no Break Point": lambda: standard_roll(dice(1, 2)).against(None),
    "a chance of 0+": lambda: chance_roll(dice(1), 0),
    "a chance of 7+": lambda: chance_roll(dice(1), 7),
    "a pool of 0": lambda: attempt_trick(dice(1), 4, 0),
    "a vast pool": lambda: attempt_trick(FairDice(), 4, 10**9),
    "a DC of 0": lambda: attempt_trick(dice(1), 0, 1),
    "a 1-sided exploding die": lambda: attempt_trick(FairDice(), 4, 3, sides=1),
    "a 1-sided Trick Die setting": lambda: Settings(trick_die=1),
    "a pool cap of 0": lambda: Settings(pool_cap=0),
    "a switch in words": lambda: Settings(open_ended="false"),
}


@pytest.mark.parametrize("call", NONSENSE.values(), ids=NONSENSE)
def test_nonsense_raises_the_one_family_of_errors(call):
    with pytest.raises(RulesError):
        call()
