"""The taps that take a device to a live table, whose code is downloaded only then."""

from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import LoadCode
from tankards.app.taps import Tap, call, with_input
from tankards.mechanics.errors import IllegalMove
from tankards.storage.exchange.invitation import Invitation

NOT_DOWNLOADED = "The code for the live table did not download. Check your signal and try again."


def open_table(app: App) -> None:
    if has_code(app, or_later=call(open_table)):
        from tankards.features.live.devices import handlers

        handlers.open_table(app)


def join(app: App, invitation: Invitation) -> None:
    if has_code(app, or_later=call(join, invitation)):
        from tankards.features.live.devices import handlers

        handlers.join(app, invitation)


def rejoin(app: App) -> None:
    if has_code(app, or_later=call(rejoin)):
        from tankards.features.live.devices import handlers

        handlers.rejoin(app)


def show_connection(app: App, checking: bool) -> None:
    if has_code(app, or_later=call(show_connection, checking)):
        from tankards.features.live.views import brokers

        brokers.show(app, checking)


def has_code(app: App, or_later: Tap) -> bool:
    """Say whether the code is here. If not, ask for it, and run the tap when it has come."""
    if not app.has_live_code:
        ask_platform(app, LoadCode("live", with_input(_on_loaded, or_later)))
        app.say("Downloading the live table…")
    return app.has_live_code


def _on_loaded(app: App, waiting: Tap, loaded: bool) -> None:
    if not loaded:
        raise IllegalMove(NOT_DOWNLOADED)
    app.has_live_code = True
    waiting(app)
