from dataclasses import replace

import pytest

from support.arena import BENDER, JAB, arena
from support.fights import SPEAR, OnSheet, Panel
from support.lasting import MASON, lasting_arena, lasts
from tankards.mechanics import RulesError, ScriptedDice
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import When, given_by
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.basics.participants import GM, Issued
from tankards.model.character.commands import (
    Assign,
    EndTurn,
    EnterFight,
    LeaveFight,
    SetHealth,
    StartTurn,
    UseDefense,
)
from tankards.model.character.edits import SetNumber
from tankards.model.character.reducer import apply
from tankards.model.rolls.recorder import Recorder
from tankards.model.turn.vitals_commands import AddCondition, TakeHit


def test_outside_a_fight_actions_are_not_counted():
    panel = Panel()
    for face in (1, 2, 3):
        panel.do(SPEAR).do(steps.RollCheck(), face)
        assert panel.results[0].check.total == face + 2
    assert panel.turn == Turn()


def test_k1_a_trick_must_be_known():
    with pytest.raises(IllegalMove, match="does not know"):
        Panel(replace(BENDER, feats=())).do(steps.AttemptTrick("boulder"), 4)


@pytest.mark.parametrize(("defence", "totals"), [("block", [11, 10]), ("dodge", [8, 7])])
def test_k7_an_upgrade_counts_against_its_defence_alone_and_for_retries_too(defence, totals):
    panel = Panel().do(steps.AttemptTrick("boulder"), 4).do(steps.Buy("crushing"))
    panel.do(steps.Confirm()).do(steps.RollCheck(defence), 5).do(steps.Retry(), 5)
    assert [check.total for check in panel.turn.move.checks] == totals


def test_c4_buildup_ends_with_the_fight():
    bender = OnSheet().do(StartTurn()).do(steps.BuildUp("earth"), 7).do(LeaveFight())
    assert bender.turn == Turn()


@pytest.mark.parametrize(
    ("skill", "face", "note"),
    [
        ("block", 9, "Defends with Block 10 (the held roll)."),
        ("block", 1, "Defends with Block 6 (passive)."),
        ("earth", 5, "Defends with Earthbending 8 (the held roll)."),
        ("earth", 1, "Defends with Dodge 7 (passive)."),
    ],
)
def test_c5_the_better_of_the_roll_and_a_usual_passive_defence_counts(skill, face, note):
    bender = OnSheet().do(steps.Defend(skill), face).do(UseDefense())
    assert (bender.notes, bender.turn.defense) == ([note], None)


def test_c6_an_attack_is_never_a_side_action():
    campaign = replace(arena(), tricks=(replace(JAB, action=Action.SIDE),))
    with pytest.raises(IllegalMove, match="never be a Side action"):
        Panel(campaign=campaign).do(steps.AttemptTrick("jab"), 5)


def test_c7_initiative_adds_the_modifier_on_the_sheet():
    assert Panel(replace(BENDER, initiative=2)).do(EnterFight(), 5).turn.count == 7


def test_c8_outside_a_fight_there_is_no_count_to_shift():
    panel = Panel(shifting_counts=True).do(steps.AttemptTrick("quake"), 8).do(TakeHit(solid=True))
    assert panel.turn == Turn()


def test_starting_a_turn_enters_the_fight():
    turn = Panel().do(StartTurn()).turn
    assert (turn.fighting, turn.acting, turn.must_roll) == (True, True, False)


@pytest.mark.parametrize("command", [EnterFight(surprised=True), EndTurn(), UseDefense()])
def test_a_command_out_of_place_is_refused(command):
    with pytest.raises(IllegalMove):
        OnSheet().do(command)


def test_wounds_follow_a_change_of_full_health():
    assert Panel().do(TakeHit(4)).do(SetNumber("health", 20)).character.health == 16


def test_a_hit_lands_even_at_the_lowest_health():
    assert Panel().do(SetHealth(-998)).do(TakeHit(5)).character.health == -999


@pytest.mark.parametrize("command", [TakeHit(-3), TakeHit(1.5), SetHealth(1000)])
def test_nonsense_health_is_refused(command):
    with pytest.raises(RulesError):
        Panel().do(command)


def test_a_turn_that_was_not_ended_ends_as_the_next_one_starts():
    panel = Panel().do(StartTurn())
    panel.do(AddCondition(given_by(lasts(When.TURN_END), "A", "A")))
    assert len(panel.do(StartTurn()).character.vitals.conditions) == 1
    assert panel.do(StartTurn()).character.vitals.conditions == ()


@pytest.mark.parametrize("command", [EndTurn(), LeaveFight()])
def test_a_sheet_ends_no_condition_that_the_tracker_counts(command):
    panel = Panel().do(AddCondition(given_by(lasts(When.TURN_END), "A", "A"))).do(StartTurn())
    given = panel.character, panel.campaign, Issued(GM, command), Recorder(ScriptedDice([]))
    assert apply(*given, ticks=False).vitals == panel.character.vitals
    assert apply(*given, ticks=True).vitals.conditions == ()


@pytest.mark.parametrize(("to_self", "health"), [(True, 7), (False, 5)])
def test_healing_that_is_left_to_others_does_not_heal_its_giver(to_self, health):
    panel = Panel(MASON, lasting_arena()).do(SetHealth(5))
    panel.do(steps.AttemptTrick("mend"), 4).do(steps.Confirm()).do(Assign(to_self))
    assert (panel.character.health, panel.turn.unassigned) == (health, ())
