"""Where the page's Python begins."""

from pathlib import Path

from pyodide.ffi import JsException
from pyscript import document, window

from tankards.app.loop import App
from tankards.browser.local_storage import LocalStorage
from tankards.browser.session import Session
from tankards.storage.backend import Backend, MemoryBackend
from tankards.storage.hosted import unbundle
from tankards.storage.store import Store


def start() -> None:
    saves = _storage("localStorage")
    hosted = unbundle(Path("/campaigns.json").read_text("utf-8"))
    address = window.location.origin + window.location.pathname
    app = App(Store(saves), hosted, saving=isinstance(saves, LocalStorage), address=address)
    Session(app, _storage("sessionStorage")).start()
    document.documentElement.setAttribute("data-ready", "")


def _storage(area: str) -> Backend:
    try:
        return LocalStorage(area)
    except (JsException, AttributeError):  # blocked storage either throws or is null
        return MemoryBackend()
