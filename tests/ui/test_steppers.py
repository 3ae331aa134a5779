"""Any stepper's number can be picked or typed."""

import pytest

from support.user import User
from tankards.ui.widgets.number_pad import usual_numbers


@pytest.fixture
def settings():
    return User("#/join/avatar").go("#/campaign").tap("I am the GM")


@pytest.fixture
def sheet():
    return User("#/join/avatar").tap("Nessa")


def test_a_d10_becomes_a_d20_in_two_taps(settings):
    settings.tap("Set Trick Die, now 10", "20")
    assert settings.find("Set Trick Die").name == "Set Trick Die, now 20"
    assert settings.html["prompt"] == ""


@pytest.mark.parametrize(
    ("typed", "number"), [("-12", -12), ("−3", -3), (" +40 ", 40), ("- 7", -7), ("d20", 20)]
)
def test_a_typed_number_can_have_a_sign(sheet, typed, number):
    sheet.tap("Set Modifier").submit("Another number", typed)
    assert sheet.find("Set Modifier").name == f"Set Modifier, now {number:+} modifier"


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("", ""),
        ("two", ""),
        ("1.5", ""),
        ("²", ""),
        ("9" * 5000, ""),
        ("100", "100 is too high. "),
        ("-100", "-100 is too low. "),
    ],
)
def test_bad_input_says_what_is_wanted_and_changes_nothing(sheet, typed, start):
    sheet.tap("Set Modifier").submit("Another number", typed)
    assert sheet.message == f"{start}Type a whole number from -99 to 99."
    assert sheet.tap("Close").find("Set Modifier").name == "Set Modifier, now +0 modifier"


@pytest.mark.parametrize(("last_tap", "count"), [("4", 4), ("1", 1), ("Close", 1)])
def test_the_dialog_under_a_picker_stays_open(last_tap, count):
    gm = User("#/join/avatar").go("#/combat").tap("New Avatar", "Add combatants", "I am the GM")
    gm.tap("Set How many", last_tap, "Bandit")
    assert len(gm.app.store.encounters.all()[0].combatants) == count


def test_a_total_with_no_button_is_typed(sheet):
    sheet.tap("Health", "Other damage").submit("Another number", "23")
    assert sheet.find("Health").name.startswith("Health -7/16")


def test_an_unchanged_stepper_is_drawn_the_same(settings):
    assert settings.html["main"] == settings.go("#/campaign").html["main"]


@pytest.mark.parametrize(
    ("least", "most", "now", "step", "usual"),
    [
        (2, 100, 10, 1, range(2, 32)),
        (-99, 99, 0, 1, range(-9, 21)),
        (0, 999, 45, 1, range(30, 60)),
        (-99, 99, -99, 1, range(-99, -69)),
        (1, 4, 2, 1, range(1, 5)),
        (1, 100, 50, 5, range(5, 105, 5)),
    ],
)
def test_the_buttons_are_the_lowest_numbers_or_those_nearby(least, most, now, step, usual):
    assert usual_numbers(least, most, now, step) == usual
