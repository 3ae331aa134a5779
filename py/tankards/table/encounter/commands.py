"""Everything that can be done to an encounter."""

from dataclasses import dataclass
from typing import Literal

from tankards.mechanics.actions import Action
from tankards.mechanics.position import Square
from tankards.mechanics.rounds import Movement
from tankards.table.edits import Edit
from tankards.table.encounter.state import Combatant
from tankards.table.rolling import PLAIN, Options
from tankards.table.steps import Opening, Step

# Totals that players called out, by combatant id; anyone else is rolled for.
Announcements = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Rename:
    name: str


@dataclass(frozen=True)
class SetOption:
    option: Literal["mapped", "group_roll"]
    on: bool


@dataclass(frozen=True)
class Join:
    combatants: tuple[Combatant, ...]
    announced: int | None = None


@dataclass(frozen=True)
class Leave:
    who: str


@dataclass(frozen=True)
class Mark:
    who: str
    mark: Literal["defeated", "surprised", "own_device", "foe"]
    on: bool


@dataclass(frozen=True)
class SetConditions:
    who: str
    text: str


@dataclass(frozen=True)
class MoveTo:
    who: str
    square: Square | None


@dataclass(frozen=True)
class ApplyDamage:
    """Settles the oldest hit."""

    damage: int


RosterCommand = Rename | SetOption | Join | Leave | Mark | SetConditions | MoveTo | ApplyDamage


@dataclass(frozen=True)
class StartRound:
    """The first round of either game, or a T&B round that waits for announced Reflexes."""

    announced: Announcements = ()


@dataclass(frozen=True)
class NextTurn:
    pass


@dataclass(frozen=True)
class EndFight:
    pass


OrderCommand = StartRound | NextTurn | EndFight


@dataclass(frozen=True)
class Begin:
    """`distance` is used where the map does not say."""

    who: str
    opening: Opening
    target: str = ""
    distance: int = 0


@dataclass(frozen=True)
class Act:
    who: str
    step: Step


@dataclass(frozen=True)
class AddTarget:
    who: str
    target: str
    distance: int = 0


@dataclass(frozen=True)
class ChooseDefence:
    who: str
    target: str
    skill: str


AvatarCommand = Begin | Act | AddTarget | ChooseDefence


@dataclass(frozen=True)
class SetMovement:
    who: str
    movement: Movement


@dataclass(frozen=True)
class RollValue:
    who: str
    value: str
    options: Options = PLAIN
    announced: int | None = None


@dataclass(frozen=True)
class Clash:
    """A T&B attack against the target's Defense roll."""

    who: str
    attack: str
    target: str
    options: Options = PLAIN
    announced: int | None = None
    target_options: Options = PLAIN
    target_announced: int | None = None


TankardsCommand = SetMovement | RollValue | Clash


@dataclass(frozen=True)
class SetValue:
    """A Defense roll of 0 is none."""

    who: str
    value: Literal["health", "count", "buildup", "defense"]
    number: int


@dataclass(frozen=True)
class SetMustRoll:
    who: str
    on: bool


@dataclass(frozen=True)
class SetAction:
    who: str
    among: Literal["held", "borrowed"]
    action: Action
    on: bool


@dataclass(frozen=True)
class EditProfile:
    who: str
    edit: Edit


@dataclass(frozen=True)
class WinTie:
    """Go ahead of the combatant just above, who has the same count."""

    who: str


@dataclass(frozen=True)
class SetRound:
    number: int


Overruling = SetValue | SetMustRoll | SetAction | EditProfile | WinTie | SetRound

EncounterCommand = RosterCommand | OrderCommand | AvatarCommand | TankardsCommand | Overruling
