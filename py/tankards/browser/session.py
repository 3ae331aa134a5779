"""One open page: its events become taps, and each tap ends in a paint."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_proxy
from pyscript import document, window

from tankards.app import television_window
from tankards.app.app import App
from tankards.app.device import WIDE
from tankards.app.handlers import controls, jobs, parts, updates
from tankards.app.handlers.saving import archiving, saves
from tankards.app.live_table import Brokers
from tankards.app.route import Route
from tankards.app.shrinking import Answer
from tankards.app.taps import Tap, call
from tankards.browser import platform_requests, preview
from tankards.browser.device import WakeLock, this_device
from tankards.browser.indexed_db import IndexedDb
from tankards.browser.local_storage import open_channel
from tankards.browser.painter import Painter, show_address
from tankards.browser.touches import Touches
from tankards.shell import rendering
from tankards.shell.arrival import arrive
from tankards.storage.formats import MAX_BYTES
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.tab_state import TabState, read_tab_state, write_tab_state

if TYPE_CHECKING:
    from tankards.live.transport import Listener, Transport

PAUSE_MS = 1000
UNSAVED_PAUSE_MS = 50  # archiving may make the room that a save is waiting for
PAINT_PROGRESS_EVERY_MS = 200


class Session:
    """Connects an `App` to the document's events.

    `tab_storage` keeps this tab's folds and scroll positions over a reload. `brokers` are the
    addresses of the site's, if it offers the live table.
    """

    def __init__(
        self, app: App, archive: IndexedDb, tab_storage: Backend, brokers: tuple[str, ...]
    ) -> None:
        self._app = app
        self._archive = archive
        app.brokers = Brokers(brokers, self._connect) if brokers else None
        app.shrink, app.cover, app.sync_in = self._shrink, self._cover, self._sync_in
        self._next_sync = create_proxy(lambda: self._guarded(app.live.sync))
        self._sync_timer = 0
        self._after_events = create_proxy(self._on_events_done)
        self._events_timer = 0
        self._route_shown: Route | None = None
        self._tab_storage = tab_storage
        state = read_tab_state(tab_storage)
        app.view.folds = frozenset(state.folds)
        self._painter = Painter(dict(state.scrolled))
        self._wake_lock = WakeLock()
        self._touches = Touches()
        self._pause = create_proxy(self._on_idle)
        self._pause_timer = 0
        self._next_link_work = create_proxy(self._sync_link)
        self._link_timer = 0
        self._next_slice = create_proxy(self._on_slice)
        self._slice_timer = 0
        self._next_progress_at = 0.0
        self._width = window.matchMedia(WIDE)
        self._paper = window.matchMedia("print")
        self._to_television = open_channel(television_window.TO_WINDOW)
        self._from_television = open_channel(television_window.FROM_WINDOW)
        app.device = this_device()

    def start(self, previewed: bool) -> None:
        """Draw the screen at the current address, over any preview of it, and begin to listen."""
        self._painter.keeps_scroll = previewed
        self._archive.run = self._on_archive_answer
        if self._app.brokers and self._app.store.live_tab is not None:
            from tankards.features.live.loading import rejoin

            self._when_here(call(rejoin))
        self._resume_link()
        self._on_address(None)
        if self._app.linking.is_on:  # at once, since another device may have taken its table
            self._sync_link_in(0)
        listeners: list[tuple[Any, str, Callable[[Any], None]]] = [
            (document, "pointerup", self._touches.on_pointer_up),
            (document, "click", self._on_click),
            (document, "input", self._on_input),
            (document, "change", self._on_file),
            (document, "submit", self._on_submit),
            (document, "visibilitychange", self._on_others_changes),
            (document, "visibilitychange", self._on_pause),
            (document, "visibilitychange", self._on_link_event),
            (window, "storage", self._on_others_changes),
            (window, "storage", self._on_link_event),
            (self._from_television, "message", self._on_television),
            (window, "pageshow", self._look_for_television),
            (window, "hashchange", self._on_address),
            (self._width, "change", self._on_width),
            (self._paper, "change", lambda event: self._on_printing(event.matches)),
            (window, "beforeprint", lambda _: self._on_printing(True)),
            (window, "afterprint", lambda _: self._on_printing(False)),
            (window, "beforeunload", self._on_closing),
            (window, "pagehide", self._on_leaving),
        ]
        listeners += [
            (each, "close", self._on_close) for each in document.querySelectorAll("dialog")
        ]
        for target, event, listener in listeners:
            target.addEventListener(event, create_proxy(listener))
        window.tankardsUpdates.onReady(create_proxy(self._on_update_ready))
        self._look_for_television(None)

    def run(self, tap: Tap) -> None:
        """Run a tap, paint the result, and carry out what it asked of the platform."""
        self._guarded(lambda: self._app.run(tap))
        self._show_outcome()

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception:
            self._app.view.crash, self._app.view.pending_die = _report(), None

    def _when_here(self, work: Tap) -> None:
        self._guarded(lambda: parts.run_when_here(self._app, work))

    def _connect(self, listener: "Listener") -> "Transport":
        from tankards.browser.live import connect

        return connect(self._on_table_event, listener)

    def _shrink(self, data: bytes, is_svg: bool, most_pixels: int, then: Answer) -> None:
        from tankards.browser.pictures import shrink

        shrink(data, is_svg, most_pixels, then)

    def _cover(
        self, jpeg: bytes, height: int, boxes: Sequence[Sequence[int]], then: Answer
    ) -> None:
        from tankards.browser.pictures import cover

        cover(jpeg, height, boxes, lambda copy: self._on_table_event(lambda: then(copy)))

    def _sync_in(self, seconds: float) -> None:
        window.clearTimeout(self._sync_timer)
        self._sync_timer = window.setTimeout(self._next_sync, 1000 * seconds)

    def _on_table_event(self, event: Callable[[], None]) -> None:
        """Handle a live table's event, and reply before painting. Several share one paint."""
        self._guarded(event)
        self._guarded(self._app.live.sync)
        self._events_timer = self._events_timer or window.setTimeout(self._after_events, 0)

    def _look_for_television(self, _: Any) -> None:
        self._app.television = None  # until a window answers
        self._to_television.postMessage(television_window.ASK)

    def _on_television(self, event: Any) -> None:
        def hear(app: App) -> None:
            from tankards.features.television import feed

            if feed.hear(app, self._to_television.postMessage, event.data):
                self._show_outcome()

        self._when_here(call(hear))
        self._run_platform_requests()

    def _feed_television(self) -> None:
        if self._app.television:
            self._guarded(self._app.television.sync)

    def _on_archive_answer(self, answer: Callable[[], None]) -> None:
        """Take in an answer. A job, which may be waiting for it, paints in its own time."""
        self._guarded(answer)
        if self._app.job:
            self._schedule_slice()
        else:
            self._guarded(self._app.store.save_again)
            self._events_timer = self._events_timer or window.setTimeout(self._after_events, 0)

    def _on_events_done(self) -> None:
        self._events_timer = 0
        self._show_outcome()
        if self._app.linking.has_new_messages:
            self._sync_link_in(0)

    def _on_slice(self) -> None:
        """Do one slice of the job, and paint its progress now and then."""
        self._guarded(lambda: self._app.attempt(call(jobs.advance), ()))
        now = window.performance.now()
        if self._app.job and now < self._next_progress_at:
            self._schedule_slice()
            return
        self._show_outcome()
        painted = window.performance.now()
        # On a slow device, painting must still leave most of the time to the work.
        self._next_progress_at = painted + max(PAINT_PROGRESS_EVERY_MS, 5 * (painted - now))

    def _schedule_slice(self) -> None:
        window.clearTimeout(self._slice_timer)
        self._slice_timer = window.setTimeout(self._next_slice, 0) if self._app.job else 0

    def _show_outcome(self) -> None:
        self._guarded(self._app.live.sync)
        self._feed_television()
        if self._app.job or self._slice_timer:
            self._schedule_slice()
        # Not every time: a link may have just changed the address, with its event yet to come.
        if self._app.view.route != self._route_shown:
            self._route_shown = self._app.view.route
            if show_address(self._route_shown):
                self._painter.forget_scroll()
        self._paint()
        window.clearTimeout(self._pause_timer)
        pause = UNSAVED_PAUSE_MS if self._app.store.unsaved else PAUSE_MS
        self._pause_timer = window.setTimeout(self._pause, pause)
        self._run_platform_requests()

    def _run_platform_requests(self) -> None:
        while self._app.platform_requests:
            platform_requests.run(self._app.platform_requests.pop(0), self.run)

    def _paint(self) -> None:
        if self._app.device.can_stay_awake:
            self._wake_lock.want(self._app.stays_awake)
        try:
            self._painter.paint(rendering.render(self._app))
        except Exception:
            view = self._app.view
            view.dialog = view.picker = view.pending_die = view.meaning = None
            view.crash = ""
            details = _report()
            if page := rendering.render_without_faults(self._app):
                self._painter.paint(page)
            else:
                self._painter.paint_regions(rendering.render_crash(self._app, details))

    def _on_click(self, event: Any) -> None:
        target = event.target
        if self._touches.is_double(event):
            event.preventDefault()  # nor may it follow a link or send a form
        elif tap := self._tap_of(target.closest("[data-tap]"), "data-tap"):
            self.run(tap)
        elif target.tagName == "DIALOG":  # its backdrop
            self.run(call(controls.close_dialog))

    def _on_input(self, event: Any) -> None:
        if tap := self._tap_of(event.target, "data-input"):
            self._painter.note_input(event.target)
            self.run(tap.given(event.target.value))

    def _on_file(self, event: Any) -> None:
        field = event.target
        if (tap := self._tap_of(field, "data-file")) and field.files.length:
            # One byte past the limit is enough to have a huge file refused.
            head = field.files.item(0).slice(0, MAX_BYTES + 1)
            head.arrayBuffer().then(lambda data: self.run(tap.given(data.to_bytes())))
            field.value = ""
        elif (files_tap := self._tap_of(field, "data-files")) and field.files.length:
            from tankards.browser.picked_files import read_all  # few starts need it

            read_all(list(field.files), lambda files: self.run(files_tap.given(files)))
            field.value = ""
        elif (photo_tap := self._tap_of(field, "data-photo")) and field.files.length:
            from tankards.browser.photos import shrink  # few starts need it

            shrink(field.files.item(0), lambda photo: self.run(photo_tap.given(photo)))
            field.value = ""

    def _on_submit(self, event: Any) -> None:
        event.preventDefault()
        field = event.target.querySelector("input")
        if tap := self._tap_of(event.target, "data-submit"):
            self.run(tap.given(field.value))
            if not field.value and window.matchMedia("(pointer: coarse)").matches:
                field.blur()  # the keyboard would cover the result

    def _on_close(self, event: Any) -> None:
        """Tell the app that Escape or a phone's Back gesture closed its dialog.

        One that a paint closed is already empty, and needs nothing.
        """
        if not event.target.open and event.target.hasChildNodes():
            self.run(call(controls.close_dialog))

    def _on_address(self, _: Any) -> None:
        self._route_shown = None
        self.run(call(arrive, Route.parse(window.location.hash)))

    def _on_others_changes(self, _: Any) -> None:
        self._app.store.refresh()
        self._guarded(self._app.live.sync)
        if self._app.live.is_on:  # otherwise the tab that made the change has sent it
            self._feed_television()
        self._paint()
        self._run_platform_requests()  # the screen may now be one that lacks its code

    def _on_idle(self) -> None:
        """In a pause between taps, also make room. That is never begun as the page closes."""
        app = self._app
        app.saved_undo.save()
        self._sync_link()
        warnings = app.room.nearly_full, app.store.unsaved
        if not (document.hidden or app.job):
            self._guarded(lambda: archiving.make_room(app))
        if warnings != (app.room.nearly_full, app.store.unsaved):
            self._paint()
        preview.keep(app)

    def _resume_link(self) -> None:
        if self._app.store.is_linked and not self._app.linking.is_on:
            from tankards.features.linking.loading import resume

            self._when_here(call(resume))

    def _on_link_event(self, event: Any) -> None:
        """Send what was held back as the page is hidden, and soon what another tab has saved."""
        self._resume_link()
        self._run_platform_requests()
        if event.type == "visibilitychange" and document.hidden:
            self._sync_link(leaving=True)
        elif self._app.linking.is_on:
            self._sync_link_in(PAUSE_MS)

    def _sync_link(self, leaving: bool = False) -> None:
        """Do a slice of the work of keeping linked devices in step."""
        linking = self._app.linking

        def sync() -> None:
            in_use = document.hasFocus() and not leaving
            if (seconds := linking.sync(in_use=in_use, leaving=leaving)) is not None:
                self._sync_link_in(1000 * seconds)

        if linking.is_on:
            self._guarded(sync)
        if linking.has_news:
            linking.has_news = False
            self._show_outcome()

    def _sync_link_in(self, milliseconds: float) -> None:
        window.clearTimeout(self._link_timer)
        self._link_timer = window.setTimeout(self._next_link_work, milliseconds)

    def _on_pause(self, *_: Any) -> None:
        """Do the saving that is too slow to do during a tap."""
        self._app.saved_undo.save()
        preview.keep(self._app)

    def _on_closing(self, event: Any) -> None:
        """Have the browser ask before closing the page, if unsaved work would be lost."""
        self._app.store.save_again()
        if saves.would_lose_work(self._app):
            event.preventDefault()
            event.returnValue = "unsaved"  # Chrome before 119 asks only if this is set

    def _on_leaving(self, _: Any) -> None:
        self._on_pause()
        self._app.linking.release()
        self._to_television.postMessage(television_window.GONE)
        self._painter.note_scroll()
        state = TabState(tuple(sorted(self._app.view.folds)), self._painter.scrolled)
        write_tab_state(self._tab_storage, state)

    def _on_width(self, event: Any) -> None:
        self._app.device = replace(self._app.device, wide=event.matches)
        self._paint()

    def _on_printing(self, printing: bool) -> None:
        self._app.device = replace(self._app.device, printing=printing)
        self._paint()

    def _on_update_ready(self, *_: Any) -> None:
        self._app.device = replace(self._app.device, update_ready=True)
        self._paint()
        if updates.is_needed(self._app):
            self.run(call(updates.look_if_needed))

    def _tap_of(self, element: Any, attribute: str) -> Tap | None:
        tap_id = element.getAttribute(attribute) if element else None
        return self._app.taps.get(tap_id) if isinstance(tap_id, str) else None


def _report() -> str:
    details = traceback.format_exc()
    window.console.error(details)
    return details
