"""The notebook for the other screens. Its code is downloaded when a page is first to be shown."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, page_in_play, preferences
from tankards.app.handlers.page_in_play import may_show_pages
from tankards.app.platform_requests import LoadCode
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.features.campaign.status import gm_switch
from tankards.features.notebook.picking import has_pages, page_picker
from tankards.model.content.campaign import Campaign
from tankards.ui.notebook_link import notebook_link
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, row, warning

HIDDEN = "The notebook is hidden while players can see this screen"
NOT_DOWNLOADED = "The notebook did not download. It needs a signal the first time."
_CODE = "notebook.zip"


def screen(app: App) -> Screen:
    """Draw `#/notebook`."""
    instead: h.Node
    if not app.store.preferences.gm:
        instead = [hint("The notebook holds the GM's private pages."), gm_switch(app)]
    elif not (instead := _instead_of_pages(app)):
        from tankards.features.notebook.views import screen

        return screen.screen(app)
    return Screen("Notebook", [heading("Notebook"), card(None, instead)])


def page_card(app: App, campaign: Campaign) -> h.Node:
    """Draw the page in play, with the ways to the next and the previous, or a way to pick one."""
    page = page_in_play.of(app, campaign.id) if may_show_pages(app) else None
    if page and not _instead_of_pages(app):
        from tankards.features.notebook.views.in_play import in_play_card

        return in_play_card(app, page)
    if page or not may_show_pages(app):
        return card("The page in play", _instead_of_pages(app))
    if not has_pages(app, campaign.id):
        return card("The page in play", notebook_link())
    pick = button([icon("play"), "Put a page in play"], page_picker(campaign.id))
    return card("The page in play", pick, notebook_link())


def beside_fight(app: App, screen: Screen) -> Screen:
    """Add to a running fight's screen the page in play, or on a phone a tab that leads to it."""
    fight = app.store.encounters.get(app.fight_in_view) if app.fight_in_view else None
    if not (fight and fight.started and not fight.over and may_show_pages(app)):
        return screen
    page = page_in_play.of(app, fight.campaign)
    if page is None:
        pick = page_picker(fight.campaign, then_read=not app.device.wide)
        offer = button([icon("feather"), "Read a page beside the fight"], pick, "quiet")
        is_offered = has_pages(app, fight.campaign) and not screen.stage
        return replace(screen, body=[screen.body, offer]) if is_offered else screen
    screen = replace(screen, css_class=f"{screen.css_class} with-page")
    if app.device.wide:
        return replace(screen, beside=page_card(app, campaigns.of(app, fight)), roomy=False)
    tab = link([icon("feather"), "Page"], to("notebook", page.id), "page-tab", "Page in play")
    return replace(screen, bar=[screen.bar, tab])


def has_code(app: App) -> bool:
    """Say whether the notebook's modules can be imported. The first call asks for them."""
    if app.has_notebook_code is None and _CODE not in app.fetched:
        app.fetched[_CODE] = None
        app.platform_requests.append(LoadCode("notebook", with_input(_on_loaded)))
    return bool(app.has_notebook_code)


def _instead_of_pages(app: App) -> h.Node:
    """Say why no page can be shown just now, or give None if one can."""
    if not may_show_pages(app):
        return row(HIDDEN, button("Only I see it now", call(preferences.share_screen, False)))
    if has_code(app):
        return None
    if app.has_notebook_code is None:
        return h.p(class_="muted", role="status")["Opening the notebook…"]
    return [warning(NOT_DOWNLOADED), button("Try again", call(_try_again))]


def _try_again(app: App) -> None:
    app.has_notebook_code = None
    app.fetched.pop(_CODE, None)


def _on_loaded(app: App, loaded: bool) -> None:
    app.has_notebook_code = loaded
