"""A device that has been used for both games shows only the campaign that is being played."""

import re

import pytest

from support.user import User

OF_AVATAR = re.compile(r"Avatar|d20|Dorrun|Trouble at the Ford|K2 The pool|bend", re.IGNORECASE)
SCREENS = ("roll", "characters", "combat", "party", "menu", "rules", "rules/T4", "sessions")


def with_both_games():
    """A GM who began a fight in Avatar, and has turned to T&B."""
    user = User("#/run").tap("Avatar").go("#/characters").tap("Dorrun")
    user.go("#/combat").tap("Trouble at the Ford", "Start the fight")
    return user.go("#/campaign").tap("Tankards & Broadswords")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_says_nothing_of_the_other_game(screen):
    user = with_both_games().go("#/characters").tap("Brenna").go(f"#/{screen}")
    assert OF_AVATAR.findall(user.text()) == []


@pytest.mark.parametrize("tab", ["Combat", "Characters"])
def test_a_tab_does_not_lead_back_into_the_other_campaign(tab):
    user = with_both_games().go("#/roll").tap(tab)
    assert str(user.app.view.route) == f"#/{tab.lower()}"


def test_tricks_are_never_those_of_another_campaigns_character():
    user = with_both_games().go("#/tricks")
    assert user.text() == "Tricks Tankards & Broadswords has no Tricks. Campaign"
    user.go("#/campaign/new").type("Name", "The Salt Road").tap("Blank d20")
    assert "Dorrun" not in user.go("#/tricks").text()
    assert user.go("#/campaign").tap("Avatar").go("#/tricks").text().startswith("Tricks Dorrun")


@pytest.mark.parametrize(("game", "view"), [("Avatar", "trick"), ("Tankards", "roll")])
def test_the_odds_lab_opens_on_a_question_of_the_game_being_played(game, view):
    assert User("#/run").tap(game).go("#/odds").app.view.route.query[0] == ("view", view)


def test_the_list_names_only_a_campaign_that_is_not_being_played():
    user = with_both_games().go("#/characters").tap("Brenna").go("#/characters")
    assert "Brenna Oakhand 16/16 Health" in user.text()
    assert "Dorrun Hale Avatar RPG · 16/16 Health" in user.tap("Other campaigns").text()


def test_a_change_to_the_campaign_marks_a_players_character_and_none_of_the_gms_people():
    user = User("#/run").tap("Tankards").go("#/characters").tap("Brenna").go("#/characters")
    user.tap("Foes and monsters", "Cutthroat").go("#/campaign/edit/budget").tap("Levels")
    listed = user.go("#/characters").text()
    assert (listed.count("Changes for you"), "Brenna Oakhand Changes for you" in listed) == (
        1,
        True,
    )


def test_the_other_campaigns_fight_is_a_fold_away():
    user = with_both_games().go("#/combat").tap("Other campaigns", "Trouble at the Ford")
    assert "Dorrun" in user.text()
    assert "Avatar RPG" in user.text("top-bar")


def test_a_link_to_a_rule_of_the_other_game_still_opens_it():
    assert 'id="rule-K5"' in with_both_games().go("#/rules/K5").html["main"]


def test_a_character_of_another_campaign_of_the_same_game_is_offered_only_in_its_fold():
    user = User("#/run").tap("Avatar").go("#/characters").tap("Dorrun")
    user.go("#/campaign/new").type("Name", "The Salt Road").tap("Blank d20")
    user.go("#/combat").tap("New The Salt Road", "Add combatants")
    assert "Dorrun" not in user.text("dialog")
    assert "Dorrun" in user.tap("Other campaigns").text("dialog")
