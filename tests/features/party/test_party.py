"""The party view, and one check against all of the party."""

from dataclasses import replace

import pytest

from support.campaigns import gm
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.handlers import characters, preferences
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.mechanics.conditions import ActiveCondition, Condition, Ending, Stat, StatChange, When
from tankards.mechanics.rounds import Movement
from tankards.model.encounter import commands
from tankards.model.rolls.log import cards
from tankards.model.steps import SetMovement
from tankards.model.turn.vitals_commands import AddCondition
from tankards.storage.saves.backend import MemoryBackend

DISTRACTED = Condition(
    "distracted", "Distracted", "", (StatChange(Stat.SKILL, -2, "perception"),), Ending(When.USE)
)

CHECK = ("Ask for a roll", "Someone's check")


def party_of(*names, **options):
    user = gm("#/characters", **options)
    for name in names:
        user.tap(name).go("#/characters")
    return user.go("#/party")


@pytest.fixture
def avatar():
    """Passive Perception is 7 for Dorrun, 8 for Maren and 6 for Nessa."""
    return party_of("Nessa", "Dorrun", "Maren")


@pytest.fixture
def tankards():
    """Detection is 1 for Brenna and 2 for Corvin."""
    return party_of("Brenna", "Corvin")


def saved(user, name):
    return next(each for each in characters.own(user.app) if each.name.startswith(name))


def give(user, name, command):
    return user.run(call(characters.command, saved(user, name).id, command))


def rows(user):
    return [each.text for each in user.region("main").walk() if each.tag == "tr"]


def beaten(user):
    return [each.split()[0] for each in rows(user) if "Beaten" in each]


def in_a_fight(user, game, name, *faces):
    """Start a fight with one character, who is played here, and come back to the party."""
    user.go("#/combat").tap(f"New {game}", "Add combatants", name, "Close")
    user.rolling(*faces).tap("Start the fight", "Roll for them here")
    return user.go("#/party")


def combatant(user):
    return user.app.store.encounters.all()[0].combatants[0]


def test_only_the_gms_table_tab_leads_to_the_party():
    assert "The party" in gm("#/roll").tap("Table").text()
    assert "The party" not in User("#/table").text()


def test_an_avatar_party_shows_passive_defences_with_conditions_counted(avatar):
    give(avatar, "Nessa", AddCondition(ActiveCondition(DISTRACTED)))
    assert rows(avatar) == [
        "Armor Dodge Block Stance Perception",
        *("Dorrun Hale 16/16", "1 6 8 8 7"),
        *("Maren Tull 16/16", "0 7 7 8 8"),
        *("Nessa Vey Distracted 16/16", "1 8 5 5 4"),
    ]


def test_a_tankards_party_shows_defense_and_the_perils(tankards):
    assert rows(tankards) == [
        "Armor Defense Avoid Endure Resist Detection",
        *("Brenna Oakhand 16/16", "2 +3 +1 +3 +2 +1"),
        *("Corvin Quick 14/14", "1 +2 +3 +2 +1 +2"),
    ]


def test_foes_and_other_campaigns_characters_are_not_of_the_party():
    user = party_of("Brenna").go("#/join/road").tap("Nessa").go("#/party")
    user.run(call(characters.take_ready, "road", "bandit", True)).go("#/party")
    assert rows(user)[1::2] == ["Nessa Vey 16/16"]
    assert rows(user.go("#/join/tankards").go("#/party"))[1::2] == ["Brenna Oakhand 16/16"]


def test_a_dated_copy_in_the_starter_is_of_the_party_of_the_gms_own_copy():
    user = party_of("Nessa", hosted=(AVATAR,))
    nessa = saved(user, "Nessa")
    user.app.store.characters.put(nessa.id, replace(nessa, is_copy=True))
    user.go("#/campaign").type("Table note", "Ours.").go("#/party")
    assert ("(our table)" in user.text("top-bar"), rows(user)[1]) == (True, "Nessa Vey 16/16")


def test_health_opens_the_number_grid(avatar):
    avatar.tap("Health of Nessa", "6")
    assert (rows(avatar)[5], saved(avatar, "Nessa").health) == ("Nessa Vey 11/16", 11)


def test_damage_in_a_running_fight_goes_through_the_tracker(avatar):
    in_a_fight(avatar, "The Road", "Nessa", 5).tap("Health of Nessa", "17")
    assert (rows(avatar)[5], combatant(avatar).defeated) == ("Nessa Vey Defeated 0/16", True)


def test_one_roll_of_a_foes_skill_beats_those_whom_it_meets_and_is_one_card(avatar):
    avatar.tap(*CHECK).type("Made by", "bandit").tap("Raise Modifier")
    avatar.rolling(4).tap("Roll")
    assert beaten(avatar) == ["Dorrun", "Nessa"]
    assert avatar.said == (
        "Bandit: Stealth against the party. 4 + 2 Stealth + 1 modifier = 7 vs Perception: "
        "Dorrun Hale 7; Maren Tull 8; Nessa Vey 6. Beats 2 of 3. "
        "Beaten: Dorrun Hale, Nessa Vey. Not beaten: Maren Tull."
    )
    assert len(list(cards(avatar.app.store.log.newest_first()))) == 1


def test_a_total_is_final_and_can_be_set_against_any_skill_of_those_who_are_there(avatar):
    avatar.tap(*CHECK, "Raise Modifier", "Dorrun").type("Skill", "dodge")
    assert beaten(avatar.tap("Enter a total", "7")) == ["Maren"]
    assert "Dorrun" not in avatar.said


def test_a_check_against_nobody_is_refused():
    user = party_of("Nessa").tap(*CHECK, "Nessa")
    assert user.disabled_reason("Roll") == "Choose at least one character."


def test_a_condition_that_counts_once_ends_on_the_same_card_and_undo_brings_it_back(avatar):
    give(avatar, "Nessa", AddCondition(ActiveCondition(DISTRACTED)))
    assert beaten(avatar.tap(*CHECK, "Enter a total", "4")) == ["Nessa"]
    check, ending = next(cards(avatar.app.store.log.newest_first()))
    assert (check.entry.what, ending.entry.result.text) == (
        "Check against the party",
        "Distracted ends.",
    )
    assert saved(avatar, "Nessa").vitals.conditions == ()
    assert rows(avatar.tap("Undo"))[5] == "Nessa Vey Distracted 16/16"


def test_a_defense_roll_held_in_a_fight_counts_once(avatar):
    in_a_fight(avatar, "The Road", "Nessa", 5)
    (fight,) = avatar.app.store.encounters.all()
    held = commands.SetValue(combatant(avatar).id, "defense", 12)
    avatar.run(call(encounters.command, fight.id, held))
    assert beaten(avatar.tap(*CHECK, "Enter a total", "11")) == ["Dorrun", "Maren"]
    assert "Nessa Vey held Defense roll 12" in avatar.said
    assert beaten(avatar.tap(*CHECK, "Enter a total", "11")) == [
        "Dorrun",
        "Maren",
        "Nessa",
    ]


def test_in_tankards_each_character_sets_a_break_point_and_the_roller_wins_ties(tankards):
    tankards.tap(*CHECK).type("Made by", "cutthroat")
    assert beaten(tankards.rolling(3, 3, 3, 4, 3, 4).tap("Roll")) == ["Brenna"]
    assert (
        "3 + 3 + 2 Stealth = 8 vs Detection: Brenna Oakhand 3 + 4 + 1 Detection = 8; "
        "Corvin Quick 3 + 4 + 2 Detection = 9."
    ) in tankards.said


def test_either_side_may_be_weighted(tankards):
    tankards.tap(*CHECK, "Weighted", "Their roll is Weighted", "Corvin")
    assert beaten(tankards.rolling(1, 5, 6, 6, 2, 1).tap("Roll")) == ["Brenna"]
    assert (
        "= 11 vs Detection: Brenna Oakhand 2 rerolled to 1: 6 + 1 + 1 Detection = 8"
        in tankards.said
    )


def test_a_fumble_beats_nobody():
    fumbling = replace(TANKARDS, settings=replace(TANKARDS.settings, snake_eyes=True))
    user = party_of("Brenna", hosted=(fumbling,)).tap(*CHECK)
    user.type("Made by", "fen-stalker").rolling(1, 1, 1, 2).tap("Roll")
    assert (beaten(user), "= 6 vs" in user.said, "= 4. Fumble." in user.said) == ([], True, True)


def test_movement_hinders_all_but_defense_and_the_perils(tankards):
    assert rows(give(tankards, "Corvin", SetMovement(Movement.DASH)))[4] == "1 +2 +3 +2 +1 -1"
    give(tankards, "Corvin", SetMovement(Movement.SPRINT)).tap(*CHECK)
    tankards.rolling(*[3] * 6).press(tankards.find("Roll"))
    assert tankards.message.startswith("Leave Corvin Quick out. Moving over 12 m")
    tankards.type("Skill", "avoid").rolling(4, 3, 3, 3, 3, 3).tap("Roll")
    assert beaten(tankards) == ["Brenna"]


def test_with_foes_numbers_hidden_only_the_verdicts_show(avatar):
    avatar.run(call(preferences.share_screen, True)).tap(*CHECK).type("Made by", "bandit")
    assert "+2" not in avatar.text("dialog")
    assert beaten(avatar.rolling(4).tap("Roll")) == ["Nessa"]
    assert avatar.said == "Bandit: Stealth against the party: Hidden."


@pytest.mark.parametrize("name", ["Nessa", "Brenna"])
def test_the_card_is_in_the_log_after_a_reload(name):
    backend = MemoryBackend()
    party_of(name, backend=backend).tap(*CHECK).rolling(6, 6, 1, 2).tap("Roll")
    assert f"Beaten: {name}" in gm("#/roll", backend=backend).text("log")
