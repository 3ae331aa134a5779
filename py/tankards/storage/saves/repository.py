"""All the documents of one kind, each under a key of its own, read only when asked for."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tankards.model.basics.problems import Problem
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import NotSaved, Unreadable
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.envelope import decode, encode

T = TypeVar("T")

_NOT_DRAWN = "The app tripped over something in it."
_NAMES = {
    "preferences": "This device's switches",
    "note": "A page",
    "evening": "A recap",
    "log": "Part of the log",
    "archived-log": "Part of the log",
    "archived-fight": "A finished fight",
    "archived-moves": "The list of finished fights' campaigns",
}


@dataclass
class Slot(Generic[T]):
    """What this tab knows of one key. `text` is what the backend held when it was last read.

    `crash` is the report of a document that is set aside. `beside` has the envelope's other keys.
    """

    text: str | None
    document: T | None = None
    revision: int = 0
    problem: str = ""
    unsaved: bool = False
    crash: str = ""
    beside: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Damaged:
    """A key whose text cannot be used, and why. It has a `crash` if it could not be drawn."""

    key: str
    problem: str
    text: str
    crash: str = ""

    @property
    def name(self) -> str:
        """What it is, in a player's words."""
        kind = self.key.partition("/")[0]
        return _NAMES.get(kind, f"A saved {kind}")


class Repository(Generic[T]):
    """The documents of one kind, by id.

    A document for which `waits` is true is held in memory, as one that does not fit would be.
    One in which `check` finds a problem, given its id, is damaged; `salvage` gives what can still
    be shown of it. `merge` joins another tab's version with one that this tab could not save in
    time. By default this tab's stands.
    """

    def __init__(
        self,
        backend: Backend,
        kind: str,
        document_type: type[T],
        waits: Callable[[T], bool] = lambda _: False,
        *,
        check: Callable[[str, T], Iterable[Problem]] = lambda _id, _document: (),
        salvage: Callable[[T], T | None] = lambda _: None,
        merge: Callable[[T, T], T] = lambda _theirs, ours: ours,
    ) -> None:
        self._merge = merge
        self._check = check
        self._salvage = salvage
        self._waits = waits
        self._backend = backend
        self._kind = kind
        self._type = document_type
        self._slots: dict[str, Slot[T]] = {}
        self._ids: dict[str, None] | None = None

    def get(self, document_id: str) -> T | None:
        """Get a document as this tab last read it; None if it is missing, damaged or set aside."""
        slot = self._slot(document_id)
        return None if slot.crash else slot.document

    def ids(self) -> list[str]:
        """List the ids of the documents that `get` gives."""
        return [each for each in self.known_ids() if self.get(each) is not None]

    def known_ids(self) -> list[str]:
        """List the ids that may have a document, without reading any."""
        if self._ids is None:
            prefix = self._key("")
            stored = [k.removeprefix(prefix) for k in self._backend.names() if k.startswith(prefix)]
            self._ids = dict.fromkeys([*sorted(stored), *self._slots])
        return list(self._ids)

    def all(self) -> list[T]:
        return [document for document in map(self.get, self.ids()) if document is not None]

    def is_damaged(self, document_id: str) -> bool:
        slot = self._slot(document_id)
        return bool(slot.problem or slot.crash)

    def set_aside(self, document_id: str, crash: str) -> None:
        """Treat a document as damaged, until it is brought back or the page is opened again."""
        self._slot(document_id).crash = crash

    def bring_back(self, document_id: str) -> None:
        self._slot(document_id).crash = ""

    def is_only_in_memory(self, document_id: str) -> bool:
        """Say whether a document exists, but no version of it has been saved."""
        slot = self._slot(document_id)
        return slot.unsaved and slot.text is None

    def reload(self, document_id: str) -> T | None:
        """Return a document as the storage holds it now, unless this tab has unsaved changes to it.

        Unlike `get`, it sees another tab's write even if this tab was asleep and missed the event.
        """
        self._drop_if_stale(document_id)
        return self.get(document_id)

    def release(self, document_id: str) -> None:
        """Free a saved document's memory; it is read again if it is asked for."""
        if (slot := self._slots.get(document_id)) and not slot.unsaved:
            del self._slots[document_id]

    def reset(self, document_id: str) -> None:
        """Delete a text that cannot be read. Only the player's own choice leads here."""
        slot = self._slot(document_id)
        slot.problem = ""
        self._write(document_id, slot)

    def refresh(self) -> None:
        """Forget each document that another tab has changed, so that it is read again."""
        self._ids = None
        for document_id in list(self._slots):
            self._drop_if_stale(document_id)

    def put(self, document_id: str, document: T | None) -> None:
        """Save a document, or delete it if None.

        One that does not fit stays in memory to be played, marked as unsaved.
        """
        slot = self._slot(document_id)
        if slot.crash:
            return  # what is set aside is never written over
        slot.document = document
        if slot.unsaved:
            self._catch_up(document_id, slot)
        slot.unsaved = True
        if self._ids is not None:
            self._ids[document_id] = None
        self._write(document_id, slot)

    def save_again(self) -> None:
        """Try again to write each document that did not fit."""
        for document_id, slot in [each for each in self._slots.items() if each[1].unsaved]:
            self._catch_up(document_id, slot)
            self._write(document_id, slot)

    @property
    def unsaved(self) -> bool:
        """Whether some change is only in memory."""
        return any(slot.unsaved and not slot.problem for slot in self._slots.values())

    @property
    def damaged(self) -> list[Damaged]:
        """The keys read so far that could not be understood, or that are set aside."""
        return [
            Damaged(self._key(name), slot.problem or _NOT_DRAWN, slot.text or "", slot.crash)
            for name, slot in self._slots.items()
            if slot.problem or slot.crash
        ]

    def _key(self, document_id: str) -> str:
        return f"{self._kind}/{document_id}"

    def _slot(self, document_id: str) -> Slot[T]:
        if document_id not in self._slots:
            self._slots[document_id] = self._read(document_id)
        return self._slots[document_id]

    def _read(self, document_id: str) -> Slot[T]:
        text = self._backend.read(self._key(document_id))
        if text is None:
            return Slot(None)
        try:
            data, revision, beside = decode(self._kind, text)
            document = from_data(data, self._type)
        except Unreadable as error:
            return Slot(text, problem=error.problems[0])
        problem = next(map(str, self._check(document_id, document)), "")
        shown = self._salvage(document) if problem else document
        return Slot(text, shown, revision, problem, beside=beside)

    def _drop_if_stale(self, document_id: str) -> None:
        slot = self._slots.get(document_id)
        if slot and not slot.unsaved and self._is_stale(document_id, slot):
            del self._slots[document_id]

    def _catch_up(self, document_id: str, slot: Slot[T]) -> None:
        """Take account of what another tab has saved while this tab's version was unsaved."""
        if self._is_stale(document_id, slot):
            theirs = self._read(document_id)
            if slot.document is not None and theirs.document is not None:
                slot.document = self._merge(theirs.document, slot.document)
            slot.text, slot.revision, slot.problem = theirs.text, theirs.revision, theirs.problem

    def _is_stale(self, document_id: str, slot: Slot[T]) -> bool:
        return slot.text != self._backend.read(self._key(document_id))

    def _write(self, document_id: str, slot: Slot[T]) -> None:
        """Write a slot if it may be, and fits."""
        if slot.problem:
            return  # what cannot be read is never written over
        key, text = self._key(document_id), None
        if slot.document is None:
            self._backend.remove(key)
        elif self._waits(slot.document):
            return
        else:
            text = encode(to_data(slot.document), slot.revision + 1, slot.beside)
            try:
                self._backend.write(key, text)
            except NotSaved:
                return
        slot.text, slot.revision, slot.unsaved = text, slot.revision + 1, False
