"""Undo and redo, each with a message that names its step as the top bar does."""

from tankards.app.app import App
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Undone
from tankards.ui.wording.undo_names import name_of


def undo(app: App) -> None:
    step = app.history.undo(app.fight_in_view)
    _mark(app, Undone(step.entries), f"Undone: {name_of(app, step)}")


def redo(app: App) -> None:
    step = app.history.redo(app.fight_in_view)
    _mark(app, Undone(step.entries, redone=True), f"Redone: {name_of(app, step)}")


def _mark(app: App, marker: Undone, message: str) -> None:
    if marker.entries:
        app.add_to_log((app.entry(Record("", "", marker)),))
    app.view.show(())
    app.view.dialog = None
    app.view.close_left_dialogs()
    app.say(message)
