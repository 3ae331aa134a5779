"""The dialog that puts a page in play. It needs none of the code that is downloaded later."""

from tankards.app.app import App
from tankards.app.handlers import page_in_play
from tankards.app.handlers.page_in_play import put_in_play, require_privacy
from tankards.app.route import to
from tankards.app.taps import Tap, call
from tankards.model.scenes.page import in_order
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.icons import icon


def has_pages(app: App, campaign_id: str) -> bool:
    return any(each.campaign == campaign_id for each in app.store.pages.all())


def page_picker(campaign_id: str, *, then_read: bool = False) -> Tap:
    """Make the tap that lists the pages, to put one in play. `then_read` also opens that one."""
    return opens(call(_picker, campaign_id, then_read))


def _picker(app: App, campaign_id: str, then_read: bool) -> Dialog:
    require_privacy(app)
    now, handler = page_in_play.of(app, campaign_id), _read if then_read else put_in_play
    listed = [
        choice(each.title, None, call(handler, campaign_id, each.id), pressed=each is now)
        for each in in_order(app.store.pages.all(), campaign_id)
    ]
    away = button([icon("x"), "Put the page away"], call(put_in_play, campaign_id, ""))
    return Dialog("Put a page in play", [listed, away if now else None])


def _read(app: App, campaign_id: str, page_id: str) -> None:
    put_in_play(app, campaign_id, page_id)
    app.go(to("notebook", page_id))
