"""Carries out each `PlatformRequest` with the browser's own features."""

from collections.abc import Callable
from typing import Any, assert_never

from pyodide.ffi import to_js as pyodide_to_js
from pyscript import document, window
from pyscript.ffi import to_js

from tankards.app.handlers import updates
from tankards.app.platform_requests import (
    Copy,
    Download,
    DownloadZip,
    Fetch,
    LoadPart,
    LookForUpdate,
    OpenWindow,
    Persist,
    PlatformRequest,
    Print,
    ReadSelection,
    Select,
    Share,
    ShareFile,
    Update,
    Vibrate,
)
from tankards.app.taps import Tap, call
from tankards.browser.device import as_bytes, shared_file
from tankards.shell.messages import copy_by_hand
from tankards.ui.widgets.buttons import opens

FETCH_TIMEOUT_MS = 15_000
NOT_FOUND = 404
VIBRATE_MS = 200


def run(request: PlatformRequest, then: Callable[[Tap], None]) -> None:
    """Carry out a request. `then` is given any tap that follows: an answer, or a failure's."""
    navigator = window.navigator
    match request:
        case Copy(text):
            by_hand = opens(call(copy_by_hand, text))
            # A page served over plain http, as on a home network, has no clipboard.
            if hasattr(navigator, "clipboard"):
                navigator.clipboard.writeText(text).catch(lambda _: then(by_hand))
            else:
                then(by_hand)
        case Download(name, text):
            _download(name, as_bytes(text), request.media_type)
        case DownloadZip(name, data):
            _download(name, pyodide_to_js(data), "application/zip")
        case Fetch():
            _fetch(request, then)
        case LoadPart(part, waiting):
            window.tankardsParts.load(part).then(lambda done: then(waiting.given(done)))
        case ReadSelection(waiting):
            then(waiting.given(tuple(window.tankardsSelection()) or None))
        case Select(start, end):
            window.tankardsSelect(start, end)
        case Vibrate():
            # A browser refuses, with an error in the console, until the page has been touched.
            if hasattr(navigator, "vibrate") and navigator.userActivation.hasBeenActive:
                navigator.vibrate(VIBRATE_MS)
        case OpenWindow(route):
            # With no opener it has a process of its own, so its start does not hold this page up.
            window.open(route, "_blank", "noopener,popup,width=1280,height=720")
        case Print():
            window.print()
        case Share(title, url):
            # Closing the share sheet rejects the promise, and is no fault.
            navigator.share(to_js({"title": title, "url": url})).catch(lambda _: None)
        case ShareFile(name, text, failed):
            navigator.share(shared_file(name, text)).catch(
                lambda error: None if error.name == "AbortError" else then(failed)
            )
        case Persist():
            if hasattr(navigator, "storage"):
                navigator.storage.persist()
        case LookForUpdate():
            window.tankardsUpdates.look().then(lambda found: then(call(updates.looked, found)))
        case Update():
            window.tankardsUpdates.apply().then(
                lambda found: then(call(updates.failed)) if found is False else None
            )
        case _:
            assert_never(request)


def _download(name: str, content: Any, media_type: str) -> None:
    file = window.Blob.new(window.Array.of(content), to_js({"type": media_type}))
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(file)
    link.download = name
    link.click()


def _fetch(request: Fetch, then: Callable[[Tap], None]) -> None:
    def answer(data: bytes | None) -> None:
        then(request.then.given(data))

    def read(response: Any) -> None:
        if response.ok:
            response.arrayBuffer().then(lambda data: answer(data.to_bytes()), failed)
        else:
            answer(b"" if response.status == NOT_FOUND else None)

    def failed(_: object) -> None:
        answer(None)

    options = to_js({"signal": window.AbortSignal.timeout(FETCH_TIMEOUT_MS)})
    window.fetch(request.path, options).then(read, failed)
