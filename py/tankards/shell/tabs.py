"""The tabs, and which of them a person gets. Every other screen is in the menu."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.route import Route, to
from tankards.model.encounter.state import Encounter
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.icons import icon


@dataclass(frozen=True)
class Tab:
    """One tab. `screen` is the first part of its address."""

    screen: str
    text: str
    icon: str


_CHARACTERS = Tab("characters", "Characters", "users")
_SHEET = Tab("characters", "My sheet", "user")
_TABLE = Tab("table", "Table", "radio")
_NOTEBOOK = Tab("notebook", "Notebook", "feather")
_COMBAT = Tab("combat", "Combat", "swords")
_ROLL = Tab("roll", "Roll", "dices")
_MENU = Tab("menu", "Menu", "menu")

GM_TABS = (_TABLE, _NOTEBOOK, _COMBAT, _CHARACTERS, _ROLL, _MENU)
_ON_THE_WAY_IN = ("welcome", "run", "join", "open", "link")  # screens under no tab


def tabs(app: App) -> h.Node:
    """Draw this device's tabs. They are the same on every screen."""
    own, here = _tabs_of(app), app.view.route.part(0)
    current = "table" if here == "party" else here
    if all(tab.screen != current for tab in own) and current not in _ON_THE_WAY_IN:
        current = _MENU.screen
    return [_link(tab, _address(app, tab), current) for tab in own]


def first_tabs() -> h.Node:
    """Draw the tabs as they stand before any save is read."""
    return [_link(tab, to(tab.screen), "") for tab in (_CHARACTERS, _ROLL, _MENU)]


def _tabs_of(app: App) -> tuple[Tab, ...]:
    if app.store.preferences.gm:
        return GM_TABS
    sheet = _SHEET if characters.last_used(app) else _CHARACTERS
    fight = _last_fight(app)
    table, combat = [_TABLE] * bool(app.brokers), [_COMBAT] * bool(fight and fight.is_on)
    return (sheet, *table, *combat, _ROLL, _MENU)


def _address(app: App, tab: Tab) -> Route:
    """Return the sheet or fight last open under a tab, or else its list.

    The current tab leads up to its list, unless it is named for the sheet.
    """
    if tab.screen == app.view.route.part(0) and tab != _SHEET:
        return to(tab.screen)
    if tab.screen == "characters" and (character := characters.last_used(app)):
        return to(tab.screen, character.id)
    if tab.screen == "combat" and (fight := _last_fight(app)):
        return to(tab.screen, fight.id)
    return to(tab.screen)


def _last_fight(app: App) -> Encounter | None:
    fight = app.store.encounters.get(app.store.preferences.encounter)
    return None if fight and is_other_campaign(app, fight.campaign) else fight


@cached_by_value
def _link(tab: Tab, route: Route, current: str) -> h.Node:
    mark = "page" if tab.screen == current else None
    return h.a(href=str(route), aria_current=mark)[icon(tab.icon), h.span[tab.text]]
