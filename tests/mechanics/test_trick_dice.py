import pytest

from tankards.mechanics import ScriptedDice, attempt_trick


def attempt(*faces, dc=4, pool=3, sides=10):
    return attempt_trick(ScriptedDice(faces), dc, pool, sides)


@pytest.mark.parametrize(("faces", "total"), [((6, 1), 6), ((6, 4), 9), ((6, 6, 1), 11), ((5,), 5)])
def test_k3_the_top_face_counts_one_less_and_every_face_is_kept(faces, total):
    made = attempt(*faces, pool=1, sides=6)
    assert (made.totals, made.dice) == ((total,), (faces,))


def test_k3_every_total_can_occur():
    throws = [(*[6] * sixes, last) for sixes in range(4) for last in range(1, 6)]
    assert [attempt(*each, pool=1, sides=6).totals[0] for each in throws] == list(range(1, 21))


def test_k3_the_die_is_a_d10_by_default():
    assert attempt_trick(ScriptedDice([10, 3]), dc=12, pool=1).totals == (12,)


def test_k3_explosions_use_up_no_dice_of_the_pool():
    assert attempt(10, 10, 2).upgrades == 2


def test_k3_a_die_that_explodes_can_still_miss():
    assert attempt(6, 1, 6, 3, dc=8, sides=6).totals == (6, 8)


def test_k4_rolling_stops_at_the_first_die_that_meets_the_dc():
    made = attempt(3, 4, 9)
    assert (made.success, made.totals, made.upgrades) == (True, (3, 4), 1)


def test_k4_the_last_die_lands_the_trick_with_no_upgrades():
    made = attempt(1, 2, 4)
    assert (made.success, made.upgrades) == (True, 0)


def test_k4_dice_are_not_added_together():
    made = attempt(3, 3, 3)
    assert (made.success, made.upgrades) == (False, 0)


def test_k4_beating_the_dc_by_more_gives_nothing():
    assert attempt(9).upgrades == attempt(4).upgrades == 2
