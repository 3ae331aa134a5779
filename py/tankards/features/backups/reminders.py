"""Telling the player, before it matters, how not to lose a character."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import preferences
from tankards.app.handlers.saving import backup_reminders
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.backups import making
from tankards.ui.widgets.buttons import button, import_link, link, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, hint, pair
from tankards.ui.wording.words import date

ERASURE = (
    "On an iPhone or iPad, a site's saves are erased after 7 days of browsing without a visit. "
    "To keep yours, tap Share, then Add to Home Screen, and play from that icon."
)


def reminders(app: App) -> h.Node:
    """Draw the advice on backups, for the screens on which characters are made."""
    if not app.store.characters.all():
        had_one = import_link("Had a character? Paste its link")
        about = ["Characters live in this browser only. A ", h.a(href=str(to("saves")))["backup"]]
        return [
            had_one,
            hint(about, " keeps them safe if it clears its storage."),
        ]
    return [
        card(
            None,
            hint(last_backup(app), " ", h.a(href=str(to("saves")))["Keeping characters safe"]),
            pair(backup_button(), import_link()),
        ),
    ]


def erasure_warning(app: App) -> h.Node:
    """Warn that this device erases saves, until the player has dismissed that."""
    if not app.device.erases_saves or app.store.preferences.knows_of_erasure:
        return None
    return h.div(class_="notice calm")[
        h.p[h.b["Install this first. "], ERASURE],
        link("More", to("saves")),
        button("Got it", call(preferences.dismiss_erasure_warning)),
    ]


def overdue(app: App) -> h.Node:
    """Draw the reminder to back up, if one is due."""
    if not backup_reminders.is_due(app):
        return None
    later = button("Later", call(backup_reminders.put_off))
    buttons = h.div(class_="cluster")[backup_button(), later]
    return h.div(class_="notice calm screen-only")[h.p[last_backup(app)], buttons]


def last_backup(app: App) -> str:
    """Say when the last backup was made, or that there is none."""
    made = app.store.preferences.backed_up
    return (
        f"Last backup: {date(made)}." if made else "No backup yet: a browser can clear its storage."
    )


def backup_button(css_class: str = "") -> h.Node:
    return button([icon("download"), "Back up"], call(making.back_up), css_class)


def keep_awake(app: App) -> h.Node:
    """Draw the switch that keeps the screen awake, on a device that can."""
    on = app.store.preferences.keep_awake
    switch = toggle("Keep the screen awake", on, lambda new: call(preferences.keep_awake, new))
    return app.device.can_stay_awake and switch
