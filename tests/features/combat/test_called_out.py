"""Moves and totals that a player calls out come to the same as those that are rolled here."""

import pytest

from support.user import User


def started(game, player, foe, total, *faces):
    """The player has called out `total` for the order, and the foe has rolled these faces."""
    user = User("#/combat").tap(f"New {game}", "Add combatants", "I am the GM", "Ready characters")
    user.tap(foe, player, "Close", f"{player} not called", total)
    return user.rolling(*faces).tap("Start the fight")


def conditions(user, name):
    (encounter,) = user.app.store.encounters.all()
    (who,) = (each for each in encounter.combatants if each.name == name)
    return [each.condition.name for each in who.vitals.conditions]


@pytest.fixture
def dorrun():
    return started("Avatar", "Dorrun Hale", "Bandit", "20", 1)


@pytest.fixture
def brenna():
    return started("Tankards", "Brenna Oakhand", "Cutthroat", "20", 1, 2).tap("20 Brenna", "Helped")


def test_a_compared_trick_keeps_its_name_and_gives_its_condition_on_a_hit(dorrun):
    dorrun.tap("Attack", "Tremor", "Bandit", "Compare their total", "Block", "6")
    assert dorrun.said.startswith(
        "Dorrun Hale: Tremor. Announced 6 vs Bandit's passive Block 6. Hit"
    )
    assert conditions(dorrun, "Bandit") == ["Prone"]


def test_a_compared_trick_that_misses_gives_nothing(dorrun):
    dorrun.tap("Attack", "Tremor", "Bandit", "Compare their total", "Block", "5")
    assert conditions(dorrun, "Bandit") == []


def test_a_called_miss_is_logged_and_gives_nothing(dorrun):
    dorrun.tap("Attack", "Tremor", "Bandit", "It misses")
    assert conditions(dorrun, "Bandit") == []
    assert "Dorrun Hale: Tremor: Misses Bandit." in dorrun.go("#/roll").text("log")


def test_a_called_tricks_condition_can_be_read_beside_its_switch(dorrun):
    dorrun.tap("Attack", "Tremor", "Bandit", "Explain Prone")
    assert "which takes a Secondary action" in dorrun.text("prompt")


def test_a_called_hit_and_a_compared_one_leave_the_same_fight(dorrun):
    other = started("Avatar", "Dorrun Hale", "Bandit", "20", 1)
    dorrun.tap("Attack", "Tremor", "Bandit", "Compare their total", "Block", "6", "3")
    other.tap("Attack", "Tremor", "Bandit", "3")
    assert dorrun.text() == other.text()
    assert dorrun.find("Health of Bandit").text == "5/8 Health"


def test_helped_lifts_a_called_7_to_meet_a_defense_of_8(brenna):
    brenna.tap("Attack", "Cutthroat").rolling(3, 4).tap("7")
    assert "Announced 8 vs Break Point 8. Success, Balance 0." in brenna.said
    assert conditions(brenna, "Brenna Oakhand") == []


def test_a_modifier_that_the_total_has_already_is_not_added_again(brenna):
    brenna.tap("Attack", "Cutthroat", "Their total has the +1 in it").rolling(3, 4).tap("7")
    assert "Announced 7 vs Break Point 8. Failure, Balance -1." in brenna.said


def test_a_switch_holds_for_one_total_only(brenna):
    brenna.tap("Attack", "Cutthroat", "Their total has the +1").rolling(3, 4).tap("7")
    brenna.tap("20 Brenna", "Helped", "Attack", "Cutthroat")
    assert brenna.find("Their total has the +1").attributes["aria-pressed"] == "false"


def test_conditions_and_movement_are_offered_together(brenna):
    brenna.tap("Move or roll", "12 m", "Close", "Attack", "Cutthroat").rolling(3, 4).tap("10")
    assert "Announced 8 vs Break Point 8." in brenna.said


def test_a_condition_counts_in_a_called_defense_total(brenna):
    brenna.tap("Next turn", "Attack", "Brenna").rolling(3, 4).tap("9")
    assert "Brenna Oakhand: Defense. Announced 10." in brenna.said


def test_a_condition_counts_in_a_called_reflexes_total(brenna):
    brenna.tap("Next turn", "Next turn", "Brenna Oakhand not called", "9")
    assert brenna.find("Brenna Oakhand").name == "Brenna Oakhand 10"


def test_a_condition_counts_in_a_called_avatar_total(dorrun):
    dorrun.tap("20 Dorrun", "Helped", "Attack", "Bandit", "Compare their total", "Block", "4")
    assert "Announced 6 vs Bandit's passive Block 6. Hit" in dorrun.said


def test_a_condition_counts_in_a_called_count_and_a_called_defense_check(dorrun):
    dorrun.tap("20 Dorrun", "Helped", "Other", "Roll initiative", "11")
    assert dorrun.said == "Dorrun Hale: Initiative. Announced 13. Dorrun Hale: Helped ends."
    dorrun.tap("13 Dorrun", "Helped", "Next turn", "Attack", "Dorrun", "Announced Defense check")
    assert dorrun.tap("Dodge").said.startswith("Dorrun Hale: Defense check. Announced 10.")


def test_the_gms_modifier_counts_in_a_called_defense_total(brenna):
    brenna.tap("Next turn", "Attack", "Defense options", "Lower Defense modifier", "Brenna")
    assert "Brenna Oakhand has the GM's modifier, which gives -1." in brenna.text("dialog")
    assert "Brenna Oakhand: Defense. Announced 9." in brenna.rolling(1, 2).tap("9").said


def test_the_gms_modifier_is_offered_on_the_announced_total_of_a_foe(dorrun):
    dorrun.tap("Next turn", "Attack", "Raise Modifier", "Dorrun", "Bandit's total is announced")
    dorrun.tap("Dodge", "Their total has the +1 in it").rolling(2).tap("5")
    assert "Announced 6 vs Dorrun Hale's passive Dodge 6. Hit" in dorrun.said
