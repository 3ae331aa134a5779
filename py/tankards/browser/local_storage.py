"""Saves in the browser's localStorage."""

import json
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from tankards.storage.errors import NotSaved


class LocalStorage:
    """A `Backend` over `localStorage` or `sessionStorage`.

    Making one raises `JsException` if the browser blocks storage.
    """

    def __init__(self, area: str = "localStorage") -> None:
        self._area: Any = getattr(window, area)
        # All of one person's Pages sites share an origin, so keys carry the site's path.
        self.prefix = f"tankards:{window.location.pathname.rpartition('/')[0]}/:"
        self.read("")

    def read(self, key: str) -> str | None:
        text = self._area.getItem(self.prefix + key)
        return text if isinstance(text, str) else None

    def write(self, key: str, text: str) -> None:
        try:
            self._area.setItem(self.prefix + key, text)
        except JsException as error:
            raise NotSaved from error

    def remove(self, key: str) -> None:
        self._area.removeItem(self.prefix + key)

    def names(self) -> list[str]:
        # As one text: there can be a thousand, and each would be converted by itself.
        keys = json.loads(window.JSON.stringify(window.Object.keys(self._area)))
        return [key.removeprefix(self.prefix) for key in keys if key.startswith(self.prefix)]
