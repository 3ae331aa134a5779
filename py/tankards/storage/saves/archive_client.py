"""Moving saves to the archive and reading them there, while it may be slow or fail.

An entry of the archive holds the texts of a few saves, by their keys. It is written once, under a
key that is never used again. So two tabs cannot write over each other's entries, and an entry that
is no longer named by its stub can safely be deleted.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress

from tankards.storage.errors import NotSaved
from tankards.storage.saves.archive import Archive, Lacking
from tankards.storage.saves.backend import Backend

Texts = Mapping[str, str]  # by their keys in the backend

_DISCARDED = "discarded/"  # an empty save for each entry that is still to be deleted


class ArchiveClient:
    """One tab's use of the archive. `failing` says whether its last request was refused."""

    def __init__(self, backend: Backend, archive: Archive) -> None:
        self._backend = backend
        self._archive = archive
        self._answers: dict[str, Texts | Lacking] = {}
        self._moving: set[str] = set()
        self._discarded: set[str] = set()
        self.failing = False

    @property
    def is_moving(self) -> bool:
        return bool(self._moving)

    def fetch(self, key: str) -> Texts | Lacking:
        """Return an entry, or why it is lacking. The first call asks for it."""

        def answered(answer: str | Lacking) -> None:
            self.failing = answer is Lacking.UNREACHABLE
            self._answers[key] = answer if isinstance(answer, Lacking) else _texts_in(answer)

        if key not in self._answers:
            self._answers[key] = Lacking.WAITING
            self._archive.read(key, answered)
        return self._answers[key]

    def release(self, key: str) -> None:
        """Forget what `fetch` gave, so that the next call asks again."""
        self._answers.pop(key, None)

    def ask_again(self) -> None:
        """Have `fetch` ask again for each entry that was refused."""
        self._answers = {
            key: each for key, each in self._answers.items() if each is not Lacking.UNREACHABLE
        }

    def try_again(self) -> None:
        """Forget every refusal."""
        self.failing = False
        self.ask_again()

    def move(self, texts: Texts, stub_key: str, stub_for: Callable[[str], str]) -> None:
        """Copy saves to the archive, and once that is committed, put a stub in their place.

        `stub_for` writes the stub, given the entry's key. Saves that change meanwhile stay.
        """

        def swap(key: str) -> bool:
            unchanged = all(self._backend.read(name) == text for name, text in texts.items())
            return unchanged and self._swap(texts, stub_key, stub_for(key))

        self.add(texts, swap, lambda _: None)

    def add(
        self, texts: Texts, write_stub: Callable[[str], bool], then: Callable[[bool], None]
    ) -> None:
        """Write an entry, and once that is committed, have `write_stub` name it by its key.

        An entry that gets no stub is deleted. `then` is told whether it stays.
        """
        key = os.urandom(8).hex()

        def written(committed: bool) -> None:
            self._moving.remove(key)
            stays = committed and write_stub(key)
            if not stays:
                self._archive.remove(key, lambda _: None)
            self.failing = not committed
            then(stays)

        self._moving.add(key)
        self._archive.write(key, json.dumps(texts), written)

    def discard(self, key: str) -> None:
        """Note that an entry's stub has been removed. `delete_discarded` deletes the entry."""
        self.release(key)
        self._discarded.add(key)
        with suppress(NotSaved):
            self._backend.write(_DISCARDED + key, "")

    def delete_discarded(self) -> None:
        noted = (name for name in self._backend.names() if name.startswith(_DISCARDED))
        keys = self._discarded | {name.removeprefix(_DISCARDED) for name in noted}
        self._discarded = set()
        for key in keys:
            self._delete(key)

    def _delete(self, key: str) -> None:
        def removed(committed: bool) -> None:
            self.failing = not committed
            if committed:
                self._backend.remove(_DISCARDED + key)

        self._archive.remove(key, removed)

    def _swap(self, texts: Texts, stub_key: str, stub: str) -> bool:
        """Write a stub and remove the saves that it stands for. Say whether that was done."""
        if self._backend.read(stub_key) is not None:
            return False
        try:
            self._backend.write(stub_key, stub)
        except NotSaved:
            return self._swap_in_full_storage(texts, stub_key, stub)
        for name in texts:
            self._backend.remove(name)
        return True

    def _swap_in_full_storage(self, texts: Texts, stub_key: str, stub: str) -> bool:
        """Swap where the stub fits only once the saves are gone."""
        for name in texts:
            self._backend.remove(name)
        try:
            self._backend.write(stub_key, stub)
        except NotSaved:
            for name, text in texts.items():
                self._backend.write(name, text)
            return False
        return True


def _texts_in(entry: str) -> Texts | Lacking:
    with suppress(ValueError, RecursionError):
        texts = json.loads(entry)
        if isinstance(texts, dict) and all(isinstance(each, str) for each in texts.values()):
            return texts
    return Lacking.GONE
