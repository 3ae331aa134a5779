"""What this browser can do, and keeping its screen awake."""

from typing import Any

from pyodide.ffi import to_js as pyodide_to_js
from pyscript import document, window
from pyscript.ffi import to_js

from tankards.app.device import WIDE, Device

# By a word of the user agent. The first that fits is meant.
_KINDS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android device",
    "Mac": "Mac",
    "Windows": "Windows PC",
}


def this_device() -> Device:
    """Ask the browser what it can do."""
    navigator = window.navigator
    # An iPad calls itself a Mac, but no Mac has a touch screen.
    agent = navigator.userAgent
    apple = (
        "iPhone" in agent or "iPad" in agent or ("Mac" in agent and navigator.maxTouchPoints > 1)
    )
    installed = window.matchMedia("(display-mode: standalone)").matches
    installed = installed or getattr(navigator, "standalone", False)
    kind = next((name for word, name in _KINDS.items() if word in agent), "Computer")
    kind = "iPad" if apple and kind == "Mac" else kind
    return Device(
        name=f"{kind}, {'installed app' if installed else 'in the browser'}",
        wide=window.matchMedia(WIDE).matches,
        erases_saves=apple and not installed,
        can_share=hasattr(navigator, "share"),
        can_share_files=hasattr(navigator, "canShare") and navigator.canShare(shared_file("a", "")),
        can_stay_awake=hasattr(navigator, "wakeLock"),
    )


def as_bytes(text: str) -> Any:
    """Hand a text to JavaScript as UTF-8, which for a long one is far quicker than as a string."""
    return pyodide_to_js(text.encode(errors="replace"))


def shared_file(name: str, text: str) -> Any:
    """Make the argument with which `navigator.share` offers a file. It takes text, and no JSON."""
    file = window.File.new(
        window.Array.of(as_bytes(text)), f"{name}.txt", to_js({"type": "text/plain"})
    )
    return to_js({"files": [file]})


class WakeLock:
    """Keeps the screen awake while that is wanted.

    A browser releases the lock whenever the page is hidden. Safari grants one only during a tap,
    and a phone that is low on battery grants none. So one that is lacking is asked for each time.
    """

    def __init__(self) -> None:
        self._wanted = False
        self._asking = False
        self._lock: Any = None

    def want(self, awake: bool) -> None:
        """Take or release the lock, as needed to match `awake`."""
        self._wanted = awake and not document.hidden
        held = self._lock and not self._lock.released
        if held and not self._wanted:
            self._lock.release()
            self._lock = None
        elif self._wanted and not held and not self._asking:
            self._asking = True
            window.navigator.wakeLock.request("screen").then(self._on_granted, self._on_refused)

    def _on_granted(self, lock: Any) -> None:
        self._asking, self._lock = False, lock
        if not self._wanted:
            self.want(False)

    def _on_refused(self, _: Any) -> None:
        self._asking = False
