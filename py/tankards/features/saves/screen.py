"""`#/saves`: backing up, restoring and installing."""

import htpy as h

from tankards.app.app import App
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.backups import making
from tankards.features.backups.reminders import ERASURE, backup_button, keep_awake, last_backup
from tankards.features.linking.deletions import deleted_card
from tankards.features.linking.screen import devices_card
from tankards.features.saves.room import room_card
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, columns, heading, hint, pair

TITLE = "Keeping characters safe"


def screen(app: App) -> Screen:
    copy = button(
        [icon("copy"), "Copy everything for the installed app"], call(making.copy_everything)
    )
    where = "" if app.store.is_linked else " and nowhere else"
    body = [
        heading(TITLE, f"Every change is saved at once, in this browser{where}."),
        columns(
            [
                card(
                    "Backup",
                    h.p["One file holds every character, campaign and encounter, and the log."],
                    hint(last_backup(app)),
                    pair(backup_button("main"), link([icon("upload"), "Restore"], to("open"))),
                ),
                devices_card(app),
                deleted_card(app),
            ],
            room_card(app),
            card(
                "Home screen",
                h.p["Installed, the app has its own icon and works with no signal."],
                h.p[ERASURE],
                h.p["That icon has saves of its own: copy yours here, and paste them there."],
                copy,
                hint("On Android, choose Install or Add to Home screen in the browser's menu."),
                keep_awake(app),
            ),
        ),
    ]
    return Screen(TITLE, body, without_log=True)
