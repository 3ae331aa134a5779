"""Handlers that belong to no screen: folds, dialogs, drafts, undo and physical dice."""

from dataclasses import replace
from typing import Any

from tankards.app.errands import Copy, Download, Errand
from tankards.app.loop import App
from tankards.app.taps import Tap
from tankards.app.view import Asking
from tankards.mechanics.errors import IllegalMove, RulesError
from tankards.table.records import Record, Undone

LOG_PAGE = 50


def explain(app: App, reason: str) -> None:
    """What a closed control does."""
    raise IllegalMove(reason)


def toggle_fold(app: App, name: str) -> None:
    app.show(folds=app.view.folds ^ {name})


def open_dialog(app: App, dialog: Tap, *drafts: object) -> None:
    for draft in drafts:
        app.set_draft(draft)
    app.show(dialog=dialog)


def close_dialog(app: App) -> None:
    """The topmost one."""
    if app.view.crash:
        app.show(crash="")
    elif app.view.asking:
        app.show(asking=None)
    else:
        app.show(dialog=None)


def then_close(app: App, tap: Tap) -> None:
    app.show(dialog=None)
    tap(app)


def type_into(app: App, kind: type, field: str, text: str) -> None:
    draft: Any = app.draft(kind)
    app.set_draft(replace(draft, **{field: text}))


def prefer(app: App, name: str, value: object) -> None:
    app.prefer(**{name: value})


def reset_preferences(app: App) -> None:
    app.store.reset_preferences()


def put_away_result(app: App) -> None:
    app.show(shown=())


def dismiss_message(app: App) -> None:
    app.show(message=None)


def show_more_log(app: App) -> None:
    app.show(log_window=app.view.log_window + LOG_PAGE)


def send(app: App, errand: Errand) -> None:
    app.errands.append(errand)
    match errand:
        case Copy():
            app.say("Copied.")
        case Download(name):
            app.say(f"Downloaded as {name}.")


def undo(app: App) -> None:
    step = app.history.undo()
    _mark(app, Undone(step.entries), f"Undone: {step.label}")


def redo(app: App) -> None:
    step = app.history.redo()
    _mark(app, Undone(step.entries, redone=True), f"Redone: {step.label}")


def _mark(app: App, marker: Undone, message: str) -> None:
    if marker.entries:
        app.store.log.append([app.entry(Record("", "", marker))])
    app.show(shown=(), dialog=None)
    app.say(message)


def use_own_dice(app: App, own: bool) -> None:
    app.prefer(own_dice=own)
    app.say("Roll your own dice, and tap in the faces." if own else "The app rolls the dice.")


def give_face(app: App, face: int) -> None:
    asking = _asking(app)
    _try_again(app, asking, (*asking.given, (asking.sides, face)))


def give_typed_face(app: App, text: str) -> None:
    sides = _asking(app).sides
    if not (text.strip().isdecimal() and len(text) < 10 and 1 <= int(text) <= sides):
        raise RulesError(f"A d{sides} shows a number from 1 to {sides}.")
    give_face(app, int(text))


def roll_face_for_me(app: App) -> None:
    give_face(app, app.dice.roll(_asking(app).sides))


def take_back_face(app: App) -> None:
    asking = _asking(app)
    _try_again(app, asking, asking.given[:-1])


def _asking(app: App) -> Asking:
    if app.view.asking is None:
        raise IllegalMove("No roll is waiting for a die.")
    return app.view.asking


def _try_again(app: App, asking: Asking, given: tuple[tuple[int, int], ...]) -> None:
    app.show(asking=None)
    app.attempt(asking.tap, given)
