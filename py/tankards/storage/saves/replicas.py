"""The saved documents of one kind that have copies elsewhere, each with its dots.

This is the one place where dots are set: when a document is saved, from what differs.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from tankards.model.basics.problems import Problem
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.storage.merging.dots import BLANK, COPY_ID, Dots, new_copy_id, writer_of
from tankards.storage.merging.first_meeting import with_absences
from tankards.storage.merging.paths import key_of
from tankards.storage.merging.replica import (
    Conflict,
    Replica,
    checked_replica,
    first_replica,
    merge,
    written,
)
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.repository import Repository, Slot
from tankards.storage.saves.room import has_room

T = TypeVar("T")
_LARGEST_CHANGE = 20_000  # characters that one tap is taken to add to the saves


@dataclass
class Author:
    """What a write needs to know of the device that makes it."""

    is_gm: Callable[[], bool]
    clock: Callable[[], float] = time.time


@dataclass(frozen=True)
class _Copy(Generic[T]):
    """This device's copy of one document. Its `id` is in no backup, file or link."""

    id: str
    replica: Replica[T]


class Replicas(Repository[T]):
    """A `Repository` whose documents merge with their copies, those of other tabs included.

    Two writers with one id would lose data. So a write that is not saved at once, or that another
    tab may have raced, is made under a new id, and can then be sent like any other.

    Where devices arrive at one id by themselves, `blank` makes the document that all begin with. So
    what one of them has left blank is no write, and gives way to any that another has made.
    """

    def __init__(
        self,
        backend: Backend,
        kind: str,
        document_type: type[T],
        author: Author,
        waits: Callable[[T], bool] = lambda _: False,
        *,
        check: Callable[[str, T], Iterable[Problem]],
        blank: Callable[[str], T] | None = None,
    ) -> None:
        super().__init__(backend, kind, document_type, waits, check=check)
        self.kind = kind
        self._author = author
        self._blank = blank
        # By document, with the slot that it was read from. One outlasts a deletion, for undo.
        self._copies: dict[str, tuple[Slot[T], _Copy[T]]] = {}

    def replica(self, document_id: str) -> Replica[T] | None:
        """Return a document with its dots. One from an earlier format is first saved with some."""
        document = self.get(document_id)
        if document is None:
            return None
        if self._copy(document_id) is None:
            self.put(document_id, document)
        copy = self._copy(document_id)
        return copy.replica if copy else None

    def copy_id(self, document_id: str) -> str:
        """Return an id that only this device's copy of a document uses, for its next change.

        It is a new one if that change may not fit. A reload would then forget the change, though it
        may have been sent, and the next one would be taken for it.
        """
        copy = self._copy(document_id) if self.replica(document_id) else None
        is_safe = self._slot(document_id).unsaved or has_room(self._backend, _LARGEST_CHANGE)
        return copy.id if copy and is_safe else new_copy_id()

    def conflicts(self, document_id: str) -> tuple[Conflict, ...]:
        """List the values that are on offer in place of those in use."""
        copy = self._copy(document_id) if self.get(document_id) is not None else None
        return copy.replica.conflicts if copy else ()

    def put(self, document_id: str, document: T | None) -> None:
        """Save a document as written here, or delete it if None."""
        slot, old = self._slot(document_id), self._copy(document_id)
        if document is None or slot.crash or slot.problem:
            super().put(document_id, document)
            return
        held, now = slot.document, self._now

        def replica_by(copy_id: str) -> Replica[T]:
            writer = writer_of(copy_id, by_gm=self._author.is_gm())
            before = old.replica if old else self._first_replica(held, document, writer)
            return written(before, document, writer, now)

        keeps_id = old and held is not None and not self._is_stale(document_id, slot)
        self._save(document_id, old.id if old and keeps_id else new_copy_id(), replica_by)

    def rewritten(self, held: Replica[T], document: T, paths: Iterable[str]) -> Replica[T]:
        """Write these paths anew, which resolves their conflicts. The result is not yet saved."""
        return written(held, document, self._new_writer(), self._now, paths)

    def wrote(self, document_id: str, conflict: Conflict) -> bool:
        """Say whether a value on offer was written on this device."""
        copy = self._copy(document_id)
        return copy is not None and copy.id in conflict.dot

    def merged(self, document_id: str, arriving: Replica[T]) -> Replica[T]:
        """Join another copy with the one here, without saving. It may raise `Unreadable`."""
        self.reload(document_id)
        held = self.replica(document_id) or self._blank_replica(document_id)
        if held is None:
            return arriving
        return self._checked(document_id, with_absences(merge(held, arriving), held, arriving))

    def keep(self, document_id: str, replica: Replica[T]) -> None:
        """Save a replica with the dots that it has: one that `merged` gave, or an earlier one."""
        slot, old = self._slot(document_id), self._copy(document_id)
        if (
            slot.crash
            or slot.problem
            or (old and slot.document is not None and old.replica == replica)
        ):
            return
        follows = old and slot.document is not None and replica.dots.covers(old.replica.dots)
        self._save(document_id, old.id if old and follows else new_copy_id(), lambda _: replica)

    def _first_replica(self, held: T | None, document: T, writer: str) -> Replica[T]:
        """Return the replica that the first write to a document without dots starts from."""
        blank = self._blank_replica(key_of(document))
        return blank or first_replica(held or document, writer)

    def _blank_replica(self, document_id: str) -> Replica[T] | None:
        return first_replica(self._blank(document_id), BLANK) if self._blank else None

    def _new_writer(self) -> str:
        return writer_of(new_copy_id(), by_gm=self._author.is_gm())

    @property
    def _now(self) -> int:
        return int(self._author.clock() * 10)

    def _save(
        self, document_id: str, copy_id: str, replica_by: Callable[[str], Replica[T]]
    ) -> None:
        slot = self._slot(document_id)
        was_saved = not slot.unsaved
        self._hold(document_id, slot, _Copy(copy_id, replica_by(copy_id)))
        slot.unsaved = True
        super().put(document_id, slot.document)
        stored_id = self._copies[document_id][1].id == copy_id
        if slot.unsaved and was_saved and stored_id:
            private = new_copy_id()
            self._hold(document_id, slot, _Copy(private, replica_by(private)))

    def _hold(self, document_id: str, slot: Slot[T], copy: _Copy[T]) -> None:
        self._copies[document_id] = slot, copy
        slot.document = copy.replica.document
        slot.beside = {"copy": copy.id, "dots": to_data(copy.replica.dots)}

    def _copy(self, document_id: str) -> _Copy[T] | None:
        slot = self._slot(document_id)
        known = self._copies.get(document_id)
        if known and known[0] is slot:
            return known[1]
        if copy := _read_copy(slot):
            self._copies[document_id] = slot, copy
        return copy

    def _catch_up(self, document_id: str, slot: Slot[T]) -> None:
        if not self._is_stale(document_id, slot):
            return
        theirs, ours = self._read(document_id), self._copy(document_id)
        if ours and slot.document is not None and theirs.document is not None:
            saved = _read_copy(theirs)
            other = (
                saved.replica
                if saved
                else first_replica(theirs.document, writer_of(new_copy_id(), by_gm=False))
            )
            self._hold(document_id, slot, _Copy(new_copy_id(), merge(ours.replica, other)))
        slot.text, slot.revision, slot.problem = theirs.text, theirs.revision, theirs.problem

    def _checked(self, document_id: str, replica: Replica[T]) -> Replica[T]:
        if problem := next(iter(self._check(document_id, replica.document)), None):
            raise Unreadable(f"It does not fit the one on this device: {problem}")
        return replica


def _read_copy(slot: Slot[T]) -> _Copy[T] | None:
    """Read a key's dots. If it has none that can be used, its document starts afresh."""
    match slot.beside:
        case {"copy": str(copy_id), "dots": dots} if (
            slot.document is not None and COPY_ID.fullmatch(copy_id)
        ):
            with suppress(Unreadable):
                return _Copy(copy_id, checked_replica(slot.document, from_data(dots, Dots)))
    return None
