"""T2, T8 and T9 in the tracker. A Brawler has Melee 3, Defense 2 and Reflexes 1."""

from dataclasses import replace

import pytest

from support.arena import BRAWLER, ranked, tavern
from support.fights import Fight, avatar_fight, brawler, clash, tankards_fight
from tankards.mechanics.actions import Action
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.rounds import Movement
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.state import Hit
from tankards.model.rolls.results import Announced
from tankards.model.steps import Options

WALK, DASH, SPRINT = Movement
CLASH = clash("A", "sword", "B")
QUICK = ranked(BRAWLER, reflexes=3)


def total(fight, value, who="A"):
    return fight.do(commands.Act(who, steps.StandardRoll(value)), 3, 4).results[0].roll.total


def margins(fight):
    return [hit.margin for hit in fight.encounter.hits]


def test_t2_defense_sets_the_break_point_and_the_attacker_wins_a_tie():
    assert tankards_fight().do(CLASH, 3, 3, 3, 4).encounter.hits == (
        Hit("A", "Sword", "B", 4, 0, 0),
    )
    assert margins(tankards_fight().do(CLASH, 3, 3, 4, 4)) == []


def test_t2_either_side_may_be_weighted():
    weighted = Options(weighted=True)
    weighted_clash = clash("A", "sword", "B", weighted, target_options=weighted)
    assert margins(tankards_fight().do(weighted_clash, 1, 5, 6, 3, 5, 1)) == [14 - 8]


def test_t2_either_total_may_be_announced():
    fight = tankards_fight().do(clash("A", "", "B", announced=12), 3, 4)
    assert fight.results[-1] == Announced(12, break_point=9)
    fight.do(clash("A", "sword", "B", target_announced=8), 3, 3)
    assert margins(fight) == [3, 1]


def test_t6_an_attackers_fumble_misses_and_a_defenders_total_stands():
    fight = tankards_fight(snake_eyes=True)
    assert margins(fight.do(clash("A", "sword", "B", Options(modifier=9)), 1, 1, 1, 2)) == []
    assert margins(fight.do(CLASH, 1, 2, 1, 1)) == [6 - 4]


def test_t8_everyone_rolls_reflexes_afresh_each_round():
    fight = tankards_fight()
    assert ([fight[each].turn.count for each in "AB"], fight.next()) == ([11, 5], "B")
    assert (fight.next(1, 2, 6, 6), fight.round, fight.next()) == ("B", 2, "A")


def test_t8_a_tie_goes_to_the_higher_reflexes():
    assert tankards_fight(brawler("A"), brawler("B", QUICK), faces=(4, 4, 3, 3)).order == "BA"


@pytest.mark.parametrize(("coin", "order"), [(1, "AB"), (2, "BA")])
def test_t8_then_to_a_coin(coin, order):
    assert tankards_fight(faces=(3, 4, 5, 2, coin)).order == order


def test_t8_among_three_a_die_stands_in_for_the_coin():
    assert tankards_fight(*map(brawler, "ABC"), faces=(*[3] * 6, 3, 2)).order == "CBA"


def test_t8_foes_with_the_same_reflexes_may_share_one_roll_and_act_as_listed():
    combatants = brawler("A"), brawler("P", foe=False), brawler("B"), brawler("Q", QUICK)
    fight = Fight(tavern(), *combatants).do(commands.SetOption("group_roll", True))
    fight.do(commands.StartRound(), 3, 3, 6, 6, 1, 1)
    assert (fight.order, [fight[each].turn.count for each in "PABQ"]) == ("PABQ", [13, 7, 7, 5])


def test_t8_a_round_waits_for_the_reflexes_of_players_on_their_own_devices():
    fight = Fight(tavern(), brawler("A"), brawler("P", mode=PlayMode.CALLED_OUT, foe=False))
    fight.do(commands.CallTotal("P", 12)).do(commands.StartRound(), 3, 3)
    assert (fight.acting, fight.next(), fight.next(), fight.round) == ("P", "A", None, 1)
    fight.do(commands.CallTotal("P", 2)).do(commands.StartRound(), 3, 3)
    assert (fight.acting, fight.round) == ("A", 2)


@pytest.mark.parametrize(("coin", "then"), [(1, "B"), (2, "C")])
def test_t8_a_latecomer_rolls_at_once_and_tosses_for_a_tie(coin, then):
    fight = tankards_fight().do(commands.Join((brawler("C"),)), 2, 2, coin)
    assert (fight.acting, fight.next()) == ("A", then)


def test_t8_one_who_missed_the_rounds_roll_makes_it_on_coming_back():
    fight = tankards_fight(brawler("A"), brawler("B"), brawler("C", defeated=True))
    fight.do(commands.Mark("C", "defeated", False), 4, 4)
    assert (fight["C"].turn.count, fight.next()) == (9, "C")


def test_t8_one_who_joins_between_rounds_waits_for_the_next():
    fight = tankards_fight(brawler("A"), brawler("B", mode=PlayMode.CALLED_OUT))
    assert (fight.next(), fight.next()) == ("B", None)
    assert fight.do(commands.Join((brawler("C"),))).acting is None
    fight.do(commands.CallTotal("B", 5)).do(commands.StartRound(), 1, 1, 6, 6)
    assert (fight.round, fight.order) == (2, "CBA")


def test_t8_one_who_fell_this_round_keeps_the_roll():
    fight = (
        tankards_fight()
        .do(commands.Mark("B", "defeated", True))
        .do(commands.Mark("B", "defeated", False))
    )
    assert (fight["B"].turn.count, fight.next()) == (5, "B")


def test_t8_an_attack_waits_for_ones_turn_and_other_rolls_do_not():
    with pytest.raises(IllegalMove, match="not B's turn"):
        tankards_fight().do(clash("B", "sword", "A"), 3, 3, 3, 3)
    assert total(tankards_fight(), "stealth", who="B") == 9


@pytest.mark.parametrize(("movement", "penalty"), [(WALK, 0), (DASH, 3)])
def test_t9_up_to_6_m_is_free_and_up_to_12_m_gives_minus_3(movement, penalty):
    fight = tankards_fight().do(commands.Act("A", steps.SetMovement(movement)))
    assert total(fight, "stealth") == 9 - penalty
    assert margins(fight.do(CLASH, 4, 4, 2, 2)) == [5 - penalty]


@pytest.mark.parametrize("movement", [DASH, SPRINT])
def test_t9_defense_and_perils_are_never_hindered(movement):
    fight = tankards_fight().do(commands.Act("B", steps.SetMovement(movement)))
    assert (total(fight, "defense", "B"), total(fight, "avoid", "B")) == (9, 8)
    assert margins(fight.do(CLASH, 3, 3, 3, 4)) == [0]


@pytest.mark.parametrize(
    "roll", [CLASH, commands.Act("A", steps.StandardRoll("rage", announced=9))]
)
def test_t9_up_to_24_m_allows_nothing_else(roll):
    with pytest.raises(IllegalMove, match="only Defense and Peril"):
        tankards_fight().do(commands.Act("A", steps.SetMovement(SPRINT))).do(roll, 3, 3, 3, 3)


def test_t9_a_band_lasts_one_round_and_spares_the_next_reflexes_roll():
    fight = tankards_fight().do(commands.Act("A", steps.SetMovement(DASH)))
    fight.next()
    fight.next(5, 5, 2, 2)
    assert (fight["A"].turn.count, total(fight, "stealth")) == (11, 9)


def test_t9_no_band_is_chosen_after_a_roll_that_it_would_have_changed():
    fight = tankards_fight()
    total(fight, "defense")
    total(fight.do(commands.Act("A", steps.SetMovement(DASH))), "stealth")
    with pytest.raises(IllegalMove, match="already rolled"):
        fight.do(commands.Act("A", steps.SetMovement(WALK)))


@pytest.mark.parametrize(
    ("start", "command"),
    [
        (avatar_fight, CLASH),
        (tankards_fight, commands.Act("A", steps.Defend("defense"))),
        (tankards_fight, commands.SetMustRoll("A", True)),
        (tankards_fight, commands.SetValue("A", "buildup", 2)),
        (tankards_fight, commands.SetAction("A", "held", Action.SIDE, False)),
    ],
)
def test_the_other_games_commands_are_refused(start, command):
    with pytest.raises(IllegalMove, match="the other game"):
        start().do(command)


def test_t9_a_band_cannot_be_changed_after_an_attack():
    fight = tankards_fight().do(CLASH, 3, 3, 4, 4)
    with pytest.raises(IllegalMove, match="A has already rolled this round"):
        fight.act("A", steps.SetMovement(DASH))


def test_t2_only_a_defense_roll_meets_an_attack():
    fight = tankards_fight().do(replace(CLASH, defense=None), 3, 3)
    with pytest.raises(IllegalMove, match="Only a Defense roll meets an attack"):
        fight.do(commands.RollDefense("B", steps.StandardRoll("melee")))


@pytest.mark.parametrize("who", "AB")
def test_an_attack_that_waits_for_defense_lapses_when_either_side_falls(who):
    fight = tankards_fight(*map(brawler, "ABC"), faces=(5, 5, 3, 3, 2, 2))
    assert fight.do(replace(CLASH, defense=None), 3, 3).encounter.open_attack.total == 9
    assert fight.do(commands.Mark(who, "defeated", True)).encounter.open_attack is None


@pytest.mark.parametrize("command", [commands.EndFight(), commands.Leave("B")])
def test_a_waiting_hit_is_dropped_when_its_target_leaves_or_the_fight_ends(command):
    fight = tankards_fight().do(CLASH, 3, 3, 3, 4)
    assert (margins(fight), margins(fight.do(command))) == ([0], [])
