"""Moves that A's player rolls elsewhere and calls out. B and C have 10 Health and Dodge 7."""

from dataclasses import replace

import pytest

from support.fights import SPEAR, Fight, fighter
from support.lasting import HARDEN, MASON, SHELL, lasting_arena
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.tricks import GiveCondition, Quantity, Recipient, Upgrade
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.turn.called_moves import CalledMove

THRUST = CalledMove(SPEAR)


def start(campaign=None, **settings):
    masons = fighter("A", MASON, PlayMode.CALLED_OUT), fighter("B", MASON), fighter("C", MASON)
    fight = Fight(campaign or lasting_arena(**settings), *masons)
    return fight.do(commands.CallTotal("A", 20)).do(commands.StartRound(), 6, 3)


def hit(fight, *targets, damage=3, same_square=False, **details):
    fight.do(commands.CallMove("A", THRUST, targets, same_square))
    return fight.do(commands.CallHit("A", damage, **details))


@pytest.mark.parametrize(("same_square", "left"), [(True, 0), (False, 2)])
def test_c9_only_a_hit_from_the_same_square_cancels_buildup(same_square, left):
    fight = start(close_hit_disrupts=True).do(commands.SetValue("B", "buildup", 2))
    assert hit(fight, "B", same_square=same_square)["B"].turn.buildup == left


@pytest.mark.parametrize(("solid", "count"), [(True, 0), (False, 6)])
def test_c8_only_a_solid_hit_takes_the_count(solid, count):
    assert hit(start(shifting_counts=True), "B", solid=solid)["B"].turn.count == count


@pytest.mark.parametrize("defeats", [True, False])
def test_a_hit_marks_its_victim_defeated_only_if_the_gm_says_so(defeats):
    victim = hit(start(), "B", damage=10, defeats=defeats)["B"]
    assert (victim.health, victim.defeated) == (0, defeats)


def test_c4_a_called_attack_uses_up_the_buildup():
    fight = start().do(commands.SetValue("A", "buildup", 2))
    assert hit(fight, "B")["A"].turn.buildup == 0


def test_c5_a_called_hit_uses_up_the_held_defense_roll():
    fight = start().do(commands.SetValue("B", "defense", 9))
    assert hit(fight, "B")["B"].turn.defense is None


def test_a_target_that_is_named_twice_is_hit_once():
    assert hit(start(), "B", "B")["B"].health == 7


def test_a_called_hit_leaves_an_older_hit_waiting():
    fight = start().do(commands.CallMove("A", THRUST, ("C",)))
    fight.do(commands.ChooseDefence("A", "C", "dodge")).act("A", steps.RollCheck(announced=7))
    hit(fight, "B", damage=5)
    assert (fight["B"].health, fight["C"].health) == (5, 10)
    assert [each.target for each in fight.encounter.hits] == ["C"]


def test_a_combatant_that_is_played_here_cannot_call_a_move():
    fight = start().do(commands.NextTurn())
    with pytest.raises(IllegalMove, match="B's actions are kept here"):
        fight.do(commands.CallMove("B", THRUST, ("C",)))


def test_a_condition_that_is_said_to_be_given_has_a_strength_of_at_least_1():
    shell = GiveCondition("shell", Recipient.USER, strength="armor")
    harden = replace(
        HARDEN,
        quantities=(Quantity("armor", "+{n} Armor", 0),),
        effects=(),
        upgrades=(Upgrade("shell", "Shell", (shell,)),),
    )
    fight = start(replace(lasting_arena(), tricks=(harden,)))
    called = CalledMove(steps.AttemptTrick("harden")).switching(SHELL.id)
    assert fight.do(commands.CallMove("A", called))["A"].armor == 1


def test_a_miss_ends_the_move_and_uses_up_what_a_hit_would():
    fight = start().do(commands.SetValue("A", "buildup", 2))
    fight.do(commands.Act("B", steps.Defend("dodge")), 5)
    fight.do(commands.CallMove("A", THRUST, ("B",))).do(commands.CallMiss("A"))
    attacker, target = fight["A"].turn, fight["B"]
    assert (attacker.move, attacker.buildup, target.turn.defense, target.health) == (
        None,
        0,
        None,
        10,
    )
