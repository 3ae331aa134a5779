"""C9: the card that holds a map of 10 ft squares, with its tools and its size."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call, with_input
from tankards.features.combat.fight import Fight
from tankards.features.combat.map import handlers
from tankards.features.combat.map.grid import grid, square_name
from tankards.features.combat.map.handlers import MapForm, Tool, off_the_map, on_square
from tankards.features.combat.map.tokens import Token, piece, token_of
from tankards.model.content.battle_map import LARGEST, MAX_LABEL, SMALLEST
from tankards.model.encounter.commands import SetMapSize
from tankards.model.encounter.state import Combatant
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, segmented
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.layout import card, chips, fold, hint, row, rule
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import squares


def battle_map(app: App, fight: Fight) -> h.Node:
    """Draw the card. Whatever a tap on a square changes is below the squares, so they stay put."""
    encounter, form = fight.encounter, app.draft(MapForm)
    if not encounter.mapped:
        return None
    picked = form.picked(encounter)
    if fight.player:
        return _players_map(fight, picked)
    typed = form.tool is Tool.TYPED and text_field(
        "Label", form.typed, with_input(handlers.type_label), most=MAX_LABEL, hint="Fire"
    )
    size = f"Size: {encounter.map.columns} by {encounter.map.rows}"
    return card(
        rule("Map", "C9"),
        fold("map-size", size, app.view.folds, lambda: _size(fight)),
        h.div(class_="stack")[_tools(form.tool), typed],
        grid(encounter, picked, form.tool),
        h.div(role="status")[hint(_guidance(fight, form, picked))],
        h.div(class_="stack map-picks")[_picked_choices(fight, picked), _waiting(fight, picked)],
        css_class="map-card",
    )


def _players_map(fight: Fight, picked: Combatant | None) -> h.Node:
    """The map on a live player's device, who can move only their own token."""
    own = next(filter(fight.runs, fight.encounter.combatants), None)
    if own is None:
        advice = ""
    elif own.square is None or (picked and picked.id == own.id):
        advice = f"Tap a square to put {own.name} there."
    else:
        advice = f"Drag your token, or tap it and then a square.{_whereabouts(fight, own)}"
    guidance = h.div(role="status")[advice and hint(advice)]
    return card(rule("Map", "C9"), grid(fight.encounter, picked, Tool.MOVE), guidance)


@cached_by_value
def _tools(chosen: Tool) -> h.Node:
    options = [(each, each.value) for each in Tool]
    return segmented("A tap on a square", options, chosen, lambda it: call(handlers.use_tool, it))


def _guidance(fight: Fight, form: MapForm, picked: Combatant | None) -> str:
    """Say what the next tap on a square does, and how far away the others are."""
    encounter = fight.encounter
    if form.tool is not Tool.MOVE:
        if not form.label:
            return "Type a label, then tap squares. With none, a tap clears a square."
        return f"Tap squares to mark them “{form.label}”. Tap one again to clear it."
    if picked:
        return f"Tap a square to move {picked.name} there.{_whereabouts(fight, picked)}"
    if waiting := off_the_map(encounter):
        advice = f"Tap an empty square to put {waiting[0].name} there. Each is 10 ft across."
    else:
        advice = "Drag a token, or tap it and then a square."
    return advice + (_whereabouts(fight, encounter.acting) if encounter.acting else "")


def _whereabouts(fight: Fight, who: Combatant) -> str:
    if who.square is None:
        return ""
    standing = fight.nearest_first(who, {each.id for each in fight.encounter.standing} - {who.id})
    foes_first = sorted(standing, key=lambda each: each.foe == who.foe)
    apart = ((each, fight.encounter.distance(who, each)) for each in foes_first)
    others = [
        f" {each.name}: {squares(distance)}." for each, distance in apart if distance is not None
    ]
    named = token_of(fight.encounter, who).text
    return f" {named} is at {square_name(who.square)}.{''.join(others)}"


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


def _size(fight: Fight) -> h.Node:
    columns, rows = fight.encounter.map.columns, fight.encounter.map.rows
    across = stepper(
        "Columns", columns, lambda n: fight.does(SetMapSize(n, rows)), SMALLEST, LARGEST
    )
    down = stepper("Rows", rows, lambda n: fight.does(SetMapSize(columns, n)), SMALLEST, LARGEST)
    return [row("Columns", across), row("Rows", down)]
