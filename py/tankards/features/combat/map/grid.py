"""The map's squares. A row is drawn, and sent to the page, only when what is on it changes."""

import htpy as h

from tankards.app.taps import call
from tankards.features.combat.map.handlers import Tool, on_square, tap_square
from tankards.features.combat.map.tokens import Token, condition_tags, piece, token_of
from tankards.mechanics.position import Square
from tankards.model.basics.memo import memo
from tankards.model.content.battle_map import BattleMap
from tankards.model.encounter.state import Combatant, Encounter
from tankards.ui.tap_ids import tap_id
from tankards.ui.view_cache import cached_by_value, cached_element

MOST_TOKENS = 4  # drawn on one square

_PATTERNS = {each.value.casefold() for each in (Tool.WALL, Tool.ICE, Tool.FOG)}


def grid(encounter: Encounter, picked: Combatant | None, tool: Tool) -> h.Element:
    """Draw the map in a frame that scrolls. It is one tab stop, and `map.js` works its keys."""
    placed: list[list[tuple[int, Token]]] = [[] for _ in range(encounter.map.rows)]
    for square in dict.fromkeys(each.square for each in encounter.combatants if each.square):
        tokens = (token_of(encounter, each, picked) for each in on_square(encounter, square))
        placed[square.row] += ((square.column, each) for each in tokens)
    rows = [
        _row(encounter.id, row, labels, tuple(placed[row]))
        for row, labels in enumerate(_labels(encounter.map))
    ]
    return h.div(
        id="map",
        class_=["map", tool is Tool.MOVE and "moving"],
        role="group",
        tabindex="0",
        aria_label="Map. The arrow keys choose a square, and Enter taps it.",
    )[rows]


def square_name(square: Square) -> str:
    return f"row {square.row + 1}, column {square.column + 1}"


@memo
def _labels(battle_map: BattleMap) -> list[tuple[str, ...]]:
    """Every square's label, row by row."""
    rows = [[""] * battle_map.columns for _ in range(battle_map.rows)]
    for each in battle_map.markings:
        rows[each.square.row][each.square.column] = each.label
    return [tuple(each) for each in rows]


@cached_by_value
@cached_element
def _row(
    encounter_id: str, row: int, labels: tuple[str, ...], placed: tuple[tuple[int, Token], ...]
) -> h.Element:
    squares = [
        _square(encounter_id, Square(column, row), label, [t for at, t in placed if at == column])
        for column, label in enumerate(labels)
    ]
    return h.div(id=f"map-row-{row}", class_="map-row")[squares]


def _square(encounter_id: str, square: Square, label: str, here: list[Token]) -> h.Element:
    pattern = label.casefold() if label.casefold() in _PATTERNS else label and "marked"
    name = ", ".join(filter(None, (square_name(square), label, *(each.text for each in here))))
    return h.button(
        type="button",
        class_=["square", pattern, bool(here) and "occupied", len(here) > 1 and "shared"],
        tabindex="-1",
        aria_label=name,
        data_label=label or None,
        data_tap=tap_id(call(tap_square, encounter_id, square)),
    )[_tokens(encounter_id, here)]


def _tokens(encounter_id: str, here: list[Token]) -> h.Node:
    """Draw as many as fit, the picked one among them, and count the rest."""
    shown, more = here, None
    if len(here) > MOST_TOKENS:
        shown = sorted(here, key=lambda each: "picked" not in each.states)[: MOST_TOKENS - 1]
        more = h.span(class_="map-more", data_count=f"+{len(here) - len(shown)}")
    tokens = [
        h.span(class_="map-token")[piece(encounter_id, each), condition_tags(each)]
        for each in shown
    ]
    return [tokens, more]
