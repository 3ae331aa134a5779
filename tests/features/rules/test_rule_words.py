"""Rule words and conditions explain themselves where they stand."""

import re
from dataclasses import replace

import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.terms import Term
from tankards.features.rules.glossary import meanings
from tankards.features.rules.reference import sections
from tankards.mechanics import Settings


def sheet(name, **options):
    return User("#/characters", **options).tap(name)


def explained(user, region):
    names = (each.name for each in user.region(region).walk() if each.tag == "button")
    return [name.removeprefix("Explain ") for name in names if name.startswith("Explain ")]


@pytest.mark.parametrize("term", Term)
def test_each_word_has_two_sentences_and_a_rule_that_exists(term):
    meaning = meanings()[term]
    assert len(re.findall(r"\.(?: |$)", meaning.text)) == 2
    assert meaning.rule in [rule.id for each in sections(Settings()) for rule in each.rules]


def test_tapping_a_dc_explains_it_and_rolls_nothing():
    user = sheet("Nessa")
    before = user.html["main"]
    assert "DC 4" not in user.find("Wallrun").text
    user.tap("Explain DC 4")
    assert "the number that one of your Trick Dice must reach" in user.text("prompt")
    assert user.find("Read the full rule").attributes["href"] == "#/rules/K4"
    assert (user.tap("Close").html["main"], list(user.app.store.log.newest_first())) == (before, [])


def test_the_words_of_a_result_can_be_tapped_in_the_tray_and_the_log():
    user = sheet("Brenna").rolling(2, 5, 4).tap("Weighted", "Break Point", "9", "Melee")
    assert explained(user, "tray") == ["Balance", "Weighted", "Break Point"]
    assert explained(user, "log") == ["Balance", "Weighted", "Break Point"]
    assert "your total minus the Break Point" in user.tap("Explain Balance").text("prompt")
    assert "Balance +4" in user.tap("Close").text("tray")


def test_a_word_is_explained_with_the_tables_own_settings():
    hosted = (AVATAR, replace(TANKARDS, settings=Settings(focus_bonus=3)))
    assert "you add 3." in sheet("Brenna", hosted=hosted).tap("Explain Focus").text("prompt")


def test_the_actions_and_what_is_held_can_be_tapped():
    user = sheet("Dorrun").rolling(7).tap("My turn starts", "Buildup", "Stance")
    assert explained(user, "bar") == [
        "Primary action: left",
        "Secondary action: spent",
        "Side action: left",
    ]
    assert "Every full 5" in user.tap("Explain Buildup +2").text("prompt")


def test_trick_dice_are_explained_on_a_tricks_card():
    user = sheet("Nessa").tap("Menu", "Tricks", "Explain 3 Trick Dice")
    assert user.find("Read the full rule").attributes["href"] == "#/rules/K2"


def test_a_condition_explains_itself_on_its_chip_and_in_a_result():
    user = sheet("Dorrun").tap("Add a condition", "Prone")
    assert ("Prone" in explained(user, "main"), explained(user, "tray")) == (True, ["Prone"])
    assert user.tap("Explain Prone").text("prompt") == (
        "Prone -2 to every defence. "
        "It lasts until “Get up”, which takes a Secondary action. Read the full rule"
    )


def test_a_dialog_keeps_what_was_set_through_an_explanation_and_the_full_rule():
    user = sheet("Dorrun").tap("My turn starts", "Buildup", "Raise Modifier")
    before = user.html["dialog"]
    assert user.tap("Explain Buildup", "Close").html["dialog"] == before
    assert user.tap("Explain Buildup", "Read the full rule").html["prompt"] == ""
    assert (user.tap("Back").html["dialog"], user.html["prompt"]) == (before, "")


def test_a_name_is_not_taken_for_a_rule_word_and_a_label_stays_text():
    user = sheet("Brenna").tap("Edit").type("Name", "Focus").tap("Done").rolling(1, 2, 3, 4)
    assert explained(user.tap("Melee"), "tray") == []
    user.go("#/roll").submit("Dice expression", "2d # <b>Balance</b>")
    assert user.text("tray").startswith("<b>Balance</b>")
