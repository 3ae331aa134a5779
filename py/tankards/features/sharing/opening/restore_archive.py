"""Restoring a backup's log and finished fights, by way of the archive.

They come after the documents, a few at a time. If the page closes meanwhile, restoring again adds
the rest.
"""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from tankards.app.app import App
from tankards.app.handlers.saving.archive_jobs import answer, moved, read_once
from tankards.app.job import Progress, Work
from tankards.features.merging.arrivals import Arrival, changes_for
from tankards.model.basics.memo import memo
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import LogEntry
from tankards.storage.errors import NotSaved, Unreadable
from tankards.storage.exchange import packed_saves
from tankards.storage.exchange.backup import Backup, PackedFight
from tankards.storage.merging.dots import Dots
from tankards.storage.saves import room
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.finished_fights import read_fight
from tankards.storage.saves.log_store import CHUNK, VolumeStub, ids_in

# Work that returns how many fights or entries it could not restore.
Counting = Generator[Progress, None, int]


@dataclass(frozen=True)
class _Logged:
    """The ids of the entries in this device's log, and the volumes that the browser has erased."""

    ids: set[str]
    erased: list[VolumeStub]


def differing(app: App, backup: Backup) -> list[Arrival[Encounter]]:
    """List the backup's finished fights that this device has in another version.

    They are merged with the documents, so the preview shows them and undo takes them back.
    """
    store, listed = app.store, {each.id for each in backup.encounters}
    here = {each.id for each in store.finished.saved_here()}
    archived = {each.id: each.version for each in store.finished.stubs.all()}
    other = (
        each
        for each in backup.finished
        if each.id not in listed
        and (each.id in here or archived.get(each.id, each.version) != each.version)
    )
    return [Arrival(store.encounters, *read) for read in map(_read, other) if read]


def open_held(app: App, fight_ids: Sequence[str]) -> Work:
    """Fetch those of these fights that are archived here, so that they can be merged."""
    for done, each in enumerate(fight_ids):
        if not app.store.archive.failing:
            progress = Progress(done, len(fight_ids), "Reading the archive")
            yield from answer(partial(app.store.finished.open, each), progress)


def add_fights(app: App, fights: Sequence[PackedFight]) -> Counting:
    left_out = 0
    for done, fight in enumerate(fights):
        progress = Progress(done, len(fights), "Adding the finished fights", can_stop=False)
        left_out += not (yield from _add_fight(app, fight, progress))
    app.store.refresh()
    return left_out


def add_log(app: App, backup: Backup) -> Counting:
    """Append each entry that the log lacks, the oldest first."""
    progress = Progress(0, backup.log_length, "Adding the log", can_stop=False)
    logged = yield from _logged(app, progress)
    if logged is None:  # so what is added could be there twice
        return backup.log_length
    left_out = 0
    for volume in backup.older_log:
        yield progress
        entries, is_whole = packed_saves.unpacked_log(volume)
        left_out += 0 if is_whole else max(1, volume.entries - len(entries))
        if _has_room(app):
            yield from _append(app, entries, logged, progress)
        else:
            left_out += sum(each.id not in logged.ids for each in entries)
        progress = replace(progress, done=progress.done + volume.entries)
    yield from _append(app, backup.log, logged, progress)
    return left_out


def _logged(app: App, progress: Progress) -> Generator[Progress, None, _Logged | None]:
    """Go through this device's whole log. Return None if the archive refuses."""
    archive, log = app.store.archive, app.store.log
    logged = _Logged({each.id for each in log.recent()}, [])
    for stub in log.volumes.all():
        fetch = partial(archive.fetch, stub.entry)
        texts = yield from read_once(archive, stub.entry, fetch, progress)
        if texts is Lacking.UNREACHABLE:
            return None
        if isinstance(texts, Lacking):
            logged.erased.append(stub)
        else:
            logged.ids.update(ids_in(texts))
    return logged


def _append(app: App, entries: Iterable[LogEntry], logged: _Logged, progress: Progress) -> Work:
    log = app.store.log
    new = list({each.id: each for each in entries if each.id not in logged.ids}.values())
    logged.ids.update(each.id for each in new)
    for start in range(0, len(new), CHUNK):
        so_far = replace(progress, done=progress.done + start)
        yield so_far
        log.append(new[start : start + CHUNK])
        if not app.store.archive.failing and log.move_a_volume():
            yield from moved(app, so_far)
    for stub in logged.erased:
        if any(each.at == stub.at for each in new):
            log.volumes.remove(stub.id)  # its entries are back


def _add_fight(app: App, fight: PackedFight, progress: Progress) -> Generator[Progress, None, bool]:
    """Add a fight, or merge it with the one that is here. Say whether this device then has it."""
    store, finished = app.store, app.store.finished
    if stub := finished.stubs.get(fight.id):
        fetch = partial(finished.archived.fetch, stub)
        held = yield from read_once(store.archive, stub.entry, fetch, progress)
        if held is Lacking.GONE:
            finished.stubs.remove(fight.id)
        elif stub.version == fight.version:
            return True
        elif held is Lacking.UNREACHABLE or (
            yield from answer(partial(finished.open, fight.id), progress)
        ):
            return False
    yield progress
    with suppress(Unreadable, NotSaved):
        if finished.has(fight.id):
            return _merge(app, fight)
        if _has_room(app):
            finished.archived.add(*packed_saves.unpacked_fight(fight))
            yield from moved(app, progress)
            return True
    return False


def _merge(app: App, fight: PackedFight) -> bool:
    if read := _read(fight):
        for change in changes_for(Arrival(app.store.encounters, *read)):
            change.save()
    return read is not None


@memo
def _read(fight: PackedFight) -> tuple[Encounter, Dots | None] | None:
    """Read a packed fight, or return None if it is damaged."""
    try:
        return read_fight(packed_saves.unpacked_fight(fight)[1])
    except Unreadable:
        return None


def _has_room(app: App) -> bool:
    """Say whether more can be added. What the archive refuses must not take the room for play."""
    store = app.store
    return not (store.unsaved or (store.archive.failing and room.is_nearly_full(store.storage)))
