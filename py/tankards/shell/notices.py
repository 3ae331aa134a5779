"""Notices that stay in view: unsaved work, a damaged save and a newer version."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls, preferences, updates
from tankards.app.handlers.saving import saves
from tankards.app.platform_requests import Copy, Download
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.backups.reminders import backup_button
from tankards.storage.saves.repository import Damaged
from tankards.ui.update_button import update_button
from tankards.ui.widgets.buttons import button, icon_button, link
from tankards.ui.widgets.icons import icon


def saving(app: App) -> h.Node:
    if app.saving and not app.store.unsaved:
        return _room(app)
    backup = backup_button()
    if app.saving:
        return _notice(
            "Not saved.",
            " The browser's storage is full. Earlier saves are whole.",
            [backup, link("Make room", to("saves"))],
        )
    return _notice(
        "Not saving.", " The browser blocks storage: all goes when you close it.", backup
    )


def _room(app: App) -> h.Node:
    """Warn that the storage is nearly full or the archive shut, until the warning is put away."""
    if app.room.nearly_full:
        title, text, way = "Storage is nearly full.", " All is saved so far.", "Make room"
    elif app.store.archive.failing:
        title, text, way = "The archive will not open.", " Play on: nothing is lost.", "More"
    else:
        return None
    if title in app.view.folds or app.view.route.part(0) == "saves":
        return None
    put_away = icon_button("x", "Put this away", call(controls.toggle_fold, title))
    return h.div(class_="notice calm")[h.p[h.b[title], text], link(way, to("saves")), put_away]


def update(app: App) -> h.Node:
    """Offer a newer version in a notice, except on a screen that is used in play."""
    if not updates.is_offered(app) or _in_play(app):
        return None
    return h.div(class_="notice calm")[
        h.p["The app or a campaign has a new version."], update_button(app, "Update")
    ]


def update_in_play(app: App) -> h.Node:
    """Offer a newer version in the top bar during play, where no button moves to make room."""
    if not (updates.is_offered(app) and _in_play(app)):
        return None
    return h.span(class_="update")[
        update_button(app, ["Update", h.span(class_="unseen")[" to the new version"]])
    ]


def _in_play(app: App) -> bool:
    return app.view.route.part(0) in ("roll", "tricks") or bool(app.view.route.part(1))


def damaged(app: App) -> h.Node:
    """Draw a notice for each save that cannot be read. It can be put away until the next start."""
    return [_damaged(each) for each in app.store.damaged if each.key not in app.view.folds]


def _damaged(each: Damaged) -> h.Node:
    kind = each.key.partition("/")[0]
    actions = [
        button("Download it", call(controls.ask_platform, _as_file(each))),
        each.crash and button("Copy the details", call(controls.ask_platform, Copy(each.crash))),
        each.crash and button("Try again", call(saves.try_again)),
        kind == "preferences" and not each.crash and button("Reset them", call(preferences.reset)),
        kind != "preferences" and link("Remove it", to("saves")),
        icon_button("x", "Put this away", call(controls.toggle_fold, each.key)),
    ]
    title = f"{each.name} cannot be opened."
    return _notice(title, f" {each.problem} It is left untouched.", actions)


def _notice(title: str, text: str, action: h.Node = None) -> h.Node:
    return h.div(class_="notice")[icon("triangle-alert"), h.p[h.b[title], text], action]


def _as_file(each: Damaged) -> Download:
    return Download(f"{each.key.replace('/', '-')}.json", each.text)
