"""C7 and C8: who acts, as counts change and combatants come and go."""

from dataclasses import replace

import pytest

from support.arena import BENDER, arena
from support.fights import SPEAR, Fight, avatar_fight, fighter
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.order import next_up
from tankards.model.turn.typed_conditions import typed_condition
from tankards.model.turn.vitals_commands import AddCondition

PRIMARY, SECONDARY, SIDE = Action
PRONE = ActiveCondition(typed_condition("prone"))
INITIATIVE = steps.RollInitiative()


def turns(fight, count):
    """Who acts after each of so many turns; the tracker must have foretold each."""
    acted = ""
    for _ in range(count):
        foretold = next_up(fight.encounter).id
        acted += fight.next()
        assert acted[-1] == foretold
    return acted


def defeat(who, on=True):
    return commands.Mark(who, "defeated", on)


def test_c7_the_highest_count_goes_first_and_counts_carry_over():
    fight = avatar_fight(counts=(3, 9, 6))
    assert (fight.acting, turns(fight, 5), fight.round) == ("B", "CABCA", 2)


def test_c7_a_tie_goes_to_the_higher_modifier_then_to_the_gms_order():
    quick = fighter("C", replace(BENDER, initiative=2))
    assert avatar_fight(fighter("A"), fighter("B"), quick, counts=(5, 5, 3)).order == "CAB"


def test_c7_a_count_can_be_announced():
    fight = (
        Fight(arena(), *map(fighter, "AB"))
        .do(commands.CallTotal("B", 12))
        .do(commands.StartRound(), 9)
    )
    assert (fight.order, fight["B"].turn.count) == ("BA", 12)


def test_c7_the_turn_of_one_who_must_roll_comes_at_count_0():
    slow = fighter("B", replace(BENDER, initiative=-2))
    fight = avatar_fight(slow, fighter("A", surprised=True), fighter("C"), counts=(1, 1))
    assert fight.order == "CAB"


def test_c7_a_lower_new_count_gives_no_second_turn():
    fight = avatar_fight().act("A", INITIATIVE, 1)
    assert (fight.acting, turns(fight, 5)) == ("A", "BCBCA")


def test_c7_a_count_raised_past_those_who_have_acted_loses_no_turn():
    fight = avatar_fight().do(commands.SetValue("C", "count", 20))
    assert (fight.acting, turns(fight, 3)) == ("A", "CBC")


def test_c7_the_defeated_are_skipped_cannot_act_and_lose_what_they_held():
    fight = avatar_fight().act("A", steps.BuildUp("earth"), 7).act("A", steps.Defend("dodge"), 5)
    turn = fight.do(defeat("A"))["A"].turn
    assert (turn.buildup, turn.defense, turn.actions.held) == (0, None, ())
    assert (fight.acting, turns(fight, 3)) == ("B", "CBC")
    with pytest.raises(IllegalMove, match="A is defeated"):
        fight.act("A", steps.Defend("dodge"), 5)


def test_c7_with_nobody_left_nobody_acts_until_someone_is_back():
    fight = avatar_fight().do(defeat("B")).do(defeat("C")).do(defeat("A"))
    assert (fight.acting, fight.round) == (None, 1)
    with pytest.raises(IllegalMove, match="Nobody is acting"):
        fight.next()
    fight.do(defeat("A", False))
    assert (fight.acting, fight.round) == ("A", 2)


def test_c7_coming_back_is_logged_and_gives_no_second_turn():
    fight = avatar_fight().do(defeat("A")).do(defeat("A", False))
    assert fight.notes == ["Is back in the fight."]
    assert (fight.acting, turns(fight, 2), fight.round) == ("B", "CA", 2)


def test_removing_the_last_in_order_on_their_turn_starts_the_next_round():
    fight = avatar_fight()
    turns(fight, 2)
    fight.do(commands.Leave("C"))
    assert (fight.acting, fight.round) == ("A", 2)


def test_among_the_tied_a_defeat_skips_nobody():
    fight = avatar_fight(counts=(5, 5, 5))
    fight.next()
    fight.do(defeat("A"))
    assert (fight.acting, fight.next(), fight.round) == ("B", "C", 1)


@pytest.mark.parametrize(
    ("change", "then"),
    [
        (commands.SetValue("A", "count", 1), "CB"),
        (commands.SetValue("B", "count", 1), "CA"),
        (commands.SetValue("B", "count", 20), "CB"),
        (commands.Join((fighter("D", called_total=20),)), "DCD"),
    ],
)
def test_a_change_in_mid_round_leaves_the_turn_and_its_actions_as_they_are(change, then):
    fight = avatar_fight()
    fight.next()
    fight.attack("B", "A", 1).do(change)
    assert (fight.acting, fight["B"].turn.actions.held) == ("B", (SECONDARY, SIDE))
    assert turns(fight, len(then)) == then


def test_c8_a_new_count_that_beats_the_acting_one_interrupts():
    fight = avatar_fight(immediate_initiative=True).attack("A", "B", 1).act("C", INITIATIVE, 10)
    assert (fight.acting, fight.notes) == ("C", ["Interrupts A."])
    assert (fight["C"].turn.actions.held, fight["A"].turn.acting) == ((PRIMARY, SIDE), False)
    assert turns(fight, 1) == "A"
    assert fight["A"].turn.actions.held == (SECONDARY, SIDE)
    assert (turns(fight, 2), fight.round) == ("BC", 2)


def test_c8_a_tie_does_not_interrupt():
    fight = avatar_fight(immediate_initiative=True).act("C", steps.RollInitiative(3), 6)
    assert (fight.acting, turns(fight, 2)) == ("A", "CB")


def test_c8_one_who_has_had_a_turn_does_not_interrupt():
    fight = avatar_fight(immediate_initiative=True)
    fight.next()
    assert fight.act("A", INITIATIVE, 10).acting == "B"


def test_c8_the_surprised_can_interrupt():
    combatants = fighter("A"), fighter("B", surprised=True)
    fight = avatar_fight(*combatants, counts=(5,), immediate_initiative=True)
    assert fight.act("B", INITIATIVE, 6).acting == "B"


def test_c8_an_interrupt_happens_only_between_actions():
    fight = avatar_fight(immediate_initiative=True).do(commands.Begin("A", SPEAR, "B"))
    with pytest.raises(IllegalMove, match="Wait until A has finished"):
        fight.act("B", INITIATIVE, 10)


def twice_interrupted():
    fight = avatar_fight(counts=(5, 3, 1), immediate_initiative=True)
    return fight.act("B", INITIATIVE, 7).act("C", INITIATIVE, 9)


def test_c8_interrupted_turns_resume_latest_first():
    fight = twice_interrupted()
    assert (fight.acting, turns(fight, 2), fight.round) == ("C", "BA", 1)


def test_c8_an_interrupted_turn_ends_with_a_defeat():
    fight = twice_interrupted().do(defeat("B"))
    assert (fight.acting, turns(fight, 2)) == ("C", "AC")


def test_c8_an_interrupt_does_not_accept_a_check_made_before_it():
    fight = avatar_fight(immediate_initiative=True).act("A", steps.DeclareCheck("earth"))
    fight.act("A", steps.RollCheck(), 1).act("B", INITIATIVE, 10)
    assert turns(fight, 2) == "AC"
    assert fight["A"].turn.move.best.total == 4


def test_the_end_of_a_fight_keeps_wounds_and_conditions_and_nothing_held():
    fight = (
        avatar_fight()
        .do(commands.SetValue("A", "health", 4))
        .do(commands.ChangeVitals("A", AddCondition(PRONE)))
    )
    fight.act("A", steps.BuildUp("earth"), 7).do(commands.EndFight())
    assert (fight["A"].health, fight["A"].vitals.conditions, fight["A"].turn) == (
        4,
        (PRONE,),
        Turn(),
    )
    assert (fight.round, fight.acting) == (0, None)


def test_a_fight_needs_someone_starts_once_and_allows_no_action_before():
    with pytest.raises(IllegalMove, match="Add someone"):
        Fight(arena()).do(commands.StartRound())
    with pytest.raises(IllegalMove, match="under way"):
        avatar_fight().do(commands.StartRound())
    with pytest.raises(IllegalMove, match="not started"):
        Fight(arena(), fighter("A")).act("A", steps.Defend("dodge"), 5)
