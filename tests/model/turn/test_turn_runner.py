"""One combatant's rules, each held on the sheet's turn panel and in the tracker alike."""

import pytest

from support.fights import SPEAR, InTracker, OnSheet
from tankards.mechanics.actions import Action
from tankards.mechanics.checks import Defence
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.moves import Phase
from tankards.model.rolls.results import Checked, Struck
from tankards.model.steps import (
    Accept,
    AttemptTrick,
    BuildUp,
    Buy,
    Confirm,
    DeclareCheck,
    Defend,
    FreeCheck,
    GiveUp,
    Retry,
    RollCheck,
    RollFollowUp,
    RollInitiative,
    TakeBack,
)

PRIMARY, SECONDARY, SIDE = Action
BOULDER, QUAKE = AttemptTrick("boulder"), AttemptTrick("quake")


@pytest.fixture(params=[OnSheet, InTracker], ids=["sheet", "tracker"])
def new_seat(request):
    return request.param


@pytest.fixture
def waiting(new_seat):
    """Before the first turn."""
    return new_seat()


@pytest.fixture
def bender(new_seat):
    return acting(new_seat())


def acting(bender):
    bender.start_turn()
    return bender


def total(bender):
    """Of the last check that was logged."""
    return [each.check.total for each in bender.results if isinstance(each, Checked | Struck)][-1]


def held(bender):
    return bender.turn.actions.held


def refused(why):
    return pytest.raises(IllegalMove, match=why)


def check(bender, face, skill="stealth", action=PRIMARY):
    bender.take(DeclareCheck(skill, action))
    bender.check(face)
    return total(bender)


def boulder(bender, *upgrades):
    bender.aim(BOULDER, 4)
    for upgrade in upgrades:
        bender.take(Buy(upgrade))
    bender.take(Confirm())


def test_k2_the_pool_is_full_again_at_every_attempt(bender):
    bender.aim(BOULDER, 1, 2, 3, 1)
    bender.start_turn()
    bender.aim(BOULDER, 4)
    assert bender.turn.move.spending.left == 3


def test_k3_the_trick_die_is_a_setting(new_seat):
    bender = acting(new_seat(trick_die=6))
    bender.take(QUAKE, 6, 6, 1)
    assert bender.results[0].attempt.totals == (11,)


def test_k3_trick_dice_take_no_skill_modifier_or_buildup(bender):
    bender.take(BuildUp("earth"), 10)
    bender.aim(AttemptTrick("boulder", modifier=5), 3, 3, 3, 3)
    assert not bender.results[0].attempt.success


def test_k4_a_failure_spends_the_action_and_the_buildup_and_allows_no_retry(bender):
    bender.take(BuildUp("earth"), 7)
    bender.start_turn()
    bender.aim(BOULDER, 1, 1, 1, 1)
    assert (held(bender), bender.turn.buildup, bender.turn.move) == ((SECONDARY, SIDE), 0, None)
    with refused("no check to retry"):
        bender.take(Retry(), 9)


def test_k5_spending_is_optional_and_nothing_is_kept(bender):
    bender.aim(BOULDER, 4)
    bender.take(Buy("harder"))
    bender.take(TakeBack("harder"))
    bender.take(Confirm())
    assert bender.results[0].effect.attack.damage == 3
    with refused("not the next one"):
        bender.take(Buy("harder"))


def test_k5_with_nothing_to_choose_a_trick_is_confirmed_at_once(bender):
    bender.aim(BOULDER, 1, 1, 1, 4)
    assert bender.turn.move.phase is Phase.AIMING


def test_k6_follow_ups_stack_their_penalty_and_take_no_action_or_buildup(bender):
    boulder(bender, "leap", "leap")
    bender.check(5)
    bender.take(Accept())
    bender.take(BuildUp("earth"), 7)
    bender.take(RollFollowUp(), 5)
    assert total(bender) == 5 + 2 - 1
    bender.take(RollFollowUp(), 5)
    assert total(bender) == 5 + 2 - 2
    assert (held(bender), bender.turn.buildup) == ((SIDE,), 2)
    with refused("No follow-up"):
        bender.take(RollFollowUp(), 5)


def test_k6_follow_ups_lapse_at_the_next_turn(bender):
    boulder(bender, "leap")
    bender.check(5)
    bender.take(Accept())
    bender.start_turn()
    assert bender.turn.follow_ups == ()


def test_k7_trick_dice_and_upgrades_come_before_the_check_and_cost_no_more(bender):
    bender.aim(BOULDER, 4)
    with pytest.raises(IllegalMove):
        bender.take(RollCheck(), 5)
    bender.take(Buy("aimed"))
    bender.take(Confirm())
    bender.check(5)
    assert (total(bender), held(bender)) == (5 + 3 + 1, (SECONDARY, SIDE))


@pytest.mark.parametrize("step", [BuildUp("earth"), Defend("dodge"), DeclareCheck("stealth", SIDE)])
def test_k7_nothing_else_is_done_in_the_middle_of_a_trick(bender, step):
    bender.aim(BOULDER, 4)
    with refused("Finish Boulder first"):
        bender.take(step, 5)
    with refused("Finish Boulder first"):
        bender.end_turn()


def test_giving_up_brings_nothing_back(bender):
    boulder(bender, "leap")
    bender.take(GiveUp())
    assert (held(bender), bender.turn.move, bender.turn.follow_ups) == ((SECONDARY, SIDE), None, ())


def test_c1_a_check_adds_skill_and_modifier_and_its_die_does_not_explode(bender):
    bender.take(DeclareCheck("stealth", modifier=-1))
    bender.check(10)
    assert total(bender) == 12


def test_c1_the_die_is_a_setting(new_seat):
    assert check(acting(new_seat(check_die=20)), 20) == 23


def test_a_free_check_costs_nothing_and_loses_nothing(bender):
    check(bender, 2, "earth")
    before = bender.turn
    bender.take(FreeCheck("stealth", 1), 4)
    assert (total(bender), bender.turn) == (8, before)


def test_c2_a_turn_holds_one_action_of_each_type(bender):
    for action, left in ((SIDE, (PRIMARY, SECONDARY)), (SECONDARY, (PRIMARY,)), (PRIMARY, ())):
        check(bender, 5, action=action)
        assert held(bender) == left


def test_c2_the_least_action_that_will_do_is_traded_down(bender):
    for left in ((PRIMARY, SECONDARY), (PRIMARY,), ()):
        check(bender, 5, action=SIDE)
        assert held(bender) == left


def test_c2_nothing_is_traded_upward(bender):
    check(bender, 5)
    with refused("No Primary action is left"):
        bender.aim(SPEAR)
    bender.take(BuildUp("earth"), 5)
    with refused("No Secondary action is left"):
        bender.take(BuildUp("earth"), 5)


def test_c2_an_attack_takes_the_primary_and_a_trick_its_own_action(bender):
    bender.aim(AttemptTrick("jab"), 1)
    assert held(bender) == (PRIMARY, SIDE)
    bender.aim(SPEAR)
    assert held(bender) == (SIDE,)


def test_c2_actions_come_back_at_the_start_of_ones_own_turn(bender):
    check(bender, 5)
    bender.end_turn()
    assert held(bender) == (SECONDARY, SIDE)
    bender.start_turn()
    assert held(bender) == (PRIMARY, SECONDARY, SIDE)


def test_c2_unspent_actions_stay_usable_for_immediate_actions_alone(bender):
    bender.end_turn()
    with refused("Only Immediate actions"):
        bender.take(BuildUp("earth"), 5)
    bender.take(Defend("dodge"), 5)
    assert (held(bender), bender.turn.actions.borrowed) == ((PRIMARY, SIDE), ())
    bender.start_turn()
    assert held(bender) == (PRIMARY, SECONDARY, SIDE)


def test_c2_the_first_turn_refreshes_nothing(waiting):
    waiting.take(Defend("dodge"), 5)
    waiting.start_turn()
    assert held(waiting) == (PRIMARY, SIDE)


def spend_both(bender):
    bender.take(BuildUp("earth"), 1)
    check(bender, 5)


def test_c3_a_spent_action_is_borrowed_from_the_very_next_turn(bender):
    spend_both(bender)
    bender.end_turn()
    bender.take(Defend("dodge"), 5)
    assert bender.turn.actions.borrowed == (SECONDARY,)
    bender.start_turn()
    assert (held(bender), bender.turn.actions.borrowed) == ((PRIMARY, SIDE), ())
    bender.start_turn()
    assert held(bender) == (PRIMARY, SECONDARY, SIDE)


def test_c3_neither_a_later_turns_action_nor_another_type_is_borrowed(bender):
    spend_both(bender)
    bender.take(Defend("dodge"), 5)
    with refused("already borrowed"):
        bender.take(Defend("dodge"), 5)


def test_c3_nothing_is_borrowed_before_the_first_turn(waiting):
    waiting.take(Defend("dodge"), 5)
    waiting.take(Defend("dodge", borrow=True), 5)
    assert held(waiting) == (SIDE,)
    with refused("before the first turn"):
        waiting.take(Defend("dodge"), 5)


@pytest.mark.parametrize(
    ("borrow", "left", "owed"), [(False, (SIDE,), ()), (True, (PRIMARY, SIDE), (SECONDARY,))]
)
def test_c3_an_unspent_primary_may_be_traded_down_instead(bender, borrow, left, owed):
    bender.take(BuildUp("earth"), 1)
    bender.end_turn()
    bender.take(Defend("dodge", borrow=borrow), 5)
    assert (held(bender), bender.turn.actions.borrowed) == (left, owed)


def test_c3_an_action_in_hand_is_never_borrowed(bender):
    bender.take(Defend("dodge", borrow=True), 5)
    assert (held(bender), bender.turn.actions.borrowed) == ((PRIMARY, SIDE), ())


@pytest.mark.parametrize(
    ("face", "modifier", "bonus"), [(1, 0, 0), (2, 0, 1), (6, 0, 1), (7, 0, 2), (1, -11, 0)]
)
def test_c4_buildup_is_a_fifth_rounded_down_and_never_below_0(bender, face, modifier, bonus):
    bender.take(BuildUp("earth", modifier), face)
    assert (bender.turn.buildup, held(bender), bender.turn.move) == (bonus, (PRIMARY, SIDE), None)


@pytest.mark.parametrize("faces", [(2, 7), (7, 2)])
def test_c4_only_the_better_buildup_is_held(bender, faces):
    for face in faces:
        bender.take(BuildUp("earth"), face)
    assert (bender.turn.buildup, held(bender)) == (2, (SIDE,))


def test_c4_buildup_waits_for_the_next_primary_and_is_used_once(bender):
    bender.take(BuildUp("earth"), 7)
    bender.start_turn()
    assert [check(bender, 5, action=each) for each in (SIDE, SECONDARY, PRIMARY)] == [6, 8, 10]
    bender.start_turn()
    assert check(bender, 5) == 8


def test_c4_a_primary_traded_down_neither_takes_nor_uses_up_buildup(bender):
    bender.take(BuildUp("earth"), 7)
    assert (check(bender, 5, action=SECONDARY), bender.turn.buildup) == (8, 2)


def test_c4_a_primary_trick_with_no_check_uses_buildup_up(bender):
    bender.take(BuildUp("earth"), 7)
    bender.take(QUAKE, 8)
    assert bender.turn.buildup == 0


def test_c4_buildup_adds_to_a_tricks_check_and_its_retries(bender):
    bender.take(BuildUp("earth"), 7)
    bender.start_turn()
    boulder(bender)
    bender.check(1)
    assert total(bender) == 1 + 3 + 2
    bender.take(Retry(), 4)
    assert total(bender) == 4 + 3 + 2 - 1


def test_c5_the_newest_defense_roll_is_held_whatever_its_skill(waiting):
    waiting.take(Defend("dodge"), 9)
    waiting.take(Defend("earth", modifier=1), 2)
    assert waiting.turn.defense == Defence("earth", 6, rolled=True)


def test_c5_a_defense_roll_waits_across_turns_until_an_attack_meets_it(waiting):
    waiting.take(Defend("dodge"), 9)
    acting(waiting).end_turn()
    assert waiting.turn.defense.total == 11
    waiting.be_hit()
    assert waiting.turn.defense is None


def test_c5_one_secondary_serves_for_buildup_or_defense(bender):
    check(bender, 5)
    bender.take(Defend("dodge"), 5)
    with refused("No Secondary action is left"):
        bender.take(BuildUp("earth"), 5)


def test_c6_a_side_check_is_at_minus_2_and_its_skill_can_build_up_too(bender):
    assert check(bender, 5, action=SIDE) == 6
    bender.take(BuildUp("stealth"), 7)
    assert (bender.turn.buildup, held(bender)) == (2, (PRIMARY,))


def test_c7_the_first_initiative_check_is_free(waiting):
    assert (waiting.turn.count, held(waiting)) == (6, (PRIMARY, SECONDARY, SIDE))


@pytest.mark.parametrize("step", [DeclareCheck("stealth", SIDE), BuildUp("earth"), Defend("dodge")])
def test_c7_the_surprised_start_at_0_and_can_do_nothing_else(new_seat, step):
    bender = acting(new_seat(surprised=True))
    assert (bender.turn.count, bender.turn.must_roll) == (0, True)
    with refused("Initiative must be rolled"):
        bender.take(step, 5)


def test_c7_the_surprised_pay_a_secondary_and_use_what_is_left(new_seat):
    bender = acting(new_seat(surprised=True))
    bender.take(RollInitiative(), 8)
    assert (bender.turn.count, held(bender)) == (8, (PRIMARY, SIDE))
    assert check(bender, 5) == 8


def test_c7_the_surprised_may_end_the_turn_and_still_must_roll(new_seat):
    bender = acting(acting(new_seat(surprised=True)))
    assert bender.turn.must_roll


def test_c7_a_new_count_replaces_a_better_one_and_a_rolled_0_is_not_must_roll(bender):
    bender.take(RollInitiative(modifier=-1), 1)
    assert (bender.turn.count, bender.turn.must_roll, held(bender)) == (0, False, (PRIMARY, SIDE))


def test_c8_initiative_is_not_immediate_by_default(waiting):
    with refused("Only Immediate actions"):
        waiting.take(RollInitiative(), 5)


def test_c8_immediate_initiative_can_borrow(new_seat):
    bender = acting(new_seat(immediate_initiative=True))
    spend_both(bender)
    bender.end_turn()
    bender.take(RollInitiative(), 9)
    assert (bender.turn.count, bender.turn.actions.borrowed) == (9, (SECONDARY,))


@pytest.mark.parametrize(("shifting", "counts"), [(True, [3, 0, -3]), (False, [6, 6, 6])])
def test_c8_a_tricks_cost_is_paid_on_the_attempt_even_below_0(new_seat, shifting, counts):
    bender = new_seat(shifting_counts=shifting)
    for count, faces in zip(counts, [(8,), (1, 1, 1, 1), (8,)], strict=True):
        acting(bender).take(QUAKE, *faces)
        assert (bender.turn.count, bender.turn.must_roll) == (count, False)


@pytest.mark.parametrize(("shifting", "count"), [(True, 2), (False, 6)])
def test_c8_an_upgrade_can_cost_initiative(new_seat, shifting, count):
    bender = acting(new_seat(shifting_counts=shifting))
    boulder(bender, "heaved", "heaved")
    assert bender.turn.count == count


@pytest.mark.parametrize(
    ("shifting", "solid", "after"),
    [(True, True, (0, True)), (True, False, (6, False)), (False, True, (6, False))],
)
def test_c8_a_solid_hit_means_must_roll_with_the_actions_left(new_seat, shifting, solid, after):
    bender = new_seat(shifting_counts=shifting)
    bender.take(Defend("dodge"), 1)
    bender.be_hit(solid=solid)
    assert (bender.turn.count, bender.turn.must_roll, held(bender)) == (*after, (PRIMARY, SIDE))


def test_c8_the_victim_of_a_solid_hit_trades_the_primary_down_to_roll(new_seat):
    bender = new_seat(shifting_counts=True)
    bender.take(Defend("dodge"), 1)
    bender.be_hit(solid=True)
    acting(bender).take(RollInitiative(), 4)
    assert (bender.turn.count, held(bender)) == (4, (SIDE,))


def test_c8_after_a_solid_hit_even_a_follow_up_waits_for_initiative(new_seat):
    bender = acting(new_seat(shifting_counts=True))
    boulder(bender, "leap")
    bender.check(1)
    bender.take(Accept())
    bender.end_turn()
    bender.be_hit(solid=True)
    with refused("Initiative must be rolled"):
        bender.take(RollFollowUp(), 5)


@pytest.mark.parametrize(
    ("disrupts", "close", "buildup"), [(True, True, 0), (True, False, 2), (False, True, 2)]
)
def test_c9_a_hit_from_the_same_square_cancels_buildup(new_seat, disrupts, close, buildup):
    bender = acting(new_seat(close_hit_disrupts=disrupts))
    bender.take(BuildUp("earth"), 7)
    bender.end_turn()
    bender.be_hit(same_square=close)
    assert bender.turn.buildup == buildup


def test_c10_only_the_skills_that_the_campaign_marks_allow_retries(bender):
    check(bender, 1)
    with refused("no check to retry"):
        bender.take(Retry(), 9)


def test_c10_retries_run_over_turns_at_a_growing_penalty_and_the_best_is_kept(bender):
    check(bender, 1, "earth")
    bender.take(Retry(), 8)
    assert (total(bender), held(bender)) == (8 + 3 - 1, (SIDE,))
    bender.start_turn()
    bender.take(Retry(), 8)
    assert total(bender) == 8 + 3 - 2
    bender.take(Retry(), 8)
    assert (total(bender), held(bender)) == (8 + 3 - 3, (SIDE,))
    with refused("No Secondary action is left"):
        bender.take(Retry(), 8)
    bender.take(Accept())
    assert (total(bender), bender.turn.move) == (10, None)


@pytest.mark.parametrize("step", [Retry(announced=9), Accept()])
def test_c10_retrying_and_accepting_happen_on_ones_own_turn(bender, step):
    check(bender, 1, "earth")
    bender.end_turn()
    with refused("own turn"):
        bender.take(step)


def test_c10_ending_a_turn_with_no_check_or_retry_accepts(bender):
    check(bender, 1, "earth")
    bender.start_turn()
    bender.take(Retry(), 5)
    bender.start_turn()
    assert bender.turn.move.best.total == 7
    bender.end_turn()
    assert (total(bender), bender.turn.move) == (7, None)


def test_c10_follow_ups_wait_for_a_move_that_is_retried_across_turns(bender):
    boulder(bender, "leap")
    bender.check(1)
    bender.start_turn()
    bender.take(Retry(), 9)
    bender.take(Accept())
    bender.take(RollFollowUp(), 5)
    assert total(bender) == 6


@pytest.mark.parametrize("step", [Defend("dodge"), BuildUp("earth"), RollInitiative()])
def test_c10_any_other_action_loses_the_move_and_its_follow_ups(bender, step):
    boulder(bender, "leap")
    bender.check(1)
    bender.take(step, 5)
    assert (bender.turn.move, bender.turn.follow_ups, bender.notes) == (
        None,
        (),
        ["Boulder is lost."],
    )


def test_c10_a_side_check_loses_the_move_too(bender):
    check(bender, 1, "earth")
    bender.take(DeclareCheck("stealth", SIDE))
    assert (bender.turn.move.name, bender.notes) == ("Stealth", ["Earthbending is lost."])


def test_c10_being_hit_loses_the_move(bender):
    check(bender, 1, "earth")
    bender.end_turn()
    bender.be_hit()
    assert bender.turn.move is None
    assert "Earthbending is lost." in bender.notes
