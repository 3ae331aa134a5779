"""The archive in the browser's IndexedDB, which `archive.js` reaches."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_once_callable
from pyscript import window

from tankards.storage.saves.archive import Lacking

# Runs what an answer does, and then shows the outcome.
RunAnswer = Callable[[Callable[[], None]], None]


class IndexedDb:
    """An `Archive`. Each of its answers is handed to `run`."""

    def __init__(self) -> None:
        self.run: RunAnswer = lambda answer: answer()

    def read(self, key: str, then: Callable[[str | Lacking], None]) -> None:
        def answered(done: bool, text: Any) -> None:
            lacking = Lacking.GONE if done else Lacking.UNREACHABLE
            then(text if isinstance(text, str) else lacking)

        window.tankardsArchive.read(key, self._once(answered))

    def write(self, key: str, text: str, then: Callable[[bool], None]) -> None:
        window.tankardsArchive.write(key, text, self._once(lambda done, _: then(done)))

    def remove(self, key: str, then: Callable[[bool], None]) -> None:
        window.tankardsArchive.remove(key, self._once(lambda done, _: then(done)))

    def _once(self, answered: Callable[[bool, Any], None]) -> Any:
        return create_once_callable(lambda done, value: self.run(lambda: answered(done, value)))
