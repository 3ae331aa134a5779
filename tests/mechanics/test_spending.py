from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.arena import BOULDER
from support.table import AVATAR
from tankards.mechanics import ScriptedDice, attempt_trick
from tankards.mechanics.effects import FollowUp, Remark, effect_of
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.position import Square, distance, reach_of, upgrades_to_reach
from tankards.mechanics.spending import Spending, buy, choose_form, take_back, why_not_buy
from tankards.mechanics.tricks import Add, SharedLimit, Trick, TrickAttack, Upgrade

WALLRUN = AVATAR.tricks_by_id["wallrun"]
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def landed(trick, *upgrades, pool=3):
    spending = Spending(trick, attempt_trick(ScriptedDice([4]), trick.dc, pool))
    for upgrade in upgrades:
        spending = buy(spending, upgrade)
    return spending


def feet(spending):
    return {each.quantity.id: each.amount for each in effect_of(spending).measures}


def test_k5_each_die_not_rolled_buys_one_upgrade():
    spending = landed(BOULDER, "harder", "harder")
    assert spending.left == 0
    with pytest.raises(IllegalMove, match="No dice left"):
        buy(spending, "aimed")


def test_k5_an_upgrade_closes_at_its_limit_and_says_why():
    spending = landed(BOULDER, "further", "further", pool=5)
    assert why_not_buy(spending, "further") == "Limit of 2 reached."
    assert why_not_buy(spending, "harder") is None


def test_k5_taking_back_frees_the_die_and_the_limit():
    spending = take_back(landed(BOULDER, "further", "further"), "further")
    assert spending == landed(BOULDER, "further")


@pytest.mark.parametrize(
    ("tap", "what"), [(buy, "wings"), (take_back, "harder"), (choose_form, "sideways")]
)
def test_what_the_trick_lacks_is_refused(tap, what):
    with pytest.raises(IllegalMove):
        tap(landed(BOULDER), what)


def test_k6_wallrun_is_acrobatics_at_dc_4_for_10_ft_along_or_5_ft_up():
    assert (WALLRUN.skill, WALLRUN.dc) == ("acrobatics", 4)
    assert feet(landed(WALLRUN)) == {"along": 10}
    assert feet(choose_form(landed(WALLRUN), "up")) == {"up": 5}


def test_k6_two_dice_make_20_ft_along():
    assert feet(landed(WALLRUN, "further", "further")) == {"along": 20}


def test_k6_two_dice_make_15_ft_along_and_one_jump():
    spending = landed(WALLRUN, "further", "jump")
    assert feet(spending) == {"along": 15}
    assert effect_of(spending).follow_ups == (FollowUp("jump check", "acrobatics", -1),)


def test_k6_the_limit_of_2_is_shared_by_both_directions():
    spending = landed(WALLRUN, "further", "higher", pool=5)
    assert feet(spending) == {"along": 15, "up": 5}
    for direction in ("further", "higher"):
        assert why_not_buy(spending, direction) == "Extra distance: shared limit of 2 reached."


def test_k6_jumps_have_no_limit_and_their_penalty_stacks():
    effect = effect_of(landed(WALLRUN, *["jump"] * 4, pool=5))
    assert [each.modifier for each in effect.follow_ups] == [-1, -2, -3, -4]


def test_upgrades_add_to_damage_reach_and_targets():
    effect = effect_of(landed(BOULDER, "harder", "harder", "further", "wider", pool=5))
    assert effect.attack == TrickAttack(damage=7, reach=2, targets=2)


def test_upgrades_add_to_the_attack_or_against_one_defence():
    effect = effect_of(landed(BOULDER, "aimed", "aimed", "crushing", pool=4))
    assert [effect.bonus_against(each) for each in ("", "block", "dodge")] == [2, 3, 0]


def test_one_upgrade_can_cost_initiative_and_add_damage():
    effect = effect_of(landed(BOULDER, "heaved", "heaved"))
    assert (effect.initiative_cost, effect.attack.damage) == (4, 9)


def test_plain_text_is_counted():
    assert effect_of(landed(BOULDER, "dusty", "dusty")).remarks == (Remark("raises dust", 2),)


def test_an_attack_cannot_shrink_below_nothing():
    feeble = replace(BOULDER, effects=tuple(Add(n, -9) for n in ("damage", "reach", "targets")))
    assert effect_of(landed(feeble)).attack == TrickAttack(damage=0, reach=0, targets=1)


@pytest.mark.parametrize(("column", "row", "squares"), [(2, 2, 0), (3, 3, 1), (0, 5, 3)])
def test_c9_diagonals_count_as_one(column, row, squares):
    assert distance(Square(2, 2), Square(column, row)) == squares


def test_c9_reaching_further_takes_upgrades_up_to_their_limit():
    spending = landed(BOULDER, "harder", pool=5)
    assert [upgrades_to_reach(spending, n) for n in range(5)] == [0, 0, 1, 2, None]


@st.composite
def spendings(draw):
    limits = st.integers(1, 3)
    upgrades = tuple(
        Upgrade(
            name,
            name,
            (Add("reach", draw(st.integers(0, 3))),),
            draw(st.none() | limits),
            draw(st.sampled_from(["", "x", "y"])),
        )
        for name in "abcd"
    )
    shared = tuple(SharedLimit(name, name, draw(limits)) for name in "xy")
    trick = Trick("t", "T", "s", 4, attack=TrickAttack(), shared_limits=shared, upgrades=upgrades)
    return landed(trick, pool=draw(st.integers(1, 7)))


def is_within_limits(spending):
    trick, count = spending.trick, spending.bought.count
    return (
        len(spending.bought) <= spending.attempt.pool - 1
        and all(each.limit is None or count(each.id) <= each.limit for each in trick.upgrades)
        and all(
            sum(count(each.id) for each in trick.upgrades if each.shared_limit == shared.id)
            <= shared.limit
            for shared in trick.shared_limits
        )
    )


TAPS = st.tuples(st.sampled_from([buy, buy, buy, take_back]), st.sampled_from("abcd"))


@SEEDED
@given(spendings(), st.lists(TAPS, min_size=10, max_size=25))
def test_no_sequence_of_taps_overspends_a_pool_or_passes_a_limit(spending, taps):
    for tap, upgrade in taps:
        one_more = replace(spending, bought=(*spending.bought, upgrade))
        assert (why_not_buy(spending, upgrade) is None) == is_within_limits(one_more)
        with suppress(IllegalMove):
            spending = tap(spending, upgrade)
        assert is_within_limits(spending)


@SEEDED
@given(spendings(), st.integers(0, 9))
def test_upgrades_to_reach_agrees_with_trying_every_spending(spending, squares):
    every = (
        replace(spending, bought=bought)
        for size in range(spending.left + 1)
        for bought in combinations_with_replacement("abcd", size)
    )
    enough = (len(s.bought) for s in every if is_within_limits(s) and reach_of(s) >= squares)
    assert upgrades_to_reach(spending, squares) == next(enough, None)
