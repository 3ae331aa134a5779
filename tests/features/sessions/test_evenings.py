"""The log belongs to a campaign, is grouped by evening, and can be searched."""

from dataclasses import replace

import pytest

from support.backends import MemoryArchive
from support.sessions import FRIDAY, NEXT_FRIDAY, archive, at, roll, write
from support.user import User
from tankards.app.handlers import campaign_edits, campaigns, preferences
from tankards.app.taps import call
from tankards.features.sessions import search
from tankards.features.sessions.log_card import log_card
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted
from tankards.storage.saves.backend import MemoryBackend
from tankards.ui.markup import to_html
from tankards.ui.tap_ids import drawing_with


def new_gm(**options):
    return at(FRIDAY, 20, User("#/run", **options).tap("Avatar"))


def evenings_in(user, region):
    links = (each.attributes.get("href", "") for each in user.region(region).walk())
    return [each.rpartition("/")[2] for each in links if each.startswith("#/sessions/")]


def note(user, *texts, **fields):
    now = int(user.app.clock())
    for text in texts:
        entry = LogEntry(f"{text}@{now}", now, "", "", Noted(text), **fields)
        user.app.save_in_log([entry])


def found(user, words):
    user.go("#/sessions").submit("Search the log", words)
    cards = user.region("main").walk()
    return [each.text for each in cards if each.attributes.get("id", "").startswith("found-")]


def edit_the_starter(user):
    user.run(call(campaign_edits.save, replace(campaigns.active(user.app), note="Ours"), "Edit"))
    return campaigns.active(user.app).id


@pytest.mark.parametrize(
    ("hours", "evenings"),
    [
        ((19, 23.9, 24.5), [FRIDAY]),
        ((29.9,), [FRIDAY]),
        ((27, 29.5, 32), [FRIDAY]),  # play goes on through the dawn
        ((23, 30), ["2026-03-07", FRIDAY]),
    ],
)
def test_an_evening_runs_past_midnight(hours, evenings):
    gm = new_gm()
    for each in hours:
        roll(at(FRIDAY, each, gm), "a roll")
    assert evenings_in(gm, "log") == evenings


def test_an_evening_goes_by_the_devices_time_zone_and_keeps_its_date_on_a_journey(zone):
    zone("PST+8")
    gm = roll(at(FRIDAY, 31, new_gm()), "at ten in Seattle")
    zone("CET-1")
    assert evenings_in(gm.go("#/roll"), "log") == [FRIDAY]
    assert "Friday 6 March 2026" in gm.text("log")


def test_an_evenings_screen_has_only_its_own_rolls():
    gm = roll(new_gm(), "owl")
    roll(at(NEXT_FRIDAY, 20, gm), "lark").tap("Sessions")
    assert evenings_in(gm, "main") == [NEXT_FRIDAY, FRIDAY]
    assert ("owl" in gm.tap("Friday 6 March").text(), "lark" in gm.text()) == (True, False)


def test_entries_of_earlier_formats_are_grouped_by_their_time_and_can_be_found():
    gm = new_gm(archive=MemoryArchive())
    for n in range(450):
        gm.app.store.log.append([LogEntry(str(n), int(gm.app.clock()), "", "", Noted(f"Old {n}."))])
    archive(at(NEXT_FRIDAY, 20, gm))
    assert evenings_in(gm.go("#/sessions"), "main") == [NEXT_FRIDAY, FRIDAY]
    assert found(gm, "old 137") == ["Old 137."]


def test_a_starters_log_follows_it_into_its_copy_and_later_play_in_the_starter_does_not():
    gm = roll(new_gm(), "owl")
    first = edit_the_starter(gm)
    roll(at(NEXT_FRIDAY, 20, gm).go("#/join/avatar"), "lark")
    second = edit_the_starter(gm)
    for copy, own, other in ((first, "owl", "lark"), (second, "lark", "owl")):
        log = gm.go(f"#/join/{copy}").go("#/roll").text("log")
        assert (own in log, other in log) == (True, False)


def test_an_empty_log_takes_no_column_but_the_dice_keep_theirs():
    gm = new_gm()
    assert gm.go("#/odds").html["log"] == ""
    assert 'role="log"' in gm.go("#/roll").html["log"]
    assert "owl" in roll(gm, "owl").go("#/odds").text("log")


def test_the_homes_card_has_this_evening_or_leads_to_the_last():
    def card():
        with drawing_with(gm.app.taps):
            return str(to_html(log_card(gm.app, campaigns.active(gm.app))))

    gm = roll(new_gm(), "owl")
    assert "owl" in card()
    at(NEXT_FRIDAY, 20, gm)
    assert ("owl" in card(), f"#/sessions/{FRIDAY}" in card()) == (False, True)


def test_a_search_needs_every_word_and_marks_what_was_undone():
    gm = roll(new_gm(), "Red door", "red wine", "blue door")
    gm.tap("Undo")
    assert len(found(gm, "DOOR red")) == 1
    assert ["undone" in each for each in found(gm, "door")] == [True, False]
    assert found(gm.go("#/join/tankards"), "door") == []
    assert "Nothing has “door”." in gm.text()


def test_a_search_finds_a_recap_but_nothing_private_while_players_look():
    gm = write(new_gm(), players="The mill burned.", private="The mayor did it.")
    note(gm, "The mayor hides.", hidden=True)
    assert found(gm, "mayor") == ["The mayor hides."]
    assert "In recaps" in gm.text()
    assert "mayor hides" not in gm.run(call(preferences.share_screen, True)).text()
    assert found(gm, "mayor") == []
    assert "In recaps" not in gm.text()


def archived_gm():
    backend, kept = MemoryBackend(), MemoryArchive()
    gm = new_gm(backend=backend, archive=kept)
    note(gm, "The brass key.", *(f"Roll {n}." for n in range(900)))
    archive(gm)
    return at(NEXT_FRIDAY, 20, User("#/sessions", backend=backend, archive=kept)), kept


def test_a_search_reads_the_archive_as_a_job_and_the_page_answers_meanwhile():
    gm, kept = archived_gm()
    kept.late = True
    assert found(gm.slowly(), "brass") == []
    assert gm.find("Stop")
    while gm.app.job:
        kept.answer()
        gm.wait(1)
    assert "The brass key." in gm.text()


def test_a_search_says_what_it_left_out():
    gm, kept = archived_gm()
    found(gm, "roll")
    assert f"These are the latest {search.MOST_FOUND}." in gm.text()
    kept.blocked = True
    assert found(gm, "brass") == []
    assert "will not open the archive" in gm.text()


def test_a_roll_reads_no_volume_however_long_the_log_is():
    gm, kept = archived_gm()
    kept.late = True
    for campaign in ("avatar", "tankards"):
        roll(gm.go(f"#/join/{campaign}"), "owl").go("#/party").go("#/sessions")
    assert kept.waiting == []
