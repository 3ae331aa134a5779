"""The Avatar starter's Tricks do in the tracker what their words say."""

import pytest

from support.masters import (
    a_round_on,
    armor,
    defences,
    held,
    sheet,
    three_masters,
    use,
    wounds,
)
from support.table import AVATAR
from tankards.model import steps
from tankards.model.encounter import commands

EVERY_UPGRADE = [(trick.id, each.id) for trick in AVATAR.tricks for each in trick.upgrades]


def test_every_upgrade_can_be_bought_and_played_and_every_condition_is_given_by_something():
    given = set()
    for trick_id, upgrade in EVERY_UPGRADE:
        fight = use(three_masters(), trick_id, upgrade)
        while fight["A"].turn.unassigned:
            waiting = fight["A"].turn.unassigned[0]
            fight.do(commands.Assign("A", "" if waiting.given_to else "C"))
        given |= {each.condition.id for who in "ABC" for each in fight[who].vitals.conditions}
    assert set(AVATAR.conditions_by_id) - given == {"in-cover", "wrists-bound"}


@pytest.mark.parametrize(
    ("trick", "upgrades", "raised"),
    [
        ("bob-and-weave", ["quicker"], [7, 5, 5]),
        ("after-you", [], [7, 5, 5]),
        ("melt-away", [], [7, 7, 7]),
        ("measured-cut", ["keep-your-guard"], [5, 6, 5]),
        ("last-word", ["recover"], [4, 4, 4]),
        ("false-opening", ["never-really-open"], [5, 5, 5]),
    ],
)
def test_a_trick_changes_its_users_defences_until_their_next_turn(trick, upgrades, raised):
    fight = use(three_masters(), trick, *upgrades)
    assert defences(fight, "A") == raised
    assert defences(a_round_on(fight), "A") == [5, 5, 5]


def test_brace_adds_armor_until_the_users_next_turn():
    fight = use(three_masters(), "brace", "dig-in")
    assert (armor(fight, "A"), armor(a_round_on(fight), "A")) == (3, 1)


def test_get_behind_me_covers_a_friend_and_not_its_user():
    fight = use(three_masters(), "get-behind-me").do(commands.Assign("A", "C"))
    assert (defences(fight, "A"), defences(fight, "C")) == ([5, 5, 5], [7, 7, 7])


@pytest.mark.parametrize(("check", "hurt"), [(3, 4), (2, 0)])
def test_false_opening_helps_the_same_turns_attack_and_no_other(check, hurt):
    fight = use(use(three_masters(), "false-opening"), "measured-cut", check=check)
    assert (wounds(fight, "B"), held(fight, "A")) == (hurt, ["Wide open"])


@pytest.mark.parametrize(("check", "hurt"), [(3, 4), (2, 0)])
def test_call_the_gap_opens_a_foe_to_one_attack(check, hurt):
    fight = use(three_masters(), "call-the-gap").do(commands.Assign("A", "B"))
    use(fight, "called-shot", check=check)
    assert (wounds(fight, "B"), held(fight, "B")) == (hurt, [])


def test_rim_strike_leaves_the_primary_action_for_a_second_attack():
    assert wounds(use(use(three_masters(), "rim-strike"), "measured-cut"), "B") == 1 + 4


def test_barrel_hug_squeezes_past_armor_each_turn():
    fight = use(three_masters(), "barrel-hug", "squeeze", "tighter")
    assert (wounds(fight, "B"), fight.next(), wounds(fight, "B")) == (1, "B", 3)
    assert sheet(fight, "B").check_bonus("athletics") == -1


def test_pin_the_sleeve_lowers_only_dodge():
    assert defences(use(three_masters(), "pin-the-sleeve"), "B") == [3, 5, 5]


def test_step_where_i_step_helps_one_stealth_check():
    fight = use(three_masters(), "step-where-i-step").do(commands.Assign("A", "B"))
    fight.do(commands.Assign("A", "")).next()
    assert [sheet(fight, "B").check_bonus(each) for each in ("stealth", "melee")] == [2, 0]
    fight.act("B", steps.DeclareCheck("stealth")).act("B", steps.RollCheck(), 5)
    assert held(fight, "B") == []


def test_wriggle_free_grants_a_dodge_check_and_a_worse_one_for_each_upgrade():
    follow_ups = use(three_masters(), "wriggle-free", "try-again")["A"].turn.follow_ups
    assert [(each.skill, each.modifier) for each in follow_ups] == [("dodge", 0), ("dodge", -1)]
