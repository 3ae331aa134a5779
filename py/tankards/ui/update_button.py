"""The button that restarts the app in a newer version."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.platform_requests import Update
from tankards.app.taps import call
from tankards.ui.widgets.buttons import button


def update_button(app: App, text: h.Node) -> h.Node:
    risk = "Back up first: what is not saved would be lost." if app.store.unsaved else None
    return button(text, call(controls.ask_platform, Update()), "main", disabled_reason=risk)
