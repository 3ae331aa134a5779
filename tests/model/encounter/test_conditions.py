"""S1-S3 in the tracker. A, B and C act in that order, each with 10 Health and passive Dodge 7."""

from dataclasses import replace

import pytest

from support.fights import Fight, clash, fighter, tankards_fight
from support.lasting import BURN, DAZED, MASON, MEND, PRONE, SHELL, lasting_arena, lasts
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import Stat, StatChange, When, Whose, given_by
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.tricks import Quantity, RestoreHealth
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import (
    AddCondition,
    Heal,
    RemoveCondition,
    TakeDamage,
    TakeHit,
)


def start(**settings):
    masons = (fighter(name, MASON) for name in "ABC")
    return Fight(lasting_arena(**settings), *masons).do(commands.StartRound(), 9, 6, 3)


def give(fight, source, bearer, condition):
    return fight.do(
        commands.ChangeVitals(bearer, AddCondition(given_by(condition, source, source)))
    )


def held(fight, who):
    return [each.condition.name for each in fight[who].vitals.conditions]


def turns_while_held(fight, bearer, *faces):
    """End turns until the bearer is free, and list who started one while it was not."""
    started = []
    while fight.next(*faces if fight.order[-1] == fight.acting else ()) and held(fight, bearer):
        started.append(fight.acting)
    return "".join(started)


def trick(fight, who, trick_id, *upgrades):
    fight.do(commands.Begin(who, steps.AttemptTrick(trick_id)), 4)
    for upgrade in upgrades:
        fight.act(who, steps.Buy(upgrade))
    return fight.act(who, steps.Confirm())


@pytest.mark.parametrize(
    ("when", "whose", "turns", "started", "then"),
    [
        (When.TURN_START, Whose.BEARER, 1, "", "B"),
        (When.TURN_START, Whose.BEARER, 2, "BCA", "B"),
        (When.TURN_END, Whose.BEARER, 1, "B", "C"),
        (When.TURN_START, Whose.SOURCE, 1, "BC", "A"),
        (When.TURN_END, Whose.SOURCE, 1, "BCA", "B"),
        (When.TURN_END, Whose.SOURCE, 2, "BCABCA", "B"),
    ],
)
def test_a_condition_from_a_on_b_ends_at_the_nth_next_turn(when, whose, turns, started, then):
    fight = give(start(), "A", "B", lasts(when, whose, turns))
    assert (turns_while_held(fight, "B"), fight.acting) == (started, then)
    assert fight.notes.count("Mark ends.") == 1


def test_a_condition_outlasts_the_top_of_the_round_and_ends_as_its_bearer_starts():
    fight = start()
    fight.next()
    give(fight, "B", "C", lasts(When.TURN_START, Whose.BEARER, 2))
    assert (turns_while_held(fight, "C"), fight.acting, fight.round) == ("CAB", "C", 2)


def test_turns_are_counted_for_the_combatant_whatever_its_count_becomes():
    fight = give(start(), "A", "B", lasts(When.TURN_START))
    fight.do(commands.SetValue("A", "count", 0)).do(commands.SetRound(7))
    assert (turns_while_held(fight, "B"), fight.acting) == ("BCBC", "A")


def test_a_turn_that_resumes_does_not_start_again():
    fight = give(start(immediate_initiative=True), "A", "B", lasts(When.TURN_START))
    fight.act("C", steps.RollInitiative(modifier=5), 10)
    assert (fight.acting, fight.next(), held(fight, "B")) == ("C", "A", ["Mark"])


@pytest.mark.parametrize("goes", [commands.Mark("A", "defeated", True), commands.Leave("A")])
def test_for_a_source_who_is_gone_only_a_round_without_their_turn_counts(goes):
    fight = give(start(), "A", "B", lasts(When.TURN_START)).do(goes)
    assert (fight.acting, turns_while_held(fight, "B"), fight.round) == ("B", "CBC", 3)


def test_a_burn_is_dealt_at_each_start_past_armor_and_then_ends():
    fight = give(
        give(start(), "C", "B", replace(SHELL, ends=lasts(When.FIGHT).ends)), "A", "B", BURN
    )
    fight.next()
    assert fight.notes == ["Takes 1 damage from Burn.", "Burn: 1 turn left."]
    for _ in range(6):
        fight.next()
    assert (fight["B"].health, held(fight, "B")) == (8, ["Shell"])


def test_the_same_source_replaces_a_condition_and_another_adds_to_it():
    fight = give(give(start(), "A", "B", SHELL), "A", "B", SHELL)
    assert fight["B"].armor == 1
    assert give(fight, "C", "B", SHELL)["B"].armor == 2


def test_upgrades_raise_a_conditions_amount_and_duration():
    fight = trick(start(), "A", "harden", "thicker", "thicker", "longer")
    assert fight["A"].armor == 3
    assert turns_while_held(fight, "A") == "BCABC"


def test_armor_comes_off_by_name_and_leaves_at_least_nothing():
    fight = give(start(), "C", "B", SHELL).attack("A", "B", 9).do(commands.ApplyDamage())
    assert fight.notes == ["Takes 2 damage from A (3 - 1 Shell)."]
    assert fight.do(commands.ChangeVitals("B", TakeHit(0)))["B"].health == 8


def test_a_modifier_shows_by_name_and_one_for_a_single_use_then_ends():
    fight = give(give(start(), "C", "A", DAZED), "C", "B", PRONE).attack("A", "B", 5)
    struck = next(each for each in fight.results if hasattr(each, "defence"))
    assert [(m.name, m.value) for m in struck.check.modifiers] == [("Strike", 2), ("Dazed", -2)]
    assert fight.strikes == [("B", 5, 5, True)]
    assert (held(fight, "A"), held(fight, "B")) == ([], ["Prone"])


def test_trick_dice_take_no_modifier_and_so_use_none_up():
    fight = trick(give(start(), "C", "A", DAZED), "A", "harden")
    assert held(fight, "A") == ["Dazed", "Shell"]


@pytest.mark.parametrize(("face", "conditions"), [(4, ["Prone"]), (3, [])])
def test_an_attack_gives_its_condition_only_if_it_hits(face, conditions):
    fight = start().boulder("A", "B", "topple").do(commands.ChooseDefence("A", "B", "dodge"))
    fight.act("A", steps.RollCheck(), face).act("A", steps.Accept())
    if fight.encounter.hits:
        fight.do(commands.ApplyDamage(0))
    assert (held(fight, "B"), fight["B"].health) == (conditions, 10)


def test_getting_up_costs_the_secondary_action():
    fight = give(start(), "B", "A", PRONE)
    fight.do(commands.ChangeVitals("A", RemoveCondition("prone", "B", by_action=True)))
    assert (held(fight, "A"), Action.SECONDARY in fight["A"].turn.actions.held) == ([], False)


def test_healing_goes_to_the_chosen_ally_and_stops_at_full():
    fight = trick(start().do(commands.ChangeVitals("C", TakeDamage(3))), "A", "mend", "deeper")
    fight.do(commands.Assign("A", "C"))
    assert (fight.notes, fight["C"].health) == (["Regains 3 Health from Mend."], 10)
    assert fight.do(commands.ChangeVitals("C", Heal(5)))["C"].health == 10


def test_the_end_of_a_fight_ends_what_is_timed_or_lasts_the_fight():
    fight = start()
    for condition in (SHELL, PRONE, DAZED, lasts(When.FIGHT)):
        give(fight, "A", "B", condition)
    assert held(fight.do(commands.EndFight()), "B") == ["Prone", "Dazed"]


def test_a_timed_condition_enters_a_fight_with_its_turns_whole():
    fight = give(Fight(lasting_arena(), *map(fighter, "AB")), "A", "B", BURN)
    fight.do(commands.StartRound(), 9, 3)
    assert fight["B"].vitals.conditions[0].ends.turns == 2


def test_in_tankards_a_condition_changes_both_rolls_and_counts_turns_through_new_reflexes():
    shaken = lasts(When.TURN_START, Whose.SOURCE, 1, StatChange(Stat.CHECKS, -2))
    fight = give(tankards_fight(), "A", "B", shaken)
    fight.do(clash("A", "sword", "B"), 1, 2, 3, 3)
    assert fight.encounter.hits[0].margin == 0  # 3 + 3 Melee against 6 + 2 Defense - 2
    fight.do(commands.ApplyDamage())
    assert (fight.next(), fight.next(1, 2, 6, 6), held(fight, "B")) == ("B", "B", ["Mark"])
    assert (fight.next(), held(fight, "B")) == ("A", [])


def test_a_solid_hit_costs_no_count_in_tankards():
    fight = tankards_fight(shifting_counts=True)
    turn = fight.do(commands.ChangeVitals("B", TakeHit(1, solid=True)))["B"].turn
    assert (turn.count, turn.must_roll) == (5, False)


def test_s3_armor_for_one_use_counts_against_the_hit_that_ends_it():
    fight = give(start(), "B", "B", lasts(When.USE, Whose.SOURCE, 1, StatChange(Stat.ARMOR, 2)))
    assert held(fight.attack("A", "B", 9), "B") == []
    assert fight.do(commands.ApplyDamage())["B"].health == 9


def test_s3_damage_for_one_use_is_dealt_once():
    fight = give(start(), "A", "B", lasts(When.USE, Whose.SOURCE, 1, StatChange(Stat.DAMAGE, 2)))
    assert (fight.next(), fight["B"].health, held(fight, "B")) == ("B", 8, [])


def test_s3_an_action_cannot_end_a_timed_condition():
    fight = give(start(), "B", "A", BURN)
    with pytest.raises(IllegalMove, match="No action ends Burn"):
        fight.do(commands.ChangeVitals("A", RemoveCondition("burn", "B", by_action=True)))


def test_a_held_defense_roll_names_its_conditions_unless_it_was_announced():
    rolled = give(start(), "A", "B", PRONE).act("B", steps.Defend("dodge"), 8)["B"].turn.defense
    assert (rolled.total, rolled.conditions) == (8, (Modifier("Prone", -2),))
    told = give(start(), "A", "B", PRONE).act("B", steps.Defend("dodge", announced=8))
    assert told["B"].turn.defense.conditions == ()


def test_nobody_gets_one_effect_twice():
    mend = replace(
        MEND,
        quantities=(*MEND.quantities, Quantity("allies", "{n} allies", 2)),
        effects=(RestoreHealth("health", count="allies"),),
    )
    fight = start()
    fight.campaign = replace(fight.campaign, tricks=(mend,))
    trick(fight, "A", "mend").do(commands.Assign("A", "B"))
    with pytest.raises(IllegalMove, match="B has it already"):
        fight.do(commands.Assign("A", "B"))


def test_a_tankards_defense_roll_uses_up_a_condition():
    fight = give(tankards_fight(), "A", "B", DAZED).do(clash("A", "sword", "B"), 3, 3, 4, 4)
    assert (fight.encounter.hits[0].margin, held(fight, "B")) == (1, [])


def test_a_reflexes_roll_uses_up_a_condition():
    fight = give(tankards_fight(), "A", "B", DAZED)
    fight.next()
    fight.next(5, 5, 4, 4)
    assert (fight["B"].turn.count, held(fight, "B")) == (7, [])


def test_a_foe_with_a_condition_on_its_reflexes_rolls_apart_from_its_group():
    fight = give(tankards_fight(), "A", "B", DAZED).do(commands.SetOption("group_roll", True))
    fight.next()
    fight.next(5, 5, 4, 4)
    assert (fight["A"].turn.count, fight["B"].turn.count) == (11, 7)


def test_s3_one_who_left_after_its_turn_counts_as_absent_from_the_next_round_on():
    fight = give(start(), "A", "B", lasts(When.TURN_START))
    fight.next()
    fight.do(commands.Leave("A"))
    assert (fight.next(), fight.next(), held(fight, "B")) == ("C", "B", ["Mark"])
    assert (fight.next(), fight.next(), held(fight, "B")) == ("C", "B", [])
