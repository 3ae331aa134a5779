"""Saves in the browser's localStorage."""

import json
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from tankards.browser.device import as_bytes
from tankards.storage.errors import NotSaved

LONG = 2000  # as in storage.js


def open_channel(name: str) -> Any:
    """Open a broadcast channel to this site's other tabs and windows."""
    return window.BroadcastChannel.new(_prefix() + name)


def _prefix() -> str:
    # All of one person's Pages sites share an origin, so names carry the site's path.
    return f"tankards:{window.location.pathname.rpartition('/')[0]}/:"


class LocalStorage:
    """A `Backend` over `localStorage` or `sessionStorage`.

    Making one raises `JsException` if the browser blocks storage.
    """

    def __init__(self, area: str = "localStorage") -> None:
        self._area: Any = window.tankardsStorage(getattr(window, area))
        self._known: dict[str, str] = {}  # the long texts, which `storage.js` does not send twice
        self.prefix = _prefix()
        self.read("")

    def read(self, key: str) -> str | None:
        found = self._area.read(self.prefix + key)
        if found is True:
            return self._known[key]
        self._known.pop(key, None)
        if isinstance(found, str):
            return found
        if not found:
            return None
        text = self._known[key] = str(found.to_bytes(), "utf-8")
        return text

    def write(self, key: str, text: str) -> None:
        try:
            if len(text) < LONG:
                self._area.write(self.prefix + key, text)
            else:
                self._area.writeBytes(self.prefix + key, as_bytes(text))
                self._known[key] = text
        except JsException as error:
            raise NotSaved from error

    def remove(self, key: str) -> None:
        self._area.remove(self.prefix + key)
        self._known.pop(key, None)

    def names(self) -> list[str]:
        names: list[str] = json.loads(self._area.names(self.prefix))
        return names
