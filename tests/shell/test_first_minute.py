"""A first visit, a later one, and the tabs and dice that each person gets."""

from dataclasses import replace

import htpy as h
import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.features.welcome.screen import welcome
from tankards.storage.saves.backend import MemoryBackend


def tabs(user):
    return [each.text for each in user.region("tabs").walk() if each.tag == "a"]


def running_fight(user):
    user.go("#/combat").tap("New Avatar", "Add combatants", "Bandit", "Close")
    return user.rolling(5).tap("Start the fight")


def test_a_first_visit_names_the_app_and_offers_each_way_in():
    user = User("")
    assert user.text().startswith("Tankards & Tricks Dice, character sheets and a fight tracker")
    assert [each.attributes["href"] for each in user.region("main").walk() if each.tag == "a"] == [
        "#/join/avatar",
        "#/join/tankards",
        "#/run",
        "#/open",
        "#/roll",
    ]


def test_the_welcome_is_drawn_without_an_app_and_lists_the_gms_own_campaign_first():
    own = replace(AVATAR, id="ember-isles", name="Ember Isles")
    html = str(h.fragment[welcome([AVATAR, TANKARDS, own])])
    assert html == User("", hosted=(AVATAR, TANKARDS, own)).html["main"]
    assert "data-tap" not in html
    assert html.index("#/join/ember-isles") < html.index("#/join/avatar")


@pytest.mark.parametrize(
    ("taps", "said"),
    [
        (("Tankards & Broadswords", "Brenna", "Melee"), "Brenna Oakhand: Melee. 3 + 4 + 4 Melee"),
        (("Avatar RPG", "Dorrun", "Mallet"), "Dorrun Hale: Mallet. 3 + "),
    ],
)
def test_three_taps_lead_from_the_welcome_to_a_roll_on_a_sheet(taps, said):
    assert User("").rolling(3, 4).tap(*taps).said.startswith(said)


@pytest.mark.parametrize("route", ["#/characters", "#/join/avatar"])
def test_ready_characters_say_what_they_are_before_any_talk_of_backups(route):
    user = User(route)
    assert "An earthbender" in user.find("Dorrun").text
    assert user.text().index("Tavi Orsk") < user.text().index("backup")


def test_a_ready_character_with_an_archetype_gives_it():
    assert "Warrior · A caravan guard" in User("#/join/tankards").find("Brenna").text


def test_running_a_game_makes_the_device_the_gms_and_opens_the_gms_home():
    user = User("").tap("Run a game", "Tankards & Broadswords")
    assert (str(user.app.view.route), user.app.store.preferences.gm) == ("#/table", True)
    assert "Combat" in tabs(user)


def test_the_welcome_comes_back_until_a_choice_is_made():
    backend = MemoryBackend()
    User("", backend=backend).tap("Rules")
    assert str(User("", backend=backend).tap("Just roll").app.view.route) == "#/roll"
    assert str(User("", backend=backend).app.view.route) == "#/roll"


@pytest.mark.parametrize("route", ["#/roll", "#/tricks", "#/characters", "#/campaign", "#/party"])
def test_a_later_visit_reopens_the_last_screen_and_not_the_rules_or_a_link(route):
    backend = MemoryBackend()
    User("#/characters", backend=backend).tap("Dorrun").go(route).go("#/rules/K5").go("#/open/x")
    assert str(User("", backend=backend).app.view.route) == route


def test_a_later_visit_carries_on_with_a_character_that_was_being_made():
    backend = MemoryBackend()
    User("", backend=backend).tap("Avatar RPG", "New character").type("Name", "Ilse")
    assert User("", backend=backend).find("Name", "input").attributes["value"] == "Ilse"


def test_a_later_visit_reopens_the_sheet():
    backend = MemoryBackend()
    sheet = User("", backend=backend).tap("Avatar RPG", "Dorrun").app.view.route
    assert User("", backend=backend).app.view.route == sheet


@pytest.mark.parametrize("saved_by_format_1", [False, True])
def test_a_later_visit_reopens_the_running_fight_of_a_gm_who_has_characters(saved_by_format_1):
    backend = MemoryBackend()
    user = running_fight(User("#/characters", backend=backend).tap("I am the GM", "Dorrun"))
    if saved_by_format_1:
        user.app.store.preferences = replace(user.app.store.preferences, last_screen=())
    later = User("", backend=backend)
    assert later.app.view.route == user.app.view.route
    assert later.find("Next turn")


def test_a_later_visit_opens_the_list_if_the_last_sheet_is_gone():
    backend = MemoryBackend()
    User("#/characters", backend=backend).tap("Dorrun", "Undo")
    assert str(User("", backend=backend).app.view.route) == "#/characters"


@pytest.mark.parametrize(
    ("taps", "shown"),
    [
        ((), ["Characters", "Roll", "Menu"]),
        (("Brenna",), ["My sheet", "Roll", "Menu"]),
        (("I am the GM", "Brenna"), ["Table", "Notebook", "Combat", "Characters", "Roll", "Menu"]),
    ],
)
def test_the_tabs_fit_the_person(taps, shown):
    assert tabs(User("#/characters").tap(*taps)) == shown


@pytest.mark.parametrize(("name", "has_tricks"), [("Brenna", False), ("Dorrun", True)])
def test_the_rest_is_in_the_menu_and_the_tabs_stay_as_they_are(name, has_tricks):
    user = User("#/characters").tap(name, "Menu")
    assert ("Tricks" in user.text(), "Odds" in user.text()) == (has_tricks, True)
    assert tabs(user.tap("Combat")) == ["My sheet", "Roll", "Menu"]
    assert user.find("Menu").attributes["aria-current"] == "page"


@pytest.mark.parametrize(
    ("route", "title"),
    [
        ("#/roll", "Roll"),
        ("#/tricks", "Tricks"),
        ("#/characters", "Characters"),
        ("#/combat", "Combat"),
        ("#/party", "The party"),
        ("#/odds?view=find", "Odds lab"),
        ("#/campaign", "Tankards & Broadswords"),
        ("#/join/avatar", "Avatar RPG"),
        ("#/rules/K5", "Rules"),
        ("#/open", "Open a link or file"),
        ("#/saves", "Keeping characters safe"),
    ],
)
def test_every_route_opens_for_a_player_whether_or_not_it_has_a_tab(route, title):
    user = User("#/characters").tap("Brenna").go(route)
    assert next(each.text for each in user.region("main").walk() if each.tag == "h1") == title


@pytest.mark.parametrize(
    ("character", "leading", "folded"),
    [("Brenna", "Standard", "Check, d10"), ("Dorrun", "Check, d10", "Standard")],
)
def test_the_roll_screen_leads_with_the_active_games_dice(character, leading, folded):
    text = User("#/characters").tap(character).go("#/roll").text()
    assert text.index(leading) < text.index("Dice expression")
    assert folded not in text


def test_the_other_games_dice_are_offered_only_until_a_campaign_is_picked():
    user = User("#/roll")
    assert "Standard" in user.text()
    assert "Check, d10" in user.tap("d20 Rethought check").text()
    assert "d20 Rethought" not in user.go("#/join/tankards").go("#/roll").text()
    assert "Tankards" not in user.go("#/join/avatar").go("#/roll").text()
    assert "2 + 6 = 8" in user.rolling(2, 6).submit("Dice expression", "2d").said


@pytest.mark.parametrize(
    ("game", "first"), [("avatar", "Tricks"), ("tankards", "Tankards and Broadswords")]
)
def test_the_rules_begin_with_the_game_that_is_played(game, first):
    rules = User(f"#/join/{game}").go("#/rules").region("main")
    assert next(each.text for each in rules.walk() if each.tag == "h2") == first


def test_a_player_who_runs_a_fight_has_the_combat_tab_while_it_is_on():
    user = User("#/characters").tap("Dorrun", "Menu", "Combat", "New Avatar")
    user.tap("Add combatants", "Dorrun", "Close").rolling(5).tap("Start the fight")
    user.tap("Roll for them here")
    assert tabs(user) == ["My sheet", "Combat", "Roll", "Menu"]
