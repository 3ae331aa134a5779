"""S7: Tricks in a Tankards and Broadswords fight, and on a sheet."""

from dataclasses import replace

import pytest

from support.arena import FENCER, tavern_with_tricks
from support.fights import Fight, Panel, brawler, clash
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.rounds import Movement
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.content.profile import blank_monster
from tankards.model.encounter import commands
from tankards.model.turn.called_moves import CalledMove
from tankards.ui.wording.results import cost_text, describe

FLURRY, JUGGLE = steps.AttemptTrick("flurry"), steps.AttemptTrick("juggle")


def fight(profile=FENCER, mode=PlayMode.HERE, campaign=None, **settings):
    """A, who has Flurry on four d6, acts on a count of 11. Then come B and C."""
    everyone = brawler("A", profile, mode=mode), brawler("B"), brawler("C")
    made = Fight(campaign or tavern_with_tricks(**settings), *everyone)
    return made.do(commands.StartRound(), 5, 5, 3, 3, 2, 2)


def flurry(fight, *upgrades):
    """Land Flurry at B on its first die, and confirm these upgrades."""
    fight.do(commands.Begin("A", FLURRY, "B"), 4)
    for each in upgrades:
        fight.act("A", steps.Buy(each))
    return fight.act("A", steps.Confirm())


def working(driver):
    return describe(driver.results[-1]).working


def test_the_check_is_a_standard_roll_that_wins_a_tie_with_the_defense_roll():
    f = flurry(fight(), "harder", "aimed").act("A", steps.RollCheck(), 2, 3)
    f.do(commands.RollDefense("B"), 3, 4)
    assert working(f) == "2 + 3 + 3 Melee + 1 from upgrades = 9 vs B: 3 + 4 + 2 Defense = 9"
    assert [(it.target, it.damage, it.upgrades, it.margin) for it in f.encounter.hits] == [
        ("B", 3, 2, 0)
    ]
    assert f.do(commands.ApplyDamage())["B"].health == 5


def test_an_upgrade_against_any_defence_counts_against_defense():
    f = flurry(fight(), "crushing").act("A", steps.RollCheck(), 1, 2)
    assert working(f) == "1 + 2 + 3 Melee + 3 against Defense = 9"


def test_one_check_meets_each_targets_own_defense_roll():
    f = flurry(fight(), "wider").do(commands.AddTarget("A", "C")).act("A", steps.RollCheck(), 3, 3)
    with pytest.raises(IllegalMove, match="No attack is waiting for C's Defense"):
        f.do(commands.RollDefense("C"))
    f.do(commands.RollDefense("B"), 4, 4).do(commands.RollDefense("C"), 3, 4)
    assert ([it.target for it in f.encounter.hits], f.encounter.open_attack) == (["C"], None)


@pytest.mark.parametrize(("leaves", "left"), [("B", "C"), ("C", "B")])
def test_the_attack_goes_on_when_one_target_leaves(leaves, left):
    f = flurry(fight(), "wider").do(commands.AddTarget("A", "C")).act("A", steps.RollCheck(), 3, 3)
    attack = f.do(commands.Leave(leaves)).encounter.open_attack
    assert (attack.target, attack.later) == (left, ())


def test_moving_12_m_takes_3_off_the_check_and_nothing_off_trick_dice():
    f = flurry(fight().act("A", steps.SetMovement(Movement.DASH)), "slip")
    assert working(f.act("A", steps.RollCheck(), 2, 3)) == "2 + 3 + 3 Melee - 3 moved over 6 m = 5"
    f.do(commands.RollDefense("B"), 6, 6).act("A", steps.RollFollowUp(), 4, 4)
    assert working(f) == "4 + 4 + 2 Stealth - 3 moved over 6 m - 1 penalty = 6"


def test_moving_never_hinders_a_follow_up_that_is_a_peril():
    f = fight().act("A", steps.SetMovement(Movement.DASH)).act("A", JUGGLE, 2)
    assert working(f.act("A", steps.RollFollowUp(), 4, 4)) == "4 + 4 + 1 Avoid = 9"


def test_at_24_m_there_is_no_trick_and_after_a_trick_no_24_m():
    with pytest.raises(IllegalMove, match="allows no Trick"):
        fight().act("A", steps.SetMovement(Movement.SPRINT)).act("A", JUGGLE)
    with pytest.raises(IllegalMove, match="already rolled"):
        fight().act("A", JUGGLE, 1).act("A", steps.SetMovement(Movement.SPRINT))


@pytest.mark.parametrize("second", [clash("A", "sword", "B"), commands.Begin("A", FLURRY, "B")])
def test_even_a_failed_trick_takes_the_place_of_the_attack_until_the_next_round(second):
    f = fight().act("A", JUGGLE, 1)
    with pytest.raises(IllegalMove, match="A Trick has taken the place of A's attack"):
        f.do(second)
    assert (f.next(), f.next(), f.next(5, 5, 3, 3, 2, 2)) == ("B", "C", "A")
    assert f.do(second, 1, 1, 3, 3)["A"].has_rolled


def test_there_is_no_trick_after_an_attack_or_on_anothers_turn():
    f = fight().do(clash("A", "sword", "B"), 1, 1, 6, 6)
    with pytest.raises(IllegalMove, match="A has already attacked"):
        f.act("A", JUGGLE)
    f = fight()
    f.next()
    with pytest.raises(IllegalMove, match="not A's turn"):
        f.act("A", JUGGLE)


def test_no_action_retry_or_initiative_cost_applies_even_if_the_file_has_them():
    campaign = tavern_with_tricks(shifting_counts=True)
    skills = tuple(replace(each, retries=True) for each in campaign.skills)
    f = fight(campaign=replace(campaign, skills=skills))
    before = f["A"].turn
    tried = flurry(f, "heaved").results[-1]
    assert describe(tried).effect == "6 damage, reach 1 square, then a check to hit"
    assert cost_text(tried) == ""
    assert f.act("A", steps.RollCheck(), 1, 1)["A"].turn == before


@pytest.mark.parametrize(
    "command",
    [
        commands.Act("A", steps.BuildUp("melee")),
        commands.Act("A", steps.Retry()),
        commands.Begin("A", steps.DeclareAttack("sword"), "B"),
        commands.ChooseDefence("A", "B", "defense"),
        commands.CallMove("A", CalledMove(steps.DeclareAttack()), ("B",)),
    ],
)
def test_avatars_commands_stay_refused(command):
    with pytest.raises(IllegalMove, match="belongs to the other game"):
        fight().do(command)


def test_the_check_takes_a_token_a_focus_and_the_house_rules():
    roll = steps.StandardRoll(options=steps.Options(focus=True), token=True)
    f = flurry(fight(open_ended=True)).act("A", steps.RollCheck(standard=roll), 1, 4, 6, 2)
    assert working(f) == "1 rerolled to 6: 4 + 6 + 2 + 3 Melee + 1 Longsword = 16"
    assert f["A"].profile.tokens == 0


def test_snake_eyes_misses_whatever_was_bought():
    f = flurry(fight(snake_eyes=True), *["crushing"] * 3).act("A", steps.RollCheck(), 1, 1)
    assert f.do(commands.RollDefense("B"), 1, 2).encounter.hits == ()


def test_a_monster_attacks_with_its_attack_and_has_its_feats_dice():
    monster = replace(blank_monster(), ranks={"attack": 4, "reflexes": 1}, feats=FENCER.feats)
    f = flurry(fight(monster), "aimed", "aimed", "aimed").act("A", steps.RollCheck(), 2, 2)
    assert working(f) == "2 + 2 + 4 Attack + 3 from upgrades = 11"


def test_a_called_out_trick_meets_a_defense_roll_and_then_asks_for_its_damage():
    f = fight(mode=PlayMode.CALLED_OUT).do(commands.CallMove("A", CalledMove(FLURRY), ("B",)))
    f.act("A", steps.RollCheck(announced=9)).do(commands.RollDefense("B"), 3, 4)
    assert [(it.target, it.damage) for it in f.encounter.hits] == [("B", None)]
    with pytest.raises(IllegalMove, match="taken the place"):
        f.do(commands.CallFailure("A", "flurry"))


def test_on_a_sheet_the_check_meets_a_break_point_or_the_other_sides_roll():
    def rolled(roll, *faces):
        sheet = Panel(FENCER, tavern_with_tricks()).do(FLURRY, 4).do(steps.Confirm())
        described = describe(sheet.do(steps.RollCheck(standard=roll), *faces).results[0])
        return described.degree, described.effect, sheet.turn.move

    against_8 = steps.StandardRoll(options=steps.Options(break_point=8))
    assert rolled(against_8, 2, 3) == ("Balance 0", "3 damage, reach 1 square", None)
    opposed = steps.StandardRoll(resisting=steps.Resisting(2))
    assert rolled(opposed, 2, 3, 4, 3) == ("Balance -1", "", None)
