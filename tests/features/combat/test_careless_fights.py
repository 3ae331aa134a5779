"""Fights that are left, deleted or played from two screens, and what players are shown of them."""

from dataclasses import replace

import pytest

from support.lasting import lasting_arena
from support.user import User
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.mechanics.tricks import GiveCondition, Recipient, Upgrade
from tankards.storage.saves.backend import MemoryBackend

ARENA = lasting_arena()


def started(*before_the_thug, arena=ARENA, **options):
    """A saved Bender who acts, on a called 20, and a Thug on 3. Both have 10 Health."""
    user = User("#/characters", hosted=(arena,), **options).tap("Bender")
    user.sheet = str(user.app.view.route)
    user.go("#/combat").tap("New Arena", "Add combatants", "I am the GM", "Bender")
    user.tap(*before_the_thug, "Thug", "Close", "Bender not called", "20")
    user.fight = str(user.app.view.route)
    return user.rolling(3).tap("Start the fight")


def health(user, name):
    return user.find(f"Health of {name}").text.removesuffix(" Health")


def saved_conditions(user):
    (saved,) = user.app.store.characters.all()
    return [each.condition.name for each in saved.vitals.conditions]


@pytest.mark.parametrize("way_out", [("20 Bender", "Remove"), ("Encounter menu", "Delete this")])
def test_a_fight_that_is_left_or_deleted_ends_timed_conditions_and_undo_brings_them_back(way_out):
    user = started().tap("20 Bender", "Prone", "20 Bender", "Another condition", "Burn")
    user.tap(*way_out, nth=-1)
    assert saved_conditions(user) == ["Prone"]
    assert user.text("log").count("Bender: Burn ends.") == 1
    assert saved_conditions(user.tap("Undo")) == ["Prone", "Burn"]


@pytest.mark.parametrize("way_out", [("Details of Bender", "Remove"), ("Encounter menu", "Delete")])
def test_an_encounter_that_has_not_started_ends_no_condition(way_out):
    user = started().tap("Undo", "Details of Bender", "Another condition", "Burn")
    assert saved_conditions(user.tap(*way_out, nth=-1)) == ["Burn"]


@pytest.mark.parametrize("reloads", [False, True])
def test_a_fights_undo_reaches_past_damage_that_was_taken_on_the_sheet(reloads):
    backend = MemoryBackend()
    user = started(backend=backend).tap("Health of Thug", "4")
    user.go(user.sheet).tap("Health", "3").go(user.fight).tap("Next turn")
    if reloads:
        user.app.saved_undo.save()
        user = User(user.fight, backend=backend, hosted=(ARENA,))
    user.tap("Undo", "Undo")
    assert (health(user, "Thug"), health(user, "Bender")) == ("10/10", "7/10")


def test_a_step_of_undo_is_not_named_after_what_changed_on_a_sheet():
    user = started()
    user.go(user.sheet).tap("Health", "3").go(user.fight).tap("3 Thug", "Lower Health", "Close")
    assert user.find("Undo").name == "Undo: Health 10 → 9 (Thug)"
    user.go(user.sheet).tap("Health", "2").go(user.fight).tap("20 Bender", "Lower Health", "Close")
    assert user.find("Undo").name == "Undo: Health 5 → 4 (Bender)"


def test_a_character_who_is_deleted_in_a_fight_stays_in_it_as_hurt_as_they_were():
    user = started()
    user.go(user.sheet).tap("Health", "3", "More", "Delete")
    assert health(user.go(user.fight), "Bender") == "7/10"


def test_a_called_hit_uses_up_what_lasted_for_the_attackers_next_roll():
    user = started().tap("20 Bender", "Another condition", "Dazed", "Attack", "Thug", "5")
    assert saved_conditions(user) == []


def test_undo_does_not_name_a_hidden_foe_to_the_players():
    user = started("Hidden").tap(
        "Encounter menu", "Players can see", "Close", "Next turn", "Next turn"
    )
    assert "Thug" not in "".join(user.html.values())
    assert "Thug" not in "".join(user.tap("Undo").html.values())


def test_a_tie_that_is_won_does_not_name_a_hidden_foe_to_the_players():
    user = started("Hidden").tap("20 Bender", "Overrule the turn", *["Lower Count"] * 17)
    user.tap("Close", "3 Thug", "Go before Bender", "Close", "3 Bender", "Go before Thug", "Close")
    assert "Bender goes before Thug." in user.text("log")
    assert "Thug" not in user.tap("Encounter menu", "Players can see", "Close").text("log")


def test_a_hidden_foe_shows_itself_by_giving_an_effect_to_someone_in_sight():
    user = started().tap("20 Bender", "Hidden", "Close", "Other", "Mend", "It works", "Bender")
    assert "Hidden" in user.text()
    assert "Hidden" not in user.tap("Other", "Mend", "It works", "Thug").text()


@pytest.mark.parametrize(("game", "foe"), [("Avatar", "Bandit"), ("Tankards", "Cutthroat")])
def test_a_hidden_foes_own_dice_are_asked_of_the_gm(game, foe):
    user = User("#/combat").tap(f"New {game}", "Add combatants", "I am the GM", "Hidden", foe)
    user.app.store.preferences = replace(user.app.store.preferences, own_dice=True)
    assert user.tap("Close", "Start the fight").text("prompt").count("The GM: ") == 1
    assert foe not in user.html["prompt"]


def test_a_called_attack_gives_its_user_what_the_upgrades_bought():
    boulder, *rest = ARENA.tricks
    brace = Upgrade("brace", "Brace", (GiveCondition("shell", Recipient.USER, text="braced"),))
    arena = replace(ARENA, tricks=(replace(boulder, upgrades=(brace,)), *rest))
    user = started(arena=arena).tap("Attack", "Boulder", "Thug", "braced", "4")
    assert (saved_conditions(user), health(user, "Thug")) == (["Shell"], "6/10")
    assert (saved_conditions(user.tap("Undo")), health(user, "Thug")) == ([], "10/10")


def test_the_odds_of_buildup_count_a_condition_for_one_roll_only_once():
    # At +3 against 8 an attack hits on 60%. Buildup at +5 adds 1.7 on average, and uses Helped up.
    user = User("#/characters").tap("Tavi", "My turn starts", "Add a condition", "Helped")
    assert user.find("Buildup").text.endswith("to hit 80% → 77%")
    assert "to hit 80% → 77%" in user.tap("Buildup").find("Firebending").text


def test_a_called_trick_that_deals_no_damage_leads_with_its_hit_and_says_its_strength():
    user = User("#/characters").tap("Tavi").go("#/combat").tap("Trouble at the Ford")
    user.rolling(*[1] * 7).tap("Start the fight", "20")
    user.tap("Attack", "Dazzle", "Bandit 1", "Raise -… to their")
    text = user.text("dialog")
    assert "-3 to their next check" in text
    assert text.index("A hit for no damage") < text.index("tap the damage dealt")
    assert "Bandit 1: Takes no damage from Tavi Orsk." in user.tap("A hit for no").text("log")


def at_the_ford():
    user = User("#/run").tap("Avatar", "Combat", "Trouble at the Ford")
    return user.rolling(9, 3, 6, 4, 5, 2, 1, 8).tap("Start the fight")


def test_ending_the_fight_says_beforehand_that_it_drops_a_hit_not_yet_applied():
    user = at_the_ford().rolling(8, 4).tap("Attack", "Bandit 1", "Dodge", "Encounter menu")
    warned = "End the fight Drops the damage that is not yet applied to Bandit 1."
    assert user.find("End the fight").text == warned
    user.tap("Close", "Apply", "Encounter menu")
    assert user.find("End the fight").text == "End the fight"


def test_on_a_shared_screen_the_list_of_encounters_does_not_count_the_hidden():
    user = at_the_ford().tap("6 Bandit 1", "Hidden", "Close")
    fight = str(user.app.view.route)
    assert "8 combatants · round 1" in user.go("#/combat").text()
    user.go(fight).tap("Encounter menu", "Players can see this screen", "Close")
    assert "7 combatants · round 1" in user.go("#/combat").text()


def test_a_row_follows_its_characters_new_name():
    user = started()
    fight = str(user.app.view.route)
    user.go(f"{user.sheet}/edit").type("Name", "Oru").go(fight)
    assert user.text("bar").startswith("Oru acts Next: Thug")
    assert "Bender" not in user.text()


def two_fights_with(name, *added):
    """An encounter and its duplicate, both started, with one saved character in them."""
    user = User("#/characters").run(call(characters.take_ready, "avatar", *added)).go("#/combat")
    user.tap("New Avatar", "Add combatants", name, "Close")
    first = str(user.app.view.route)
    second = str(user.tap("Encounter menu", "Duplicate").app.view.route)
    for each in (first, second):
        user.go(each).rolling(5).tap("Start the fight")
    return user, first, second


def test_m14_running_a_fight_again_leaves_a_saved_foes_sheet_as_it_is():
    user, first, second = two_fights_with("Bandit", "bandit", True)
    user.tap("Health of Bandit", "Other damage", "3").go(first).tap(
        "Encounter menu", "End the fight"
    )
    assert "Saved sheets stay as they are: Bandit" in user.find("Run again").text
    assert user.tap("Run again").go(second).find("Health of Bandit").text == "5/8 Health"


@pytest.mark.parametrize("way", ["End the fight", "Delete this encounter"])
def test_m15_ending_one_fight_leaves_the_conditions_of_another(way):
    user, first, second = two_fights_with("Bandit", "bandit", True)
    user.tap("6 Bandit", "Held").go(first).tap("Next turn", "Encounter menu", way)
    assert "Held" in user.go(second).text()
    assert "Held" not in user.tap("Encounter menu", "End the fight").text()
