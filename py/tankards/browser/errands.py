"""The clipboard, downloads and printing."""

from collections.abc import Callable

from pyodide.ffi import to_js
from pyscript import document, window

from tankards.app.errands import Copy, Download, Errand, Print


def run(errand: Errand, could_not_copy: Callable[[str], None]) -> None:
    match errand:
        case Copy(text):
            _copy(text, could_not_copy)
        case Download(name, text):
            link = document.createElement("a")
            link.href = window.URL.createObjectURL(window.Blob.new(to_js([text])))
            link.download = name
            link.click()
        case Print():
            window.print()


def _copy(text: str, could_not_copy: Callable[[str], None]) -> None:
    # A page served over plain http, as on a home network, has no clipboard.
    if hasattr(window.navigator, "clipboard"):
        window.navigator.clipboard.writeText(text).catch(lambda _: could_not_copy(text))
    else:
        could_not_copy(text)
