"""The parts of a map's picture that are cut off or covered in the players' copy."""

from math import ceil, floor
from typing import NamedTuple

from tankards.model.content.battle_map import BattleMap

# The stored picture has been shrunk and compressed, and both spread a pixel into its neighbours.
_SPREAD = 3  # pixels, in shrinking, and again in decoding a JPEG's colours
_BLOCK = 16  # pixels: all of one block of a JPEG is compressed together


class Box(NamedTuple):
    """A rectangle of pixels. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int


def height_in_grid(battle_map: BattleMap, width: int, height: int) -> int:
    """Return the height in pixels of a picture's part that is under the grid."""
    return max(1, min(height, battle_map.rows * width // battle_map.columns))


def fogged_boxes(battle_map: BattleMap, width: int) -> list[Box]:
    """List a box for each square of fog, with a margin that holds all that it has spread into."""
    side = width / battle_map.columns

    def span(place: int) -> tuple[int, int]:
        start, end = place * side, (place + 1) * side
        before = floor((start - _SPREAD) / _BLOCK) * _BLOCK - _SPREAD
        after = ceil((end + _SPREAD) / _BLOCK) * _BLOCK + _SPREAD
        return before, after

    spans = ((span(each.column), span(each.row)) for each in battle_map.fog)
    return sorted(Box(left, top, right, bottom) for (left, right), (top, bottom) in spans)
