"""Stubs: the small saves that stand for entries of the archive, and say what those hold."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tankards.mechanics.field_types import SavedText, Time
from tankards.model.basics.pictures import ids_in
from tankards.model.invariants import broken_invariants
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import NotSaved, Unreadable
from tankards.storage.saves.archive_client import ArchiveClient, Texts
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.envelope import decode, encode
from tankards.storage.saves.repository import Damaged


@dataclass(frozen=True, kw_only=True)
class Stub:
    """What every stub has. `entry` is its key in the archive, and `size` is in characters.

    `pictures` are those that the entry names, which are kept for as long as the stub is.
    """

    id: SavedText
    at: Time
    entry: SavedText = ""
    size: int = 0
    pictures: tuple[str, ...] = ()


S = TypeVar("S", bound=Stub)


class Stubs(Generic[S]):
    """The stubs of one kind, each under a key of its own. None is ever edited.

    There are hundreds, so unlike a `Repository` this reads none again until it is asked for.
    """

    def __init__(
        self, backend: Backend, client: ArchiveClient, kind: str, stub_type: type[S]
    ) -> None:
        self._backend = backend
        self._client = client
        self._kind = kind
        self._type = stub_type
        self._read: dict[str, tuple[str, S]] = {}  # by id, with the text that it was read from
        self._damaged: dict[str, Damaged] = {}
        self._ids: list[str] | None = None
        self._all: list[S] | None = None

    def get(self, stub_id: str) -> S | None:
        """Return a stub as the storage holds it now."""
        text = self._backend.read(self._key(stub_id))
        self._damaged.pop(stub_id, None)
        if text is None:
            return None
        if stub_id not in self._read or self._read[stub_id][0] != text:
            try:
                self._read[stub_id] = text, self._parsed(stub_id, text)
            except Unreadable as error:
                self._damaged[stub_id] = Damaged(self._key(stub_id), error.problems[0], text)
                return None
        return self._read[stub_id][1]

    def is_taken(self, stub_id: str) -> bool:
        """Say whether there is a stub with this id, even a damaged one."""
        return self._backend.read(self._key(stub_id)) is not None

    def ids(self) -> list[str]:
        """List the ids in order, without reading any stub."""
        if self._ids is None:
            prefix = self._key("")
            names = (name for name in self._backend.names() if name.startswith(prefix))
            self._ids = sorted(name.removeprefix(prefix) for name in names)
        return self._ids

    def all(self) -> list[S]:
        """List the stubs, the newest first."""
        if self._all is None:
            stubs = filter(None, map(self.get, self.ids()))
            self._all = sorted(stubs, key=lambda each: -each.at)
        return self._all

    @property
    def damaged(self) -> list[Damaged]:
        return list(self._damaged.values())

    def refresh(self) -> None:
        self._ids = self._all = None
        for stub_id in list(self._damaged):
            self.get(stub_id)

    def move(self, texts: Texts, stub: S) -> None:
        """Begin to move saves to the archive, leaving this stub."""
        self._client.move(texts, self._key(stub.id), lambda entry: self._text(stub, entry, texts))

    def put(self, texts: Texts, stub: S, then: Callable[[bool], None]) -> None:
        """Begin to write texts straight to the archive, in place of any entry with this stub's id.

        `then` is told whether that was done.
        """

        def write_stub(entry: str) -> bool:
            old = self.get(stub.id)
            try:
                self._backend.write(self._key(stub.id), self._text(stub, entry, texts))
            except NotSaved:
                return False
            if old:
                self._client.discard(old.entry)
            return True

        self._client.add(texts, write_stub, then)

    def remove(self, stub_id: str) -> None:
        """Remove a stub, and in time its entry."""
        if stub := self.get(stub_id):
            self._backend.remove(self._key(stub_id))
            self._client.discard(stub.entry)
            self.refresh()

    def _text(self, stub: S, entry: str, texts: Texts) -> str:
        """Write out the stub for an entry. It is about to be saved, so the lists are read again."""
        self.refresh()
        size = sum(map(len, texts.values()))
        pictures = tuple(sorted({each for text in texts.values() for each in ids_in(text)}))
        return encode(to_data(replace(stub, entry=entry, size=size, pictures=pictures)), 1)

    def _key(self, stub_id: str) -> str:
        return f"{self._kind}/{stub_id}"

    def _parsed(self, stub_id: str, text: str) -> S:
        stub = from_data(decode(self._kind, text)[0], self._type)
        if stub.id != stub_id or any(broken_invariants(stub)):
            raise Unreadable("It is damaged.")
        return stub
