"""Copies that meet by link, file and backup."""

from dataclasses import replace

import pytest

from support import notebook
from support.copies import (
    Clock,
    backup_of,
    character_on,
    link_from,
    listed,
    on_sheet,
    restore,
    send,
    start_fight,
    write,
    write_journal,
)
from support.user import User
from tankards.app.taps import call
from tankards.storage.exchange import links
from tankards.ui import undoing


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def player(clock):
    return User("#/characters", clock=clock).tap("Nessa")


@pytest.fixture
def gm(player, clock):
    return send(player, User("#/campaign", clock=clock).tap("I am the GM"))


def hurt(user, damage):
    return on_sheet(user).tap("Health", "Other damage", str(damage))


def test_m10_changes_and_removals_on_both_sides_all_stand(player, clock):
    other = send(write_journal(player, "Day one."), User(clock=clock))
    write(player, "Gear", "A key").tap("Change the entry", "Remove")
    write(other, "Notes", "Owes the ferryman.")
    assert listed(player.go(link_from(other))) == ["Notes: none → Owes the ferryman."]
    merged = character_on(player.tap("Update"))
    assert (merged.profile.gear, merged.profile.notes, merged.journal) == (
        "A key",
        "Owes the ferryman.",
        (),
    )


def test_an_old_link_takes_nothing_away(player):
    old = link_from(player)
    hurt(player, 3).go(old).tap("Open: you have this already")
    assert character_on(player).health == 13


def test_a_link_that_is_opened_twice_counts_once(player, gm):
    link = link_from(hurt(gm, 6))
    player.go(link).tap("Update", "Health", "Healing", "2")
    assert character_on(player.go(link).tap("Open: you have this already")).health == 12


def test_m13_a_character_that_comes_back_is_still_its_players_own(player, gm):
    send(hurt(gm, 1), player)
    assert (character_on(player).is_copy, character_on(gm).is_copy) == (False, True)
    assert "Copy of" not in player.text()
    assert character_on(player.go("#/characters").tap("Nessa Vey Sample")).health == 15


def test_the_gms_copy_becomes_a_players_own_on_a_new_phone(gm):
    assert character_on(send(gm, User())).is_copy is False


def test_a_players_second_device_can_say_that_the_character_is_theirs(player):
    second = send(player, User())
    assert character_on(second).is_copy
    assert not character_on(second.tap("More", "This character is mine")).is_copy


def test_the_player_is_told_what_the_gm_changed_until_they_have_read_it(player, gm):
    gear = character_on(player).profile.gear
    write(hurt(gm, 6).tap("Add a condition", "Prone"), "Gear", "40 gold")
    gm.go("#/party").tap("Give a level")
    assert listed(send(gm, player)) == [
        f"Gear: “{gear}” → “40 gold”",
        "Health: 16/16 → 10/16",
        "Gains Prone",
        "Earns level 4",
    ]
    assert "From the GM" not in player.tap("Got it").text()


def test_the_gm_is_told_no_news_of_a_players_changes(player, gm):
    assert "From the GM" not in send(hurt(player, 2), gm).text()


@pytest.mark.parametrize(("answer", "health"), [("Use that", 10), ("Keep this", 14)])
def test_of_two_values_the_later_is_in_use_and_the_other_offered_until_one_is_chosen(
    player, gm, clock, answer, health
):
    hurt(gm, 6)
    clock.later()
    send(gm, hurt(player, 2))
    assert character_on(player).health == 14
    assert "The GM's device had 10/16 Health." in player.text()
    assert "This device had 10/16 Health." in send(player, gm).text()
    send(player.tap(answer), gm)
    assert [character_on(each).health for each in (player, gm)] == [health, health]
    assert "Use that" not in on_sheet(player).text() + gm.text()


def test_writing_again_ends_a_conflict_and_undoing_a_choice_brings_it_back(player, gm, clock):
    hurt(gm, 6)
    clock.later()
    send(gm, hurt(player, 2))
    assert "Use that" in player.tap("Keep this", "Undo").text()
    assert "Use that" not in player.tap("Lower Health").text()


def test_undoing_an_update_takes_nothing_from_the_sender_and_it_can_be_opened_again(player, gm):
    send(hurt(player, 2), gm).tap("Undo")
    assert character_on(gm).health == 16
    assert character_on(send(gm, player)).health == 14
    assert character_on(send(player, gm)).health == 14


def test_undo_is_a_new_write_that_reaches_the_other_copy(player, gm):
    send(hurt(gm, 6), player)
    send(gm.tap("Undo"), player)
    assert character_on(player).health == 16


def test_a_copy_that_was_deleted_and_opened_again_loses_no_write(player, gm):
    old = link_from(player)
    send(write(gm, "Gear", "A key"), player)
    on_sheet(gm).tap("More", "Delete").go(old).tap("Add this")
    send(player, write(gm, "Who they are", "A thief"))
    assert [
        (it.profile.gear, it.profile.concept) for it in map(character_on, (gm, send(gm, player)))
    ] == [("A key", "A thief")] * 2


def test_m11_an_older_backup_takes_nothing_newer(player):
    backup = backup_of(write_journal(player, "Day one."))
    notebook.write(write_journal(player, "Day two.").go("#/campaign").tap("I am the GM"), "Plot.")
    restore(player, backup)
    assert [each.text for each in character_on(player).journal] == ["Day one.", "Day two."]
    assert [each.text for each in player.app.store.pages.all()] == ["Plot."]


def test_m11_going_back_is_a_separate_choice_that_lists_what_it_undoes(player, gm):
    backup = backup_of(player)
    send(hurt(write_journal(player, "Day two."), 3), gm)
    player.go("#/open").pick_file(backup)
    assert listed(player) == []
    assert listed(player.tap("Undo what was done since")) == [
        "Health: 13/16 → 16/16",
        "Journal: removed the entry of 1 Jan 2026",
    ]
    send(player.tap("Go back to this backup"), gm)
    assert [(it.health, it.journal) for it in map(character_on, (player, gm))] == [(16, ())] * 2


def test_a_device_that_was_restored_from_a_backup_is_a_writer_of_its_own(player, clock):
    twin = restore(User(clock=clock), backup_of(player))
    write(player, "Gear", "A key")
    send(write(twin, "Who they are", "A thief"), player)
    assert (character_on(player).profile.gear, character_on(player).profile.concept) == (
        "A key",
        "A thief",
    )


def without_dots(link):
    sent = links.decode(link.removeprefix("#/open/"))
    return f"#/open/{links.encode(replace(sent, dots=None))}"


def test_a_link_with_no_dots_is_picked_from_and_by_default_only_adds(player, gm):
    link = without_dots(link_from(write_journal(hurt(gm, 6), "From the GM.")))
    write_journal(player, "My own.").go(link)
    picks = {
        it.text: it.attributes["aria-pressed"]
        for it in player.controls("button")
        if "toggle" in it.attributes["class"]
    }
    assert picks == {
        "Health: 16/16 → 10/16": "false",
        "Journal: added the entry of 1 Jan 2026": "true",
        "Journal: removed the entry of 1 Jan 2026": "false",
    }
    merged = character_on(player.tap("Update"))
    assert (merged.health, len(merged.journal)) == (16, 2)
    assert character_on(player.go(link).tap("Health: 16/16", "Update")).health == 10
    assert [
        it.text for it in character_on(player.go(link).tap("Tick them all", "Update")).journal
    ] == ["From the GM."]


def test_a_link_with_no_dots_brings_its_waiting_level_unasked(player, gm):
    link = without_dots(link_from(gm.go("#/party").tap("Give a level")))
    assert character_on(player.go(link).tap("Update")).levels_waiting == 1


def prepared_on_a_laptop(clock):
    laptop = User("#/combat", clock=clock).tap(
        "New Avatar", "Add combatants", "I am the GM", "Bandit", "Close"
    )
    fight = str(laptop.app.view.route)
    return laptop, restore(User(clock=clock), backup_of(laptop)).go(fight), fight


def test_m12_a_played_fight_stays_played_and_both_sets_of_notes_are_kept(clock):
    laptop, tablet, fight = prepared_on_a_laptop(clock)
    tablet.type("Private notes", "They fled.").rolling(5).tap(
        "Start the fight", "Encounter menu", "End the fight"
    )
    clock.later()
    laptop.go(fight).type("Private notes", "Archers on the roof.").tap(
        "Add combatants", "Cliff Raider", "Close"
    )
    restore(tablet, backup_of(laptop)).go(fight).tap("Encounter menu")
    assert "The fight is over" in tablet.text()
    assert tablet.find("Private notes", "textarea").text == "Archers on the roof."
    assert "This device had other private notes: “They fled.”" in tablet.text()
    again = tablet.tap("Close", "Run again").app.store.encounters.all()
    assert [[each.name for each in it.combatants] for it in again] == [["Bandit", "Cliff Raider"]]


def test_a_fight_that_was_played_on_both_sides_keeps_the_earlier_as_a_copy_once(clock):
    laptop, tablet, fight = prepared_on_a_laptop(clock)
    laptop.go(fight).rolling(5).tap("Start the fight", "Next turn")
    clock.later()
    tablet.rolling(6).tap("Start the fight")
    backup = backup_of(laptop)
    restore(laptop, backup_of(restore(restore(tablet, backup), backup)))
    for device in (laptop, tablet):
        fights = {each.name: each.round.number for each in device.app.store.encounters.all()}
        assert fights == {"Encounter 1": 1, "Encounter 1 (played elsewhere)": 2}


def test_health_that_arrives_by_link_in_mid_fight_reaches_the_order_at_once(player, gm):
    gm.go("#/combat").tap("New Avatar", "Add combatants", "Nessa", "Bandit", "Close")
    start_fight(gm)
    fights = gm.app.store.encounters
    (fight,) = fights.all()
    send(hurt(hurt(player, 9), 9), gm)
    assert [each.defeated for each in fights.get(fight.id).combatants] == [True, False]
    gm.run(call(undoing.undo))
    assert [each.defeated for each in fights.get(fight.id).combatants] == [False, False]
