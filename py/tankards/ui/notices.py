"""Trouble that must stay in view, passing messages, and what to say when the app itself slips."""

import htpy as h

from tankards.app import controls
from tankards.app.errands import Copy, Download
from tankards.app.loop import App
from tankards.app.taps import call
from tankards.app.view import Message
from tankards.storage.shelf import Damaged
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint


def saving(app: App) -> h.Node:
    if not app.saving:
        return _notice("Not saving.", " This browser blocks storage; all is lost on closing.")
    if app.store.unsaved:
        return _notice("Not saved.", " This browser's storage is full. Earlier saves are whole.")
    return None


def damaged(found: list[Damaged]) -> h.Node:
    return [
        _notice(
            f"A saved {each.key.partition('/')[0]} cannot be opened.",
            f" {each.problem} It is left untouched.",
            button("Download it", call(controls.send, _as_file(each))),
        )
        for each in found
    ]


def toast(message: Message | None) -> h.Node:
    if message is None:
        return None
    look = "toast error" if message.error else "toast" if message.undo else "toast passing"
    return h.div(class_=look)[
        message.error and icon("triangle-alert"),
        h.span[message.text],
        message.undo and button("Undo", call(controls.undo)),
        (message.error or message.undo)
        and icon_button("x", "Dismiss", call(controls.dismiss_message)),
    ]


def crash(details: str) -> Dialog:
    return Dialog(
        "That did not work",
        [
            h.p["The app tripped over something. What you saved is safe, and you can carry on."],
            h.pre(tabindex="0", role="group", aria_label="Details")[details],
            button("Copy the details", call(controls.send, Copy(details)), "wide"),
        ],
    )


def copy_by_hand(app: App, text: str) -> Dialog:
    field = h.textarea(readonly=True, rows=6, aria_label="Text to copy")[text]
    return Dialog("Copy this", [hint("The browser did not let the app copy it for you."), field])


def _notice(title: str, text: str, action: h.Node = None) -> h.Node:
    return h.div(class_="notice")[icon("triangle-alert"), h.p[h.b[title], text], action]


def _as_file(each: Damaged) -> Download:
    return Download(f"{each.key.replace('/', '-')}.json", each.text)
