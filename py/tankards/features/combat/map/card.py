"""C9: the card that holds a fight's map, with its tools, its legend and what the next tap does."""

from functools import partial
from itertools import groupby

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.combat.fight import Fight
from tankards.features.combat.map import handlers
from tankards.features.combat.map.grid import grid, square_name
from tankards.features.combat.map.handlers import MOVE, MapForm, off_the_map, on_square
from tankards.features.combat.map.terrain import legend
from tankards.features.combat.map.tokens import Token, piece, token_of
from tankards.model.encounter.state import Combatant
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint, rule
from tankards.ui.wording.words import squares


def battle_map(app: App, fight: Fight, closer: h.Node = None) -> h.Node:
    """Draw the card, with any `closer` in place of its title.

    Whatever a tap on a square changes is below the squares, so they stay put.
    """
    encounter, form = fight.encounter, app.draft(MapForm)
    if not encounter.mapped:
        return None
    picked, tool = form.picked(encounter), MOVE if fight.player else form.tool
    setup: h.Node = None
    tools: h.Node = None
    if fight.player:
        below = [_status(_advice_for_player(fight, picked)), legend(encounter.map)]
    else:
        from tankards.features.combat.map import painting, size  # a player needs neither

        setup, tools = size.openers(encounter), painting.tools(tool)
        moving = [_status(_advice(fight, picked)), _picks(fight, picked)]
        below = [
            moving if tool == MOVE else painting.options(fight, form),
            legend(encounter.map, only_flags=True),
        ]
    return h.section(class_=["card map-card", not fight.player and "with-tools"])[
        h.div(class_="map-head")[closer or h.h2[rule("Map", "C9")], setup, _zoom_buttons()],
        grid(app, fight, picked, tool),
        tools,
        h.div(class_="map-below")[below],
    ]


@cached_by_value
def _zoom_buttons() -> h.Node:
    """Draw the buttons that `map.js` answers, since zooming changes nothing that Python knows."""
    return h.div(class_="map-zoom", data_repeat="Zoom")[
        [
            h.button(type="button", class_="btn bare", aria_label=label, data_zoom=key)[icon(name)]
            for label, key, name in (("Zoom out", "-", "zoom-out"), ("Zoom in", "+", "zoom-in"))
        ]
    ]


def _status(advice: str) -> h.Node:
    return h.div(role="status")[advice and hint(advice)]


def _advice_for_player(fight: Fight, picked: Combatant | None) -> str:
    """Advise a live player, who can move only their own token."""
    own = next(filter(fight.runs, fight.encounter.combatants), None)
    if own is None:
        return ""
    if own.square is None or (picked and picked.id == own.id):
        return f"Tap a square to put {own.name} there."
    return f"Drag your token, or tap it and then a square.{_whereabouts(fight, own)}"


def _advice(fight: Fight, picked: Combatant | None) -> str:
    """Say what the next tap on a square does, and how far away the others are."""
    encounter = fight.encounter
    if picked:
        return f"Tap a square to move {picked.name} there.{_whereabouts(fight, picked)}"
    if waiting := off_the_map(encounter):
        advice = f"Tap an empty square to put {waiting[0].name} there."
    else:
        advice = "Drag a token, or tap it and then a square."
    return advice + (_whereabouts(fight, encounter.acting) if encounter.acting else "")


def _whereabouts(fight: Fight, who: Combatant) -> str:
    if who.square is None:
        return ""
    standing = fight.nearest_first(who, {each.id for each in fight.encounter.standing} - {who.id})
    foes_first = sorted(standing, key=lambda each: each.foe == who.foe)
    others = [
        f" {', '.join(each.name for each in group)}: {squares(distance)}."
        for distance, group in groupby(foes_first, partial(fight.encounter.distance, who))
        if distance is not None
    ]
    named = token_of(fight.encounter, who).text
    return f" {named} is at {square_name(who.square)}.{''.join(others)}"


def _picks(fight: Fight, picked: Combatant | None) -> h.Node:
    return [_picked_choices(fight, picked), _waiting(fight, picked)]


def _picked_choices(fight: Fight, picked: Combatant | None) -> h.Node:
    """Offer everyone on the picked token's square, and to take that token off the map."""
    if not (picked and picked.square):
        return None
    encounter = fight.encounter
    here = tuple(token_of(encounter, each, picked) for each in on_square(encounter, picked.square))
    off = call(handlers.move, encounter.id, picked.id, None)
    return [
        len(here) > 1 and _token_buttons(encounter.id, "On this square", here),
        button(f"Take {picked.name} off the map", off),
    ]


def _waiting(fight: Fight, picked: Combatant | None) -> h.Node:
    encounter = fight.encounter
    waiting = tuple(token_of(encounter, each, picked) for each in off_the_map(encounter))
    return bool(waiting) and _token_buttons(encounter.id, "Off the map", waiting)


@cached_by_value
def _token_buttons(encounter_id: str, title: str, tokens: tuple[Token, ...]) -> h.Node:
    def picks(token: Token) -> h.Node:
        picked = "picked" in token.states
        tap = call(handlers.pick, encounter_id, "" if picked else token.who)
        handle = h.span(class_="map-handle")[piece(encounter_id, token)]
        label = f"Pick {token.name}"
        return button([handle, token.name], tap, "toggle", label=label, pressed=picked)

    return h.div(role="group", aria_label=title)[hint(title), chips(map(picks, tokens))]
