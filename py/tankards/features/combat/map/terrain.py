"""How a map's labels are drawn: as terrain, or as a lettered flag that the legend explains."""

from string import ascii_uppercase
from typing import NamedTuple

import htpy as h

from tankards.model.basics.memo import memo
from tankards.model.content.battle_map import FOG, BattleMap

TERRAINS = ("Wall", "Water", "Ice", "Fire", "Trees")  # each has a pattern in 23-map-terrain.css


class Look(NamedTuple):
    """A label, the CSS class of its pattern, and the letter on its flag if it is no terrain."""

    label: str
    pattern: str
    letter: str = ""


def terrain_look(name: str) -> Look:
    return Look(name, f"terrain-{name.lower()}")


@memo
def looks(battle_map: BattleMap) -> dict[str, Look]:
    """Return the look of each label on a map, by its casefolded text."""
    found: dict[str, Look] = {}
    for each in battle_map.terrain:
        key = each.label.casefold()
        if key.title() in TERRAINS:
            found[key] = terrain_look(key.title())
        elif key not in found:
            taken = {look.letter for look in found.values()}
            found[key] = Look(each.label, "terrain-flag", _free_letter(each.label, taken))
    return found


def _free_letter(label: str, taken: set[str]) -> str:
    letters = (each for each in (*label[:1].upper(), *ascii_uppercase) if each not in taken)
    return next(letters, str(len(taken)))


def swatch(look: Look) -> h.Element:
    return h.span(class_=["swatch", look.pattern], data_letter=look.letter or None)


def legend(battle_map: BattleMap, *, only_flags: bool = False) -> h.Node:
    """Name each pattern and flag that is on the map."""
    drawn = [*looks(battle_map).values(), *[terrain_look(FOG)] * bool(battle_map.fog)]
    listed = [h.li[swatch(each), each.label] for each in drawn if each.letter or not only_flags]
    return bool(listed) and h.ul(class_="map-legend", aria_label="Legend")[listed]
