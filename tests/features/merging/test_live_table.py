"""Copies that meet at a live table."""

from dataclasses import replace
from random import Random

import pytest

from support.backends import SmallBackend
from support.copies import (
    Clock,
    character_on,
    conditions_of,
    listed,
    on_sheet,
    send,
    write,
    write_journal,
)
from support.live import Broker, invitation, join, open_table
from support.photos import PHOTO
from support.table import AVATAR
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.mechanics.conditions import ActiveCondition
from tankards.model.character.journal import JournalEntry
from tankards.model.encounter.commands import StartRound
from tankards.model.turn.vitals_commands import AddCondition, RemoveCondition


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def gm(clock):
    return open_table(Broker(), "avatar", clock=clock, backend=SmallBackend())


@pytest.fixture
def nessa(gm, clock):
    return join(gm, "Nessa", clock=clock)


def both(gm, player, read):
    """What the two copies say, which must be the same."""
    on_gms, own = (read(character_on(each, "Nessa")) for each in (gm, player))
    assert on_gms == own
    return own


def close(gm):
    return gm.go("#/table").tap("Close the table")


def reopen(gm, *players):
    gm.go("#/table").tap("Open the table")
    for each in players:
        each.has_signal = True
        each.reload()


def start_a_fight(gm, nessa):
    gm.go("#/combat").tap("New Avatar", "Add everyone", "Add combatants", "Bandit", "Close")
    gm.tap("Start the fight").rolling(1)
    nessa.rolling(9).tap("Roll initiative")


def test_m1_the_gms_gear_outlasts_the_players_next_tap(gm, nessa):
    write(gm, "Gear", "40 gold")
    nessa.tap("Lower Health")
    assert both(gm, nessa, lambda it: (it.profile.gear, it.health)) == ("40 gold", 15)
    assert "From the GM" in nessa.text()


@pytest.mark.parametrize("when", ["closed", "reopened", "left"])
def test_m2_what_the_gm_gives_out_of_contact_arrives(gm, nessa, when):
    nessa.tap("Health", "Other damage", "9")
    if when == "left":
        nessa.go("#/table").tap("Leave the table")
    else:
        nessa.signal(False)
        close(gm)
    if when == "reopened":
        reopen(gm)
    gm.go("#/party").tap("Give…", "Night's sleep", "A level", "Give it")
    on_sheet(gm).tap("Add a condition", "Prone")
    if when == "closed":
        reopen(gm)
    nessa.go(invitation(gm)).tap("Join the table") if when == "left" else nessa.signal(True)
    assert both(gm, nessa, lambda it: (it.health, it.levels_waiting, conditions_of(it))) == (
        16,
        1,
        ["Prone"],
    )


@pytest.mark.parametrize("ends", [True, False])
def test_m3_last_weeks_wounds_are_offered_and_do_not_come_back(gm, nessa, clock, ends):
    nessa.tap("Health", "Other damage", "4")
    start_a_fight(gm, nessa)
    nessa.signal(False)
    gm.tap("Health of Nessa Vey", "Other damage", "6", *["Encounter menu", "End the fight"] * ends)
    close(gm)
    clock.later(86_400)
    on_sheet(nessa.reload()).tap("Night's sleep", "Add a condition", "Prone")
    reopen(gm, nessa)
    assert both(gm, nessa, lambda it: (it.health, conditions_of(it))) == (16, ["Prone"])
    assert "The GM's device had 6/16 Health." in on_sheet(nessa).text()


def test_m4_a_rest_and_a_level_taken_on_both_sides_count_once(gm, nessa):
    nessa.tap("Health", "Other damage", "14").signal(False)
    gm.go("#/party").tap("Give…", "Short rest", "A level", "Give it")
    nessa.tap("Short rest", "Level up", "Take level 4").signal(True)
    assert both(
        gm, nessa, lambda it: (it.profile.level, it.levels_waiting, it.health, it.profile.health)
    ) == (4, 0, 10, 18)
    assert "Use that" not in on_sheet(nessa).text()


def test_m5_a_level_that_the_gm_takes_on_their_copy_is_taken_on_both(gm, nessa):
    on_sheet(gm.go("#/party").tap("Give a level")).tap("Level 4 is waiting", "Take level 4")
    assert both(gm, nessa, lambda it: (it.profile.level, it.levels_waiting, it.profile.health)) == (
        4,
        0,
        18,
    )


def test_a_level_that_was_chosen_on_both_sides_goes_back_once_and_whole(gm, nessa):
    at_3 = character_on(nessa).profile
    on_sheet(nessa.signal(False)).tap("Level up", "Take level 4", "Melee 3", "Stance 3")
    on_sheet(gm).tap("Level up", "Take level 4", "Melee 3", "Block 3")
    on_sheet(nessa.signal(True)).tap("Edit", "Lower Level")
    assert both(gm, nessa, lambda it: (it.profile, it.level_choices)) == (at_3, ())


def test_m6_a_level_that_comes_by_link_and_by_the_table_is_one_level(gm, nessa):
    nessa.signal(False)
    send(gm.go("#/party").tap("Give a level"), nessa).signal(True)
    assert both(gm, nessa, lambda it: it.levels_waiting) == 1


def test_m7_a_called_out_player_and_the_gm_see_each_others_changes(gm, nessa):
    start_a_fight(gm, nessa)
    gm.tap("Call it out", "Health of Nessa Vey", "Other damage", "5")
    assert nessa.message == "From the GM: Health: 16/16 → 11/16."
    assert listed(on_sheet(nessa)) == ["Health: 16/16 → 11/16"]
    nessa.run(
        call(
            characters.command,
            nessa.live.character.id,
            AddCondition(ActiveCondition(AVATAR.conditions_by_id["prone"])),
        )
    )
    assert both(gm, nessa, lambda it: (it.health, conditions_of(it))) == (11, ["Prone"])


def test_a_called_out_players_sheet_leaves_the_burning_to_the_tracker(gm, nessa):
    start_a_fight(gm, nessa)
    gm.tap("Call it out", "12 Nessa", "Burning", "Next turn", "Next turn")
    burnt = character_on(gm).health
    on_sheet(nessa).tap("End turn", "My turn starts")
    assert (burnt < 16, both(gm, nessa, lambda it: it.health)) == (True, burnt)


def test_a_live_player_gets_no_news_of_the_hits_that_they_watch(gm, nessa):
    start_a_fight(gm, nessa)
    gm.tap("Health of Nessa Vey", "Other damage", "5")
    assert (nessa.live.character.health, nessa.live.character.news) == (11, {})


def test_m8_a_character_that_is_handed_over_keeps_its_photo_and_a_long_journal(gm, nessa, clock):
    noise, held = Random(1), nessa.live.character
    journal = tuple(JournalEntry(f"day-{n}", n, noise.randbytes(5000).hex()) for n in range(40))
    nessa.app.store.characters.put(
        held.id, replace(held, journal=journal, profile=replace(held.profile, photo=PHOTO))
    )
    nessa.go("#/roll").signal(False)
    new = join(gm, clock=clock)
    gm.go("#/table").tap("Guest", "Hand over Nessa Vey")
    write_journal(new, "Played on.").tap("Lower Health").go("#/table").tap("Leave the table")
    nessa.signal(True)
    # The old phone may be in other hands, so the new entry waits for the GM's word.
    assert (character_on(gm).health, character_on(nessa).journal) == (15, journal)
    gm.tap("Guest", "Hand over Nessa Vey")
    for device in (gm, nessa, new):
        now = character_on(device)
        assert (now.health, now.profile.photo, now.journal[:40], len(now.journal)) == (
            15,
            PHOTO,
            journal,
            41,
        )


def test_a_tap_does_not_send_the_journal_again(gm, nessa):
    write_journal(nessa, "A long day.")
    gm.heard.clear()
    nessa.tap("Lower Health")
    assert ("A long day." in gm.all_heard, character_on(gm).health) == (False, 15)


def test_what_a_player_did_last_arrives_though_they_left_while_the_gm_slept(gm, nessa):
    gm.signal(False)
    write(nessa, "Gear", "A key").go("#/table").tap("Leave the table")
    assert character_on(gm.signal(True)).profile.gear == "A key"


def test_m9_the_copies_agree_after_the_gms_storage_has_been_full(gm, nessa):
    start_a_fight(gm, nessa)
    gm.backend.quota = 0
    gm.tap("Health of Nessa Vey", "Other damage", "5")
    gm.backend.quota = 10**9
    gm.reload().go("#/party").tap("Give a level")
    assert both(gm, nessa, lambda it: (it.health, it.levels_waiting)) == (11, 1)


def test_m20_a_player_who_tries_three_ready_characters_brings_one_to_the_party(gm, nessa):
    for name in ("Dorrun", "Tavi"):
        nessa.go("#/table").tap("Play another character", name)
    assert [each.name for each in gm.app.store.characters.all()] == [nessa.live.character.name]
    assert len(nessa.app.store.characters.all()) == 3


def test_a_character_that_the_gm_has_written_on_stays_when_its_player_switches(gm, nessa):
    gm.go("#/party").tap("Give a level")
    nessa.go("#/table").tap("Play another character", "Dorrun")
    assert sorted(each.name for each in gm.app.store.characters.all()) == [
        "Dorrun Hale",
        "Nessa Vey",
    ]


def test_the_gms_undo_outlasts_what_the_player_wrote_meanwhile(gm, nessa):
    gm.go("#/party").tap("Health of Nessa Vey", "Other damage", "5")
    write(nessa, "Gear", "A key")
    gm.tap("Undo")
    assert both(gm, nessa, lambda it: (it.health, it.profile.gear)) == (16, "A key")


def test_a_wound_that_a_live_player_enters_out_of_contact_outlasts_the_fight(gm, nessa):
    start_a_fight(gm, nessa)
    on_sheet(nessa.signal(False)).tap("Health", "Other damage", "5")
    close(gm.tap("Encounter menu", "End the fight"))
    reopen(gm, nessa)
    assert both(gm, nessa, lambda it: it.health) == 11


def test_a_fight_does_not_bring_back_a_condition_that_was_removed_out_of_contact(gm, nessa):
    nessa.tap("Add a condition", "Held").signal(False)
    nessa.run(call(characters.command, nessa.live.character.id, RemoveCondition("held")))
    gm.go("#/combat").tap("New Avatar", "Add everyone", "Add combatants", "Bandit", "Close")
    gm.tap("Start the fight").run(call(encounters.command, gm.live.table.fight, StartRound()))
    nessa.signal(True)
    assert both(gm, nessa, conditions_of) == []
