"""What linked devices have deleted here, and bringing it back."""

from collections.abc import Sequence

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.page_in_play import may_show_pages
from tankards.app.taps import call
from tankards.mechanics.errors import IllegalMove
from tankards.storage.errors import NotSaved
from tankards.storage.saves.deleted import KEPT_DAYS, Deleted
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import card, fold, hint, row
from tankards.ui.wording.words import counted, day

_IN_VIEW = 3


def announce(app: App, deleted: Sequence[Deleted]) -> None:
    """Say what has just been deleted, until the next tap. A shared screen gets no name."""
    is_named = len(deleted) == 1 and not app.store.preferences.shared_screen
    what = _name(app, deleted[0]) if is_named else counted(len(deleted), "thing")
    app.refuse(
        f"A linked device deleted {what}. For {KEPT_DAYS} days you can undo that, under Keeping "
        "characters safe."
    )


def deleted_card(app: App) -> h.Node:
    def rows(listed: Sequence[Deleted]) -> h.Node:
        return [
            row(
                name := _name(app, each),
                button("Bring back", call(_bring_back, each), label=f"Bring back {name}"),
                f"Kept until {day(each.until)}",
            )
            for each in listed
        ]

    every = [each for each in app.store.deleted.all() if not _is_back(app, each)]
    older = every[_IN_VIEW:]
    return bool(every) and card(
        "Deleted on a linked device",
        hint(f"Each is kept for {KEPT_DAYS} days, and can be brought back to all your devices."),
        rows(every[:_IN_VIEW]),
        bool(older) and fold("deleted", f"{len(older)} more", app.view.folds, lambda: rows(older)),
    )


def _bring_back(app: App, deleted: Deleted) -> None:
    name = _name(app, deleted)
    try:
        if not _is_back(app, deleted):
            app.store.deleted.undo(deleted)
    except NotSaved:
        raise IllegalMove("The storage is full. Make some room first.") from None
    app.store.refresh()
    app.say(f"Brought back {name}.")


def _is_back(app: App, deleted: Deleted) -> bool:
    kind, _, its_id = deleted.key.partition("/")
    if kind in ("encounter", "archived-fight"):
        return app.store.finished.has(its_id)
    return app.store.backend.read(deleted.key) is not None


def _name(app: App, deleted: Deleted) -> str:
    kind = deleted.key.partition("/")[0]
    is_private = kind == app.store.pages.kind and not may_show_pages(app)
    return ("" if is_private else app.store.deleted.name_of(deleted)) or f"a saved {kind}"
