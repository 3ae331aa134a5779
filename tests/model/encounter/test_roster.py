from dataclasses import replace

import pytest

from support.arena import BENDER, BRAWLER, arena, tavern
from support.fights import Fight, Panel, avatar_fight, fighter
from tankards.mechanics import RulesError
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.position import Square
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.character.edits import SetNumber
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands, new_combatants
from tankards.model.encounter.labels import encounter_label
from tankards.model.turn.typed_conditions import typed_condition
from tankards.model.turn.vitals_commands import AddCondition, TakeHit


def bandits(ids):
    return commands.Join(tuple(replace(fighter("Bandit"), id=each) for each in ids))


def test_foes_are_numbered_on_from_the_highest():
    fight = Fight(arena()).do(bandits("abc")).do(commands.Leave("b")).do(bandits("d"))
    assert [fight[each].name for each in "acd"] == ["Bandit 1", "Bandit 3", "Bandit 4"]


def test_a_lone_foe_has_no_number_and_counts_as_the_first():
    fight = Fight(arena()).do(bandits("a")).do(bandits("b"))
    assert [fight[each].name for each in "ab"] == ["Bandit", "Bandit 2"]


def test_the_longest_name_is_cut_to_make_room_for_its_number():
    fight = Fight(arena())
    for each in "abc":
        fight = fight.do(commands.Join((replace(fighter("x" * 80), id=each),)))
    assert [fight[each].name for each in "abc"] == ["x" * 80, "x" * 78 + " 2", "x" * 78 + " 3"]


def test_c7_a_latecomer_rolls_for_free_unless_surprised():
    fight = avatar_fight().do(commands.Join((fighter("D"), fighter("E", surprised=True))), 7)
    assert (fight.order, len(fight["D"].turn.actions.held)) == ("ADBCE", 3)
    assert fight["E"].turn.must_roll


def test_a_change_of_device_gives_no_action_back():
    fight = avatar_fight().attack("A", "B", 1)
    fight.do(commands.SetMode("A", PlayMode.CALLED_OUT)).do(commands.SetMode("A", PlayMode.HERE))
    assert (fight.acting, fight["A"].turn.actions.held) == ("A", (Action.SECONDARY, Action.SIDE))


def test_a_mark_that_is_already_so_changes_nothing():
    fight = avatar_fight().act("A", steps.BuildUp("earth"), 7)
    before = fight.encounter
    fight.do(commands.SetMode("A", PlayMode.HERE)).do(commands.Mark("A", "defeated", False))
    assert (fight.encounter, fight.records) == (before, [])


def test_a_hit_leaves_with_its_victim():
    assert avatar_fight().attack("A", "B", 9).do(commands.Leave("B")).encounter.hits == ()


def test_a_hit_can_be_settled_whatever_the_victims_health():
    fight = avatar_fight().attack("A", "B", 9).do(commands.SetValue("B", "health", -999))
    fight.do(commands.EditProfile("B", SetNumber("health", 1)))
    assert fight.do(commands.ApplyDamage(3))["B"].health == -999


@pytest.mark.parametrize(
    "command",
    [
        bandits("A"),
        bandits(map(str, range(98))),
        commands.MoveTo("A", Square(6, 0)),
        commands.MoveTo("A", Square(0, -1)),
        commands.ChangeVitals("A", AddCondition(ActiveCondition(typed_condition("x" * 81)))),
        commands.ChangeVitals("A", AddCondition(ActiveCondition(typed_condition(" ")))),
        commands.SetMapSize(17, 8),
        commands.ApplyDamage(3),
        commands.Leave("Z"),
    ],
)
def test_what_a_fight_cannot_hold_is_refused(command):
    with pytest.raises(RulesError, match=r"^(?!No face)"):
        avatar_fight().do(command)


def test_a_players_character_comes_with_its_wounds_on_its_own_device():
    newcomer = new_combatants.from_character(Panel(BENDER).do(TakeHit(3)).character)
    assert (newcomer.health, newcomer.turn.mode, newcomer.foe) == (7, PlayMode.CALLED_OUT, False)


def test_a_monsters_sheet_comes_as_a_foe_that_the_tracker_keeps():
    newcomer = new_combatants.from_character(
        Panel(replace(BRAWLER, short=True), tavern()).character
    )
    assert (newcomer.turn.mode, newcomer.foe) == (PlayMode.HERE, True)


@pytest.mark.parametrize(("campaign", "defence"), [(arena(), "block"), (tavern(), "defense")])
def test_a_name_and_a_few_values_make_a_foe(campaign, defence):
    profile = new_combatants.quick_profile(
        new_combatants.QuickCombatant("Guard", attack=4, defence=3), campaign
    )
    sheet = Sheet(profile, Content(), campaign)
    assert (sheet.name, sheet.attack_bonus, sheet.rank(defence)) == ("Guard", 4, 3)


def test_a_step_is_named_for_undo():
    encounter = Fight(arena()).do(bandits("ab")).encounter
    assert (
        encounter_label(encounter, commands.Begin("b", steps.DeclareAttack(), "a"))
        == "Bandit 2 attacks"
    )
