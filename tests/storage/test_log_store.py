from dataclasses import replace

from support.backends import SmallBackend
from support.table import TANKARDS
from tankards.model.character.state import new_character
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.log_store import LogStore
from tankards.storage.saves.store import Store


def write(log, numbers):
    for number in numbers:
        log.append([LogEntry(str(number), 0, "", "", Noted("A roll."))])


def numbers_in(log):
    return [int(entry.id) for entry in log.newest_first()]


def test_the_log_keeps_the_newest_five_thousand_entries():
    backend = MemoryBackend()
    write(LogStore(backend), range(5030))
    assert numbers_in(LogStore(backend)) == list(range(5029, 29, -1))


def test_opening_the_log_reads_only_the_chunk_that_is_looked_at():
    read = []

    class Watched(MemoryBackend):
        def read(self, key):
            read.append(key)
            return super().read(key)

    backend = Watched()
    write(LogStore(backend), range(95))
    read.clear()
    assert next(LogStore(backend).newest_first()).id == "94"
    assert read == ["log/9"]


def test_two_tabs_that_miss_each_others_events_lose_no_entry():
    backend = MemoryBackend()
    one, two = LogStore(backend), LogStore(backend)
    write(one, range(3))
    write(two, range(3, 28))
    write(one, range(28, 30))
    assert numbers_in(one) == numbers_in(LogStore(backend)) == list(range(29, -1, -1))


def test_a_damaged_chunk_is_left_alone_and_the_log_goes_on():
    backend = MemoryBackend()
    backend.write("log/0", "{")
    write(LogStore(backend), [7])
    assert (backend.read("log/0"), numbers_in(LogStore(backend))) == ("{", [7])


def test_old_rolls_make_room_for_a_character():
    backend = SmallBackend()
    store = Store(backend)
    write(store.log, range(300))
    backend.quota = backend.used
    brenna = new_character("b", TANKARDS.characters[0], TANKARDS)
    store.characters.put("b", brenna)
    store.save_again()
    assert (store.unsaved, Store(backend).characters.get("b")) == (False, brenna)


def with_a_full_log(notes):
    """Give a store in which a character with so many characters of notes has just not fitted."""
    backend = SmallBackend()
    store = Store(backend)
    write(store.log, range(300))
    backend.quota = backend.used
    profile = replace(TANKARDS.characters[0], notes="x" * notes)
    store.characters.put("b", new_character("b", profile, TANKARDS))
    return store, backend


def test_no_roll_is_given_up_for_a_save_that_still_would_not_fit():
    store, backend = with_a_full_log(20_000)
    before = dict(backend.texts)
    store.save_again()
    assert (store.unsaved, backend.texts) == (True, before)


def test_free_room_and_old_rolls_count_together():
    store, backend = with_a_full_log(20_000)
    backend.quota += 15_000
    store.save_again()
    kept = numbers_in(LogStore(backend))
    assert not store.unsaved
    assert 100 <= len(kept) < 300
    assert kept == list(range(299, 299 - len(kept), -1))


def test_rolls_that_did_not_fit_join_those_that_another_tab_logged_meanwhile():
    backend = SmallBackend()
    one, two = Store(backend), Store(backend)
    write(one.log, [0])
    backend.quota = backend.used
    write(one.log, [1])
    backend.quota = 10**9
    write(two.log, [2])
    one.save_again()
    assert numbers_in(LogStore(backend)) == [1, 2, 0]
