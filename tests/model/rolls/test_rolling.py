from dataclasses import replace

import pytest

from support.arena import BRAWLER, tavern
from tankards.mechanics import Modifier, ScriptedDice, Settings
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.notation import parse_roll
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Attack
from tankards.model.content.sheet import Sheet
from tankards.model.rolls import rolling
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.rolling import CheckRequest, PoolRequest
from tankards.model.steps import PLAIN, Options


def request(value, options=PLAIN, **settings):
    return rolling.value_request(Sheet(BRAWLER, Content(), tavern(**settings)), value, options)


def rolled(request, *faces, **settings):
    return rolling.roll(request, "", Settings(**settings), Recorder(ScriptedDice(faces)))


def test_t7_a_focus_adds_1_only_when_it_is_switched_on():
    melee, focused = Modifier("Melee", 3), Options(focus=True)
    assert request("melee").modifiers == (melee,)
    assert request("melee", focused).modifiers == (melee, Modifier("Longsword", 1))
    assert request("stealth", focused).modifiers == (Modifier("Stealth", 2),)


def test_t7_the_focus_bonus_is_a_setting():
    assert rolled(request("melee", Options(focus=True), focus_bonus=2), 1, 2).roll.total == 8


def test_t7_a_special_ability_has_a_value_and_may_be_weighted():
    assert rolled(request("rage"), 3, 5, 1).roll.total == 8


def test_an_attack_adds_its_own_modifier_to_the_options():
    profile = replace(BRAWLER, attacks=(Attack("old", "Old longsword", "melee", modifier=-1),))
    options = Options(modifier=2, weighted=True, focus=True, break_point=9)
    result = rolled(
        rolling.attack_request(Sheet(profile, Content(), tavern()), "old", options), 2, 2
    )
    assert (result.roll.total, result.roll.weighted, result.break_point) == (9, True, 9)


def test_t6_house_rules_touch_a_pair_of_d6_and_no_other_sum():
    assert rolled(parse_roll("2d6").request, 6, 1, 2, open_ended=True).roll.total == 9
    assert rolled(parse_roll("3d6-1d4+2").request, 6, 6, 6, 4, open_ended=True).sum.total == 16


@pytest.mark.parametrize(
    "asked",
    [
        *(
            parse_roll(text).request
            for text in ["weighted +2 vs 7", "2d+1 vs weighted", "1d/5+", "3d6-1d4+2 vs 9"]
        ),
        CheckRequest((Modifier("Stealth", 3),), 9),
        PoolRequest(4, 3),
    ],
)
def test_a_result_is_repeated_as_it_was_asked_for(asked):
    assert rolling.request_behind(rolled(asked, 2, 2, 2, 2)) == asked


def test_a_break_point_can_be_entered_after_the_roll():
    result = rolling.judged(rolled(parse_roll("2d").request, 3, 4), 9)
    assert (result.roll.total, result.break_point) == (7, 9)


def test_t5_a_chance_roll_has_no_break_point():
    with pytest.raises(IllegalMove):
        rolling.judged(rolled(parse_roll("1d/5+").request, 5), 7)


@pytest.mark.parametrize(
    ("focus", "weapon", "bonus"),
    [
        ("Longsword", "Longsword", 4),
        ("Longsword", "Dagger", 3),
        ("Longsword", "Sword", 3),
        ("Longsword", "", 3),
        (" long-sword ", "Father's LONGSWORD", 4),
        ("Axes", "Thrown axe", 4),
        ("Short bow", "Shortbow", 4),
    ],
)
def test_t7_an_attack_gets_a_focus_only_if_its_name_has_it(focus, weapon, bonus):
    profile = replace(BRAWLER, focuses={"melee": focus}, attacks=(Attack("a", weapon, "melee"),))
    made = rolling.attack_request(Sheet(profile, Content(), tavern()), "a", Options(focus=True))
    assert sum(each.value for each in made.modifiers) == bonus
