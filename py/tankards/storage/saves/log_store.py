"""The log in storage: numbered chunks, so that a roll rewrites a few entries and not thousands.

The older chunks go to the archive, in volumes.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from tankards.mechanics.field_types import SavedText
from tankards.model.basics.memo import memo
from tankards.model.invariants import broken_invariants
from tankards.model.rolls.evenings import evening_of, outline
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Undone
from tankards.storage.checksums import checksum
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archive_client import ArchiveClient, Texts
from tankards.storage.saves.backend import Backend, MemoryBackend
from tankards.storage.saves.repository import Damaged, Repository
from tankards.storage.saves.stubs import Stub, Stubs

CHUNK = 10  # entries
KEPT = 21  # the newest chunks, which are never archived: a live table looks 200 entries back
VOLUME = 20  # chunks

_KIND = "log"
_KEY = re.compile(rf"{_KIND}/(0|[1-9][0-9]{{0,17}})")

Chunks = Repository[tuple[LogEntry, ...]]


@dataclass(frozen=True)
class _Chunk:
    """One key's entries, under the name by which a problem in them is told."""

    log: tuple[LogEntry, ...]


@dataclass(frozen=True, kw_only=True)
class VolumeStub(Stub):
    """A volume of the log: how many entries it has, and of which fights and evenings.

    `at` is its latest time. Ids sort in the order of the log.
    """

    entries: int
    fights: tuple[SavedText, ...] = ()
    evenings: Mapping[str, tuple[SavedText, ...]] = field(default_factory=dict)  # by campaign

    @property
    def first_chunk(self) -> int:
        number = self.id.partition("-")[0]
        return int(number) if number.isdecimal() else 0


Wanted = Callable[[VolumeStub], bool]


class LogStore:
    """The roll log, which grows at its end. Only the player's own choice removes any of it."""

    def __init__(self, backend: Backend, client: ArchiveClient) -> None:
        self._backend = backend
        self._client = client
        self.chunks = _chunks_in(backend)
        self.volumes = Stubs(backend, client, "archived-log", VolumeStub)
        self._opened: dict[str, Chunks] = {}  # by the volume's id
        self._outlines: dict[str, tuple[LogEntry, ...]] = {}  # likewise
        self._numbers: list[int] = []
        self.refresh()

    def refresh(self) -> None:
        """Take in what other tabs have logged or archived."""
        self.chunks.refresh()
        self.volumes.refresh()
        stored = set(_numbers_in(self._backend.names()))
        missing = (each for each in self._numbers if each not in stored)
        unsaved = {each for each in missing if self.chunks.is_only_in_memory(str(each))}
        self._numbers = sorted(stored | unsaved)

    def chunk_ids(self) -> list[str]:
        return [str(number) for number in self._numbers]

    def recent(self) -> Iterator[LogEntry]:
        """Yield the entries that are not archived, the newest first."""
        return _newest_first(self.chunks, self._numbers)

    def newest_first(self) -> Iterator[LogEntry]:
        """Yield the entries that are at hand: the recent ones, then those of opened volumes."""
        opened = filter(None, map(self.volumes.get, sorted(self._opened, reverse=True)))
        return _joined(self.recent(), map(self._open, opened), lambda _: None)

    def looking_back(
        self, lacks: Callable[[Lacking], None], is_wanted: Wanted = lambda _: True
    ) -> Iterator[LogEntry]:
        """Yield the log, the newest first, fetching each wanted volume when it is reached.

        `lacks` is told why one is not at hand.
        """
        return _joined(self.recent(), map(self._open, self.volumes_with(is_wanted)), lacks)

    def recent_outline(self) -> Iterator[LogEntry]:
        """Yield the `outline` of the entries that are not archived, the newest first."""
        for number in reversed(self._numbers):
            yield from _chunk_outline(self.chunks.get(str(number)) or ())

    def outline(self, lacks: Callable[[Lacking], None], is_wanted: Wanted) -> Iterator[LogEntry]:
        """Yield the `outline` of what `looking_back` would. Only that is kept of each volume."""
        volumes = map(self._volume_outline, self.volumes_with(is_wanted))
        return _joined(self.recent_outline(), volumes, lacks)

    def volumes_with(self, is_wanted: Wanted) -> Iterator[VolumeStub]:
        """Yield the wanted volumes, the newest first, each after the next one.

        That one may say that its end was undone.
        """
        own = {each.id for each in self.volumes.all() if is_wanted(each)}
        ids = self.volumes.ids() if own else []
        for at in reversed(range(len(ids))):
            if not own.isdisjoint(ids[max(0, at - 1) : at + 1]):
                yield from filter(None, [self.volumes.get(ids[at])])

    @property
    def damaged(self) -> list[Damaged]:
        """What was found damaged in the archived part of the log."""
        chunks = (each for volume in self._opened.values() for each in volume.damaged)
        return [*self.volumes.damaged, *chunks]

    def append(self, entries: Sequence[LogEntry]) -> None:
        if not entries:
            return
        if not (self._numbers and self.chunks.reload(str(self._numbers[-1]))):
            self.refresh()  # another tab may have logged so much that this chunk is archived
        number = self._numbers[-1] if self._numbers else 0
        # Another tab may have filled this chunk, and more after it.
        while not self._has_room(number):
            self._note(number)
            number += 1
        self._note(number)
        self.chunks.put(str(number), (*(self.chunks.get(str(number)) or ()), *entries))

    def move_a_volume(self) -> bool:
        """Begin to move the oldest chunks to the archive if they fill a volume, and say if so.

        A damaged chunk stays, to be reported.
        """
        if len(self._numbers) < KEPT + VOLUME:
            return False
        self.refresh()
        texts: dict[str, str] = {}
        entries: list[LogEntry] = []
        for chunk_id in self.chunk_ids()[:-KEPT]:
            key = f"{_KIND}/{chunk_id}"
            chunk, text = self.chunks.reload(chunk_id), self._backend.read(key)
            if chunk and text and not self.chunks.is_damaged(chunk_id):
                texts[key] = text
                entries += chunk
                self.chunks.release(chunk_id)
            if len(texts) == VOLUME:
                self.volumes.move(texts, _stub_of(texts, entries))
                return True
        return False

    def older_than(self, time: int) -> tuple[list[VolumeStub], list[str]]:
        """List the volumes and the chunks, short of the newest, with no entry since `time`."""
        chunks = [
            each
            for each in self.chunk_ids()[:-KEPT]
            if (chunk := self.chunks.get(each)) and max(entry.at for entry in chunk) < time
        ]
        return [each for each in self.volumes.all() if each.at < time], chunks

    def remove_older_than(self, time: int) -> None:
        volumes, chunks = self.older_than(time)
        for volume in volumes:
            self.volumes.remove(volume.id)
        for chunk_id in chunks:
            self.chunks.put(chunk_id, None)
        self.refresh()

    def _open(self, stub: VolumeStub) -> Iterable[LogEntry] | Lacking:
        if stub.id not in self._opened:
            texts = self._client.fetch(stub.entry)
            if isinstance(texts, Lacking):
                return texts
            self._opened[stub.id] = _chunks_of(texts)
        return _all_newest_first(self._opened[stub.id])

    def _volume_outline(self, stub: VolumeStub) -> Iterable[LogEntry] | Lacking:
        if stub.id not in self._outlines:
            texts = self._client.fetch(stub.entry)
            if isinstance(texts, Lacking):
                return texts
            self._outlines[stub.id] = outline(entries_in(texts))
            self._client.release(stub.entry)
        return self._outlines[stub.id]

    def _note(self, number: int) -> None:
        """Record a chunk as the newest, and free the memory of an old one."""
        if number not in self._numbers[-1:]:
            self._numbers.append(number)
            self.chunks.release(str(number - KEPT - VOLUME))

    def _has_room(self, number: int) -> bool:
        chunk = self.chunks.reload(str(number)) or ()
        return len(chunk) < CHUNK and not self.chunks.is_damaged(str(number))


def in_order(volume: Texts) -> list[str]:
    """List the texts of a volume's chunks, the oldest first."""
    return [volume[f"{_KIND}/{number}"] for number in sorted(_numbers_in(volume))]


def numbered_chunks(volume: Texts) -> dict[int, tuple[LogEntry, ...]]:
    chunks = _chunks_of(volume)
    return {int(each): chunks.get(each) or () for each in chunks.ids()}


def entries_in(volume: Texts) -> Iterator[LogEntry]:
    """Yield a volume's entries, the newest first. Each chunk is read when it is reached."""
    return _all_newest_first(_chunks_of(volume))


def ids_in(volume: Texts) -> set[str]:
    return {entry.id for entry in entries_in(volume)}


def read_chunk(text: str) -> tuple[tuple[LogEntry, ...], bool]:
    """Return the sound entries in a chunk's text, and whether those are all of them."""
    chunks = _chunks_of({f"{_KIND}/0": text})
    return chunks.get("0") or (), not chunks.is_damaged("0")


def _chunks_in(backend: Backend) -> Chunks:
    return Repository(
        backend,
        _KIND,
        tuple[LogEntry, ...],
        check=lambda _, chunk: broken_invariants(_Chunk(chunk)),
        salvage=lambda chunk: tuple(one for one in chunk if not broken_invariants(one)),
        merge=lambda theirs, ours: tuple({one.id: one for one in (*theirs, *ours)}.values()),
    )


def _chunks_of(texts: Texts) -> Chunks:
    backend = MemoryBackend()
    backend.texts = {key: text for key, text in texts.items() if _KEY.fullmatch(key)}
    return _chunks_in(backend)


def _numbers_in(keys: Iterable[str]) -> Iterator[int]:
    return (int(key[1]) for key in map(_KEY.fullmatch, keys) if key)


def _newest_first(chunks: Chunks, numbers: Sequence[int]) -> Iterator[LogEntry]:
    for number in reversed(numbers):
        yield from reversed(chunks.get(str(number)) or ())


def _all_newest_first(chunks: Chunks) -> Iterator[LogEntry]:
    return _newest_first(chunks, sorted(map(int, chunks.known_ids())))


@memo
def _chunk_outline(chunk: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    return outline(reversed(chunk))


def _joined(
    recent: Iterable[LogEntry],
    volumes: Iterable[Iterable[LogEntry] | Lacking],
    lacks: Callable[[Lacking], None],
) -> Iterator[LogEntry]:
    """Yield the recent entries and then the volumes', as far as those are at hand."""
    # An entry can be in two places, if a tab saved it again after another had archived it.
    seen = set()
    for part in chain([recent], volumes):
        if isinstance(part, Lacking):
            lacks(part)
            if part is Lacking.GONE:
                continue
            return
        for entry in part:
            if entry.id not in seen:
                seen.add(entry.id)
                yield entry


def _stub_of(texts: Texts, entries: Sequence[LogEntry]) -> VolumeStub:
    evenings: dict[str, set[str]] = {}
    for entry in entries:
        if not isinstance(entry.result, Undone):
            evenings.setdefault(entry.campaign, set()).add(evening_of(entry))
    # Two tabs that archive the same chunks arrive at the same id.
    return VolumeStub(
        id=f"{min(_numbers_in(texts)):08}-{checksum(''.join(texts.values()))}",
        at=max(entry.at for entry in entries),
        entries=len(entries),
        fights=tuple(dict.fromkeys(entry.encounter for entry in entries if entry.encounter)),
        evenings={campaign: tuple(sorted(days)) for campaign, days in evenings.items()},
    )
