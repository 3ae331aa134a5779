"""Where the page's Python begins."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window

from tankards.app import television_window
from tankards.app.app import App
from tankards.app.parts import PartMissing
from tankards.app.route import Route, is_loopback
from tankards.browser import preview
from tankards.browser.indexed_db import IndexedDb
from tankards.browser.local_storage import LocalStorage
from tankards.browser.session import Session
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.storage.exchange.hosted import unbundle
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.backend import Backend, MemoryBackend
from tankards.storage.saves.store import Store

FIRST_FIGHT_MS = 1000


def start() -> None:
    """Open the saves, draw the first screen, and mark the page as ready for taps."""
    saves = _storage("localStorage")
    if Route.parse(window.location.hash).path == television_window.PATH:
        _with_parts(["gm"], lambda: _start_television(saves))
        return
    archive, saving = IndexedDb(), isinstance(saves, LocalStorage)
    hosted = _hosted()
    address = window.location.origin + window.location.pathname
    facts = window.JSON.parse(document.getElementById("downloads").textContent)
    app = App(
        # Without its stub, an entry of the archive would never be found again.
        Store(saves, archive if saving else None),
        hosted,
        saving=saving,
        address=facts.lanAddress if facts.lanAddress and is_loopback(address) else address,
        upload_page=facts.uploadPage,
        bases=tuple(facts.bases),
    )
    session = Session(app, archive, _storage("sessionStorage"), tuple(facts.brokers))

    def begin() -> None:
        _with_first_fight(app, archive, lambda: _begin(app, session))

    _with_parts(_parts_in_use(app), begin)


def _start_television(saves: Backend) -> None:
    try:
        from tankards.browser.television import TelevisionPage
    except PartMissing as missing:
        window.cannotStart("download", str(missing))
        return
    from tankards.storage.saves.read_only import ReadOnly

    TelevisionPage(App(Store(ReadOnly(saves)), _hosted())).start()
    _mark_ready()


def _parts_in_use(app: App) -> list[str]:
    """The parts of the code that these saves call for, also if they came from another device."""
    store = app.store
    in_use = {
        "gm": store.preferences.gm,
        "table": app.brokers and store.live_tab is not None,
        "linking": app.brokers and store.is_linked,
    }
    return [part for part, is_used in in_use.items() if is_used]


def _with_parts(parts: list[str], begin: Callable[[], None]) -> None:
    """Call `begin` once these parts and those that the device keeps are here, or have failed."""
    window.tankardsParts.beforeStart(create_once_callable(begin), *parts)


def _first_route(app: App) -> Route:
    route = Route.parse(window.location.hash)
    return route if route.path else Route(app.store.preferences.last_screen)


def _with_first_fight(app: App, archive: IndexedDb, begin: Callable[[], None]) -> None:
    """Call `begin` once a first screen's archived fight is at hand, or has been waited for.

    The preview then gives way to that fight, and not to a word that it is being fetched.
    """
    route = _first_route(app)
    if route.part(0) != "combat" or app.store.finished.open(route.part(1)) is not Lacking.WAITING:
        begin()
        return

    def answered(answer: Callable[[], None]) -> None:
        window.clearTimeout(timer)
        answer()
        begin()

    archive.run = answered  # until the session starts
    timer = window.setTimeout(create_once_callable(begin), FIRST_FIGHT_MS)


def _begin(app: App, session: Session) -> None:
    answer_held_tap = preview.take_over(app, session.start)
    _mark_ready()
    answer_held_tap()


def _mark_ready() -> None:
    # Collection is off during a start. What exists by now lives for good, and need not be scanned.
    gc.freeze()
    gc.enable()
    document.documentElement.setAttribute("data-ready", "")


def _hosted() -> tuple[Campaign | Pack, ...]:
    """Return the site's campaigns and packs, which a restored snapshot has read already."""
    warmed = sys.modules.get("tankards.shell.warm_up")
    return warmed.hosted if warmed else unbundle(Path("/campaigns.json").read_text("utf-8"))


def _storage(area: str) -> Backend:
    try:
        return LocalStorage(area)
    except (JsException, AttributeError):  # blocked storage either throws or is null
        return MemoryBackend()
