"""Which of the notebook's pages is in play, and whether this screen may show it."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.participants import GM
from tankards.model.scenes.page import Page


def may_show_pages(app: App) -> bool:
    return app.store.preferences.gm and app.viewer is GM


def require_privacy(app: App) -> None:
    """Raise `IllegalMove` unless pages may be shown. That closes a dialog which was left open."""
    if not may_show_pages(app):
        raise IllegalMove("Players can see this screen.")


def of(app: App, campaign_id: str) -> Page | None:
    page_id = scenes.of(app, campaign_id).page
    page = app.store.pages.get(page_id) if page_id else None
    return page if page and page.campaign == campaign_id else None


def put_in_play(app: App, campaign_id: str, page_id: str) -> None:
    """Put a page in play, or none. It is no step of undo, which stays that of a running fight."""
    scenes.change(app, replace(scenes.required(app, campaign_id), page=page_id)).save()
    app.view.dialog = None
