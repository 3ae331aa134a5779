"""Replacing the preview that `preview.js` shows while Python starts, and storing the next."""

import json
from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import window

from tankards.app.app import App


def take_over(app: App, start: Callable[[bool], None]) -> Callable[[], None]:
    """Draw the app over the preview, and return a function that runs any tap made on it.

    `start` does the drawing, and is told whether a preview was showing.
    """

    def draw(folds: Any) -> None:
        if previewed := isinstance(folds, str):
            app.view.folds = frozenset(folds.splitlines())
        start(previewed)

    def meaning(tap_id: str) -> str:
        from tankards.app.tap_meanings import meaning_of  # few starts have a tap waiting

        return meaning_of(app.taps, tap_id)

    answer: Callable[[], None] = window.tankardsPreview.handOver(draw, create_proxy(meaning))
    return answer


def keep(app: App) -> None:
    """Store the screen in view for the next start, in place of the last one."""
    from tankards.shell.preview import last_screen

    app.store.refresh()  # the copy is stamped with the saves as they are now
    try:
        drawn = last_screen(app)
    except Exception:  # a screen that cannot be drawn was reported when it was painted
        drawn = None
    window.tankardsPreview.keep(json.dumps(drawn, ensure_ascii=False) if drawn else "")
