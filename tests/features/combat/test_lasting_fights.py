"""Conditions, one Health and the aftermath, as a table meets them on the screen."""

from dataclasses import replace

from support.lasting import lasting_arena
from support.user import User
from tankards.storage.saves.backend import MemoryBackend

ARENA = lasting_arena()


def prepared(*foes, **options):
    """A saved Bender who has called out 20, and a Thug. Both have 10 Health and Dodge 7."""
    user = User("#/characters", hosted=(ARENA,), **options).tap("Bender")
    user.sheet = str(user.app.view.route)
    user.go("#/combat").tap("New Arena", "Add combatants", "I am the GM", "Bender", *foes, "Thug")
    user.tap("Close", "Bender not called", "20")
    user.fight = str(user.app.view.route)
    return user


def started(**options):
    return prepared(**options).rolling(3).tap("Start the fight")


def health(user, name):
    return user.find(f"Health of {name}").text.removesuffix(" Health")


def on_sheet(user):
    return user.go(user.sheet).find("Health").name.split()[1].removesuffix(":")


def cards(user):
    (log,) = (each for each in user.region("log").walk() if each.attributes.get("role") == "log")
    return [each.text for each in log.children]


def test_damage_in_the_tracker_is_on_the_sheet_and_the_next_fight_starts_from_there():
    user = started().tap("Health of Bender", "2")
    assert on_sheet(user) == "8/10"
    user.tap("Health", "3")
    assert health(user.go(user.fight), "Bender") == "5/10"
    user.tap("Encounter menu", "End the fight").go("#/combat")
    assert health(user.tap("New Arena", "Add combatants", "Bender", "Close"), "Bender") == "5/10"


def test_one_undo_takes_damage_off_the_row_and_the_sheet():
    user = started().tap("Health of Bender", "2", "Undo")
    assert health(user, "Bender") == "10/10"
    assert on_sheet(user) == "10/10"


def test_a_common_condition_takes_two_taps_and_shows_at_once_on_row_sheet_and_attack():
    user = started().tap("20 Bender", "Prone")
    assert "Dodge 5 · Block 4" in user.find("20 Bender").name
    assert user.go(user.sheet).find("Explain Prone").text == "Prone"
    user.go(user.fight).tap("Next turn", "Attack", "Bender").rolling(3).tap("Dodge")
    assert (
        user.said
        == "Thug: Spear. 3 + 2 Strike = 5 vs Bender's passive Dodge 5 (-2 Prone). Hit, margin 0."
    )


def test_a_condition_ticks_with_a_line_in_the_log_and_undo_brings_it_back():
    user = started().tap("3 Thug", "Another condition", "Burn")
    assert "Burn · 2 turns" in user.text()
    user.tap("Next turn", "Next turn", "Next turn")
    assert ("Burn" in user.text(), health(user, "Thug")) == (False, "8/10")
    assert cards(user)[0] == "Thug: Burn ends."
    assert "Burn · 1 turn" in user.tap("Undo").text()
    assert health(user, "Thug") == "9/10"


def test_anyone_can_type_a_condition_and_it_stays_text():
    user = started().tap("3 Thug", "Another condition").type("Your own condition", " <b>Wet ")
    user.type("It changes", "armor").tap("Add this condition")
    assert "Armor 1" in user.find("3 Thug").name
    assert "<b>Wet" in user.text()


def test_damage_that_drops_someone_marks_them_defeated_in_the_same_tap_unless_told_not_to():
    user = started().tap("Health of Thug", "10")
    assert "Defeated" in user.find("Thug").name
    user.tap("Undo", "Health of Thug", "Defeated at 0 Health", "12")
    assert (health(user, "Thug"), "Defeated" in user.text()) == ("-2/10", False)


def test_a_called_trick_on_two_foes_is_one_card_and_one_step_of_undo():
    user = prepared("Raise How many").rolling(3, 2).tap("Start the fight")
    logged = len(cards(user))
    user.tap("Attack", "Boulder", "Thug 1", "Thug 2", "Prone", "10")
    assert [health(user, name) for name in ("Thug 1", "Thug 2")] == ["0/10", "0/10"]
    assert (user.text().count("Prone"), len(cards(user))) == (2, logged + 1)
    assert (user.tap("Undo").text().count("Prone"), health(user, "Thug 2")) == (0, "10/10")


def test_a_rolled_attack_and_its_damage_are_one_card_which_the_fight_can_show():
    user = started().tap("Next turn")
    logged = len(cards(user))
    user.tap("Attack", "Bender").rolling(9).tap("Dodge", "Apply")
    assert len(cards(user)) == logged + 1
    assert "Bender: Takes 3 damage from Thug." in user.tap("This fight's log").text("dialog")


def test_a_called_healing_trick_asks_who_gets_it():
    user = started().tap("Health of Bender", "6", "Other", "Mend", "Raise Heals", "It works")
    assert health(user.tap("Bender"), "Bender") == "7/10"


def test_the_summary_leads_back_to_whole_foes_and_characters_as_hurt_as_they_are():
    backend = MemoryBackend()
    user = started(backend=backend).tap("Health of Bender", "4", "3 Thug", "Prone")
    user.tap("Add combatants", "Raise How many").rolling(1, 1).tap("Thug", "Close")
    user.tap("Health of Thug", "10", "Encounter menu", "End the fight")
    user = User(user.fight, backend=backend, hosted=(ARENA,))
    assert user.text().startswith("The fight is over Encounter 1 · 1 round")
    assert "Who fell Thug The characters Bender 6/10" in user.text()
    user.tap("Run again")
    assert (health(user, "Thug"), health(user, "Bender")) == ("10/10", "6/10")
    assert [each for each in ("Prone", "Thug 2", "Defeated") if each in user.text()] == []
    assert user.find("Bender not called")


def test_carrying_on_keeps_the_survivors_wounds_and_leaves_the_prepared_encounter():
    user = prepared("Raise How many").rolling(3, 2).tap("Start the fight")
    user.tap("Health of Thug 1", "10", "Health of Thug 2", "4", "Encounter menu", "End the fight")
    user.tap("Carry on")
    assert (health(user, "Thug 2"), "Thug 1" in user.text()) == ("6/10", False)
    user.go(user.fight).tap("Run again")
    assert [health(user, name) for name in ("Thug 1", "Thug 2")] == ["10/10", "10/10"]


def test_a_duplicate_of_a_running_fight_is_the_encounter_as_prepared():
    user = started().tap("Health of Thug", "4", "Encounter menu", "Duplicate")
    assert (health(user, "Thug"), user.find("Encounter name", "input").attributes["value"]) == (
        "10/10",
        "Encounter 1 (copy)",
    )
    assert health(user.go(user.fight), "Thug") == "6/10"


def test_starting_without_a_players_total_asks_and_rolls_nothing():
    user = User("#/combat").tap(
        "New Avatar", "Add combatants", "Ready characters", "Nessa", "Close"
    )
    user.rolling().tap("Start the fight")
    assert user.text("dialog").startswith("Nessa Vey's initiative Not called yet: Nessa Vey.")
    assert user.text("log") == ""
    assert user.tap("7").text("bar").startswith("Nessa Vey acts")


def test_adding_a_character_twice_warns_and_the_second_has_its_own_health():
    user = prepared().tap("Add combatants", "Bender")
    assert user.message == (
        "Bender is in this fight more than once. Each extra one has its own Health."
    )
    user.tap("Close", "Health of Bender 2", "3")
    assert on_sheet(user) == "10/10"


def test_a_hidden_foe_is_in_nothing_that_players_see_until_it_attacks():
    user = prepared("Hidden").rolling(3).tap("Start the fight", "Copy the order")
    assert "Thug" not in user.platform_request().text
    user.tap("Next turn", "Attack", "Bender").rolling(1).tap("Dodge", "Copy the order")
    assert "Thug" in user.platform_request().text


def test_with_foes_numbers_hidden_the_log_gives_no_number_from_which_armor_follows():
    user = started().tap(
        "3 Thug", "Another condition", "Shell", "Encounter menu", "Players can see"
    )
    user.tap("Close", "Attack", "Thug", "5")
    assert cards(user)[0].endswith("Thug: Takes damage from Bender.")


def test_a_foes_notes_and_tricks_are_in_its_dialog():
    foes = (replace(ARENA.foes[0], notes="Flees at 3 Health."),)
    user = User("#/combat", hosted=(replace(ARENA, foes=foes),))
    user.tap("New Arena", "Add combatants", "I am the GM", "Thug", "Close", "Details of Thug")
    assert "Flees at 3 Health." in user.text("dialog")
    assert "Boulder" in user.tap("Tricks").text("dialog")
    assert user.app.store.characters.all() == []


def test_health_cannot_be_raised_past_full_on_a_row_or_a_sheet():
    user = started().tap("3 Thug")
    assert user.disabled_reason("Raise Health") == "Health goes no higher."
    assert user.go(user.sheet).disabled_reason("Raise Health") == "Health goes no higher."


def test_the_tracker_follows_a_character_who_falls_and_gets_up_on_the_sheet():
    user = started()
    user.go(user.sheet).tap("Health", "12")
    assert "Bender is out of the fight until healed above 0 Health." in user.text()
    assert user.disabled_reason("Spear") == "Bender is out of the fight."
    assert "Thug acts" in user.go(user.fight).text("bar")
    assert "Defeated" in user.text()
    user.go(user.sheet).tap("Health", "Healing", "5")
    assert "out of the fight" not in user.text()
    assert "Defeated" not in user.go(user.fight).text()


def test_a_player_says_on_the_sheet_that_the_gm_lets_them_fight_on():
    user = User("#/characters", hosted=(ARENA,)).tap("Bender", "Health", "12")
    user.tap("The GM lets me fight on")
    assert ("out of the fight" in user.text(), user.disabled_reason("Spear")) == (False, None)
