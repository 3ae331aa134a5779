"""`#/saves` shows what takes the room and removes it, and the app warns before it is full."""

from support.backends import MemoryArchive, SmallBackend
from support.table import NOON
from support.user import User
from tankards.app.handlers.saving.backup_reminders import DAY
from tankards.model.content.games import Game
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted
from tankards.storage.saves.room import RESERVE

NEARLY_FULL = "Storage is nearly full. All is saved so far. Make room"


def with_history(archive):
    """Give a user with a fight and 200 rolls from each of 400, 40 and 4 days ago, and 210 more."""
    user = User("#/join/avatar", backend=SmallBackend(), archive=archive).tap("Nessa")
    store = user.app.store
    for days, chunks in ((400, 20), (40, 20), (4, 20), (0, 21)):
        at = NOON - days * DAY
        for chunk in range(chunks):
            ids = (f"{days}-{chunk}-{n}" for n in range(10))
            store.log.append([LogEntry(each, at, "", "", Noted("A roll.")) for each in ids])
        if days:
            fight = Encounter(f"f{days}", f"{days} ago", "avatar", Game.AVATAR, rounds_fought=1)
            store.encounters.put(fight.id, fight)
            store.move_to_archive(at)
    return user.pause().pause().go("#/saves")


def test_the_warning_comes_while_there_is_still_room_and_goes_once_there_is_more():
    backend = SmallBackend()
    user = User("#/join/avatar", backend=backend).tap("Nessa")
    backend.quota = backend.used + RESERVE - 100
    assert user.pause().text("saving") == NEARLY_FULL
    assert "nearly full. Back up, then remove" in user.tap("Make room").text()
    user.tap("Characters (1)", "Delete Nessa Vey").pause()
    assert (str(user.app.view.route), user.app.store.characters.all()) == ("#/saves", [])
    assert (user.go("#/roll").text("saving"), backend.read("trial")) == ("", None)


def test_what_gives_way_to_a_save_counts_as_room():
    backend = SmallBackend()
    user = User(backend=backend)
    backend.write("preview", "x" * 200_000)
    backend.quota = backend.used + 100_000
    assert (user.pause().text("saving"), len(backend.read("preview"))) == ("", 200_000)


def test_the_card_lists_each_kind_with_its_size():
    user = with_history(MemoryArchive())
    user.app.store.storage.write(
        *next(
            (key, text.ljust(20_000))
            for key, text in user.app.store.storage.texts.items()
            if key.startswith("character/")
        )
    )
    text = user.pause().tap("Characters (1)").text()
    assert "Characters (1) · 20 KB Nessa Vey 20 KB" in text
    assert "3 finished fights 1 KB in the archive" in text
    assert "The log 20 KB, and 58 KB in the archive" in text


def test_finished_fights_are_removed_by_age_with_their_entries():
    archive = MemoryArchive()
    user = with_history(archive).tap("Remove finished fights")
    assert "Older than a month Removes 2 finished fights" in user.text("dialog")
    assert user.tap("Older than a month").message == "Removed 2 finished fights."
    assert [each.name for each in user.pause().app.store.finished.stubs.all()] == ["4 ago"]
    assert (len(archive.entries), user.app.store.encounters.ids()) == (4, ["f4"])


def test_older_rolls_are_removed_by_age_wherever_they_are_kept():
    for archive in (MemoryArchive(), MemoryArchive(blocked=True)):
        user = with_history(archive).tap("Remove older rolls", "Older than a year")
        assert user.message == "Removed 200 log entries."
        assert len(list(user.app.store.log.looking_back(print))) == 610
        user.tap("Remove older rolls", "Of any age")
        assert {each.at for each in user.app.store.log.looking_back(print)} == {NOON}


def test_older_rolls_come_from_the_archive_when_they_are_asked_for():
    archive = MemoryArchive()
    user = with_history(archive).go("#/roll")
    archive.blocked = True
    user.tap(*["Show older rolls"] * 4)
    assert "will not open the archive with some older rolls" in user.text("log")
    archive.blocked = False
    assert user.tap("Try again").text("log").count("A roll.") == 220


def test_a_damaged_save_can_be_removed():
    backend = SmallBackend()
    backend.write("character/x", "{")
    user = User("#/saves", backend=backend).tap("Remove the damaged save", "Remove it for good")
    assert (backend.read("character/x"), user.app.store.damaged) == (None, [])
