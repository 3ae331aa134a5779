"""Where the page's Python begins."""

import gc
import sys
from pathlib import Path

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window

from tankards.app.app import App
from tankards.app.route import is_loopback
from tankards.browser import preview
from tankards.browser.local_storage import LocalStorage
from tankards.browser.session import Session
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.storage.exchange.hosted import unbundle
from tankards.storage.saves.backend import Backend, MemoryBackend
from tankards.storage.saves.store import Store


def start() -> None:
    """Open the saves, draw the first screen, and mark the page as ready for taps."""
    saves = _storage("localStorage")
    hosted = _hosted()
    address = window.location.origin + window.location.pathname
    facts = window.JSON.parse(document.getElementById("downloads").textContent)
    app = App(
        Store(saves),
        hosted,
        saving=isinstance(saves, LocalStorage),
        address=facts.lanAddress if facts.lanAddress and is_loopback(address) else address,
        upload_page=facts.uploadPage,
        bases=tuple(facts.bases),
    )
    session = Session(app, _storage("sessionStorage"), tuple(facts.brokers))

    def begin(has_live_code: bool) -> None:
        app.has_live_code = has_live_code
        _begin(app, session)

    if app.brokers and app.store.live_tab is not None:
        window.tankardsLoadLive(create_once_callable(begin))
    else:
        begin(False)


def _begin(app: App, session: Session) -> None:
    answer_held_tap = preview.take_over(app, session.start)
    # Collection is off during a start. What exists by now lives for good, and need not be scanned.
    gc.freeze()
    gc.enable()
    document.documentElement.setAttribute("data-ready", "")
    answer_held_tap()


def _hosted() -> tuple[Campaign | Pack, ...]:
    """Give the site's campaigns and packs, which a restored snapshot has read already."""
    warmed = sys.modules.get("tankards.shell.warm_up")
    return warmed.hosted if warmed else unbundle(Path("/campaigns.json").read_text("utf-8"))


def _storage(area: str) -> Backend:
    try:
        return LocalStorage(area)
    except (JsException, AttributeError):  # blocked storage either throws or is null
        return MemoryBackend()
