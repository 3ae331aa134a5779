"""The events that a recap tells. Each is stored on a `Noted`, which has its words for the log."""

from dataclasses import dataclass
from typing import ClassVar

from tankards.mechanics.field_types import Count
from tankards.model.content.loot import Loot


@dataclass(frozen=True)
class Fought:
    """One combatant, as it stood when a fight began or ended."""

    name: str
    foe: bool = False
    hidden: bool = False
    defeated: bool = False


@dataclass(frozen=True)
class FightBegan:
    """The start of a fight's first round."""

    kind: ClassVar[str] = "fight-began"
    name: str
    combatants: tuple[Fought, ...]


@dataclass(frozen=True)
class FightEnded:
    """The end of a fight, with those who were still in it."""

    kind: ClassVar[str] = "fight-ended"
    name: str
    combatants: tuple[Fought, ...]
    rounds: Count


@dataclass(frozen=True)
class Defeated:
    """The entry's combatant is out of the fight. It `fell` if that is for want of Health."""

    kind: ClassVar[str] = "defeated"
    foe: bool = False
    fell: bool = False


@dataclass(frozen=True)
class GotUp:
    """The entry's combatant is back in the fight."""

    kind: ClassVar[str] = "got-up"


@dataclass(frozen=True)
class LostAllHealth:
    """Damage took the last Health of the entry's character or combatant."""

    kind: ClassVar[str] = "lost-all-health"


@dataclass(frozen=True)
class Shown:
    """A handout was shown: at the live table if it `is_live`, and else on the GM's own screen."""

    kind: ClassVar[str] = "shown"

    handout: str
    name: str
    is_live: bool = False


@dataclass(frozen=True)
class Given:
    """The entry's character got some loot: from the GM, or else from the character named `by`."""

    kind: ClassVar[str] = "given"
    loot: Loot
    by: str = ""
    record: str = ""  # the id of prepared loot's `GivenLoot`, or the account of coins handed over


@dataclass(frozen=True)
class RestGiven:
    """The GM gave the entry's character the rest of this name."""

    kind: ClassVar[str] = "rest-given"
    name: str


@dataclass(frozen=True)
class LevelGiven:
    """The GM let the entry's character reach a level."""

    kind: ClassVar[str] = "level-given"
    level: Count


Event = (
    FightBegan
    | FightEnded
    | Defeated
    | GotUp
    | LostAllHealth
    | Given
    | RestGiven
    | LevelGiven
    | Shown
)
