"""What the GM asks for: who rolls what, against what, and what follows."""

from dataclasses import dataclass, field
from enum import Enum

from tankards.mechanics.field_types import SavedText, Total


class Against(Enum):
    """What those who are asked are up against."""

    NUMBER = "number"
    PERSON = "person"  # they try, and someone resists
    CHECK = "check"  # someone tries, and they resist


@dataclass(frozen=True)
class Consequence:
    """S6: what lands on each of those who fail, or with `on_success` on each who succeeds.

    `damage` is a number or a sum of dice. `condition` is the id of one of the campaign's, and
    `track` the name of one in the scene, since a request can be written before its track starts.
    """

    on_success: bool = False
    damage: SavedText = ""
    negative_balance: bool = False  # it is dealt as damage too
    less_armor: bool = False  # the damage is a hit
    condition: SavedText = ""
    track: SavedText = ""
    steps: Total = 1

    @property
    def hurts(self) -> bool:
        return bool(self.damage) or self.negative_balance

    def __bool__(self) -> bool:
        return self.hurts or bool(self.condition or self.track)


@dataclass(frozen=True)
class RollRequest:
    """A request for a roll, as the dialog holds it or a page prepares it.

    `who` holds the ids of the characters who are asked, or None for the whole party. `person` is
    the other side: a saved character or a campaign's foe. `modifier` goes to that side.
    """

    skill: str = ""
    who: frozenset[str] | None = None
    weighted: bool = False
    against: Against = Against.NUMBER
    number: int | None = None
    person: str = ""
    their_skill: str = ""
    modifier: int = 0
    their_weighted: bool = False
    consequence: Consequence = field(default_factory=Consequence)
