"""`#/open` and `#/open/DATA`: paste a link or pick a file, and see what it holds."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import opened_links
from tankards.app.handlers.bases import NoBase
from tankards.app.handlers.controls import type_into
from tankards.app.taps import call, with_input
from tankards.features.sharing.opening import imports
from tankards.features.sharing.opening.imports import Pasted
from tankards.features.sharing.opening.previews import preview
from tankards.storage.errors import TooNew, Unreadable
from tankards.storage.exchange.exports import Export
from tankards.ui.screen import Screen
from tankards.ui.update_button import update_button
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.fields import entry_form, file_field
from tankards.ui.widgets.layout import card, heading, hint, warning

TITLE = "Open a link or file"
PROBLEMS_SHOWN = 12
NO_BASE = {
    NoBase.NOT_ON_SITE: (
        "This link holds only the changes to a starter, and this site does not have that version "
        "of the starter. Ask for the campaign's file, and pick it below."
    ),
    NoBase.NO_ANSWER: (
        "This link holds only the changes to a starter, and that could not be fetched. "
        "Try again when you have a signal, or ask for the campaign's file."
    ),
}


def screen(app: App) -> Screen:
    found = imports.incoming(app)
    if isinstance(found, Export):
        cancel = button("Cancel", call(imports.cancel), "quiet")
        return Screen(TITLE, [preview(app, found), cancel], stage="preview")
    if found is NoBase.AWAITED:
        waiting = h.p(role="status")["Fetching the starter that this campaign was made from…"]
        return Screen(TITLE, [heading(TITLE), waiting], stage="fetching")
    typed, paste = with_input(type_into, Pasted), with_input(imports.paste)
    body = [
        heading(TITLE, "A character, a campaign, an add-on pack or a backup."),
        h.div(role="alert", class_="stack")[_problems(app, found) if found else None],
        card(None, entry_form("Paste a link", app.draft(Pasted).text, typed, paste, "Open")),
        card(None, file_field("Or pick a file", with_input(imports.open_file))),
        hint("You see what it holds before anything is kept."),
    ]
    return Screen(TITLE, body)


def _problems(app: App, error: Unreadable | NoBase) -> h.Node:
    if isinstance(error, NoBase):
        again = button("Try again", call(opened_links.fetch_base))
        return [warning(NO_BASE[error]), hint("Nothing was changed."), again]
    more = len(error.problems) - PROBLEMS_SHOWN
    return [
        [warning(problem) for problem in error.problems[:PROBLEMS_SHOWN]],
        hint(f"And {more} more. " * (more > 0), "Nothing was changed."),
        isinstance(error, TooNew) and update_button(app, "Update and open"),
    ]
