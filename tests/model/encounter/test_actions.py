"""What `actions_of` lists for a combatant: its targets, and why an action is closed."""

from support.fights import SPEAR, avatar_fight, tankards_fight
from tankards.mechanics.rounds import Movement
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.actions import action_for, actions_of
from tankards.model.encounter.play.context import EncounterContext


def action(fight, who, step):
    sheet = EncounterContext(fight.campaign, None).sheet(fight.encounter, fight[who])
    return action_for(actions_of(sheet, fight[who].turn, fight.encounter, who), step)


def test_the_targets_are_the_others_who_are_standing():
    fight = avatar_fight()
    assert action(fight, "A", SPEAR).targets == ("B", "C")
    assert action(fight.do(commands.Mark("B", "defeated", True)), "A", SPEAR).targets == ("C",)


def test_t9_a_sprint_closes_the_attacks():
    fight, sword = tankards_fight(), steps.StandardRoll(attack="sword")
    assert action(fight, "A", sword).why_closed is None
    fight.act("A", steps.SetMovement(Movement.SPRINT))
    assert action(fight, "A", sword).why_closed == (
        "Moving over 12 m allows only Defense and Peril rolls this round."
    )


def test_c8_nobody_can_roll_initiative_in_the_middle_of_anothers_move():
    fight = avatar_fight(immediate_initiative=True)
    assert action(fight, "C", steps.RollInitiative()).why_closed is None
    fight.do(commands.Begin("A", SPEAR, "B"))
    assert action(fight, "C", steps.RollInitiative()).why_closed == "Wait until A has finished."
