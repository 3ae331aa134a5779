"""Finished fights in the archive. One that has been opened reads as if it had never left."""

from dataclasses import dataclass, replace

from tankards.mechanics.field_types import SavedText
from tankards.model.content.games import Game
from tankards.storage.checksums import checksum
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archive_client import ArchiveClient, Texts
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.stubs import Stub, Stubs

_FIGHT, _UNDO = "encounter/", "undo/"


@dataclass(frozen=True, kw_only=True)
class FightStub(Stub):
    """What the list of encounters shows of an archived fight.

    `checksum` is that of its text. `version` is alike on devices that have seen the same writes.
    """

    name: SavedText
    campaign: SavedText
    game: Game
    version: SavedText
    checksum: SavedText = ""


class ArchivedFights:
    """A `Backend` that also reads the archived fights whose text this tab holds.

    Looking at such a fight therefore writes nothing. Saving it makes it an ordinary save again.
    """

    def __init__(self, backend: Backend, client: ArchiveClient) -> None:
        self._backend = backend
        self._client = client
        self.stubs = Stubs(backend, client, "archived-fight", FightStub)
        self._held: dict[str, str] = {}  # by key: a fight's last text, and its archived undo
        self.names = backend.names

    def read(self, key: str) -> str | None:
        text = self._backend.read(key)
        if key.startswith(_UNDO):
            return text or self._held.get(key)  # a step that no longer fits is never offered
        if not key.startswith(_FIGHT):
            return text
        if text is not None:
            self._held[key] = text
            return text
        return self._held[key] if self._holds_archived(key) else None

    def write(self, key: str, text: str) -> None:
        # An archived version that this tab has not seen keeps its stub, until the two are merged.
        follows_archived = key.startswith(_FIGHT) and self._holds_archived(key)
        self._backend.write(key, text)
        if key.startswith(_FIGHT):
            self._held[key] = text
        if follows_archived:
            self.stubs.remove(key.removeprefix(_FIGHT))

    def remove(self, key: str) -> None:
        self._backend.remove(key)
        self._held.pop(key, None)
        if key.startswith(_FIGHT):
            self.stubs.remove(key.removeprefix(_FIGHT))

    def is_here(self, fight_id: str) -> bool:
        """Say whether a fight has an ordinary save."""
        return self._backend.read(_FIGHT + fight_id) is not None

    def move(self, stub: FightStub) -> None:
        """Begin to move a fight's save to the archive, with its undo."""
        keys = (_FIGHT + stub.id, _UNDO + stub.id)
        texts = {key: text for key in keys if (text := self._backend.read(key))}
        if fight := texts.get(_FIGHT + stub.id):
            self.stubs.move(texts, replace(stub, checksum=checksum(fight)))

    def add(self, stub: FightStub, text: str) -> None:
        """Save a fight that this device lacks and begin to move it, or raise `NotSaved`."""
        self._backend.write(_FIGHT + stub.id, text)
        if not self._client.failing:
            self.move(stub)

    def fetch(self, stub: FightStub) -> str | Lacking:
        """Return an archived fight's text, or why it is lacking. The first call asks for it."""
        texts = self._fetch(stub)
        return texts if isinstance(texts, Lacking) else texts[_FIGHT + stub.id]

    def hold(self, stub: FightStub) -> Lacking | None:
        """Have `read` give an archived fight, or say why it cannot yet."""
        if self._holds_archived(_FIGHT + stub.id):
            return None
        texts = self._fetch(stub)
        if isinstance(texts, Lacking):
            return texts
        self._held |= texts
        return None

    def _fetch(self, stub: FightStub) -> Texts | Lacking:
        texts = self._client.fetch(stub.entry)
        if isinstance(texts, Lacking) or checksum(texts.get(_FIGHT + stub.id, "")) == stub.checksum:
            return texts
        return Lacking.GONE

    def _holds_archived(self, key: str) -> bool:
        stub = self.stubs.get(key.removeprefix(_FIGHT)) if key in self._held else None
        return stub is not None and stub.checksum == checksum(self._held[key])
