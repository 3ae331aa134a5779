"""Fights' steps of undo in storage. They are small, and give way to anything else that is saved."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from tankards.storage.checksums import checksum
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import NotSaved, Unreadable
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.envelope import decode, encode

T = TypeVar("T")

MAX_FIGHTS = 3
MAX_STEPS = 30  # for each fight
MAX_CHARACTERS = 50_000  # likewise

_KIND = "undo"
PREVIEW = "preview"  # the key under which `preview.js` keeps a copy of the last screen


@dataclass(frozen=True)
class SavedChange:
    """The way back from one version of a document to the one before it.

    `patch` is a delta, as JSON. `before` and `after` are the two versions' checksums, so that it
    gives the very version that was there, or nothing.
    """

    kind: str
    id: str
    before: str
    after: str
    patch: str

    @classmethod
    def between(cls, kind: str, document_id: str, before: object, after: object) -> "SavedChange":
        from tankards.storage.deltas import delta_between  # only a fight needs it

        old, new = _json(to_data(before)), _json(to_data(after))
        patch = _json(delta_between(json.loads(new), json.loads(old)))
        return cls(kind, document_id, checksum(old), checksum(new), patch)

    def earlier(self, after: T | None, document_type: type[T]) -> T | None:
        """Get the version before this change, or raise `Unreadable` if `after` is another one."""
        from tankards.storage.deltas import applied

        text = _json(to_data(after))
        with suppress(ValueError, RecursionError):
            data = applied(json.loads(text), json.loads(self.patch))
            if (checksum(_json(data)), checksum(text)) == (self.before, self.after):
                return None if data is None else from_data(data, document_type)
        raise Unreadable("It has been changed since.")


@dataclass(frozen=True)
class SavedStep:
    """One step of undo. `entries` are the ids of what it logged."""

    label: str
    changes: tuple[SavedChange, ...] = ()
    entries: tuple[str, ...] = ()
    sets_value: bool = False


class UndoStore:
    """The latest steps of the fights that were played last, under one key for each fight.

    `read` also gives the key of a fight that has been opened from the archive.
    """

    def __init__(self, backend: Backend, read: Callable[[str], str | None]) -> None:
        self._backend = backend
        self._read = read

    def read(self, encounter_id: str) -> tuple[SavedStep, ...]:
        """Get a fight's steps, oldest first. Damaged ones are not worth a report, and are none."""
        try:
            return from_data(self._stored(f"{_KIND}/{encounter_id}")[0], tuple[SavedStep, ...])
        except Unreadable:
            return ()

    def write(self, encounter_id: str, steps: Sequence[SavedStep]) -> None:
        """Keep as many of a fight's latest steps as the limits allow, if there is room."""
        key = f"{_KIND}/{encounter_id}"
        self._backend.remove(key)
        # Revisions count up across the fights, and so say which were played last.
        others = sorted((self._stored(each)[1], each) for each in _keys(self._backend))
        revision = others[-1][0] + 1 if others else 1
        kept = [to_data(step) for step in steps[-MAX_STEPS:]]
        while len(text := encode(kept, revision)) > MAX_CHARACTERS:
            del kept[0]
        if kept:
            for _, oldest in others[: 1 - MAX_FIGHTS]:
                self._backend.remove(oldest)
            with suppress(NotSaved):
                _write_over_preview(self._backend, key, text)

    def _stored(self, key: str) -> tuple[object, int]:
        try:
            return decode(_KIND, self._read(key) or "")[:2]
        except Unreadable:
            return [], 0


class UndoGivesWay:
    """A `Backend` that deletes the preview, and then all saved undo, sooner than refuse a write."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.read, self.remove, self.names = backend.read, backend.remove, backend.names

    def write(self, key: str, text: str) -> None:
        try:
            _write_over_preview(self._backend, key, text)
        except NotSaved:
            if not (undo_keys := _keys(self._backend)):
                raise
            for each in undo_keys:
                self._backend.remove(each)
            self._backend.write(key, text)


def gives_way(key: str) -> bool:
    """Say whether what is under this key may be deleted to make room for a save."""
    return key == PREVIEW or key.startswith(f"{_KIND}/")


def _write_over_preview(backend: Backend, key: str, text: str) -> None:
    try:
        backend.write(key, text)
    except NotSaved:
        if backend.read(PREVIEW) is None:
            raise
        backend.remove(PREVIEW)
        backend.write(key, text)


def _keys(backend: Backend) -> list[str]:
    return [key for key in backend.names() if key.startswith(f"{_KIND}/")]


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), sort_keys=True)
