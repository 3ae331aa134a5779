"""`#/notebook`, and the page in play on other screens. Markdown is imported only to draw one."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, page_in_play, preferences
from tankards.app.handlers.page_in_play import may_show_pages
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.campaign.status import gm_switch
from tankards.features.notebook import adventure_offer
from tankards.features.notebook.picking import has_pages, page_picker
from tankards.model.content.campaign import Campaign
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice_link, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, row

HIDDEN = "The notebook is hidden while players can see this screen"


def screen(app: App) -> Screen:
    """Draw `#/notebook`."""
    instead: h.Node
    if not app.store.preferences.gm:
        instead = [hint("The notebook holds the GM's private pages."), gm_switch(app)]
    elif not may_show_pages(app):
        instead = _hidden()
    else:
        from tankards.features.notebook.views import screen

        return screen.screen(app)
    return Screen("Notebook", [heading("Notebook"), card(None, instead)])


def page_card(app: App, campaign: Campaign) -> h.Node:
    """Draw the page in play, with the ways to the next and the previous, or a way to pick one."""
    if not may_show_pages(app):
        return card("The page in play", _hidden())
    if page := page_in_play.of(app, campaign.id):
        from tankards.features.notebook.views.in_play import in_play_card

        return in_play_card(app, page)
    if not has_pages(app, campaign.id):
        return card("The page in play", adventure_offer.offer(app, campaign), _notebook_link())
    pick = button([icon("play"), "Put a page in play"], page_picker(campaign.id))
    return card("The page in play", pick, _notebook_link())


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
        # A map has the log's column, so the page and the log stay below the fight.
        beside = page_card(app, campaigns.of(app, fight))
        return replace(screen, beside=beside, roomy=fight.mapped)
    tab = link([icon("feather"), "Page"], to("notebook", page.id), "page-tab", "Page in play")
    return replace(screen, bar=[screen.bar, tab])


def _hidden() -> h.Node:
    return row(HIDDEN, button("Only I see it now", call(preferences.share_screen, False)))


def _notebook_link() -> h.Node:
    detail = "Your private pages: scenes, places and people"
    return choice_link("Notebook", detail, to("notebook"), icon("feather"))
