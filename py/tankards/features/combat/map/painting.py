"""The GM's tools for painting terrain and fog on the map."""

import htpy as h

from tankards.app.taps import call, with_input
from tankards.features.combat.fight import Fight
from tankards.features.combat.map import handlers
from tankards.features.combat.map.handlers import ERASE, LIFT, MOVE, TYPED, MapForm
from tankards.features.combat.map.terrain import TERRAINS, swatch, terrain_look
from tankards.model.content.battle_map import FOG, MAX_LABEL
from tankards.model.encounter.commands import LiftFog, MarkSquares
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint

_ICONS = {MOVE: "move", TYPED: "tag", ERASE: "eraser", LIFT: "eye"}
_ADVICE = {
    FOG: "Drag over what players must not see: foes, terrain and the picture.",
    LIFT: "Drag over fog to show players what is under it.",
    ERASE: "Drag over terrain to clear it. Fog stays.",
}


@cached_by_value
def tools(chosen: str) -> h.Node:
    def tool(name: str) -> h.Node:
        picture = icon(_ICONS[name]) if name in _ICONS else swatch(terrain_look(name))
        return button([picture, name], call(handlers.use_tool, name), pressed=name == chosen)

    names = (MOVE, FOG, LIFT, TYPED, ERASE, *TERRAINS)
    return h.div(class_="map-tools", role="group", aria_label="Tools")[map(tool, names)]


def options(fight: Fight, form: MapForm) -> h.Node:
    """Say what a drag does with the tool in use, and draw the controls that go with it."""
    advice = _ADVICE.get(form.tool, "Drag to paint. Two fingers move the map.")
    return [_control(fight, form), h.div(role="status")[hint(advice)]]


def _control(fight: Fight, form: MapForm) -> h.Node:
    battle_map = fight.encounter.map
    if form.tool == TYPED:
        typing = with_input(handlers.type_label)
        return text_field("Label", form.typed, typing, most=MAX_LABEL, hint="Pit")
    if form.tool == FOG:
        return button("Cover the whole map", fight.does(MarkSquares(battle_map.squares, FOG)))
    if form.tool == LIFT:
        no_fog = None if battle_map.fog else "The map has no fog."
        lifts = fight.does(LiftFog(battle_map.squares))
        return button("Lift all of the fog", lifts, disabled_reason=no_fog)
    return None
