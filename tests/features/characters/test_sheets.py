from dataclasses import replace

import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.mechanics import Settings
from tankards.storage.saves.backend import MemoryBackend


def sheet(name, **options):
    return User("#/characters", **options).tap(name)


def test_options_never_follow_to_another_sheet():
    user = sheet("Brenna").tap("Raise Modifier", "Weighted", "Break Point", "9")
    assert user.find("Melee").name == "Melee Broadsword, weighted 96% +5"
    assert user.go("#/characters").tap("Corvin").find("Melee").name == "Melee +1"


def test_a_weighted_ability_is_weighted_by_itself():
    assert sheet("Brenna").rolling(2, 5, 6).tap("Break Things").said == (
        "Brenna Oakhand: Break Things. 2 rerolled to 6: 5 + 6 + 2 Break Things = 13."
    )


def test_a_skill_of_the_players_own_rolls_like_any_other():
    user = sheet("Brenna").tap("Edit", "Add a skill").type("Skill name", "Riding")
    user.tap("Raise Riding", "Done").rolling(3, 3)
    assert user.tap("Riding").said == "Brenna Oakhand: Riding. 3 + 3 + 1 Riding = 7."


def test_damage_that_cannot_be_read_is_kept_and_explained():
    user = sheet("Brenna").tap("Edit").type("Damage", "1d6 * 2")
    assert user.find("Damage", "input").attributes["value"] == "1d6 * 2"
    assert "“*” is not part of a roll. Write a number, or dice such as 1d6+2." in user.text()


def test_a_name_past_the_limit_is_refused_with_the_limit_named():
    user = sheet("Brenna").tap("Edit").type("Name", "x" * 81)
    assert user.message == "Name can be at most 80 characters long."
    assert user.text().startswith("Edit Brenna Oakhand")


def test_a_given_trick_is_known_and_adds_no_die():
    user = sheet("Dorrun").tap("Edit").type("Add a Trick", "wallrun").tap("Done")
    assert user.find("Wallrun").name.endswith("70% success")


def test_a_trick_shows_its_chance_to_land_and_of_each_number_of_upgrades():
    assert sheet("Dorrun").find("Tremor").name.endswith("97% success · likely 3 left")


def test_a_closed_upgrade_says_why():
    user = sheet("Dorrun").rolling(3).tap("Stone Shot", "Buy Big wind-up")
    assert user.disabled_reason("Buy Big wind-up") == "Limit of 1 reached."
    assert (
        user.tap("Buy Farther", "Buy Farther").disabled_reason("Buy Heavier")
        == "No dice left to spend."
    )
    assert user.tap("Take back Farther").disabled_reason("Buy Heavier") is None
    assert user.text("bar") == "5 damage, reach 2 squares Confirm"


def test_an_upgrade_says_what_it_would_make_of_a_number_inside_a_phrase():
    assert "a wall 10 → " in sheet("Dorrun").rolling(4).tap("Raise Wall").text()


def test_buildup_and_defend_are_weighed_against_a_foe_that_the_player_sets():
    user = sheet("Dorrun").tap("My turn starts")
    assert user.find("Buildup").name == "Buildup Secondary to hit 60% → 73%"
    assert user.find("Defense check").name == "Defense check Secondary to be hit 60% → 45%"
    user.tap("The odds assume", "Raise Foe's defence", "Lower Foe's attack")
    assert user.find("Buildup").name == "Buildup Secondary to hit 50% → 63%"
    assert user.find("Defense check").name == "Defense check Secondary to be hit 50% → 35%"


def test_the_turn_panel_trades_down_borrows_and_loses_buildup_to_a_close_hit():
    user = sheet("Dorrun").tap("My turn starts").rolling(7, 5, 6, 3)
    user.tap("Buildup", "Stance")
    assert user.find("Buildup").name.startswith("Buildup Primary, in place of a Secondary")
    user.tap("Side check", "Perception")
    assert user.said == "Dorrun Hale: Perception. 5 + 2 Perception - 2 Side action = 5."
    user.tap("End turn", "Defense check", "Borrows next turn's Secondary", "Block")
    assert "Buildup +2 Defense 9 (Block)" in user.text()
    user.tap("I was hit", "From the same square", "2", "My turn starts")
    (dorrun,) = user.app.store.characters.all()
    assert (dorrun.health, dorrun.turn.buildup, dorrun.turn.defense) == (15, 0, None)
    assert "Primary left. Secondary spent. Side left." in user.text("bar")


def test_a_surprised_character_can_only_roll_initiative():
    user = sheet("Dorrun").tap("Surprised", "My turn starts")
    assert user.disabled_reason("Mallet") == "Initiative must be rolled before anything else."
    user.rolling(4).tap("Roll initiative", "Roll at +2")
    assert (user.disabled_reason("Mallet"), "Initiative 6" in user.text()) == (None, True)


def test_a_target_set_beforehand_gives_odds_and_then_the_verdict():
    user = sheet("Nessa").tap("Number to meet", "9")
    assert user.find("Staff").name == "Staff Melee 50% to hit +3"
    assert (
        user.rolling(6).tap("Staff").said
        == "Nessa Vey: Staff. 6 + 3 Melee = 9 vs 9. Hit, margin 0."
    )
    assert user.find("Staff").name == "Staff Melee +3"


def test_with_odds_off_no_chance_shows_in_play():
    hosted = [replace(each, show_odds=False) for each in (AVATAR, TANKARDS)]
    user = sheet("Dorrun", hosted=hosted).tap("My turn starts", "Number to meet", "9")
    pages = [user.text(), user.rolling(3).tap("Earthbending").text("bar")]
    pages += [user.go(route).text() for route in ("#/tricks", "#/roll")]
    assert ["%" in page for page in pages] == [False] * 4


def test_odds_follow_the_house_rules():
    hosted = [replace(TANKARDS, settings=Settings(snake_eyes=True))]
    assert (
        sheet("Brenna", hosted=hosted).tap("Break Point", "2").find("Avoid").name == "Avoid 97% +1"
    )


def test_news_of_a_changed_campaign_outlasts_an_edit_of_the_sheet():
    backend = MemoryBackend()
    sheet("Nessa", backend=backend)
    harder = tuple(replace(each, dc=each.dc + (each.id == "wallrun")) for each in AVATAR.tricks)
    changed = replace(AVATAR, revision=2, tricks=harder, settings=Settings(trick_die=8))
    user = User("", backend=backend, hosted=[changed]).tap("Edit", "Raise Level", "Done")
    assert "Trick Die: 10 → 8 Wallrun: DC 4 → 5" in user.text()


@pytest.mark.parametrize(
    ("name", "taps", "said"),
    [
        ("Brenna", ["1d6+1 damage"], "4 + 1 + 1 modifier = 6."),
        ("Dorrun", ["1d6 damage"], "4 + 1 modifier = 5."),
        ("Dorrun", ["Roll initiative"], "4 + 2 initiative + 1 modifier = 7."),
        ("Dorrun", ["My turn starts", "Defense check", "Block"], "4 + 3 Block + 1 modifier = 8."),
    ],
)
def test_the_bars_modifier_goes_to_the_next_roll_whatever_it_is(name, taps, said):
    user = sheet(name).rolling(4).tap("Raise Modifier", *taps)
    assert (user.said.endswith(said), user.text("bar").startswith("+0")) == (True, True)


def test_an_accepted_trick_is_logged_with_what_it_does():
    user = (
        sheet("Dorrun").rolling(9, 5).tap("Tremor", "Buy Hard landing", "Confirm", "Against Dodge")
    )
    assert user.tap("Accept").said.endswith(
        "= 8. On a hit: 3 damage, reach 1 square, knocked prone."
    )


def test_a_trick_with_no_check_warns_that_it_uses_up_buildup():
    user = sheet("Nessa").tap("My turn starts").rolling(7).tap("Buildup", "Melee")
    assert "uses up your Buildup" in user.find("Wallrun").name
    assert "Buildup" not in user.find("Vaulting Kick").name


def test_roll_again_is_offered_only_where_it_is_legal_and_says_its_cost():
    user = sheet("Dorrun").tap("My turn starts").rolling(1, 2).tap("Mallet")
    assert "Roll again" not in user.html["tray"] + user.html["log"]
    user.tap("End turn", "My turn starts", "Roll again: Primary")
    assert user.said == "Dorrun Hale: Mallet. 2 + 3 Melee = 5."
    assert user.disabled_reason("Mallet") == "No Primary action is left."


def test_roll_again_is_not_offered_while_a_bending_check_is_open():
    user = sheet("Dorrun").rolling(2, 9).tap("Earthbending")
    assert "Roll again" not in user.html["tray"] + user.html["log"]
    assert user.tap("Accept", "Roll again").find("Accept").name.startswith("Accept 12")


def test_a_sheet_warns_once_of_the_follow_up_check_that_could_be_lost():
    user = sheet("Nessa").tap("My turn starts").rolling(9).tap("Wallrun", "Buy Jump", "Confirm")
    assert "Another check, attack or Trick loses 1 follow-up check." in user.text()
    assert "".join(user.html.values()).count("loses") == 1
    assert "loses" not in user.tap("Buildup").text("dialog")
    assert "loses 1 follow-up check" in user.tap("Close", "Side check").text("dialog")


def test_a_sheet_warns_once_of_the_unaccepted_attack_that_could_be_lost():
    user = sheet("Dorrun").rolling(3, 2).tap("Stone Shot", "Confirm", "Against Dodge")
    for screen in (user.text(), user.tap("Menu", "Tricks").text()):
        assert (screen.count("loses"), "Any other action loses Stone Shot." in screen) == (1, True)


@pytest.mark.parametrize("shifting", [False, True])
def test_the_read_aloud_line_charges_initiative_only_with_shifting_counts(shifting):
    hosted = [replace(AVATAR, settings=Settings(shifting_counts=shifting))]
    user = sheet("Dorrun", hosted=hosted).rolling(3).tap("Stone Shot", "Buy Big wind-up", "Confirm")
    assert ("costs 2 initiative" in user.text(), "initiative" in user.said) == (shifting, shifting)


def test_a_duplicate_of_the_longest_name_can_still_be_shared():
    user = sheet("Brenna").tap("Edit").type("Name", "x" * 80).tap("Done", "More", "Duplicate")
    assert {each.name for each in user.app.store.characters.all()} == {
        "x" * 80,
        "x" * 73 + " (copy)",
    }
    assert (
        "#/open/" in user.tap("Done", "More", "Share, or send", "Copy link").platform_request().text
    )


def test_the_assumed_foe_fits_the_campaigns_settings():
    d20 = replace(AVATAR, settings=Settings(check_die=20, passive_base=10))
    user = User("#/characters", hosted=(d20,)).tap("Nessa", "My turn starts")
    assert "a foe with attack +3 and defence 13" in user.text()
    assert "to hit 55% →" in user.find("Buildup").text
    assert "defence 14" in user.tap("The odds assume", "Raise Foe's defence").text()


def test_the_list_has_this_campaigns_characters_and_folds_the_rest_away():
    user = User("#/characters").tap("Brenna").go("#/join/avatar").tap("Nessa").go("#/characters")
    assert ("Brenna" in user.text(), "Corvin" in user.text()) == (False, False)
    assert "Other campaigns 1 of yours" in user.text()
    assert user.tap("Other campaigns", "Brenna").text().startswith("Brenna Oakhand")
    assert "Avatar" not in user.go("#/combat").text()
