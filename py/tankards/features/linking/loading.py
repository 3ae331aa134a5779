"""The taps that begin a link, whose code is downloaded with the live table's and only then."""

from tankards.app.app import App
from tankards.app.platform_requests import LoadCode
from tankards.app.taps import call, with_input
from tankards.features.live.loading import has_code
from tankards.storage.exchange.invitation import Invitation


def offer(app: App) -> None:
    if has_code(app, or_later=call(offer)):
        from tankards.features.linking.devices import handlers

        handlers.offer(app)


def accept(app: App, invitation: Invitation) -> None:
    if has_code(app, or_later=call(accept, invitation)):
        from tankards.features.linking.devices import handlers

        handlers.accept(app, invitation)


def resume(app: App) -> None:
    """Take up the link that is saved, if this tab has not. It says nothing, as no tap asked."""
    if app.brokers is None or app.linking.is_on or not app.store.is_linked:
        return
    if not app.has_live_code:
        app.platform_requests.append(LoadCode("live", with_input(_on_loaded)))
        return
    from tankards.features.linking.devices import handlers

    handlers.resume(app)


def _on_loaded(app: App, loaded: bool) -> None:
    if loaded:
        app.has_live_code = True
        resume(app)
