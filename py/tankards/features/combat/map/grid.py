"""The map's squares. A row is drawn, and sent to the page, only when what is on it changes."""

from typing import NamedTuple

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call, with_input
from tankards.features.combat.fight import Fight
from tankards.features.combat.map.handlers import MOVE, on_square, paint_stroke, tap_square
from tankards.features.combat.map.terrain import Look, legend, looks
from tankards.features.combat.map.tokens import Token, condition_tags, piece, token_of
from tankards.mechanics.position import Square
from tankards.model.basics.memo import memo
from tankards.model.content.battle_map import FOG, BattleMap
from tankards.model.encounter.state import Combatant, Encounter
from tankards.ui.tap_ids import tap_id
from tankards.ui.view_cache import cached_by_value, cached_element

MOST_TOKENS = 4  # drawn on one square

_KEYS = (
    "Map. The arrow keys choose a square, and Enter taps it. With a brush, Shift and the arrow "
    "keys paint. Plus and minus zoom."
)


class _Ground(NamedTuple):
    """What is painted on one square."""

    look: Look | None = None
    has_fog: bool = False


def grid(app: App, fight: Fight, picked: Combatant | None, tool: str) -> h.Element:
    """Draw the map in a frame that zooms. It is one tab stop, and `map.js` works its gestures."""
    encounter = fight.encounter
    paints = tool != MOVE and tap_id(with_input(paint_stroke, encounter.id))
    return h.battle_map(
        id="map-frame",
        class_=[*_frame_classes(encounter, fight.is_whole), "painting" if paints else "moving"],
        role="group",
        tabindex="0",
        aria_label=_KEYS,
        data_input=paints or None,
    )[_board(app, encounter, _rows(encounter, picked, encounter.id))]


def read_only_map(app: App, encounter: Encounter) -> h.Node:
    """Draw a map as players see it, with its legend and no taps. It fills the box that it is in."""
    if not encounter.mapped:
        return None
    said = [
        f"{it.name} is at {square_name(it.square)}." for it in encounter.combatants if it.square
    ]
    frame = h.div(
        class_=_frame_classes(encounter, False), role="img", aria_label=" ".join(["Map.", *said])
    )
    return h.div(class_="map-display")[
        frame[_board(app, encounter, _rows(encounter, None, ""))], legend(encounter.map)
    ]


def square_name(square: Square) -> str:
    return f"row {square.row + 1}, column {square.column + 1}"


def _frame_classes(encounter: Encounter, sees_through_fog: bool) -> list[str]:
    battle_map = encounter.map
    fog = "thin-fog" if sees_through_fog else "thick-fog"
    return ["map", f"columns-{battle_map.columns}", f"rows-{battle_map.rows}", fog]


def _board(app: App, encounter: Encounter, rows: h.Node) -> h.Element:
    picture = encounter.map.picture or app.live.map_picture(encounter.id)
    if not (picture and app.store.pictures.has(picture)):
        return h.div(class_="map-board")[rows]
    from tankards.features.pictures.views import image  # most maps have none

    under = h.div(id="map-picture", aria_hidden="true")[image(app, picture, "")]
    return h.div(class_="map-board pictured")[under, rows]


def _rows(encounter: Encounter, picked: Combatant | None, tapped_in: str) -> h.Node:
    """Draw every row. Its squares are buttons of the encounter `tapped_in`, unless that is ""."""
    placed: list[list[tuple[int, Token]]] = [[] for _ in range(encounter.map.rows)]
    for square in dict.fromkeys(each.square for each in encounter.combatants if each.square):
        tokens = (token_of(encounter, each, picked) for each in on_square(encounter, square))
        placed[square.row] += ((square.column, each) for each in tokens)
    return [
        _row(tapped_in, row, grounds, tuple(placed[row]))
        for row, grounds in enumerate(_grounds(encounter.map))
    ]


@memo
def _grounds(battle_map: BattleMap) -> list[tuple[_Ground, ...]]:
    """What is on every square, row by row."""
    rows = [[_Ground()] * battle_map.columns for _ in range(battle_map.rows)]
    for each in battle_map.markings:
        row, column = rows[each.square.row], each.square.column
        if each.is_fog:
            row[column] = _Ground(row[column].look, True)
        else:
            row[column] = _Ground(looks(battle_map)[each.label.casefold()], row[column].has_fog)
    return [tuple(each) for each in rows]


@cached_by_value
@cached_element
def _row(
    tapped_in: str, row: int, grounds: tuple[_Ground, ...], placed: tuple[tuple[int, Token], ...]
) -> h.Element:
    squares = [
        _square(tapped_in, Square(column, row), ground, [t for at, t in placed if at == column])
        for column, ground in enumerate(grounds)
    ]
    return h.div(id=f"map-row-{row}", class_="map-row")[squares]


def _square(tapped_in: str, square: Square, ground: _Ground, here: list[Token]) -> h.Element:
    label, pattern, letter = ground.look or ("", "", "")
    states = {"fog": ground.has_fog, "occupied": bool(here), "shared": len(here) > 1}
    drawn = {"class": " ".join(filter(None, ("square", pattern, *filter(states.get, states))))}
    if letter:
        drawn["data-letter"] = letter
    if not tapped_in:
        return h.div(drawn)[_tokens(tapped_in, here)]
    facts = (square_name(square), label, FOG * ground.has_fog, *(each.text for each in here))
    return h.button(
        drawn,
        type="button",
        tabindex="-1",
        aria_label=", ".join(filter(None, facts)),
        title=label if letter else None,
        data_tap=tap_id(call(tap_square, tapped_in, square)),
    )[_tokens(tapped_in, here)]


def _tokens(tapped_in: str, here: list[Token]) -> h.Node:
    """Draw as many as fit, the picked one among them, and count the rest."""
    if not here:
        return None
    shown, more = here, None
    if len(here) > MOST_TOKENS:
        shown = sorted(here, key=lambda each: "picked" not in each.states)[: MOST_TOKENS - 1]
        more = h.span(class_="map-more", data_count=f"+{len(here) - len(shown)}")
    tokens = [
        h.span(class_="map-token")[piece(tapped_in, each), condition_tags(each)] for each in shown
    ]
    return h.span(class_="map-tokens")[tokens, more]
