"""What a simulated Avatar fighter chooses, and what it does with the choice."""

from dataclasses import replace

import pytest

from support.arena import BENDER, BOULDER, arena, ranked
from support.fights import fighter
from tankards.mechanics import ScriptedDice
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import ActiveCondition, Condition, Ending, Stat, StatChange, When
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.tricks import AttackBonus, Quantity, RestoreHealth, Trick
from tankards.mechanics.turns import Turn
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.actions import actions_of
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.recorder import Recorder
from tankards.model.simulation.avatar_turn import take_turn
from tankards.model.simulation.playout import Playout, SimulationContext
from tankards.model.simulation.weighing import OptionWeigher, Situation, best_defence
from tankards.model.simulation.worth import Assessment, Figures
from tankards.model.turn.vitals import Vitals

MEND = Trick(
    "mend",
    "Mend",
    "earth",
    dc=1,
    quantities=(Quantity("health", "{n} Health", 9),),
    effects=(RestoreHealth("health"),),
)
PRONE = Condition(
    "prone", "Prone", changes=(StatChange(Stat.DEFENCE, -2),), ends=Ending(When.ACTION)
)
CAMPAIGN = replace(arena(), tricks=(*arena().tricks, MEND))
EARTH = replace(BENDER, tricks=())
SPEAR = replace(EARTH, feats=())


def assessed(profile=BENDER, health=30):
    return Assessment(Figures(Sheet(profile, Content(), CAMPAIGN), profile.armor), health, 0, 1)


def weigher():
    return OptionWeigher(Sheet(EARTH, Content(), CAMPAIGN))


def test_a_weapon_is_worth_its_chance_to_hit_times_its_damage_past_armor():
    situation = Situation((assessed(),), (assessed(replace(BENDER, armor=1)),))
    assert weigher().worth_of(BENDER.attacks[0], situation) == pytest.approx(0.6 * 2, abs=0.02)


@pytest.mark.parametrize(
    ("opponents", "distance", "bought"),
    [
        ([assessed()], 0, ("heaved", "heaved")),
        ([assessed(health=3)], 0, ("aimed", "aimed")),
        ([assessed(health=3)] * 3, 0, ("wider", "wider")),
        ([assessed()], 2, ("further", "heaved")),
        ([assessed(ranked(BENDER, block=7), health=3)], 0, ("crushing", "crushing")),
    ],
)
def test_each_die_buys_the_upgrade_that_adds_most(opponents, distance, bought):
    _, plan = weigher().purchases(BOULDER, Situation((assessed(),), tuple(opponents), distance), 2)[
        -1
    ]
    assert plan.spending.bought == bought


def test_a_trick_that_changes_no_number_is_no_option():
    assert [
        each.id for each in weigher().options(actions_of(weigher().sheet, Turn()), Action.PRIMARY)
    ] == ["spear", "boulder"]


def test_a_target_takes_the_defence_that_the_upgrades_leave_highest():
    against_dodge = TrickEffect(bonuses=(AttackBonus(2, "dodge"), AttackBonus(1)))
    assert best_defence(assessed().figures, TrickEffect()) == (7, "dodge")
    assert best_defence(assessed().figures, against_dodge) == (5, "block")


def turn_of_first(*combatants, faces):
    """Play the first one's turn, which must use exactly these faces."""
    left = iter([10, *[1] * (len(combatants) - 1), *faces])
    context = SimulationContext(CAMPAIGN, Recorder(ScriptedDice(left)))
    playout = Playout(Encounter("fight", "", CAMPAIGN.id, CAMPAIGN.game, combatants), context, 0)
    playout.give(commands.StartRound())
    take_turn(playout, combatants[0].id)
    assert list(left) == []
    return {each.id: each for each in playout.encounter.combatants}


def test_someone_unhurt_builds_up_and_attacks_the_most_wounded_who_makes_a_defense_check():
    foes = fighter("B"), fighter("C", vitals=Vitals(1))
    after = turn_of_first(fighter("A", SPEAR, foe=False), *foes, faces=[8, 6, 4])
    assert [each.health for each in after.values()] == [10, 10, 6]


def test_someone_hurt_keeps_the_secondary_for_defense():
    hurt = fighter("A", SPEAR, foe=False, vitals=Vitals(1))
    after = turn_of_first(hurt, fighter("B"), faces=[1, 5])
    assert (after["A"].turn.actions.held, after["B"].health) == ((Action.SECONDARY, Action.SIDE), 7)


def test_a_bender_retries_a_miss():
    after = turn_of_first(fighter("A", EARTH, foe=False), fighter("B"), faces=[1, 1, 1, 4, 1, 1, 9])
    assert after["B"].health == 7


def test_getting_up_comes_before_buildup():
    prone = fighter("A", SPEAR, foe=False, vitals=Vitals(0, (ActiveCondition(PRONE),)))
    assert turn_of_first(prone, fighter("B"), faces=[1, 1])["A"].vitals == Vitals()


def test_healing_goes_to_the_ally_who_needs_it_most():
    healer = fighter("A", replace(SPEAR, tricks=("mend",)), foe=False, vitals=Vitals(2))
    ally, foe = fighter("B", foe=False, vitals=Vitals(8)), fighter("C", vitals=Vitals(6))
    after = turn_of_first(healer, ally, foe, faces=[5])
    assert [each.health for each in after.values()] == [8, 10, 4]
