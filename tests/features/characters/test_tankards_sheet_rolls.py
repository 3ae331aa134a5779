"""What a T&B sheet adds to a roll. Brenna has Melee 4 and Armor 2."""

import pytest

from support.user import User
from tankards.app.handlers import characters
from tankards.app.taps import call

MORE = "More roll options"


def brenna():
    return User("#/characters").tap("Brenna")


def tokens(user):
    return user.app.store.characters.all()[0].profile.tokens


def test_a_hit_takes_two_taps_and_armor_comes_off_it():
    user = brenna().tap("Health")
    assert "Armor 2 comes off it." in user.text("dialog")
    assert user.tap("6").said == "Brenna Oakhand: Takes 4 damage (6 - 2 Armor)."


def test_a_token_is_spent_by_the_roll_that_it_weights_and_undo_returns_it():
    user = brenna()
    had = tokens(user)
    user.tap(MORE, "Spend a Character Token")
    assert tokens(user) == had
    user.rolling(1, 5, 6).tap("Melee")
    assert ("5 + 6 + 4 Melee = 15" in user.said, tokens(user)) == (True, had - 1)
    assert tokens(user.rolling(1, 5).tap("Melee")) == had - 1
    assert tokens(user.tap("Undo", "Undo")) == had


def test_an_opposed_roll_is_won_on_a_tie():
    user = brenna().tap(MORE, "An opposed roll", *["Raise Their bonus"] * 3, "Done")
    assert (
        user.rolling(2, 3, 3, 3).tap("Melee").said
        == "Brenna Oakhand: Melee. 2 + 3 + 4 Melee = 9 vs 3 + 3 + 3 = 9. Success, Balance 0."
    )


def test_a_movement_band_changes_or_bars_rolls_as_in_the_tracker():
    user = brenna().tap(MORE, "12 m", "Done").rolling(4, 4).tap("Melee")
    assert "4 + 4 + 4 Melee - 3 moved over 6 m = 9" in user.said
    user.tap(MORE, "24 m", "Done")
    assert (
        user.disabled_reason("Melee")
        == "Moving over 12 m allows only Defense and Peril rolls this round."
    )
    assert user.disabled_reason("Defense") is None


def stalker():
    user = User("#/characters")
    return user.run(call(characters.take_ready, "tankards", "fen-stalker", True))


def test_an_ability_that_succeeds_gives_its_condition_on_a_sheet_as_in_the_tracker():
    user = stalker().rolling(4, 4).tap("Drag Under")
    assert user.text("bar").startswith("Drag Under: Dragged under")
    assert "Drag Under" not in user.tap("Done").text("bar")


def test_an_ability_that_fails_gives_nothing():
    user = stalker().tap("Break Point", "12").rolling(4, 4).tap("Drag Under")
    assert "Drag Under" not in user.text("bar")


@pytest.mark.parametrize(("break_point", "gives"), [("10", True), ("11", False)])
def test_an_ability_gives_its_condition_only_if_it_meets_a_late_break_point(break_point, gives):
    user = stalker().rolling(4, 4).tap("Drag Under", "Break Point?", break_point)
    assert ("Dragged under" in user.text("bar")) is gives
