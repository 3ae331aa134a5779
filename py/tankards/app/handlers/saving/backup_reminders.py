"""When to remind the player to make a backup."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import Persist

DAY = 24 * 60 * 60
FIRST_REMINDER = DAY
LATER_REMINDERS = 14 * DAY


def start(app: App) -> None:
    """Schedule the first reminder and ask for lasting storage. Call it when work is first saved."""
    if not app.store.preferences.remind_at:
        app.store.preferences = replace(
            app.store.preferences, remind_at=int(app.clock()) + FIRST_REMINDER
        )
        ask_platform(app, Persist())


def is_due(app: App) -> bool:
    return 0 < app.store.preferences.remind_at <= app.clock()


def put_off(app: App) -> None:
    app.store.preferences = replace(
        app.store.preferences, remind_at=int(app.clock()) + LATER_REMINDERS
    )


def note_copy(app: App, at: int) -> None:
    """Count as a backup a copy of everything that a linked device confirmed at this time."""
    start(app)
    remind_at = max(app.store.preferences.remind_at, at + LATER_REMINDERS)
    app.store.preferences = replace(app.store.preferences, remind_at=remind_at)
