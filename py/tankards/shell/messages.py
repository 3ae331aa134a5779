"""The toast, and the dialogs that report a crash and a refused copy to the clipboard."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.platform_requests import Copy
from tankards.app.taps import call
from tankards.app.view import Message
from tankards.ui import undoing
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint


def toast(message: Message | None) -> h.Node:
    if message is None:
        return None
    css_class = "toast error" if message.error else "toast" if message.undo else "toast passing"
    return h.div(class_=css_class)[
        message.error and icon("triangle-alert"),
        h.span[message.text],
        message.undo and button("Undo", call(undoing.undo)),
        (message.error or message.undo)
        and icon_button("x", "Dismiss", call(controls.dismiss_message)),
    ]


def crash(details: str) -> Dialog:
    return Dialog(
        "That did not work",
        [
            h.p["The app tripped over something. What you saved is safe, and you can carry on."],
            h.pre(tabindex="0", role="group", aria_label="Details")[details],
            button("Copy the details", call(controls.ask_platform, Copy(details)), "wide"),
        ],
    )


def copy_by_hand(_: App, text: str) -> Dialog:
    field = h.textarea(readonly=True, rows=6, aria_label="Text to copy")[text]
    # Safari refuses a copy that comes long after its tap, and allows it at the next.
    again = button("Try again", call(controls.then_close, call(controls.ask_platform, Copy(text))))
    why = hint("The browser did not let the app copy it for you.")
    return Dialog("Copy this", [why, field, again])
