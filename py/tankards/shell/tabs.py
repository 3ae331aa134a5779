"""The tabs, and which of them a person gets."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.route import Route, to
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.icons import icon


@dataclass(frozen=True)
class Tab:
    """One tab. `screen` is the first part of its address."""

    screen: str
    text: str
    icon: str


TABS = (
    Tab("roll", "Roll", "dices"),
    Tab("characters", "Characters", "user"),
    Tab("tricks", "Tricks", "sparkles"),
    Tab("combat", "Combat", "swords"),
    Tab("table", "Table", "radio"),
    Tab("odds", "Odds", "chart-column"),
)


def is_of_use(app: App, tab: Tab) -> bool:
    """Say whether to show a tab on this device. Before a game is picked, both games' tabs show."""
    campaign = campaigns.chosen(app)
    match tab.screen:
        case "tricks":
            return campaign is None or campaign.has_tricks
        case "table":
            return app.brokers is not None
        case "combat":
            return campaign is None or app.store.preferences.gm or _has_encounters(app)
    return True


def tabs(app: App) -> h.Node:
    """Draw this device's tabs, always including that of the current screen."""
    here = app.view.route.part(0)
    return [
        _link(tab, to(tab.screen) if tab.screen == here else _last_open(app, tab), here)
        for tab in TABS
        if tab.screen == here or is_of_use(app, tab)
    ]


def first_tabs() -> h.Node:
    """Draw the tabs as they stand before any save is read."""
    return [_link(tab, to(tab.screen), "") for tab in TABS if tab.screen != "table"]


def _has_encounters(app: App) -> bool:
    encounters, archived = app.store.encounters, app.store.finished.stubs
    # The last one answers for most devices, and spares a start from reading them all.
    return bool(
        encounters.get(app.store.preferences.encounter) or archived.ids() or encounters.all()
    )


def _last_open(app: App, tab: Tab) -> Route:
    """Return a tab's address: the sheet or fight last open under it, or else its list."""
    if tab.screen == "characters" and (character := characters.last_used(app)):
        return to(tab.screen, character.id)
    if tab.screen == "combat" and (encounter := app.store.preferences.encounter):
        return to(tab.screen, encounter)
    return to(tab.screen)


@cached_by_value
def _link(tab: Tab, route: Route, here: str) -> h.Node:
    current = "page" if tab.screen == here else None
    return h.a(href=str(route), aria_current=current)[icon(tab.icon), h.span[tab.text]]
