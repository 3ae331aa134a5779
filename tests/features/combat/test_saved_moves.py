"""Whatever belongs to a move or a fight is saved with it, and goes with it."""

import pytest

from support.user import User
from tankards.storage.saves.backend import MemoryBackend


@pytest.fixture
def backend():
    return MemoryBackend()


def reloaded(user, backend):
    return User(str(user.app.view.route), backend=backend)


def stone_shot_against_13(backend):
    user = User("#/characters", backend=backend).tap("Dorrun", "My turn starts").rolling(3, 2)
    return user.tap("Stone Shot", "Confirm", *["Raise Their defence"] * 6, "Against Dodge")


def test_a_moves_number_is_not_used_for_another_check(backend):
    user = stone_shot_against_13(backend)
    assert user.said.endswith("= 5 vs 13. Not enough yet, margin -8.")
    assert user.rolling(5).tap("Side check", "Perception").said.endswith("- 2 Side action = 5.")
    assert user.tap("The fight is over").find("Number to meet").name == "Number to meet"


@pytest.mark.parametrize(
    ("taps", "verdict"),
    [
        (["Retry", "Accept"], "= 12 vs 13. Miss, margin -1."),
        (["End turn", "My turn starts", "End turn"], "= 5 vs 13. Miss, margin -8."),
    ],
)
def test_a_moves_number_outlasts_another_tab_and_a_reload(backend, taps, verdict):
    user = stone_shot_against_13(backend).go("#/roll").tap("My sheet")
    assert reloaded(user, backend).rolling(10).tap(*taps).said.endswith(verdict)


@pytest.mark.parametrize("start", [["Wallrun"], ["Menu", "Tricks", "Attempt Wallrun"]])
def test_a_modifier_set_before_a_trick_reaches_its_follow_up_check(backend, start):
    user = User("#/characters", backend=backend).tap("Nessa", *["Raise Modifier"] * 2)
    user.rolling(9).tap(*start, "Buy Jump", "Confirm")
    assert reloaded(user, backend).rolling(5).tap("Jump check").said == (
        "Nessa Vey: Jump check. 5 + 3 Acrobatics - 1 penalty + 2 modifier = 9."
    )


def test_a_modifier_can_be_entered_after_the_trick_dice_land():
    user = User("#/characters").tap("Dorrun").rolling(3, 5, 5).tap("Stone Shot", "Lower Modifier")
    user.tap("Confirm", "Lower Modifier", "Against Dodge")
    assert user.said.endswith("5 + 3 Earthbending - 2 modifier = 6.")
    assert user.tap("Retry").said.endswith("- 2 modifier - 1 retry = 5.")


def test_options_stay_with_their_own_character():
    user = User("#/characters").tap("Nessa", "Raise Modifier").go("#/characters").tap("Dorrun")
    assert user.text("bar").startswith("+0")


def prepared(backend, game, *added):
    user = User("#/combat", backend=backend).tap(game, "Add combatants", "I am the GM")
    return user.tap("Ready characters", *added, "Close")


@pytest.mark.parametrize(
    ("game", "player"), [("New Avatar", "Nessa Vey"), ("New Tankards", "Brenna Oakhand")]
)
def test_a_called_total_outlasts_a_reload(backend, game, player):
    user = prepared(backend, game, player).tap(f"{player} not called", "8")
    assert reloaded(user, backend).tap("Start the fight").text().count(f"8 {player} Acting") == 1


def test_damage_being_adjusted_outlasts_a_reload(backend):
    user = prepared(backend, "New Avatar", "Bandit", "Hired Torch").rolling(10, 1, 9, 6)
    user.tap("Start the fight", "Attack", "Hired Torch", "Dodge", "Lower Damage")
    assert "10/14" in reloaded(user, backend).tap("Apply").text()


def test_a_modifier_can_be_entered_in_the_tracker_once_the_target_is_chosen(backend):
    user = prepared(backend, "New Avatar", "Bandit", "Hired Torch").rolling(10, 1, 3)
    user.tap(
        "Start the fight", "Attack", "Hired Torch", "Lower Modifier", "Lower Modifier", "Dodge"
    )
    assert "3 + 2 Melee - 2 modifier = 3" in user.said


def test_a_defence_told_after_the_first_check_stands_for_its_retries():
    user = User("#/join/avatar").tap("Dorrun").rolling(9, 2, 8)
    user.tap("Stone Shot", "Confirm", "Against Dodge", "Did it hit?", "9")
    assert user.said.endswith("= 5 vs 9. Not enough yet, margin -4.")
    assert user.tap("Retry").said.endswith("= 10 vs 9. Enough to hit, margin +1.")
    assert "= 10 vs 9. Hit, margin +1." in user.tap("Accept").said
    log = user.go("#/roll").text("log")
    assert ("Miss" in log, "Did it hit?" in log, log.count("vs 9. Not enough yet")) == (
        False,
        False,
        1,
    )


def test_undoing_a_told_defence_takes_it_from_the_move_too():
    user = User("#/join/avatar").tap("Dorrun").rolling(9, 2, 8)
    user.tap("Stone Shot", "Confirm", "Against Dodge", "Did it hit?", "9", "Undo", "Retry")
    assert user.said.endswith("- 1 retry = 10.")
