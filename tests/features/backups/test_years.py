"""Years of play fit Safari's quota, and a backup covers both the saves and the archive."""

import json
from dataclasses import replace

import pytest

from support.backends import MemoryArchive, SmallBackend
from support.evenings import WRITTEN, Evenings
from support.user import User
from tankards.app.handlers import jobs
from tankards.app.platform_requests import Copy, Download, ShareFile
from tankards.app.taps import call
from tankards.features.backups import gathering
from tankards.features.combat import encounters
from tankards.model.encounter.commands import EndFight, StartRound
from tankards.storage.exchange import links
from tankards.storage.formats import MAX_BYTES
from tankards.storage.saves.room import RESERVE, SMALLEST_QUOTA


def user_of(device, route="#/saves"):
    return User(route, app=device.reopened())


def backed_up(user):
    return user.go("#/saves").tap("Back up").wait().platform_request().text.encode()


def restored(file, user=None, **archive):
    backend = SmallBackend()
    backend.quota = SMALLEST_QUOTA
    user = user or User(backend=backend, archive=MemoryArchive(**archive))
    return user.go("#/open").pick_file(file).press(user.find("Restore"))


def logged(user):
    return [each.id for each in user.app.store.log.looking_back(pytest.fail)][::-1]


def fight(user, fight_id):
    return user.go(f"#/combat/{fight_id}").app.store.encounters.get(fight_id)


def write_notes(user, fight_id, notes):
    user.go(f"#/combat/{fight_id}").tap("Encounter menu").type("Private notes", notes)
    return user.tap("Close").pause()


def answering(user, archive):
    """Finish a job whose every request is answered only after the page has had its turn."""
    steps = set()
    while user.app.job:
        steps.add(user.app.job.progress.text)
        archive.answer()
        user.app.attempt(call(jobs.advance), ())
    return steps


@pytest.fixture
def device():
    """Eight evenings: 16 finished fights, and one volume of the log."""
    return Evenings().play(7)


def test_three_hundred_evenings_lose_nothing_and_restore_whole():
    device = Evenings().play(299)
    assert device.backend.used < SMALLEST_QUOTA / 3
    assert not any(key.startswith("encounter/") for key in device.backend.texts)
    stubs = [text for key, text in device.backend.texts.items() if "archived-fight/" in key]
    assert (len(stubs), max(map(len, stubs)) < 300) == (600, True)

    old = user_of(device)
    file = backed_up(old)
    assert len(file) < MAX_BYTES / 4
    new = restored(file)
    assert new.message == "The backup is restored."
    assert logged(new) == device.logged
    assert new.app.store.finished.stubs.ids() == sorted(device.fights)
    for each in device.fights[::100]:
        assert fight(new, each) == fight(old, each) is not None
    journals = [[it.text for it in each.journal] for each in new.app.store.characters.all()]
    assert journals == [[WRITTEN] * 300] * 5


def test_restoring_where_it_was_made_doubles_nothing_and_writes_nothing(device):
    user = user_of(device)
    file, entries = backed_up(user), dict(device.archive.entries)
    assert "16 finished fights" in user.go("#/open").pick_file(file).text()
    assert "New on this device" not in user.text()
    assert (logged(user.tap("Restore")), device.archive.entries) == (device.logged, entries)


def test_both_ways_show_progress_while_the_archive_answers_late(device):
    device.archive.late = True
    user = user_of(device).tap("Back up")
    assert answering(user, device.archive) == {"Reading the archive"}
    archive = MemoryArchive(late=True)
    new = restored(user.platform_request().text.encode(), User(archive=archive))
    assert answering(new, archive) == {"Adding the log", "Adding the finished fights"}
    archive.late = False
    assert (logged(new), len(new.app.store.finished.stubs.all())) == (device.logged, 16)


def test_a_fight_that_another_tab_archives_during_a_backup_is_in_it_once(device):
    device.archive.late = True
    user = user_of(device).tap("Back up")
    device.archive.late = False
    device.play(1)
    answering(user, device.archive)
    data = json.loads(user.platform_request().text)["data"]
    assert sorted(each["id"] for each in data["finished"]) == sorted(device.fights)
    assert "encounters" not in data


def test_an_archived_fight_is_merged_with_the_backups_and_the_preview_says_so(device):
    here, first = user_of(device), device.fights[0]
    there = write_notes(restored(backed_up(here)), first, "The wyrm lives.")
    held = fight(here, first)
    here.app.store.encounters.put(first, replace(held, name="The cellar"))
    file = backed_up(there)
    here.pause()
    here = user_of(device, "#/open").pick_file(file)
    assert "“The wyrm lives.”" in here.text()
    merged = fight(here.tap("Restore").pause(), first)
    assert (merged.name, merged.notes) == ("The cellar", "The wyrm lives.")
    assert here.app.store.finished.stubs.ids() == sorted(device.fights)


def test_a_backup_from_before_a_fight_was_played_leaves_it_played(device):
    user = user_of(device, f"#/combat/{device.fights[0]}").tap("Run again")
    file = backed_up(user)
    for command in (StartRound(), EndFight()):
        user.run(call(encounters.command, device.fights[0], command))
    user.pause()
    assert fight(restored(file, user_of(device)), device.fights[0]).over
    assert len(user_of(device).pause().app.store.finished.stubs.all()) == 16


def test_a_save_made_without_seeing_the_archived_fight_is_merged_with_it(device):
    first = device.fights[0]
    asleep = user_of(device, f"#/combat/{first}").app.store
    device.backend.quota = 0
    asleep.encounters.put(first, replace(asleep.encounters.get(first), name="The cellar"))
    device.backend.quota = SMALLEST_QUOTA
    write_notes(user_of(device), first, "The wyrm lives.")
    asleep.save_again()
    merged = fight(user_of(device).pause().pause(), first)
    assert (merged.name, merged.notes) == ("The cellar", "The wyrm lives.")
    assert len(device.archive.entries) == 17


def test_a_backup_that_the_archive_cannot_fill_says_so_and_does_not_count(device):
    device.archive.blocked = True
    user = user_of(device).tap("Back up")
    assert "This would lack 16 finished fights and 206 log entries." in user.text("dialog")
    assert user.app.platform_requests == []
    user.press(user.find("Go on without them"))
    assert user.platform_request().name == "tankards-backup-2026-02-19-incomplete.json"
    assert user.app.store.preferences.backed_up == 0
    user.tap("Back up")
    device.archive.blocked = False
    assert user.tap("Try again").platform_request().name == "tankards-backup-2026-02-19.json"


def test_a_backup_mends_what_the_browser_has_erased(device):
    file = backed_up(user_of(device))
    device.archive.entries.clear()
    assert "The browser has erased them." in user_of(device).tap("Back up").text("dialog")
    user = restored(file, user_of(device))
    assert sorted(logged(user)) == sorted(device.logged)
    assert all(fight(user, each).over for each in device.fights)


def test_without_an_archive_a_restore_takes_what_fits_and_says_what_it_left(device):
    backend, archive, file = SmallBackend(), MemoryArchive(blocked=True), backed_up(user_of(device))
    backend.quota = RESERVE + 500_000
    user = restored(file, User(backend=backend, archive=archive))
    left = 16 - len(user.app.store.encounters.all())
    assert user.message.startswith(f"Restored, except for {left} finished fights: the archive will")
    assert (0 < left < 16, user.app.store.unsaved, logged(user)) == (True, False, device.logged)
    archive.blocked = False
    assert restored(file, user).message == "The backup is restored."
    assert user.pause().pause().app.store.finished.stubs.ids() == sorted(device.fights)


@pytest.mark.parametrize("packed", ["", "é", "AAAA", links.encode_json("[1]")])
def test_a_damaged_part_of_a_backup_is_told_and_the_rest_is_restored(device, packed):
    envelope = json.loads(backed_up(user_of(device)))
    envelope["data"]["finished"][0]["packed"] = envelope["data"]["older_log"][0]["packed"] = packed
    user = restored(json.dumps(envelope).encode())
    assert user.message.startswith("Restored, except for 1 finished fight and 206 log entries")
    assert (len(user.app.store.finished.stubs.all()), logged(user)) == (15, device.logged[206:])


def test_a_log_that_is_too_long_for_one_list_is_packed(device, monkeypatch):
    monkeypatch.setattr(gathering, "MOST_UNPACKED", 50)
    assert logged(restored(backed_up(user_of(device)))) == device.logged


def test_the_link_for_the_installed_app_holds_the_archive_too(device):
    request = user_of(device).tap("Copy everything").platform_request()
    assert isinstance(request, Copy)
    new = User(request.text[request.text.index("#") :], archive=MemoryArchive()).tap("Restore")
    assert (logged(new), len(new.app.store.finished.stubs.all())) == (device.logged, 16)


def test_too_much_for_a_link_leads_to_a_file(device, monkeypatch):
    monkeypatch.setattr(links, "MAX_LENGTH", 50_000)
    user = user_of(device).tap("Copy everything")
    assert user.text("dialog").startswith("Too much for a link Nothing was copied.")
    assert user.app.platform_requests == []
    assert isinstance(user.tap("Back up").platform_request(), Download)


def test_a_device_that_shares_files_is_offered_that_too():
    user = User("#/join/avatar").tap("Nessa").go("#/saves")
    assert user.tap("Back up").text("dialog") == ""
    user.app.device = replace(user.app.device, can_share_files=True)
    file = user.tap("Back up").platform_request()
    shared = user.tap("Share the backup").platform_request()
    assert isinstance(shared, ShareFile)
    assert (f"{shared.name}.json", shared.text) == (file.name, file.text)
    assert user.run(shared.failed).message.startswith("This device would not share the file.")
