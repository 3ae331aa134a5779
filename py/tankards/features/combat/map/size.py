"""The dialog in which the GM sets the map's size, and fits a picture under it."""

from math import ceil

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call, with_input
from tankards.features.combat import encounters
from tankards.features.combat.fight import Fight, fight_of
from tankards.model.content.battle_map import LARGEST, SMALLEST
from tankards.model.encounter.commands import SetMapPicture, SetMapSize
from tankards.model.encounter.state import Encounter
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, icon_button, opens, segmented
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair, row, warning
from tankards.ui.widgets.steppers import stepper

USUAL_SIZES = ((6, 8), (10, 10), (16, 10), (16, 16))
FIRST_WIDTH = 12  # in squares, of a picture that has yet to be fitted
_SLIVER = 0.1  # of a square: so little of a picture gets no row of its own


def openers(encounter: Encounter) -> h.Node:
    opener = opens(call(_dialog, encounter.id))
    return [
        button(f"Size: {encounter.map.columns} by {encounter.map.rows}", opener, "quiet map-size"),
        icon_button("image", "Picture under the map", opener),
    ]


def _dialog(app: App, encounter_id: str) -> Dialog:
    from tankards.features.pictures.views import NOT_HERE, picker

    fight = fight_of(app, encounter_id)
    battle_map, picks = fight.encounter.map, with_input(_use_picture, encounter_id)
    is_covered = bool(battle_map.fog) or fight.encounter.is_on
    fog_hint = is_covered and hint("Fog covers all of a new picture, until you lift it.")
    if not battle_map.picture:
        return Dialog("Size and picture", [_sizes(fight), picker("Add a picture", picks), fog_hint])

    def fits(columns: int) -> Tap:
        return call(_fit, encounter_id, columns)

    stub = app.store.pictures.stubs.get(battle_map.picture)
    shape = _rows_per_column(app, fight.encounter, battle_map.picture)
    is_cut = battle_map.columns * shape - _SLIVER > battle_map.rows
    width = stepper("Width in squares", battle_map.columns, fits, SMALLEST, LARGEST)
    remove = button([icon("trash"), "Remove the picture"], fight.does(SetMapPicture("")))
    return Dialog(
        "Size and picture",
        [
            row("Width in squares", width, "The rows follow the picture's shape"),
            pair(picker("Another picture", picks), remove),
            fog_hint,
            is_cut and warning(f"Its foot is cut off, since a map has at most {LARGEST} rows."),
            not stub and warning(NOT_HERE),
        ],
    )


def _sizes(fight: Fight) -> h.Node:
    columns, rows = fight.encounter.map.columns, fight.encounter.map.rows
    usual = [(each, f"{each[0]} by {each[1]}") for each in USUAL_SIZES]
    across = stepper(
        "Columns", columns, lambda n: fight.does(SetMapSize(n, rows)), SMALLEST, LARGEST
    )
    down = stepper("Rows", rows, lambda n: fight.does(SetMapSize(columns, n)), SMALLEST, LARGEST)
    return [
        segmented(
            "Usual sizes", usual, (columns, rows), lambda it: fight.finishes(SetMapSize(*it))
        ),
        row("Columns", across),
        row("Rows", down),
    ]


def _use_picture(app: App, encounter_id: str, picture: str) -> None:
    """Put a picture under the map, at a width that shows all of it and cuts nothing off."""
    encounter = encounters.required(app, encounter_id)
    wanted = encounter.map.columns if encounter.map.picture else FIRST_WIDTH
    widest = int(LARGEST / _rows_per_column(app, encounter, picture))
    columns = max(min(wanted, widest), _in_use(encounter)[0])
    size = _fitted(app, encounter, picture, columns)
    encounters.command(app, encounter_id, SetMapPicture(picture), size)


def _fit(app: App, encounter_id: str, columns: int) -> None:
    encounter = encounters.required(app, encounter_id)
    encounters.command(app, encounter_id, _fitted(app, encounter, encounter.map.picture, columns))


def _fitted(app: App, encounter: Encounter, picture: str, columns: int) -> SetMapSize:
    rows = ceil(columns * _rows_per_column(app, encounter, picture) - _SLIVER)
    return SetMapSize(columns, min(max(rows, _in_use(encounter)[1]), LARGEST))


def _rows_per_column(app: App, encounter: Encounter, picture: str) -> float:
    stub = app.store.pictures.stubs.get(picture)
    return stub.height / stub.width if stub else encounter.map.rows / encounter.map.columns


def _in_use(encounter: Encounter) -> tuple[int, int]:
    """Count the fewest columns and rows that hold every token and all the terrain."""
    used = [each.square for each in encounter.combatants if each.square]
    used += (each.square for each in encounter.map.terrain)
    return (
        max([SMALLEST, *(each.column + 1 for each in used)]),
        max([SMALLEST, *(each.row + 1 for each in used)]),
    )
