"""An action that is added to the model's list is on every screen, with no change to any."""

import pytest

from support.live import fighting, logged
from support.user import User
from tankards.mechanics.actions import Action
from tankards.mechanics.turns import Cost
from tankards.model import steps
from tankards.model.encounter import actions
from tankards.model.encounter.actions import FightAction

LOOK = {
    "_avatar": FightAction("Look round", steps.FreeCheck("perception"), Cost(Action.SIDE)),
    "_tankards": FightAction("Look round", steps.StandardRoll("detection")),
}


@pytest.fixture(autouse=True)
def with_a_new_action(monkeypatch):
    for name, new in LOOK.items():
        listed = getattr(actions, name)
        monkeypatch.setattr(
            actions, name, lambda *given, listed=listed, new=new: [*listed(*given), new]
        )


def tracker(game, *added):
    user = User("#/combat").tap(f"New {game}", "Add combatants", "I am the GM", "Ready characters")
    return user.tap(*added, "Close")


def test_on_an_avatar_sheet():
    user = User("#/join/avatar").tap("Nessa", "My turn starts").rolling(4).tap("Look round Side")
    assert user.said == "Nessa Vey: Perception. 4 + 1 Perception = 5."


def test_on_a_tankards_sheet():
    user = User("#/join/tankards").tap("Brenna").rolling(3, 4).tap("Look round")
    assert user.said.startswith("Brenna Oakhand: Detection. 3 + 4")


def test_in_the_tracker():
    user = tracker("Avatar", "Bandit").rolling(5, 4).tap("Start the fight", "Other", "Look round")
    assert user.said.startswith("Bandit: Perception. 4")


def test_in_a_tankards_fight():
    user = tracker("Tankards", "Cutthroat").rolling(1, 2, 3, 4)
    assert user.tap("Start the fight", "Other", "Look round").said.startswith(
        "Cutthroat: Detection. 3 + 4"
    )


def test_for_a_player_who_calls_out():
    user = tracker("Avatar", "Nessa").tap("Nessa Vey not called", "8", "Start the fight")
    assert (
        user.rolling(4).tap("Other", "Look round").said
        == "Nessa Vey: Perception. 4 + 1 Perception = 5."
    )


def test_on_a_live_phone():
    gm, nessa = fighting("avatar", ["Nessa"], ["Bandit"], [(9,), (1,)])
    nessa.rolling(4).tap("Other actions", "Look round")
    assert logged(gm)[-1] == "Nessa Vey: Perception. 4 + 1 Perception = 5."


def test_a_closed_action_says_why_wherever_it_is(monkeypatch):
    closed = LOOK["_avatar"]._replace(name="Pray", why_closed="Nobody listens.")
    listed = actions._avatar
    monkeypatch.setattr(actions, "_avatar", lambda *given: [*listed(*given), closed])
    sheet = User("#/join/avatar").tap("Nessa", "My turn starts")
    fight = tracker("Avatar", "Bandit").rolling(5).tap("Start the fight", "Other")
    assert {sheet.disabled_reason("Pray"), fight.disabled_reason("Pray")} == {"Nobody listens."}
