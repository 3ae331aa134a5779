"""C9: the map of a fight, with its size and what is marked on it."""

from dataclasses import dataclass, replace
from typing import Annotated

from tankards.mechanics.errors import IllegalMove, require_whole
from tankards.mechanics.marks import Between, Filled, Length
from tankards.mechanics.position import Square
from tankards.model.basics.limits import require_length

SMALLEST = 3  # squares along either side
LARGEST = 16
MAX_LABEL = 20


@dataclass(frozen=True)
class Marking:
    """A label on a square, such as a wall, ice or fog. What it does is the GM's to judge."""

    square: Square
    label: Annotated[str, Filled(), Length(MAX_LABEL)]


@dataclass(frozen=True)
class BattleMap:
    columns: Annotated[int, Between(SMALLEST, LARGEST)] = 6
    rows: Annotated[int, Between(SMALLEST, LARGEST)] = 8
    markings: tuple[Marking, ...] = ()

    def holds(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    def require(self, square: Square) -> None:
        if not self.holds(square):
            raise IllegalMove("That square is off the map.")

    def marked(self, square: Square, label: str) -> "BattleMap":
        """Put a label on a square, in place of any other. A blank one clears it."""
        self.require(square)
        require_length("A square's label", label.strip(), MAX_LABEL)
        others = tuple(each for each in self.markings if each.square != square)
        return replace(
            self, markings=(*others, Marking(square, label.strip())) if label.strip() else others
        )

    def resized(self, columns: int, rows: int, occupied: list[Square]) -> "BattleMap":
        """Change its size, unless that would cut off a combatant or a marked square."""
        require_whole("The map's width", columns, SMALLEST, LARGEST)
        require_whole("The map's height", rows, SMALLEST, LARGEST)
        new = replace(self, columns=columns, rows=rows)
        if not all(map(new.holds, (*occupied, *(each.square for each in self.markings)))):
            raise IllegalMove("Something stands or is marked on the edge. Move it first.")
        return new
