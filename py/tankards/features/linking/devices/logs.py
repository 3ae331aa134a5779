"""Sending the log to a peer. It only grows, so the peer need only say how much of it it has.

A place lies after one entry: it is the number of its chunk times `_PER_CHUNK`, and how many of the
chunk's entries it follows. Archiving moves no place.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from tankards.app.app import App
from tankards.app.handlers.saving.archive_jobs import moved, read_once
from tankards.app.job import Progress, Work
from tankards.features.linking.devices.saves import LogPlaces
from tankards.model.rolls.log import LogEntry
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.log_store import CHUNK, VOLUME, LogStore, ids_in, numbered_chunks

_PER_CHUNK = 10_000
_MOST_CHUNKS = 100  # in one transfer
_DAY = 24 * 60 * 60


def end_for(log: LogStore, places: LogPlaces) -> int:
    """Get the place up to which a peer needs this log: its end, less what came from that peer."""
    end = _end(log)
    return places.theirs_from if end == places.theirs_until else end


def next_stretch(log: LogStore, places: LogPlaces, taken: int) -> tuple[int, int]:
    """Return the places between which to send next, to a peer that has `taken` so much."""
    start = places.theirs_until if places.theirs_from <= taken < places.theirs_until else taken
    first = min([*(it.first_chunk for it in log.volumes.all()), *map(int, log.chunk_ids())] or [0])
    start = max(start, first * _PER_CHUNK)
    return start, min(end_for(log, places), start + _MOST_CHUNKS * _PER_CHUNK)


def between(
    app: App, places: LogPlaces, start: int, end: int
) -> Generator[Progress, None, list[LogEntry] | None]:
    """Read the entries that a peer is to get, or return None if the archive will not open."""
    log, archive = app.store.log, app.store.archive
    wanted = range(start // _PER_CHUNK, end // _PER_CHUNK + 1)
    recent = [int(each) for each in log.chunk_ids()]
    chunks = {each: log.chunks.get(str(each)) or () for each in recent if each in wanted}
    volumes = sorted(log.volumes.all(), key=lambda each: each.id)
    for stub, following in pairwise([*volumes, None]):
        assert stub
        later = (each for each in recent if each >= stub.first_chunk + VOLUME)
        past = following.first_chunk if following else next(later, wanted.stop)
        if stub.first_chunk < wanted.stop and past > wanted.start:
            fetch = partial(archive.fetch, stub.entry)
            texts = yield from read_once(archive, stub.entry, fetch, Progress())
            if texts is Lacking.UNREACHABLE:
                return None
            chunks |= {} if isinstance(texts, Lacking) else numbered_chunks(texts)
    entries = {
        entry.id: entry
        for number in sorted(chunks)
        for place, entry in enumerate(chunks[number], number * _PER_CHUNK + 1)
        if start < place <= end and not places.theirs_from < place <= places.theirs_until
    }
    return list(entries.values())


def added(
    app: App, places: LogPlaces, entries: Sequence[LogEntry]
) -> Generator[Progress, None, LogPlaces | None]:
    """Append those of a peer's entries that are new, or return None if that cannot be told."""
    log, archive = app.store.log, app.store.archive
    # An entry that went through a live table has the time of the GM's device on some devices.
    since = min((each.at for each in entries), default=2**32) - _DAY
    logged = {each.id for each in log.recent()}
    for stub in [each for each in log.volumes.all() if each.at >= since]:
        fetch = partial(archive.fetch, stub.entry)
        texts = yield from read_once(archive, stub.entry, fetch, Progress())
        if texts is Lacking.UNREACHABLE:
            return None
        logged |= set() if isinstance(texts, Lacking) else ids_in(texts)
    log.refresh()
    logged |= {each.id for each in log.recent()}
    new, before = [each for each in entries if each.id not in logged], _end(log)
    if not new:
        return places
    for start in range(0, len(new), CHUNK):
        log.append(new[start : start + CHUNK])
    theirs_from = places.theirs_from if before == places.theirs_until else before
    return replace(places, theirs_from=theirs_from, theirs_until=_end(log))


def archive_older(app: App) -> Work:
    while not app.store.archive.failing and app.store.log.move_a_volume():
        yield from moved(app, Progress())


def _end(log: LogStore) -> int:
    last = log.chunk_ids()[-1:]
    return int(last[0]) * _PER_CHUNK + len(log.chunks.get(last[0]) or ()) if last else 0
