"""The page as a television window. It can read the saves, for pictures, and writes nothing."""

from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document, window

from tankards.app.app import App
from tankards.app.television_window import FROM_WINDOW, TO_WINDOW
from tankards.browser.device import WakeLock, this_device
from tankards.browser.local_storage import open_channel
from tankards.browser.painter import Painter
from tankards.features.television.channel import MessageKind
from tankards.features.television.window import Window
from tankards.shell import rendering


class TelevisionPage:
    """Connects a `Window` to the document. It takes no taps, and follows no address."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._painter = Painter({})
        self._wake_lock = WakeLock()
        self._window = Window(open_channel(FROM_WINDOW).postMessage)
        self._heard = open_channel(TO_WINDOW)
        app.device = this_device()

    def start(self) -> None:
        listeners = [
            (self._heard, "message", self._on_message),
            (window, "storage", self._on_storage),
            # What is posted at `pagehide` can be lost, but an iPad has no `beforeunload`.
            (window, "beforeunload", lambda _: self._window.say(MessageKind.CLOSED)),
            (window, "pagehide", lambda _: self._window.say(MessageKind.CLOSED)),
            (window, "pageshow", lambda _: self._window.say(MessageKind.WANTS_UPDATE)),
            (document, "visibilitychange", self._stay_awake),
            (document, "click", self._stay_awake),
        ]
        for target, event, listener in listeners:
            target.addEventListener(event, create_proxy(listener))
        self._window.say(MessageKind.WANTS_UPDATE)
        self._paint()

    def _on_message(self, event: Any) -> None:
        self._window.hear(event.data)
        if self._window.is_to_close:
            window.close()
        self._paint()

    def _on_storage(self, event: Any) -> None:
        """Draw a picture whose stub is saved only after the update that names it."""
        if isinstance(event.key, str) and "picture" in event.key:
            self._paint()

    def _paint(self) -> None:
        self._app.store.refresh()
        self._stay_awake(None)
        self._painter.paint(rendering.render_alone(self._app, self._window.screen))

    def _stay_awake(self, _: Any) -> None:
        if self._app.device.can_stay_awake:
            self._wake_lock.want(True)
