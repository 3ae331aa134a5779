from itertools import islice

import pytest

from support.backends import MemoryArchive, SmallBackend
from support.table import TANKARDS
from tankards.model.character.state import new_character
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store

BRENNA = new_character("b", TANKARDS.characters[0], TANKARDS)


def whole(store):
    return [int(entry.id) for entry in store.log.looking_back(pytest.fail)]


def write(log, numbers):
    for number in numbers:
        log.append([LogEntry(str(number), 0, "", "", Noted("A roll."))])


def numbers_in(log):
    return [int(entry.id) for entry in log.newest_first()]


def test_the_log_keeps_every_entry():
    backend = MemoryBackend()
    write(Store(backend).log, range(5030))
    assert numbers_in(Store(backend).log) == list(range(5029, -1, -1))


def test_opening_the_log_reads_only_the_chunk_that_is_looked_at():
    read = []

    class Watched(MemoryBackend):
        def read(self, key):
            read.append(key)
            return super().read(key)

    backend = Watched()
    write(Store(backend).log, range(95))
    read.clear()
    assert next(Store(backend).log.newest_first()).id == "94"
    assert read == ["log/9"]


def test_two_tabs_that_miss_each_others_events_lose_no_entry():
    backend = MemoryBackend()
    one, two = Store(backend).log, Store(backend).log
    write(one, range(3))
    write(two, range(3, 28))
    write(one, range(28, 30))
    assert numbers_in(one) == numbers_in(Store(backend).log) == list(range(29, -1, -1))


def test_a_damaged_chunk_is_left_alone_and_the_log_goes_on():
    backend = MemoryBackend()
    backend.write("log/0", "{")
    write(Store(backend).log, [7])
    assert (backend.read("log/0"), numbers_in(Store(backend).log)) == ("{", [7])


def test_no_roll_is_given_up_for_a_save_that_does_not_fit():
    backend = SmallBackend()
    store = Store(backend)
    write(store.log, range(300))
    backend.quota, before = backend.used, dict(backend.texts)
    store.characters.put("b", BRENNA)
    store.save_again()
    assert (store.unsaved, backend.texts) == (True, before)


def test_archiving_old_rolls_makes_room_even_in_a_storage_that_is_full_to_the_last_character():
    backend, archive = SmallBackend(), MemoryArchive()
    store = Store(backend, archive)
    write(store.log, range(410))
    backend.quota = backend.used
    store.characters.put("b", BRENNA)
    assert store.move_to_archive(0)
    store.save_again()
    assert (store.unsaved, Store(backend).characters.get("b")) == (False, BRENNA)
    assert whole(Store(backend, archive)) == list(range(409, -1, -1))


def test_a_volume_is_fetched_only_when_the_reader_reaches_it():
    backend, archive = MemoryBackend(), MemoryArchive()
    store = Store(backend, archive)
    write(store.log, range(610))
    assert [store.move_to_archive(0) for _ in range(3)] == [True, True, False]
    archive.late, lacks, log = True, [], Store(backend, archive).log
    assert len(list(islice(log.looking_back(lacks.append), 210))) == 210
    assert (lacks, archive.waiting) == ([], [])
    assert len(list(log.looking_back(lacks.append))) == 210
    archive.answer()
    assert len(list(log.looking_back(lacks.append))) == 410
    assert lacks == [Lacking.WAITING] * 2


def test_two_tabs_that_archive_the_same_rolls_at_once_keep_them_once():
    backend, archive = MemoryBackend(), MemoryArchive(late=True)
    write(Store(backend).log, range(410))
    assert all(Store(backend, archive).move_to_archive(0) for _ in range(2))
    archive.late = False
    archive.answer()
    assert (len(archive.entries), whole(Store(backend, archive))) == (1, list(range(409, -1, -1)))


def test_a_tab_that_slept_while_its_last_roll_was_archived_logs_at_the_end():
    backend, archive = MemoryBackend(), MemoryArchive()
    asleep, awake = Store(backend, archive), Store(backend, archive)
    write(asleep.log, [0])
    write(awake.log, range(1, 410))
    assert awake.move_to_archive(0)
    write(asleep.log, [410])
    assert whole(Store(backend, archive)) == list(range(410, -1, -1))


def test_a_damaged_chunk_is_not_archived():
    backend, archive = MemoryBackend(), MemoryArchive()
    backend.write("log/0", "{")
    store = Store(backend, archive)
    write(store.log, range(410))
    assert store.move_to_archive(0)
    assert (backend.read("log/0"), backend.read("log/1")) == ("{", None)
    assert whole(store) == list(range(409, -1, -1))


def test_rolls_that_did_not_fit_stay_in_the_log_while_other_tabs_are_heeded():
    backend = SmallBackend()
    backend.quota = 0
    store = Store(backend)
    write(store.log, range(35))
    store.refresh()
    assert numbers_in(store.log) == list(range(34, -1, -1))


def test_rolls_that_did_not_fit_join_those_that_another_tab_logged_meanwhile():
    backend = SmallBackend()
    one, two = Store(backend), Store(backend)
    write(one.log, [0])
    backend.quota = backend.used
    write(one.log, [1])
    backend.quota = 10**9
    write(two.log, [2])
    one.save_again()
    assert numbers_in(Store(backend).log) == [1, 2, 0]
