"""One combatant's rules, each held on the sheet's turn panel and in the tracker alike."""

import pytest

from support.fights import SPEAR, SheetSeat, TrackerSeat
from tankards.mechanics.actions import Action
from tankards.mechanics.checks import Defence
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.moves import Phase
from tankards.table.records import Checked, Struck
from tankards.table.steps import (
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


@pytest.fixture(params=[SheetSeat, TrackerSeat], ids=["sheet", "tracker"])
def new_seat(request):
    return request.param


@pytest.fixture
def waiting(new_seat):
    """Before the first turn."""
    return new_seat()


@pytest.fixture
def seat(new_seat):
    return acting(new_seat())


def acting(seat):
    seat.start_turn()
    return seat


def total(seat):
    """Of the last check that was logged."""
    return [each.check.total for each in seat.results if isinstance(each, Checked | Struck)][-1]


def held(seat):
    return seat.turn.actions.held


def refused(why):
    return pytest.raises(IllegalMove, match=why)


def check(seat, face, skill="stealth", action=PRIMARY):
    seat.take(DeclareCheck(skill, action))
    seat.check(face)
    return total(seat)


def boulder(seat, *upgrades):
    seat.aim(BOULDER, 4)
    for upgrade in upgrades:
        seat.take(Buy(upgrade))
    seat.take(Confirm())


def test_k2_the_pool_is_full_again_at_every_attempt(seat):
    seat.aim(BOULDER, 1, 2, 3, 1)
    seat.start_turn()
    seat.aim(BOULDER, 4)
    assert seat.turn.move.spending.left == 3


def test_k3_the_trick_die_is_a_setting(new_seat):
    seat = acting(new_seat(trick_die=6))
    seat.take(QUAKE, 6, 6, 1)
    assert seat.results[0].attempt.totals == (11,)


def test_k3_trick_dice_take_no_skill_modifier_or_buildup(seat):
    seat.take(BuildUp("earth"), 10)
    seat.aim(AttemptTrick("boulder", modifier=5), 3, 3, 3, 3)
    assert not seat.results[0].attempt.success


def test_k4_a_failure_spends_the_action_and_the_buildup_and_allows_no_retry(seat):
    seat.take(BuildUp("earth"), 7)
    seat.start_turn()
    seat.aim(BOULDER, 1, 1, 1, 1)
    assert (held(seat), seat.turn.buildup, seat.turn.move) == ((SECONDARY, SIDE), 0, None)
    with refused("no check to retry"):
        seat.take(Retry(), 9)


def test_k5_spending_is_optional_and_nothing_is_kept(seat):
    seat.aim(BOULDER, 4)
    seat.take(Buy("harder"))
    seat.take(TakeBack("harder"))
    seat.take(Confirm())
    assert seat.results[0].effect.attack.damage == 3
    with refused("not the next one"):
        seat.take(Buy("harder"))


def test_k5_with_nothing_to_choose_a_trick_is_confirmed_at_once(seat):
    seat.aim(BOULDER, 1, 1, 1, 4)
    assert seat.turn.move.phase is Phase.AIMING


def test_k6_follow_ups_stack_their_penalty_and_take_no_action_or_buildup(seat):
    boulder(seat, "leap", "leap")
    seat.check(5)
    seat.take(Accept())
    seat.take(BuildUp("earth"), 7)
    seat.take(RollFollowUp(), 5)
    assert total(seat) == 5 + 2 - 1
    seat.take(RollFollowUp(), 5)
    assert total(seat) == 5 + 2 - 2
    assert (held(seat), seat.turn.buildup) == ((SIDE,), 2)
    with refused("No follow-up"):
        seat.take(RollFollowUp(), 5)


def test_k6_follow_ups_lapse_at_the_next_turn(seat):
    boulder(seat, "leap")
    seat.check(5)
    seat.take(Accept())
    seat.start_turn()
    assert seat.turn.follow_ups == ()


def test_k7_trick_dice_and_upgrades_come_before_the_check_and_cost_no_more(seat):
    seat.aim(BOULDER, 4)
    with pytest.raises(IllegalMove):
        seat.take(RollCheck(), 5)
    seat.take(Buy("aimed"))
    seat.take(Confirm())
    seat.check(5)
    assert (total(seat), held(seat)) == (5 + 3 + 1, (SECONDARY, SIDE))


@pytest.mark.parametrize("step", [BuildUp("earth"), Defend("dodge"), DeclareCheck("stealth", SIDE)])
def test_k7_nothing_else_is_done_in_the_middle_of_a_trick(seat, step):
    seat.aim(BOULDER, 4)
    with refused("Finish Boulder first"):
        seat.take(step, 5)
    with refused("Finish Boulder first"):
        seat.end_turn()


def test_giving_up_brings_nothing_back(seat):
    boulder(seat, "leap")
    seat.take(GiveUp())
    assert (held(seat), seat.turn.move, seat.turn.follow_ups) == ((SECONDARY, SIDE), None, ())


def test_c1_a_check_adds_skill_and_modifier_and_its_die_does_not_explode(seat):
    seat.take(DeclareCheck("stealth", modifier=-1))
    seat.check(10)
    assert total(seat) == 12


def test_c1_the_die_is_a_setting(new_seat):
    assert check(acting(new_seat(check_die=20)), 20) == 23


def test_a_free_check_costs_nothing_and_loses_nothing(seat):
    check(seat, 2, "earth")
    before = seat.turn
    seat.take(FreeCheck("stealth", 1), 4)
    assert (total(seat), seat.turn) == (8, before)


def test_c2_a_turn_holds_one_action_of_each_type(seat):
    for action, left in ((SIDE, (PRIMARY, SECONDARY)), (SECONDARY, (PRIMARY,)), (PRIMARY, ())):
        check(seat, 5, action=action)
        assert held(seat) == left


def test_c2_the_least_action_that_will_do_is_traded_down(seat):
    for left in ((PRIMARY, SECONDARY), (PRIMARY,), ()):
        check(seat, 5, action=SIDE)
        assert held(seat) == left


def test_c2_nothing_is_traded_upward(seat):
    check(seat, 5)
    with refused("No Primary action is left"):
        seat.aim(SPEAR)
    seat.take(BuildUp("earth"), 5)
    with refused("No Secondary action is left"):
        seat.take(BuildUp("earth"), 5)


def test_c2_an_attack_takes_the_primary_and_a_trick_its_own_action(seat):
    seat.aim(AttemptTrick("jab"), 1)
    assert held(seat) == (PRIMARY, SIDE)
    seat.aim(SPEAR)
    assert held(seat) == (SIDE,)


def test_c2_actions_come_back_at_the_start_of_ones_own_turn(seat):
    check(seat, 5)
    seat.end_turn()
    assert held(seat) == (SECONDARY, SIDE)
    seat.start_turn()
    assert held(seat) == (PRIMARY, SECONDARY, SIDE)


def test_c2_unspent_actions_stay_usable_for_immediate_actions_alone(seat):
    seat.end_turn()
    with refused("Only Immediate actions"):
        seat.take(BuildUp("earth"), 5)
    seat.take(Defend("dodge"), 5)
    assert (held(seat), seat.turn.actions.borrowed) == ((PRIMARY, SIDE), ())
    seat.start_turn()
    assert held(seat) == (PRIMARY, SECONDARY, SIDE)


def test_c2_the_first_turn_refreshes_nothing(waiting):
    waiting.take(Defend("dodge"), 5)
    waiting.start_turn()
    assert held(waiting) == (PRIMARY, SIDE)


def spend_both(seat):
    seat.take(BuildUp("earth"), 1)
    check(seat, 5)


def test_c3_a_spent_action_is_borrowed_from_the_very_next_turn(seat):
    spend_both(seat)
    seat.end_turn()
    seat.take(Defend("dodge"), 5)
    assert seat.turn.actions.borrowed == (SECONDARY,)
    seat.start_turn()
    assert (held(seat), seat.turn.actions.borrowed) == ((PRIMARY, SIDE), ())
    seat.start_turn()
    assert held(seat) == (PRIMARY, SECONDARY, SIDE)


def test_c3_neither_a_later_turns_action_nor_another_type_is_borrowed(seat):
    spend_both(seat)
    seat.take(Defend("dodge"), 5)
    with refused("already borrowed"):
        seat.take(Defend("dodge"), 5)


def test_c3_nothing_is_borrowed_before_the_first_turn(waiting):
    waiting.take(Defend("dodge"), 5)
    waiting.take(Defend("dodge", borrow=True), 5)
    assert held(waiting) == (SIDE,)
    with refused("before the first turn"):
        waiting.take(Defend("dodge"), 5)


@pytest.mark.parametrize(
    ("borrow", "left", "owed"), [(False, (SIDE,), ()), (True, (PRIMARY, SIDE), (SECONDARY,))]
)
def test_c3_an_unspent_primary_may_be_traded_down_instead(seat, borrow, left, owed):
    seat.take(BuildUp("earth"), 1)
    seat.end_turn()
    seat.take(Defend("dodge", borrow=borrow), 5)
    assert (held(seat), seat.turn.actions.borrowed) == (left, owed)


def test_c3_an_action_in_hand_is_never_borrowed(seat):
    seat.take(Defend("dodge", borrow=True), 5)
    assert (held(seat), seat.turn.actions.borrowed) == ((PRIMARY, SIDE), ())


@pytest.mark.parametrize(
    ("face", "modifier", "bonus"), [(1, 0, 0), (2, 0, 1), (6, 0, 1), (7, 0, 2), (1, -11, 0)]
)
def test_c4_buildup_is_a_fifth_rounded_down_and_never_below_0(seat, face, modifier, bonus):
    seat.take(BuildUp("earth", modifier), face)
    assert (seat.turn.buildup, held(seat), seat.turn.move) == (bonus, (PRIMARY, SIDE), None)


@pytest.mark.parametrize("faces", [(2, 7), (7, 2)])
def test_c4_only_the_better_buildup_is_held(seat, faces):
    for face in faces:
        seat.take(BuildUp("earth"), face)
    assert (seat.turn.buildup, held(seat)) == (2, (SIDE,))


def test_c4_buildup_waits_for_the_next_primary_and_is_used_once(seat):
    seat.take(BuildUp("earth"), 7)
    seat.start_turn()
    assert [check(seat, 5, action=each) for each in (SIDE, SECONDARY, PRIMARY)] == [6, 8, 10]
    seat.start_turn()
    assert check(seat, 5) == 8


def test_c4_a_primary_traded_down_neither_takes_nor_uses_up_buildup(seat):
    seat.take(BuildUp("earth"), 7)
    assert (check(seat, 5, action=SECONDARY), seat.turn.buildup) == (8, 2)


def test_c4_a_primary_trick_with_no_check_uses_buildup_up(seat):
    seat.take(BuildUp("earth"), 7)
    seat.take(QUAKE, 8)
    assert seat.turn.buildup == 0


def test_c4_buildup_adds_to_a_tricks_check_and_its_retries(seat):
    seat.take(BuildUp("earth"), 7)
    seat.start_turn()
    boulder(seat)
    seat.check(1)
    assert total(seat) == 1 + 3 + 2
    seat.take(Retry(), 4)
    assert total(seat) == 4 + 3 + 2 - 1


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


def test_c5_one_secondary_serves_for_buildup_or_defense(seat):
    check(seat, 5)
    seat.take(Defend("dodge"), 5)
    with refused("No Secondary action is left"):
        seat.take(BuildUp("earth"), 5)


def test_c6_a_side_check_is_at_minus_2_and_its_skill_can_build_up_too(seat):
    assert check(seat, 5, action=SIDE) == 6
    seat.take(BuildUp("stealth"), 7)
    assert (seat.turn.buildup, held(seat)) == (2, (PRIMARY,))


def test_c7_the_first_initiative_check_is_free(waiting):
    assert (waiting.turn.count, held(waiting)) == (6, (PRIMARY, SECONDARY, SIDE))


@pytest.mark.parametrize("step", [DeclareCheck("stealth", SIDE), BuildUp("earth"), Defend("dodge")])
def test_c7_the_surprised_start_at_0_and_can_do_nothing_else(new_seat, step):
    seat = acting(new_seat(surprised=True))
    assert (seat.turn.count, seat.turn.must_roll) == (0, True)
    with refused("Initiative must be rolled"):
        seat.take(step, 5)


def test_c7_the_surprised_pay_a_secondary_and_use_what_is_left(new_seat):
    seat = acting(new_seat(surprised=True))
    seat.take(RollInitiative(), 8)
    assert (seat.turn.count, held(seat)) == (8, (PRIMARY, SIDE))
    assert check(seat, 5) == 8


def test_c7_the_surprised_may_end_the_turn_and_still_must_roll(new_seat):
    seat = acting(acting(new_seat(surprised=True)))
    assert seat.turn.must_roll


def test_c7_a_new_count_replaces_a_better_one_and_a_rolled_0_is_not_must_roll(seat):
    seat.take(RollInitiative(modifier=-1), 1)
    assert (seat.turn.count, seat.turn.must_roll, held(seat)) == (0, False, (PRIMARY, SIDE))


def test_c8_initiative_is_not_immediate_by_default(waiting):
    with refused("Only Immediate actions"):
        waiting.take(RollInitiative(), 5)


def test_c8_immediate_initiative_can_borrow(new_seat):
    seat = acting(new_seat(immediate_initiative=True))
    spend_both(seat)
    seat.end_turn()
    seat.take(RollInitiative(), 9)
    assert (seat.turn.count, seat.turn.actions.borrowed) == (9, (SECONDARY,))


@pytest.mark.parametrize(("shifting", "counts"), [(True, [3, 0, -3]), (False, [6, 6, 6])])
def test_c8_a_tricks_cost_is_paid_on_the_attempt_even_below_0(new_seat, shifting, counts):
    seat = new_seat(shifting_counts=shifting)
    for count, faces in zip(counts, [(8,), (1, 1, 1, 1), (8,)], strict=True):
        acting(seat).take(QUAKE, *faces)
        assert (seat.turn.count, seat.turn.must_roll) == (count, False)


@pytest.mark.parametrize(("shifting", "count"), [(True, 2), (False, 6)])
def test_c8_an_upgrade_can_cost_initiative(new_seat, shifting, count):
    seat = acting(new_seat(shifting_counts=shifting))
    boulder(seat, "heaved", "heaved")
    assert seat.turn.count == count


@pytest.mark.parametrize(
    ("shifting", "solid", "after"),
    [(True, True, (0, True)), (True, False, (6, False)), (False, True, (6, False))],
)
def test_c8_a_solid_hit_means_must_roll_with_the_actions_left(new_seat, shifting, solid, after):
    seat = new_seat(shifting_counts=shifting)
    seat.take(Defend("dodge"), 1)
    seat.be_hit(solid=solid)
    assert (seat.turn.count, seat.turn.must_roll, held(seat)) == (*after, (PRIMARY, SIDE))


def test_c8_the_victim_of_a_solid_hit_trades_the_primary_down_to_roll(new_seat):
    seat = new_seat(shifting_counts=True)
    seat.take(Defend("dodge"), 1)
    seat.be_hit(solid=True)
    acting(seat).take(RollInitiative(), 4)
    assert (seat.turn.count, held(seat)) == (4, (SIDE,))


def test_c8_after_a_solid_hit_even_a_follow_up_waits_for_initiative(new_seat):
    seat = acting(new_seat(shifting_counts=True))
    boulder(seat, "leap")
    seat.check(1)
    seat.take(Accept())
    seat.end_turn()
    seat.be_hit(solid=True)
    with refused("Initiative must be rolled"):
        seat.take(RollFollowUp(), 5)


@pytest.mark.parametrize(
    ("disrupts", "close", "buildup"), [(True, True, 0), (True, False, 2), (False, True, 2)]
)
def test_c9_a_hit_from_the_same_square_cancels_buildup(new_seat, disrupts, close, buildup):
    seat = acting(new_seat(close_hit_disrupts=disrupts))
    seat.take(BuildUp("earth"), 7)
    seat.end_turn()
    seat.be_hit(same_square=close)
    assert seat.turn.buildup == buildup


def test_c10_only_the_skills_that_the_campaign_marks_allow_retries(seat):
    check(seat, 1)
    with refused("no check to retry"):
        seat.take(Retry(), 9)


def test_c10_retries_run_over_turns_at_a_growing_penalty_and_the_best_is_kept(seat):
    check(seat, 1, "earth")
    seat.take(Retry(), 8)
    assert (total(seat), held(seat)) == (8 + 3 - 1, (SIDE,))
    seat.start_turn()
    seat.take(Retry(), 8)
    assert total(seat) == 8 + 3 - 2
    seat.take(Retry(), 8)
    assert (total(seat), held(seat)) == (8 + 3 - 3, (SIDE,))
    with refused("No Secondary action is left"):
        seat.take(Retry(), 8)
    seat.take(Accept())
    assert (total(seat), seat.turn.move) == (10, None)


@pytest.mark.parametrize("step", [Retry(announced=9), Accept()])
def test_c10_retrying_and_accepting_happen_on_ones_own_turn(seat, step):
    check(seat, 1, "earth")
    seat.end_turn()
    with refused("own turn"):
        seat.take(step)


def test_c10_ending_a_turn_with_no_check_or_retry_accepts(seat):
    check(seat, 1, "earth")
    seat.start_turn()
    seat.take(Retry(), 5)
    seat.start_turn()
    assert seat.turn.move.best.total == 7
    seat.end_turn()
    assert (total(seat), seat.turn.move) == (7, None)


def test_c10_follow_ups_wait_for_a_move_that_is_retried_across_turns(seat):
    boulder(seat, "leap")
    seat.check(1)
    seat.start_turn()
    seat.take(Retry(), 9)
    seat.take(Accept())
    seat.take(RollFollowUp(), 5)
    assert total(seat) == 6


@pytest.mark.parametrize("step", [Defend("dodge"), BuildUp("earth"), RollInitiative()])
def test_c10_any_other_action_loses_the_move_and_its_follow_ups(seat, step):
    boulder(seat, "leap")
    seat.check(1)
    seat.take(step, 5)
    assert (seat.turn.move, seat.turn.follow_ups, seat.notes) == (None, (), ["Boulder is lost."])


def test_c10_a_side_check_loses_the_move_too(seat):
    check(seat, 1, "earth")
    seat.take(DeclareCheck("stealth", SIDE))
    assert (seat.turn.move.name, seat.notes) == ("Stealth", ["Earthbending is lost."])


def test_c10_being_hit_loses_the_move(seat):
    check(seat, 1, "earth")
    seat.end_turn()
    seat.be_hit()
    assert seat.turn.move is None
    assert "Earthbending is lost." in seat.notes
