"""Attacks and checks between combatants: defences, targets, reach and hits."""

from dataclasses import replace

import pytest

from support.arena import BENDER
from support.fights import SPEAR, OnSheet, Panel, avatar_fight, fighter
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.position import Square
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.character.commands import UseDefense
from tankards.model.character.edits import SetText
from tankards.model.content.profile import Attack
from tankards.model.encounter import commands
from tankards.model.encounter.state import Hit
from tankards.model.turn.vitals_commands import TakeHit

ROLL, ACCEPT = steps.RollCheck(), steps.Accept()


def refused(why):
    return pytest.raises(IllegalMove, match=why)


def concentrating(*upgrades, face=1, defence="dodge"):
    """A has made a check for a Boulder at B, and has yet to accept it."""
    fight = avatar_fight().boulder("A", "B", *upgrades)
    return fight.do(commands.ChooseDefence("A", "B", defence)).act("A", ROLL, face)


def at_two_targets(*upgrades):
    fight = avatar_fight().boulder("A", "B", "wider", *upgrades).do(commands.AddTarget("A", "C", 1))
    fight.do(commands.ChooseDefence("A", "B", "dodge"))
    return fight.do(commands.ChooseDefence("A", "C", "block"))


def with_a_player(profile=BENDER, **settings):
    player = fighter("A", profile, mode=PlayMode.CALLED_OUT, foe=False)
    return avatar_fight(player, fighter("B"), counts=(9, 6), **settings)


def test_k7_the_target_chooses_after_the_upgrades_and_before_the_check():
    fight = avatar_fight().do(commands.Begin("A", steps.AttemptTrick("boulder"), "B"), 4)
    with refused("no defence to choose"):
        fight.do(commands.ChooseDefence("A", "B", "dodge"))
    fight.act("A", steps.Confirm())
    with refused("chooses a defence before"):
        fight.act("A", ROLL, 5)


@pytest.mark.parametrize(
    ("defence", "strike"), [("block", ("B", 8, 6, True)), ("dodge", ("B", 5, 7, False))]
)
def test_k7_an_upgrade_counts_against_one_kind_of_defence(defence, strike):
    assert concentrating("crushing", face=2, defence=defence).act("A", ACCEPT).strikes == [strike]


def test_k7_that_upgrade_counts_once_even_if_the_step_names_the_defence():
    fight = (
        avatar_fight().boulder("A", "B", "crushing").do(commands.ChooseDefence("A", "B", "block"))
    )
    fight.act("A", steps.RollCheck("block"), 2).act("A", ACCEPT)
    assert fight.strikes == [("B", 8, 6, True)]


def test_k7_one_check_meets_each_targets_own_defence():
    fight = at_two_targets("crushing").act("A", ROLL, 2).act("A", ACCEPT)
    assert fight.strikes == [("B", 5, 7, False), ("C", 8, 6, True)]
    assert [hit.target for hit in fight.encounter.hits] == ["C"]


def test_k7_targets_are_distinct_in_reach_and_no_more_than_were_bought():
    fight = avatar_fight(*map(fighter, "ABCD"), counts=(9, 6, 3, 1)).boulder("A", "B", "wider")
    with refused("Already a target"):
        fight.do(commands.AddTarget("A", "B"))
    with refused("Out of reach"):
        fight.do(commands.AddTarget("A", "C", 2))
    fight.do(commands.AddTarget("A", "C", 1))
    with refused("No more targets"):
        fight.do(commands.AddTarget("A", "D"))


def test_k7_no_target_is_added_once_one_has_chosen():
    fight = avatar_fight().boulder("A", "B", "wider").do(commands.ChooseDefence("A", "B", "dodge"))
    with refused("No more targets"):
        fight.do(commands.AddTarget("A", "C"))


@pytest.mark.parametrize("opening", [SPEAR, steps.AttemptTrick("boulder")])
def test_an_attack_with_no_target_is_refused_before_any_die_is_rolled(opening):
    with refused("needs a target"):
        avatar_fight().act("A", opening)


@pytest.mark.parametrize("target", ["A", "C", "nobody"])
def test_the_target_is_someone_else_who_is_standing(target):
    with pytest.raises(IllegalMove):
        avatar_fight().do(commands.Mark("C", "defeated", True)).do(
            commands.Begin("A", SPEAR, target)
        )


@pytest.mark.parametrize(("face", "success"), [(4, False), (5, True)])
def test_c1_a_tie_with_passive_defence_goes_to_the_one_who_checks(face, success):
    fight = avatar_fight().attack("A", "B", face)
    assert fight.strikes == [("B", face + 2, 7, success)]
    assert len(fight.encounter.hits) == success


def test_c1_d20_rethought_uses_a_d20_and_10():
    fight = avatar_fight(check_die=20, passive_base=10).attack("A", "B", 20)
    assert fight.strikes == [("B", 22, 12, True)]


def test_c1_only_attacks_hit():
    fight = avatar_fight(shifting_counts=True).do(commands.SetValue("B", "buildup", 2))
    before = fight["B"]
    fight.do(commands.Begin("A", steps.DeclareCheck("stealth"), "B"))
    fight.do(commands.ChooseDefence("A", "B", "stealth")).act("A", ROLL, 10)
    assert fight.strikes == [("B", 13, 8, True)]
    assert (fight.encounter.hits, fight["B"]) == ((), before)


@pytest.mark.parametrize(("face", "defence"), [(9, 11), (1, 7)])
def test_c5_the_better_of_roll_and_passive_counts_and_the_roll_is_gone(face, defence):
    fight = avatar_fight().do(commands.Begin("A", SPEAR, "B")).act("B", steps.Defend("dodge"), face)
    fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", ROLL, 1)
    assert (fight.strikes, fight["B"].turn.defense) == ([("B", 3, defence, False)], None)


@pytest.mark.parametrize(("face", "strike"), [(9, ("B", 11, 10, True)), (1, ("B", 8, 7, True))])
def test_c5_the_kind_of_defence_is_that_of_the_number_that_counts(face, strike):
    fight = avatar_fight().act("B", steps.Defend("block"), face).boulder("A", "B", "crushing")
    fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", ROLL, 5).act("A", ACCEPT)
    assert fight.strikes == [strike]


def test_c5_the_defence_stands_for_all_retries():
    fight = avatar_fight().act("B", steps.Defend("dodge"), 7).boulder("A", "B")
    fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", ROLL, 1)
    fight.act("B", steps.Defend("dodge"), 10)
    with refused("no defence to choose"):
        fight.do(commands.ChooseDefence("A", "B", "dodge"))
    fight.act("A", steps.Retry(), 7).act("A", ACCEPT)
    assert (fight.strikes, fight["B"].turn.defense.total) == ([("B", 9, 9, True)], 12)


def test_c7_in_must_roll_passive_defence_applies():
    fight = avatar_fight().act("B", steps.Defend("dodge"), 10).do(commands.SetMustRoll("B", True))
    assert fight.attack("A", "B", 5).strikes == [("B", 7, 7, True)]


@pytest.mark.parametrize(
    ("solid_hit", "face", "solid"), [(5, 9, False), (5, 10, True), (2, 7, True)]
)
def test_c8_solid_means_by_5_or_more_unless_set_otherwise(solid_hit, face, solid):
    fight = avatar_fight(shifting_counts=True, solid_hit=solid_hit).attack("A", "B", face)
    assert (fight["B"].turn.must_roll, fight.order) == (solid, "ACB" if solid else "ABC")


def test_c9_a_trick_without_the_reach_falls_short_and_is_spent():
    fight = avatar_fight().boulder("A", "B", "leap", "further", distance=3)
    turn = fight["A"].turn
    assert (fight.notes, turn.move, turn.follow_ups) == (["Boulder falls short."], None, ())
    assert len(turn.actions.held) == 2


def test_c9_range_competes_with_damage():
    fight = avatar_fight().boulder("A", "B", "further", "further", "harder", distance=3)
    fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", ROLL, 6).act("A", ACCEPT)
    assert fight.encounter.hits == (Hit("A", "Boulder", "B", damage=3, upgrades=2, margin=2),)


def test_c9_distance_is_taken_from_the_map_when_the_attack_starts_and_moving_is_free():
    fight = (
        avatar_fight()
        .do(commands.SetOption("mapped", True))
        .do(commands.SetValue("B", "buildup", 2))
    )
    fight.do(commands.MoveTo("A", Square(0, 0))).do(commands.MoveTo("B", Square(2, 1)))
    assert len(fight["A"].turn.actions.held) == 3
    fight.do(commands.Begin("A", SPEAR, "B", distance=0)).do(commands.MoveTo("B", Square(0, 0)))
    assert fight["A"].targets[0].distance == 2
    fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", ROLL, 10)
    assert fight["B"].turn.buildup == 2


def test_c9_a_miss_disrupts_nothing():
    fight = avatar_fight().do(commands.SetValue("B", "buildup", 2)).attack("A", "B", 1)
    assert fight["B"].turn.buildup == 2


def test_c10_the_move_resolves_on_accepting_and_not_before():
    fight = concentrating(face=9)
    assert [fight.next() for _ in range(3)] == ["B", "C", "A"]
    assert fight.encounter.hits == ()
    assert fight.next() == "B"
    assert (fight.strikes, len(fight.encounter.hits)) == ([("B", 12, 7, True)], 1)


def test_c10_a_miss_does_not_break_concentration():
    fight = concentrating()
    fight.next()
    assert fight.attack("B", "A", 1)["A"].turn.move.name == "Boulder"


def test_c10_the_best_result_is_the_best_against_that_defence():
    fight = concentrating("crushing", face=2, defence="block")
    fight.act("A", steps.Retry(announced=7)).act("A", ACCEPT)
    assert fight.strikes == [("B", 8, 6, True)]


@pytest.mark.parametrize("going", [commands.Leave("B"), commands.Mark("B", "defeated", True)])
def test_c10_the_move_is_lost_when_its_target_falls_or_leaves(going):
    fight = concentrating("leap").do(going)
    assert (fight["A"].turn.move, fight["A"].turn.follow_ups, fight["A"].targets) == (None, (), ())
    assert fight.notes[-1] == "Boulder is lost."


def test_c10_a_move_goes_on_while_one_of_its_targets_stands():
    fight = at_two_targets().act("A", ROLL, 5).do(commands.Leave("B")).act("A", ACCEPT)
    assert fight.strikes == [("C", 8, 6, True)]


def test_a_hit_waits_for_the_gm_to_apply_its_damage():
    profile = replace(BENDER, attacks=(Attack("spear", "Spear", "strike", "2d6+1"),))
    fight = avatar_fight(fighter("A", profile), fighter("B"), counts=(9, 6), open_ended=True)
    fight.do(commands.Begin("A", SPEAR, "B")).do(commands.ChooseDefence("A", "B", "dodge"))
    fight.act("A", ROLL, 8, 6, 2)
    assert (fight.encounter.hits, fight["B"].health) == ((Hit("A", "Spear", "B", 9, 0, 3),), 10)
    fight.do(commands.ApplyDamage(12))
    assert (fight.encounter.hits, fight["B"].health, fight["B"].defeated) == ((), -2, True)


def test_a_forms_damage_is_not_put_down_to_upgrades():
    fight = avatar_fight().do(commands.Begin("A", steps.AttemptTrick("jab"), "B"), 3)
    fight.act("A", steps.ChooseForm("heavy")).act("A", steps.Confirm())
    fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", ROLL, 5)
    assert fight.encounter.hits == (Hit("A", "Jab", "B", damage=3, upgrades=0, margin=0),)


def test_damage_that_cannot_be_read_does_not_stop_the_hit():
    profile = replace(BENDER, attacks=(Attack("spear", "Spear", "strike", "lots"),))
    fight = avatar_fight(fighter("A", profile), fighter("B"), counts=(9, 6)).attack("A", "B", 5)
    assert fight.notes == ["The damage of Spear cannot be read: “lots”."]
    assert fight.encounter.hits[0].damage == 0


def test_an_announced_total_takes_no_modifier():
    fight = (
        avatar_fight().act("A", steps.BuildUp("earth"), 7).boulder("A", "B", "crushing", "aimed")
    )
    fight.do(commands.ChooseDefence("A", "B", "block")).act("A", steps.RollCheck(announced=5))
    assert fight.act("A", ACCEPT).strikes == [("B", 5, 6, False)]


def test_on_their_own_device_a_total_is_final_and_no_action_or_damage_die_is_kept_here():
    fight = with_a_player(replace(BENDER, attacks=(Attack("spear", "Spear", "earth", "1d6"),)))
    for _ in range(2):
        fight.do(commands.Begin("A", SPEAR, "B")).do(commands.ChooseDefence("A", "B", "dodge"))
        fight.act("A", steps.RollCheck(announced=9))
    assert fight.encounter.hits == (Hit("A", "Spear", "B", None, 0, 2),) * 2


def test_on_their_own_device_a_player_announces_a_defense_check():
    fight = with_a_player()
    fight.next()
    fight.act("A", steps.Defend("dodge", announced=12))
    assert fight.attack("B", "A", 9).strikes == [("A", 11, 12, False)]


def test_on_their_own_device_a_player_still_attacks_only_on_their_turn():
    fight = with_a_player()
    fight.next()
    with refused("Only Immediate actions"):
        fight.do(commands.Begin("A", SPEAR, "B"))


@pytest.mark.parametrize(("face", "total"), [(1, 7), (5, 8)])
def test_c5_an_unusual_skills_roll_is_used_alike_on_a_sheet_and_in_the_tracker(face, total):
    on_sheet = OnSheet().do(steps.Defend("earth"), face).do(UseDefense())
    fight = (
        avatar_fight().act("B", steps.Defend("earth"), face).attack("A", "B", 1, defence="earth")
    )
    assert (f" {total} (" in on_sheet.notes[0], fight.strikes[0][2]) == (True, total)


@pytest.mark.parametrize(("armor", "adjustment", "health"), [(1, 0, 8), (5, 0, 10), (5, 1, 9)])
def test_s1_armor_comes_off_alike_on_a_sheet_and_in_the_tracker(armor, adjustment, health):
    armored = replace(BENDER, armor=armor)
    fight = avatar_fight(fighter("A"), fighter("B", armored), counts=(9, 6)).attack("A", "B", 9)
    fight.do(commands.AdjustDamage(adjustment)).do(commands.ApplyDamage())
    assert (
        fight["B"].health == Panel(armored).do(TakeHit(3)).character.health - adjustment == health
    )


def test_a_hit_follows_its_attacker_through_a_renaming():
    fight = avatar_fight().attack("A", "B", 9).do(commands.EditProfile("A", SetText("name", "C")))
    assert fight.encounter.hits[0].attacker == "A"
    assert fight.do(commands.ApplyDamage()).notes == ["Takes 3 damage from C."]


def test_a_hidden_attacker_and_a_hidden_target_are_revealed():
    fight = avatar_fight(*(fighter(name, hidden=True) for name in "ABC"))
    fight.do(commands.Begin("A", SPEAR, "B"))
    assert [fight[each].hidden for each in "ABC"] == [False, False, True]
