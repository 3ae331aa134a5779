"""When to remind the player to make a backup."""

from tankards.app.controls import send
from tankards.app.errands import Persist
from tankards.app.loop import App

DAY = 24 * 60 * 60
FIRST_REMINDER = DAY
LATER_REMINDERS = 14 * DAY


def start(app: App) -> None:
    """There is now something on this device to lose."""
    if not app.store.preferences.remind_at:
        app.prefer(remind_at=int(app.clock()) + FIRST_REMINDER)
        send(app, Persist())


def is_due(app: App) -> bool:
    return 0 < app.store.preferences.remind_at <= app.clock()


def put_off(app: App) -> None:
    app.prefer(remind_at=int(app.clock()) + LATER_REMINDERS)
