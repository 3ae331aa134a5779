"""What stands in for a screen or a dialog whose code is not on the device yet."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import parts
from tankards.app.parts import DOWNLOADING, why_not_downloaded
from tankards.app.taps import call
from tankards.ui.screen import Dialog, Screen
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import card, heading, hint, warning


def screen(app: App, part: str) -> Screen:
    title, body = _progress(app, part)
    return Screen(title, [heading(title), card(None, body)], stage="downloading")


def dialog(app: App, part: str) -> Dialog:
    return Dialog(*_progress(app, part))


def _progress(app: App, part: str) -> tuple[str, h.Node]:
    """Ask for the part, and give a title and a body that say how its download stands."""
    parts.ask_for(app, part)
    has_failed = app.downloads.lacking[part]
    if not has_failed:
        return DOWNLOADING, hint("This part of the app is downloaded once, and then kept.")
    why = warning(why_not_downloaded(app.device))
    again = button("Try again", call(parts.forget_failures), "main")
    return "Not downloaded", h.div(class_="stack", role="alert")[why, again]
