"""Documents that could not be saved, or could not be drawn."""

from tankards.app.app import App


def would_lose_work(app: App) -> bool:
    """Whether closing the page would lose an unsaved character, fight, campaign or page."""
    return any(each.unsaved if app.saving else each.ids() for each in app.store.merged.values())


def try_again(app: App) -> None:
    """Bring back what was set aside because it could not be drawn."""
    app.store.bring_back()
