from dataclasses import replace

import pytest

from support.arena import BENDER, arena
from support.fights import Fight, avatar_fight, fighter
from tankards.mechanics import RulesError
from tankards.mechanics.actions import Action
from tankards.model.character.edits import SetForSkill, SetListed, SetNumber
from tankards.model.encounter import commands
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Noted

PRIMARY, SECONDARY, SIDE = Action


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (commands.SetValue("B", "health", 4), "B: Health set to 4."),
        (commands.SetValue("B", "count", -2), "B: count set to -2."),
        (commands.SetValue("B", "buildup", 2), "B: Buildup set to 2."),
        (commands.SetValue("B", "defense", 12), "B: Defense roll set to 12."),
        (commands.SetMustRoll("B", True), "B must roll initiative."),
        (commands.SetAction("B", "held", SIDE, False), "B: Side action is not held."),
        (commands.EditProfile("B", SetNumber("armor", 2)), "B: armor set to 2."),
        (commands.EditProfile("B", SetForSkill("ranks", "dodge", 4)), "B: Dodge set to 4."),
        (commands.WinTie("C"), "C goes before B."),
        (commands.SetRound(7), "It is round 7."),
    ],
)
def test_every_overruling_is_logged_and_leaves_the_turn_where_it_is(command, said):
    fight = avatar_fight(counts=(9, 5, 5))
    before = fight.encounter
    fight.do(command)
    assert fight.records == [
        Record("GM", "Overruling", Noted(said), secret=hasattr(command, "who"), encounter="fight")
    ]
    assert (fight.encounter != before, fight.acting) == (True, "A")


def test_preparing_an_encounter_is_not_overruling():
    fight = Fight(arena(), fighter("A")).do(commands.SetValue("A", "health", 4))
    assert (fight["A"].health, fight.records) == (4, [])


def test_c7_must_roll_puts_the_count_at_0_and_a_set_count_ends_it():
    fight = avatar_fight().do(commands.SetMustRoll("B", True))
    assert (fight["B"].turn.count, fight.order) == (0, "ACB")
    assert not fight.do(commands.SetValue("B", "count", 0))["B"].turn.must_roll


def test_an_action_given_back_can_be_used_and_one_marked_borrowed_is_missed():
    fight = avatar_fight().attack("A", "B", 1).do(commands.SetAction("A", "held", PRIMARY, True))
    fight.attack("A", "B", 1).do(commands.SetAction("A", "borrowed", SECONDARY, True))
    assert [fight.next() for _ in range(3)] == ["B", "C", "A"]
    assert fight["A"].turn.actions.held == (PRIMARY, SIDE)


@pytest.mark.parametrize(("number", "defence"), [(12, 12), (0, 7)])
def test_a_set_defense_roll_is_used_and_0_is_none(number, defence):
    fight = (
        avatar_fight()
        .do(commands.SetValue("B", "defense", 9))
        .do(commands.SetValue("B", "defense", number))
    )
    assert fight.attack("A", "B", 1).strikes == [("B", 3, defence, False)]


def test_a_won_tie_moves_one_place_even_past_a_higher_modifier():
    quick = [fighter(name, replace(BENDER, initiative=2)) for name in "AB"]
    fight = avatar_fight(*quick, fighter("C"), counts=(3, 3, 5))
    assert [fight.do(commands.WinTie("C")).order for _ in range(2)] == ["ACB", "CAB"]


def test_a_won_tie_does_not_come_back_with_the_count():
    fight = avatar_fight(fighter("A", replace(BENDER, initiative=2)), fighter("B"), counts=(3, 5))
    fight.do(commands.WinTie("B")).do(commands.SetValue("B", "count", 4)).do(
        commands.SetValue("B", "count", 5)
    )
    assert fight.order == "AB"


def test_a_feat_given_in_a_fight_is_copied_into_the_encounter():
    fight = avatar_fight().do(commands.EditProfile("A", SetListed("feats", "forms", True)))
    assert "forms" in fight.encounter.cached_content.feats_by_id


@pytest.mark.parametrize(
    "command",
    [
        commands.WinTie("B"),
        commands.SetRound(0),
        commands.SetValue("A", "buildup", -1),
        commands.SetValue("Z", "count", 1),
    ],
)
def test_an_overruling_that_makes_no_sense_is_refused(command):
    with pytest.raises(RulesError):
        avatar_fight().do(command)
