"""Health and conditions, when a character goes back and forth between a player and the GM."""

from dataclasses import replace

import pytest

from support.table import ADDRESS, AVATAR, NOON
from support.user import User
from tankards.app.handlers import characters
from tankards.features.backups import making
from tankards.model.turn.vitals import Vitals
from tankards.storage.exchange.character_export import export_character
from tankards.storage.exchange.exports import to_json


def nessa(user):
    return characters.last_used(user.app)


def state(user):
    character = nessa(user)
    names = [each.condition.name for each in character.vitals.conditions]
    return character.health, character.profile.health, names


def link_from(user):
    user.go(f"#/characters/{nessa(user).id}")
    link = user.tap("More", "Share, or send", "Copy link").platform_request().text
    user.tap("Close")
    return link.removeprefix(ADDRESS)


def file_of(character, **changes):
    changed = replace(character, profile=replace(character.profile, **changes))
    return to_json(export_character(changed, AVATAR, {}, NOON)).encode()


def hurt(user, damage):
    return user.tap("Health", "Other damage", str(damage))


def fight(gm):
    gm.go("#/combat").tap("New Avatar", "Add combatants", "Nessa", "Close")
    return gm.rolling(5).tap("Start the fight", "Roll for them here")


@pytest.fixture
def player():
    return User("#/characters").tap("Nessa")


@pytest.fixture
def gm(player):
    """The GM's copy is at 10 of 16 Health, and Prone."""
    gm = User(link_from(player)).tap("Add this character")
    hurt(gm, 6).tap("Add a condition", "Another condition").type("Your own condition", "Prone")
    return gm.tap("Add this condition")


def test_a_copy_that_is_sent_back_shows_both_and_leaves_the_players_wounds(player, gm):
    hurt(player, 2).go(link_from(gm))
    options = [player.find(name) for name in ("Keep this device's", "Take those sent")]
    assert [(each.text, each.attributes["aria-pressed"]) for each in options] == [
        ("Keep this device's 14/16 Health, no conditions", "true"),
        ("Take those sent 10/16 Health, Prone", "false"),
    ]
    assert state(player.tap("Update")) == (14, 16, [])


def test_the_player_can_take_what_was_sent_and_undo_it(player, gm):
    player.go(link_from(gm)).tap("Take those sent", "Update")
    assert state(player) == (10, 16, ["Prone"])
    assert state(player.tap("Undo")) == (16, 16, [])


def test_nothing_is_asked_when_only_the_sheet_differs(player):
    hurt(player, 2).go("#/open").pick_file(file_of(nessa(player), health=20))
    assert "Whose Health" not in player.text()
    assert state(player.tap("Update")) == (18, 20, [])


@pytest.mark.parametrize(("full", "left"), [(20, 14), (4, -2)])
def test_kept_wounds_count_from_a_new_full_health(player, gm, full, left):
    gm.go("#/open").pick_file(file_of(nessa(player), health=full))
    assert f"Keep this device's {left}/{full} Health, Prone" in gm.text()
    assert f"Full Health goes from 16 to {full}." in gm.text()
    assert state(gm.tap("Update")) == (left, full, ["Prone"])


def test_kept_wounds_stop_at_the_lowest_health_that_can_be_saved(player, gm):
    gm.app.store.characters.put(nessa(gm).id, replace(nessa(gm), vitals=Vitals(16 + 999)))
    gm.go("#/open").pick_file(file_of(nessa(player), health=4)).tap("Update")
    assert state(gm) == (-999, 4, [])


def test_keeping_both_gives_each_its_own(player, gm):
    gm.go(link_from(player)).tap("Keep both")
    assert sorted(each.health for each in characters.own(gm.app)) == [10, 16]


def test_a_cancelled_choice_is_not_carried_to_the_next_file(player, gm):
    sent = file_of(nessa(player))
    gm.go("#/open").pick_file(sent).tap("Take those sent", "Cancel").pick_file(sent)
    assert state(gm.tap("Update")) == (10, 16, ["Prone"])


@pytest.mark.parametrize(("answer", "left"), [("Keep this device's", 14), ("Take those sent", 20)])
def test_a_running_fight_follows_the_choice(player, gm, answer, left):
    address = str(fight(gm).app.view.route)
    gm.go("#/open").pick_file(file_of(nessa(player), health=20))
    assert "Nessa Vey is fighting in Encounter 1." in gm.text()
    gm.tap(answer, "Update").go(address).tap("Next turn")
    assert (f"{left}/20" in gm.text(), nessa(gm).health) == (True, left)


def test_the_gms_device_remembers_from_fight_to_fight(gm):
    fight(gm).tap("Encounter menu", "End the fight")
    assert ("10/16" in fight(gm).text(), state(gm)) == (True, (10, 16, ["Prone"]))
    assert nessa(gm).as_of == NOON


def test_a_backup_restores_whole_and_says_whose_health_that_changes(gm):
    backup = to_json(making.everything(gm.app)).encode()
    hurt(gm, 3).go("#/open").pick_file(backup)
    assert "Updating takes Nessa Vey from 7/16 Health, Prone to 10/16 Health, Prone." in gm.text()
    assert state(gm.tap("Update")) == (10, 16, ["Prone"])
