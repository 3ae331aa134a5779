"""Removing what undo cannot bring back: archived fights, older rolls and damaged saves."""

from collections.abc import Callable

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import then_close
from tankards.app.handlers.saving.backup_reminders import DAY
from tankards.app.taps import Tap, call
from tankards.features.backups.reminders import backup_button, last_backup
from tankards.storage.saves.log_store import CHUNK, KEPT
from tankards.storage.saves.repository import Damaged
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, icon_button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, row
from tankards.ui.wording.words import history_text, size_text

AGES = {"Older than a year": 365 * DAY, "Older than a month": 30 * DAY, "Of any age": None}
_EVER = 2**32  # later than any time that is stored


def fights_dialog(app: App) -> Dialog:
    about = "To remove only one, open it under Combat."
    about += " They go from your linked devices too." * app.store.is_linked
    return _dialog(app, "Remove finished fights", about, _fights_before, _remove_fights)


def log_dialog(app: App) -> Dialog:
    about = f"The latest {(KEPT - 1) * CHUNK} entries or so always stay."
    return _dialog(app, "Remove older rolls", about, _entries_before, _remove_entries)


def damaged_row(damaged: Damaged) -> h.Node:
    remove = icon_button("trash", "Remove the damaged save", opens(call(_damaged, damaged.key)))
    return row("A save that cannot be opened", remove, size_text(len(damaged.text)))


def _dialog(
    app: App,
    title: str,
    about: str,
    found_before: Callable[[App, int], str],
    remove: Callable[[App, int], None],
) -> Dialog:
    def option(label: str, age: int | None) -> h.Node:
        before = _EVER if age is None else int(app.clock()) - age
        found = found_before(app, before)
        return choice(
            label,
            f"Removes {found}",
            call(then_close, call(remove, before)),
            disabled_reason=None if found else "There are none.",
            css_class="danger",
        )

    body = [
        h.p["Undo cannot bring them back, but a backup can. ", about],
        hint(last_backup(app)),
        backup_button("main"),
        [option(label, age) for label, age in AGES.items()],
    ]
    return Dialog(title, body)


def _fights_before(app: App, time: int) -> str:
    count = sum(each.at < time for each in app.store.finished.stubs.all())
    return history_text(count, 0)


def _remove_fights(app: App, time: int) -> None:
    finished = app.store.finished
    finished.stubs.refresh()
    app.say(f"Removed {_fights_before(app, time) or 'nothing'}.")
    for each in finished.stubs.all():
        if each.at < time:
            finished.remove(each.id)


def _entries_before(app: App, time: int) -> str:
    log = app.store.log
    volumes, chunks = log.older_than(time)
    count = sum(each.entries for each in volumes)
    count += sum(len(log.chunks.get(each) or ()) for each in chunks)
    return history_text(0, count)


def _remove_entries(app: App, time: int) -> None:
    app.store.log.refresh()
    app.say(f"Removed {_entries_before(app, time) or 'nothing'}.")
    app.store.log.remove_older_than(time)


def _damaged(_: App, key: str) -> Dialog:
    remove: Tap = call(then_close, call(_remove_damaged, key))
    about = "Undo cannot bring it back. Its notice offers it as a download, and a backup keeps it."
    return Dialog(
        "Remove the damaged save",
        [h.p[about], button([icon("trash"), "Remove it for good"], remove, "danger")],
    )


def _remove_damaged(app: App, key: str) -> None:
    app.store.refresh()
    if any(each.key == key for each in app.store.damaged):
        app.store.backend.remove(key)
        app.store.refresh()
        app.say("Removed the damaged save.")
