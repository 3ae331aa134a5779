"""S5: Tricks, abilities and rests that work only so many times."""

from dataclasses import replace

import pytest

from support.arena import BENDER, BOULDER, BRAWLER, arena, tavern
from support.fights import Fight, Panel, brawler, fighter
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.limited_uses import Per, Uses
from tankards.mechanics.tricks import Quantity, RestoreHealth, Trick
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.basics.participants import Participant, Role
from tankards.model.character import commands as on_sheet
from tankards.model.content.budget import Rest
from tankards.model.content.profile import Ability
from tankards.model.encounter import commands
from tankards.model.encounter.actions import action_for, actions_of
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.turn.called_moves import CalledMove
from tankards.model.turn.vitals_commands import ReturnUse

ONCE, TWICE_A_REST, ONCE_EACH = Uses(), Uses(2, Per.REST), Uses(1, Per.REST, each_target=True)
HEALS = {"quantities": (Quantity("n", "{n}", 4),), "effects": (RestoreHealth("n"),)}
MEND, SHOUT = steps.AttemptTrick("mend"), steps.AttemptTrick("shout")
HEALER = replace(BENDER, tricks=("mend", "shout"))
RESTS = (
    Rest("sleep", "Sleep", 100),
    Rest("bandage", "Bandage", restores="1", uses=ONCE),
    Rest("nap", "Nap", restores="1", uses=Uses(1, Per.REST)),
)


def limited_to(uses):
    """The arena, where Boulder, Mend and Shout all have this limit. The last two have one die."""
    tricks = (
        replace(BOULDER, uses=uses),
        Trick("mend", "Mend", "stealth", 4, uses=uses, **HEALS),
        Trick("shout", "Shout", "stealth", 4, uses=uses),
    )
    return replace(arena(), tricks=tricks, rests=RESTS)


def fight_with(uses, mode=PlayMode.HERE):
    healer = fighter("A", HEALER, mode, character="a", called_total=20)
    fight = Fight(limited_to(uses), healer, fighter("B"), fighter("C"))
    return fight.do(commands.StartRound(), 6, 3)


def next_round(fight):
    while fight.next() != "A":
        pass
    return fight


def why_closed(fight, step):
    sheet = EncounterContext(fight.campaign, None).sheet(fight.encounter, fight["A"])
    return action_for(actions_of(sheet, fight["A"].turn, fight.encounter, "A"), step).why_closed


def spent(fighter):
    return {(each.of, each.target): each.times for each in fighter.vitals.use_counts}


def test_a_trick_that_has_worked_is_closed_with_the_reason_and_one_that_failed_is_not():
    fight = next_round(fight_with(ONCE).act("A", SHOUT, 3))
    assert why_closed(fight, SHOUT) is None
    next_round(fight.act("A", SHOUT, 4))
    assert why_closed(fight, SHOUT) == "Used up: Shout works once in a fight."
    assert why_closed(fight, MEND) is None
    with pytest.raises(IllegalMove, match="Used up"):
        fight.act("A", SHOUT)


def test_a_trick_that_is_called_out_counts_too():
    fight = fight_with(ONCE, PlayMode.CALLED_OUT).do(commands.CallMove("A", CalledMove(SHOUT)))
    with pytest.raises(IllegalMove, match="Used up"):
        fight.do(commands.CallMove("A", CalledMove(SHOUT)))


def test_only_the_gm_can_allow_one_more():
    fight = next_round(fight_with(ONCE).act("A", SHOUT, 4))
    allow = commands.ChangeVitals("A", ReturnUse(fight["A"].vitals.use_counts[0]))
    player = Fight(fight.campaign, *fight.encounter.combatants)
    player.by = Participant(Role.PLAYER, "a")
    with pytest.raises(IllegalMove, match="Only the GM"):
        player.do(allow)
    assert fight.do(allow).notes == ["May use Shout again, as the GM allows."]
    assert spent(fight.act("A", SHOUT, 4)["A"]) == {("shout", ""): 1}


@pytest.mark.parametrize(("uses", "left"), [(ONCE, {}), (TWICE_A_REST, {("shout", ""): 1})])
def test_the_end_of_a_fight_returns_only_the_uses_of_a_fight(uses, left):
    assert spent(fight_with(uses).act("A", SHOUT, 4).do(commands.EndFight())["A"]) == left


def test_a_use_outside_a_fight_does_not_count_in_the_next():
    def used():
        return Panel(HEALER, limited_to(ONCE)).do(SHOUT, 4)

    assert spent(used().character) == {("shout", ""): 1}
    assert spent(used().do(on_sheet.EnterFight(), 5).character) == {}
    assert spent(used().do(on_sheet.StartTurn()).character) == {}
    tired = fighter("A", HEALER, vitals=used().character.vitals)
    assert spent(Fight(limited_to(ONCE), tired).do(commands.StartRound(), 5)["A"]) == {}
    assert spent(fight_with(ONCE).do(commands.Join((replace(tired, id="D"),)), 5)["D"]) == {}


@pytest.mark.parametrize("step", [MEND, SHOUT])
def test_a_limit_for_each_target_closes_only_those_who_have_had_it(step):
    fight = fight_with(ONCE_EACH).act("A", step, 4).do(commands.Assign("A", "B"))
    next_round(fight).act("A", step, 4)
    with pytest.raises(IllegalMove, match="works once for each target between rests"):
        fight.do(commands.Assign("A", "B"))
    fight.do(commands.Assign("A", "C"))
    assert spent(fight["A"]) == {(step.trick, "B"): 1, (step.trick, "C"): 1}


def test_an_attack_counts_for_a_target_once_it_hits_and_cannot_then_be_aimed_there():
    def strike(fight, face):
        fight.boulder("A", "B").do(commands.ChooseDefence("A", "B", "dodge"))
        fight.act("A", steps.RollCheck(), face).act("A", steps.Accept())
        return next_round(fight)

    fight = strike(fight_with(ONCE_EACH), 1)
    assert spent(fight["A"]) == {}
    assert spent(strike(fight, 9)["A"]) == {("boulder", "B"): 1}
    with pytest.raises(IllegalMove, match="Used up"):
        fight.boulder("A", "B")
    with pytest.raises(IllegalMove, match="Used up"):
        fight.boulder("A", "C", "wider").do(commands.AddTarget("A", "B"))


def test_a_sheet_counts_what_it_gives_itself_until_it_rests():
    sheet = Panel(HEALER, limited_to(ONCE_EACH)).do(MEND, 4).do(on_sheet.Assign(to_self=True))
    with pytest.raises(IllegalMove, match="Used up"):
        sheet.do(MEND, 4).do(on_sheet.Assign(to_self=True))
    assert spent(sheet.do(on_sheet.TakeRest("bandage")).character) == {("bandage", ""): 1}


def test_limited_rests_do_not_return_each_other():
    sheet = Panel(HEALER, limited_to(ONCE))
    sheet.do(on_sheet.TakeRest("nap")).do(on_sheet.TakeRest("bandage"))
    with pytest.raises(IllegalMove, match="Bandage works once between fights"):
        sheet.do(on_sheet.TakeRest("bandage"))
    assert spent(sheet.do(on_sheet.LeaveFight()).character) == {("nap", ""): 1}
    assert spent(sheet.do(on_sheet.TakeRest("sleep")).character) == {}


def test_an_ability_counts_unless_it_is_known_to_have_failed():
    profile = replace(BRAWLER, abilities=(Ability("rage", "Rage", 2, uses=ONCE),))
    fight = Fight(tavern(), brawler("A", profile)).do(commands.StartRound(), 3, 3)
    fight.act("A", steps.StandardRoll("rage", options=steps.Options(break_point=9)), 3, 3)
    assert spent(fight["A"]) == {}
    fight.act("A", steps.StandardRoll("rage"), 3, 3)
    with pytest.raises(IllegalMove, match="Rage works once in a fight"):
        fight.act("A", steps.StandardRoll("rage"))
