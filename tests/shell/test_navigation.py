"""What was entered on a screen is there on coming back, and nowhere else."""

import pytest

from support.user import User


def test_half_a_roll_and_its_options_outlast_the_rules_and_other_tabs():
    user = User().tap("Raise Modifier", "Raise Modifier", "Raise Break Point")
    before = user.type("Dice expression", "2d+").html["main"]
    assert user.go("#/rules/T2").go("#/rules/T4").tap("Back").html["main"] == before
    assert user.tap("Menu", "Odds", "Menu", "Combat", "Roll").html["main"] == before


def test_an_open_dialog_comes_back_with_what_was_set_in_it():
    user = User("#/combat").tap("New Avatar", "Add combatants", "Raise How many")
    before = user.html["dialog"]
    assert user.go("#/rules/C4").html["dialog"] == ""
    assert user.tap("Back").html["dialog"] == before


def test_a_roll_of_real_dice_goes_on_from_the_faces_already_given():
    user = User().tap("My own dice").submit("Dice expression", "2d+1").tap("4")
    assert "4 + 5 + 1 = 10" in user.go("#/rules").tap("Back", "5").said


def test_options_stay_with_their_own_sheet():
    user = User("#/characters").tap("Brenna", "Raise Modifier", "Raise Modifier")
    sheet = str(user.app.view.route)
    assert user.go("#/characters").tap("Corvin").find("Melee").name == "Melee +1"
    assert user.go(sheet).find("Melee").name == "Melee Broadsword +6"


def test_the_tricks_screen_keeps_nothing_for_another_character():
    user = User("#/characters").tap("Nessa", "My own dice", "Menu", "Tricks", "Attempt Wallrun")
    assert user.go("#/characters").tap("Dorrun", "Menu", "Tricks").html["prompt"] == ""


def test_a_dialog_that_a_button_finished_with_stays_closed():
    user = User("#/characters").tap("Brenna")
    sheet = str(user.app.view.route)
    user.tap("More").go("#/rules").tap("Back", "Duplicate")
    assert user.go(sheet).html["dialog"] == ""


def test_undo_on_another_screen_closes_a_dialog_that_was_left_open():
    user = User("#/characters").tap("Brenna", "Lower Health", "More")
    assert user.go("#/rules").tap("Undo", "Back").html["dialog"] == ""


def test_a_link_to_share_is_not_offered_again_once_its_character_has_changed():
    user = User("#/characters").tap("Brenna", "More", "Share")
    sheet = str(user.app.view.route)
    assert user.go(f"{sheet}/edit").tap("Raise Melee").go(sheet).html["dialog"] == ""


def test_a_result_stays_in_the_tray_until_there_is_a_later_one():
    user = User("#/characters").tap("Brenna").rolling(3, 4, 5, 6).tap("Melee")
    before = user.html["tray"]
    assert user.tap("Rules", "Back").html["tray"] == before
    assert user.go("#/roll").submit("Dice expression", "2d").tap("My sheet").html["tray"] == ""


def test_an_old_search_does_not_hide_a_rule_that_a_link_leads_to():
    user = User().go("#/rules/K5").type("Search", "snake-eyes").tap("Back").go("#/rules/K5")
    assert 'id="rule-K5"' in user.html["main"]


@pytest.mark.parametrize("start", ["#/rules/T2", "#/odds?view=find&pool=2"])
def test_the_rules_lead_back_to_where_they_were_opened_or_else_to_the_start(start):
    user = User(start)
    expected = "#/welcome" if "rules" in start else str(user.app.view.route)
    assert str(user.tap("Rules", "Back").app.view.route) == expected


@pytest.mark.parametrize("below", ["", "/{id}", "/{id}/edit"])
def test_my_sheet_leads_to_the_sheet_from_the_list_the_editor_and_the_sheet_itself(below):
    user = User("#/join/tankards").tap("Brenna")
    sheet = user.app.view.route
    user.go("#/characters" + below.format(id=sheet.part(1)))
    assert user.tap("My sheet").app.view.route == sheet
