"""The parts of a rendered page that are drawn anew each time, since they are or hold controls."""

from dataclasses import dataclass
from enum import Enum

from markupsafe import Markup

from tankards.mechanics.sums import Handful

_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_DICE = 4


@dataclass(frozen=True)
class PageLink:
    """A link to a page, person or encounter. Without a `label` it shows the name of that."""

    address: str
    label: Markup | None = None


@dataclass(frozen=True)
class PagePicture:
    """A picture, by the address that the text gives for it."""

    address: str
    alt: str


@dataclass(frozen=True)
class QuotationEnd:
    """The end of a quotation, with its plain text."""

    text: str


@dataclass(frozen=True)
class RowStart:
    """The start of an item of a numbered list. `list_number` tells the page's lists apart."""

    list_number: int
    number: int


@dataclass(frozen=True)
class NumberedList:
    """The end of a numbered list, with the plain text of its rows, which count from `first`."""

    list_number: int
    first: int
    rows: tuple[str, ...]

    @property
    def dice(self) -> Handful:
        """The dice that give each row's number: 2d6 for rows 2 to 12, and otherwise one die."""
        sides, rest = divmod(self.first + len(self.rows) - 1, self.first or 1)
        if 1 < self.first <= _MOST_DICE and not rest and sides in _USUAL_SIDES:
            return Handful(self.first, sides)
        return Handful(1, len(self.rows))

    @property
    def modifier(self) -> int:
        """What is added to the dice, for a list that begins with another number than they do."""
        return self.first - self.dice.count


class BlockKind(Enum):
    """What a fenced block prepares, by the word after its opening fence."""

    LOOT = "loot"
    TRACK = "track"
    ROLL = "roll"


@dataclass(frozen=True)
class Block:
    """Loot, tracks or requests for rolls. `repeat` counts those of its name before it."""

    kind: BlockKind
    title: str
    text: str
    repeat: int = 0

    @property
    def name(self) -> str:
        """What tells it from the page's other blocks, wherever it is moved."""
        return f"{self.kind.value} {self.title or self.text}"


PagePart = PageLink | PagePicture | QuotationEnd | RowStart | NumberedList | Block
