"""Placing a fight's map: beside each of its screens, or on a phone behind a button."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.features.combat.fight import Fight
from tankards.features.combat.map.card import battle_map
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.steppers import sets


@dataclass(frozen=True)
class _Opened:
    """When a phone's map was opened: the screen's stage, and whether it was its player's turn.

    The map gives way as soon as either changes, since the screen then has something to ask.
    """

    during: tuple[str, bool] | None = None


def with_map(app: App, fight: Fight, screen: Screen) -> Screen:
    """Give a fight's screen its map, if it uses one."""
    encounter = fight.encounter
    if not encounter.mapped:
        return screen

    def shown(pane: h.Node, css_class: str) -> Screen:
        return replace(screen, map=pane, css_class=f"{screen.css_class} {css_class}".strip())

    if app.device.wide:
        return replace(shown(battle_map(app, fight), "map-beside"), roomy=True)
    if not (encounter.started or fight.player):
        return replace(screen, body=[screen.body, battle_map(app, fight)])
    now = screen.stage, bool(fight.player and encounter.acting and fight.runs(encounter.acting))
    if app.draft(_Opened).during != now:
        opener = button([icon("map"), "Map", icon("chevron-down")], sets(_Opened(now)), "bare")
        return shown(opener, "map-closed")
    closer = button(["Map", icon("chevron-up")], sets(_Opened()), "bare", label="Map: put it away")
    opened = shown(battle_map(app, fight, closer), "map-open" + " under-dialog" * app.view.is_busy)
    return replace(opened, stage=f"{screen.stage} map", follow="")
