"""The taps that take a device to a live table. Only running one downloads the table's code."""

from tankards.app.app import App
from tankards.storage.exchange.invitation import Invitation


def open_table(app: App) -> None:
    from tankards.features.live.devices import gm_handlers
    from tankards.features.live.views import gm_cards

    gm_handlers.open_table(app)
    gm_cards.begin_seating(app)


def join(app: App, invitation: Invitation) -> None:
    from tankards.features.live.devices import handlers

    handlers.join(app, invitation)


def rejoin(app: App) -> None:
    from tankards.features.live.devices import handlers

    handlers.rejoin(app)


def show_connection(app: App, checking: bool) -> None:
    from tankards.features.live.views import brokers

    brokers.show(app, checking)
