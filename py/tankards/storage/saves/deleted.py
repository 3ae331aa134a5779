"""Saves that a linked device deleted, which are kept for a time so that this can be undone."""

import json
import re
from dataclasses import dataclass

from tankards.storage.saves.archive_client import ArchiveClient
from tankards.storage.saves.backend import Backend

KEPT_DAYS = 30

_KEY = re.compile(r"deleted/([0-9]{1,12})/(.+)", re.DOTALL)


@dataclass(frozen=True)
class Deleted:
    """The save that had this `key`, and when it was deleted here."""

    key: str
    at: int

    @property
    def until(self) -> int:
        return self.at + KEPT_DAYS * 24 * 60 * 60

    @property
    def kept_as(self) -> str:
        return f"deleted/{self.at}/{self.key}"


class DeletedSaves:
    """Moves a save's text to another key and back. An archived fight's entry stays where it is."""

    def __init__(self, backend: Backend, archive: ArchiveClient) -> None:
        self._backend = backend
        self._archive = archive

    def all(self) -> list[Deleted]:
        """List them, the latest first."""
        found = filter(None, map(_KEY.fullmatch, self._backend.names()))
        return sorted((Deleted(it[2], int(it[1])) for it in found), key=lambda it: (-it.at, it.key))

    def name_of(self, deleted: Deleted) -> str:
        match self._data(deleted):
            case {"profile": {"name": str(name)}} | {"name": str(name)}:
                return name
        return ""

    def delete(self, key: str, now: int) -> Deleted:
        """Delete a save, or raise `NotSaved` if there is no room to keep it."""
        deleted = Deleted(key, now)
        self._move(key, deleted.kept_as)
        return deleted

    def undo(self, deleted: Deleted) -> None:
        """Put a save back, or raise `NotSaved`. Its key must be free."""
        self._move(deleted.kept_as, deleted.key)

    def remove_expired(self, now: int) -> None:
        for each in self.all():
            if each.until < now:
                match self._data(each):
                    case {"entry": str(entry)}:
                        self._archive.discard(entry)
                self._backend.remove(each.kept_as)

    def _move(self, old: str, new: str) -> None:
        if (text := self._backend.read(old)) is not None:
            self._backend.write(new, text)
            self._backend.remove(old)

    def _data(self, deleted: Deleted) -> object:
        try:
            return json.loads(self._backend.read(deleted.kept_as) or "")["data"]
        except (ValueError, LookupError, TypeError):
            return None
