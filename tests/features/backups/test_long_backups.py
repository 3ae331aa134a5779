"""Backing up, importing and restoring go a slice at a time, and stopping loses nothing."""

import json
from dataclasses import replace
from random import Random

from support.mutations import mutated
from support.round_trip import read_export
from support.user import User
from tankards.features.backups import gathering
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import backup_batches, exports
from tankards.storage.exchange.backup import Backup
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.log_store import CHUNK


def played(backend=None):
    user = User("#/join/avatar", backend=backend).tap("Dorrun")
    user.go("#/join/avatar").tap("Nessa").go("#/roll").rolling(3).submit("Dice expression", "1d6")
    [entry] = user.app.store.log.newest_first()
    for chunk in range(6):
        user.app.store.log.append([replace(entry, id=f"{chunk}-{n}") for n in range(CHUNK)])
    return user


BACKUP = gathering.everything(played().app)
FILE = exports.to_json(BACKUP).encode()


def outcome(read):
    try:
        return read()
    except Unreadable as error:
        return error.problems


def test_a_backup_written_in_batches_is_the_same_json():
    for backup in (BACKUP, Backup(5)):
        written = backup_batches.at_once(backup_batches.write_backup(backup))
        assert json.loads(written) == json.loads(exports.to_json(backup))


def test_a_backup_read_in_batches_is_the_same_or_names_what_is_damaged():
    twice = exports.to_json(replace(BACKUP, characters=BACKUP.characters * 2))
    changed = (mutated(FILE.decode(), Random(seed))[0] for seed in range(40))
    kinds = set()
    for envelope in map(json.loads, (FILE, twice, *changed)):
        whole = outcome(lambda it=envelope: exports.from_envelope(it))
        read = outcome(lambda it=envelope: backup_batches.read_envelope_at_once(it))
        assert read == whole or (type(whole) is tuple and len(read.damaged) == 1)
        kinds.add(type(whole))
    assert kinds == {Backup, tuple}


def test_a_stopped_backup_downloads_nothing_and_does_not_count_as_made():
    user = played().go("#/saves").slowly()
    before, user.app.platform_requests = user.app.store.preferences, []
    assert user.tap("Back up").text("prompt") == "Making a backup Reading the saves Stop"
    user.tap("Stop").wait()
    assert (user.app.store.preferences, user.app.platform_requests) == (before, [])
    made = read_export(user.tap("Back up").wait().platform_request().text.encode())
    assert (len(made.characters), len(made.log)) == (2, 61)
    assert user.app.store.preferences.backed_up == made.made


def test_a_stopped_import_shows_no_preview():
    user = User("#/open").slowly().pick_file(FILE)
    assert user.text("prompt") == "Opening the file Checking it Stop"
    assert "Paste a link" in user.tap("Stop").wait().text()
    assert "2 characters" in user.pick_file(FILE).wait().text()


def restoring():
    backend = MemoryBackend()
    user = played(backend).go("#/open").pick_file(FILE).slowly()
    return user, backend, dict(backend.texts)


def test_a_restore_writes_nothing_for_as_long_as_it_can_be_stopped():
    user, backend, before = restoring()
    user.tap("Restore")
    while user.app.job.progress.can_stop:
        assert backend.texts == before
        user.wait(1)
    assert user.text("prompt") == "Restoring the backup Adding the log Stop"
    assert len(user.app.store.characters.all()) == 4
    assert user.tap("Close").go("#/roll").wait().message == "The backup is restored."


def test_a_stopped_restore_can_be_started_again():
    user, backend, before = restoring()
    user.tap("Restore").wait(3).tap("Stop").wait()
    assert backend.texts == before
    assert len(user.tap("Restore").wait().app.store.characters.all()) == 4


def test_restoring_again_finishes_a_log_that_a_closed_page_cut_short():
    backend = MemoryBackend()
    user = User("#/open", backend=backend).pick_file(FILE).slowly().tap("Restore")
    while user.app.job.progress.can_stop:
        user.wait(1)
    assert len(list(user.wait(2).app.store.log.newest_first())) == 2 * CHUNK
    again = User("#/open", backend=backend).pick_file(FILE).tap("Restore")
    assert tuple(again.app.store.log.newest_first())[::-1] == BACKUP.log
