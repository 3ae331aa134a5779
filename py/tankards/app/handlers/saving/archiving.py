"""What the app does between taps to keep room for saves."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers.saving import pictures
from tankards.storage.saves import room

RETRY_SECONDS = 30  # after the archive has refused
MEASURE_SECONDS = 10
PICTURES_SECONDS = 3600


def make_room(app: App) -> None:
    """Begin to move to the archive what no longer changes, and see how full the storage is."""
    store, now = app.store, app.clock()
    if store.pictures.stubs.ids() and abs(now - app.room.pictures_cleared_at) >= PICTURES_SECONDS:
        app.room = replace(app.room, pictures_cleared_at=now)
        pictures.clear_unused(app)
    if not store.archive.failing or abs(now - app.room.tried_at) >= RETRY_SECONDS:
        app.room = replace(app.room, tried_at=now)
        store.move_to_archive(int(now))
    store.save_again()
    is_due = app.room.nearly_full or abs(now - app.room.measured_at) >= MEASURE_SECONDS
    if is_due and not store.archive.is_moving:
        app.room = replace(
            app.room, nearly_full=room.is_nearly_full(store.storage), measured_at=now
        )


def try_again(app: App) -> None:
    """Ask the archive again for all that it refused."""
    app.store.archive.try_again()
    app.room = replace(app.room, tried_at=0)
    make_room(app)
