"""The taps that begin a link. Only running one downloads the code for linked devices."""

from tankards.app.app import App
from tankards.storage.exchange.invitation import Invitation


def offer(app: App) -> None:
    from tankards.features.linking.devices import handlers

    handlers.offer(app)


def accept(app: App, invitation: Invitation) -> None:
    from tankards.features.linking.devices import handlers

    handlers.accept(app, invitation)


def resume(app: App) -> None:
    """Take up the link that is saved, if this tab has not."""
    if app.brokers and app.store.is_linked and not app.linking.is_on:
        from tankards.features.linking.devices import handlers

        handlers.resume(app)
