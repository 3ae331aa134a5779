"""Labels that can be read without the manual."""

from dataclasses import replace

import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.mechanics.actions import Action
from tankards.mechanics.tricks import GrantCheck, Quantity, Trick, TrickAttack, Upgrade
from tankards.model.validation import entry_problems
from tankards.model.validation.wording import in_words

WALLRUN = AVATAR.tricks_by_id["wallrun"]


def sheet(name):
    return User("#/characters").tap(name)


def test_a_trick_shows_one_chance_and_the_dice_that_a_success_usually_leaves():
    card = sheet("Nessa").find("Wallrun")
    assert card.text.endswith("97% success · likely 2 left")
    (picture,) = (each for each in card.walk() if each.attributes.get("class") == "dice-left")
    assert picture.name == "likely 2 of 3 dice left for upgrades"
    assert [each.attributes["d"].count("M") for each in picture.walk() if each.tag == "path"] == [
        1,
        2,
    ]


def test_aiming_says_whose_bonus_it_is_and_what_cancelling_loses():
    user = sheet("Dorrun").rolling(9, 4).tap("Stone Shot", "Buy True aim", "Confirm")
    assert user.find("Against Dodge").name == "Against Dodge +4 to my roll"
    assert user.find("Cancel the attack").name == "Cancel the attack, and lose its action"
    assert "4 + 3 Earthbending + 1 from upgrades = 8" in user.tap("Against Dodge").said


def test_a_check_and_an_attack_ask_how_they_went_but_damage_does_not():
    user = sheet("Dorrun").rolling(4, 5, 2)
    assert user.tap("Perception").find("Did it work?")
    assert user.tap("Mallet", "Did it hit?", "8").said.endswith("vs 8. Hit, margin 0.")
    assert user.tap("1d6 damage").said == "Dorrun Hale: Mallet damage. Total 2."
    assert "Did it" not in user.text("tray")


def test_an_attack_with_a_target_in_the_tracker_asks_for_no_number():
    user = User("#/combat").tap("New Avatar", "Add combatants", "I am the GM", "Hired Torch")
    user.tap("Bandit", "Close").rolling(9, 1, 9, 3).tap("Start the fight")
    user.tap("Attack", "Cinder Dart", "Bandit", "Confirm", "Dodge")
    assert user.find("Retry")
    assert "Did it" not in user.text("tray") + user.text("log")


def test_a_first_upgrade_is_not_shown_as_growing_from_nothing():
    text = sheet("Maren").tap("Menu", "Tricks", "Waterbending", "Earthbending").text()
    assert ("-1 to break free" in text, "-0 →" in text) == (True, False)


def test_a_first_upgrade_that_brings_one_of_something_says_it_in_the_singular():
    text = sheet("Maren").tap("Menu", "Tricks", "Waterbending", "Earthbending").text()
    assert ("also anchors a friend" in text, "1 friends" in text) == (True, False)


def test_a_mistake_in_a_trick_is_told_by_names_and_links_to_the_trick():
    echo = Upgrade("throw-it", "Throw your voice", (GrantCheck("echo", "mimicry", 0),))
    tricks = tuple(replace(WALLRUN, upgrades=(echo,)) if t is WALLRUN else t for t in AVATAR.tricks)
    user = User("#/campaign", hosted=(replace(AVATAR, tricks=tricks), TANKARDS))
    told = "Upgrade “Throw your voice”, effect 1: it uses a skill that does not exist, “mimicry”."
    link = user.tap("I am the GM", "Edit the campaign").find("Trick: Wallrun")
    assert link.text == f"Trick: Wallrun {told}"
    assert user.press(link).text().startswith(f"Wallrun Trick in Avatar RPG {told}")


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"name": ""}, "The name cannot be blank."),
        ({"dc": 0}, "The Trick DC must be from 1 to 99, not 0."),
        ({"action": Action.SIDE, "attack": TrickAttack()}, "An attack can never be a Side action."),
        (
            {"quantities": (Quantity("up", "ft up the wall"),)},
            "Measure “ft up the wall”: the wording must hold {n}, where the number goes.",
        ),
    ],
)
def test_a_problem_is_worded_as_the_editor_words_its_fields(changes, told):
    trick = replace(Trick("t", "T", WALLRUN.skill, 4), **changes)
    assert [in_words(each) for each in entry_problems(trick, AVATAR)] == [told]
