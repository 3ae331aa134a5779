"""The log in storage: numbered chunks, so that a roll rewrites a few entries and not thousands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tankards.model.invariants import broken_invariants
from tankards.model.rolls.log import LogEntry
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.repository import Repository

CHUNK = 10
MAX_CHUNKS = 500
MIN_CHUNKS = 10

_KIND = "log"
_KEY = re.compile(rf"{_KIND}/(0|[1-9][0-9]{{0,17}})")


@dataclass(frozen=True)
class _Chunk:
    """One key's entries, under the name by which a problem in them is told."""

    log: tuple[LogEntry, ...]


class LogStore:
    """The roll log, which grows at its end and loses whole chunks from its start."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.chunks = Repository(
            backend,
            _KIND,
            tuple[LogEntry, ...],
            check=lambda _, chunk: broken_invariants(_Chunk(chunk)),
            salvage=lambda chunk: tuple(one for one in chunk if not broken_invariants(one)),
            merge=lambda theirs, ours: tuple({one.id: one for one in (*theirs, *ours)}.values()),
        )
        self._numbers: list[int] = []
        self.refresh()

    def refresh(self) -> None:
        """Take in what other tabs have logged."""
        self.chunks.refresh()
        stored = {int(key[1]) for key in map(_KEY.fullmatch, self._backend.names()) if key}
        self._numbers = sorted(stored.union(self._numbers[-1:]))

    def chunk_ids(self) -> list[str]:
        return [str(number) for number in self._numbers]

    def newest_first(self) -> Iterator[LogEntry]:
        for number in reversed(self._numbers):
            yield from reversed(self.chunks.get(str(number)) or ())

    @property
    def newest_id(self) -> str:
        return next((entry.id for entry in self.newest_first()), "")

    def append(self, entries: Sequence[LogEntry]) -> None:
        if not entries:
            return
        number = self._numbers[-1] if self._numbers else 0
        # Another tab may have filled this chunk, and more after it.
        while not self._has_room(number):
            self._note(number)
            number += 1
        self._note(number)
        self.chunks.put(str(number), (*(self.chunks.get(str(number)) or ()), *entries))
        while len(self._numbers) > MAX_CHUNKS:
            self._drop(self._numbers[0])

    def make_room(self, characters: int) -> bool:
        """Delete the oldest chunk, if deleting old ones can make so much room, and say if it did.

        The newest `MIN_CHUNKS` stay however full the storage is.
        """
        old, size = self._numbers[:-MIN_CHUNKS], self.chunks.stored_size
        oldest = next((each for each in old if size(str(each)) and self._is_whole(str(each))), None)
        if oldest is None:
            return False
        freed = 0
        for number in old[old.index(oldest) :]:
            freed += size(str(number))
            if freed >= characters:
                break
        # No storage tells how much is free, so it is tried for what the old chunks cannot give.
        if not self.chunks.can_grow(str(oldest), max(0, characters - freed)):
            return False
        self._drop(oldest)
        return True

    def _drop(self, number: int) -> None:
        self._numbers.remove(number)
        self.chunks.put(str(number), None)
        self.chunks.release(str(number))

    def _is_whole(self, chunk_id: str) -> bool:
        return bool(self.chunks.reload(chunk_id)) and not self.chunks.is_damaged(chunk_id)

    def _note(self, number: int) -> None:
        """Record a chunk as the newest, and free the memory of an old one."""
        if number not in self._numbers[-1:]:
            self._numbers.append(number)
            self.chunks.release(str(number - MIN_CHUNKS))

    def _has_room(self, number: int) -> bool:
        chunk = self.chunks.reload(str(number)) or ()
        return len(chunk) < CHUNK and not self.chunks.is_damaged(str(number))
