"""C9: the map of a fight, with its size, its picture, and what is marked on it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import Annotated

from tankards.mechanics.errors import IllegalMove, require_whole
from tankards.mechanics.field_types import Public, ScreenOnly
from tankards.mechanics.marks import Between, Filled, Length
from tankards.mechanics.position import Square
from tankards.model.basics.limits import require_length
from tankards.model.basics.memo import memo

SMALLEST = 3  # squares along either side
LARGEST = 16
MAX_LABEL = 20
FOG = "Fog"


@dataclass(frozen=True)
class Marking:
    """A label on a square. Fog conceals, and what any other does is the GM's to judge."""

    square: Square
    label: Annotated[str, Filled(), Length(MAX_LABEL)]

    @property
    def is_fog(self) -> bool:
        return is_fog(self.label)


@dataclass(frozen=True)
class BattleMap:
    """A grid, each square of which can have one label and also fog.

    The `picture` is as wide as the grid and starts at its top. Players are sent only a copy of it.
    """

    columns: Public[Annotated[int, Between(SMALLEST, LARGEST)]] = 6
    rows: Public[Annotated[int, Between(SMALLEST, LARGEST)]] = 8
    markings: Public[tuple[Marking, ...]] = ()
    picture: ScreenOnly[str] = ""

    @property
    def squares(self) -> tuple[Square, ...]:
        return tuple(Square(x, y) for y in range(self.rows) for x in range(self.columns))

    @property
    def fog(self) -> frozenset[Square]:
        return _fogged(self.markings)

    @property
    def terrain(self) -> tuple[Marking, ...]:
        """The markings other than fog."""
        return tuple(each for each in self.markings if not each.is_fog)

    def holds(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    def require(self, square: Square) -> None:
        if not self.holds(square):
            raise IllegalMove("That square is off the map.")

    def marked(self, squares: Iterable[Square], label: str) -> "BattleMap":
        """Put a label on squares, in place of any other but fog. A blank one clears them."""
        label, chosen = label.strip(), dict.fromkeys(squares)
        require_length("A square's label", label, MAX_LABEL)
        for square in chosen:
            self.require(square)
        kept = (it for it in self.markings if it.square not in chosen or it.is_fog != is_fog(label))
        return replace(self, markings=(*kept, *(Marking(it, label) for it in chosen if label)))

    def without_fog_on(self, squares: Collection[Square]) -> "BattleMap":
        lifted = set(squares)
        kept = (each for each in self.markings if not (each.is_fog and each.square in lifted))
        return replace(self, markings=tuple(kept))

    def with_picture(self, picture: str, *, in_play: bool = False) -> "BattleMap":
        """Put a picture under the grid, or with "" none.

        Fog covers all of a new one if there is any, or if players may be looking at the map.
        """
        new = replace(self, picture=picture)
        is_new = picture not in ("", self.picture)
        return new.marked(new.squares, FOG) if is_new and (in_play or self.fog) else new

    def resized(self, columns: int, rows: int, occupied: list[Square]) -> "BattleMap":
        """Change its size, unless that would cut off a combatant or terrain.

        The picture stretches with the width, so fog spreads to keep covering what it did.
        """
        require_whole("The map's width", columns, SMALLEST, LARGEST)
        require_whole("The map's height", rows, SMALLEST, LARGEST)
        new = replace(self, columns=columns, rows=rows)
        if not all(map(new.holds, (*occupied, *(each.square for each in self.terrain)))):
            raise IllegalMove("Something stands or is marked on the edge. Move it first.")
        new = new.without_fog_on([each for each in self.fog if not new.holds(each)])
        if not (self.picture and self.fog):
            return new
        in_sight = set(self.squares) - self.fog
        unseen = (it for it in new.squares if not in_sight.issuperset(self._under(it, columns)))
        return new.marked(unseen, FOG)

    def _under(self, square: Square, columns: int) -> list[Square]:
        """List the squares whose part of the picture a square would show, at another width."""

        def span(place: int) -> range:
            return range(
                place * self.columns // columns, ceil((place + 1) * self.columns / columns)
            )

        return [Square(x, y) for x in span(square.column) for y in span(square.row)]


def is_fog(label: str) -> bool:
    return label.strip().casefold() == FOG.casefold()


@memo
def _fogged(markings: tuple[Marking, ...]) -> frozenset[Square]:
    return frozenset(each.square for each in markings if each.is_fog)
