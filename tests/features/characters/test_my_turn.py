"""In a fight, a player's screens lead with what can be done now."""

import pytest

from support.user import User
from tankards.shell import rendering


def in_a_fight(name="Dorrun"):
    return User("#/characters").tap(name).rolling(5).tap("Roll initiative")


def rolls(user):
    """The names of the screen's wide buttons, in order."""
    wide = (e for e in user.region("main").walk() if "choice" in e.attributes.get("class", ""))
    return [next(e.text for e in each.walk() if e.tag == "b") for each in wide]


def test_on_my_turn_attacks_and_the_first_tricks_come_before_the_other_actions():
    user = in_a_fight().tap("My turn starts")
    assert rolls(user)[:5] == ["Mallet", "Stone Shot", "Raise Wall", "Tremor", "Buildup"]
    assert user.text("bar").endswith("Primary left. Secondary left. Side left. End turn")
    assert user.html["tray"] == ""


@pytest.mark.parametrize("tab", [(), ("Menu", "Tricks")])
def test_out_of_turn_the_defense_check_leads(tab):
    user = in_a_fight().tap(*tab)
    assert rolls(user)[0] == "Defense check"
    assert "Defense 9 (Block)" in user.rolling(6).tap("Defense check", "Block").text()


@pytest.mark.parametrize("tab", [(), ("Menu", "Tricks")])
def test_the_surprised_are_first_offered_their_initiative(tab):
    user = User("#/characters").tap("Dorrun", "Surprised", *tab, "My turn starts")
    assert rolls(user)[0] == "Roll initiative"


def test_a_whole_turn_is_played_on_the_tricks_tab():
    user = in_a_fight().tap("Menu", "Tricks", "My turn starts").rolling(7, 9, 8)
    user.tap("Buildup", "Stance", "Attempt Stone Shot", "Confirm", "Against Dodge", "Accept 13")
    assert "Not my turn" in user.tap("End turn").text()
    assert str(user.app.view.route) == "#/tricks"


def test_a_retry_that_must_wait_says_so_beside_end_turn_and_is_made_next_turn():
    user = in_a_fight().tap("My turn starts").rolling(2, 9, 1, 8)
    user.tap("Buildup", "Stance", "Stone Shot", "Confirm", "Against Dodge")
    assert "No Secondary is left. End the turn to retry in the next." in user.text("bar")
    assert user.text("bar").endswith("End turn")
    assert user.tap("End turn", "My turn starts", "Retry at -1").find("Accept 11")


@pytest.mark.parametrize("tab", [(), ("Menu", "Tricks")])
def test_ending_the_turn_brings_the_defense_check_into_view(tab):
    user = in_a_fight().tap(*tab, "My turn starts")
    before = rendering.render(user.app).follow
    after = rendering.render(user.tap("End turn").app).follow
    (followed,) = (e for e in user.region("main").walk() if e.attributes.get("id") == after)
    assert after != before
    assert followed.text.startswith("Not my turn Initiative 7 Defense check")
