"""A storage with a quota, and an archive that can fail and answer late."""

from tankards.storage.errors import NotSaved
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.backend import MemoryBackend


class SmallBackend(MemoryBackend):
    quota = 10**9

    @property
    def used(self):
        return sum(map(len, self.texts)) + sum(map(len, self.texts.values()))

    def write(self, key, text):
        old = len(key) + len(self.texts[key]) if key in self.texts else 0
        if self.used - old + len(key) + len(text) > self.quota:
            raise NotSaved
        super().write(key, text)


class MemoryArchive:
    """While it is `late`, a request waits for `answer`. While it is `blocked`, each is refused."""

    def __init__(self, *, late=False, blocked=False):
        self.entries, self.waiting = {}, []
        self.late, self.blocked = late, blocked

    def read(self, key, then):
        self._ask(lambda: self.entries.get(key, Lacking.GONE), then, Lacking.UNREACHABLE)

    def write(self, key, text, then):
        self._ask(lambda: self.entries.update({key: text}) is None, then, False)

    def remove(self, key, then):
        self._ask(lambda: self.entries.pop(key, None) or True, then, False)

    def answer(self):
        """Carry out the requests that have waited so far."""
        waiting, self.waiting = self.waiting, []
        for each in waiting:
            each()

    def _ask(self, do, then, refusal):
        def answer():
            then(refusal if self.blocked else do())

        self.waiting.append(answer) if self.late else answer()
