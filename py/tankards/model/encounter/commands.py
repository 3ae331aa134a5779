"""Everything that can be done to an encounter. `who` and `target` are combatants' ids."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from tankards.mechanics.actions import Action
from tankards.mechanics.position import Square
from tankards.mechanics.turns import PlayMode
from tankards.model.character.edits import Edit
from tankards.model.content.profile import DEFENSE
from tankards.model.encounter.state import Combatant
from tankards.model.steps import Opening, StandardRoll, Step
from tankards.model.turn.called_moves import CalledMove
from tankards.model.turn.vitals_commands import VitalsCommand


@dataclass(frozen=True)
class Rename:
    kind: ClassVar[str] = "rename"
    name: str


@dataclass(frozen=True)
class SetOption:
    kind: ClassVar[str] = "set-option"
    option: Literal["mapped", "group_roll", "shows_numbers", "confirms_hits"]
    on: bool


@dataclass(frozen=True)
class Join:
    kind: ClassVar[str] = "join"
    combatants: tuple[Combatant, ...]


@dataclass(frozen=True)
class Leave:
    kind: ClassVar[str] = "leave"
    who: str


@dataclass(frozen=True)
class Mark:
    kind: ClassVar[str] = "mark"
    who: str
    mark: Literal["defeated", "surprised", "foe", "hidden", "defends_unasked"]
    on: bool


@dataclass(frozen=True)
class SetMode:
    kind: ClassVar[str] = "set-mode"
    who: str
    mode: PlayMode


@dataclass(frozen=True)
class SetLoot:
    kind: ClassVar[str] = "set-loot"
    text: str


@dataclass(frozen=True)
class SetNotes:
    kind: ClassVar[str] = "set-notes"
    text: str


@dataclass(frozen=True)
class MarkSquares:
    """Paint squares with terrain or fog. A blank label clears their terrain."""

    kind: ClassVar[str] = "mark-squares"
    squares: tuple[Square, ...]
    label: str


@dataclass(frozen=True)
class LiftFog:
    kind: ClassVar[str] = "lift-fog"
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class SetMapPicture:
    kind: ClassVar[str] = "set-map-picture"
    picture: str


@dataclass(frozen=True)
class SetMapSize:
    kind: ClassVar[str] = "set-map-size"
    columns: int
    rows: int


@dataclass(frozen=True)
class MoveTo:
    """Put a combatant on a square of the map, or with None take it off."""

    kind: ClassVar[str] = "move-to"
    who: str
    square: Square | None


RosterCommand = (
    Rename
    | SetOption
    | Join
    | Leave
    | Mark
    | SetMode
    | SetNotes
    | SetLoot
    | MarkSquares
    | LiftFog
    | SetMapPicture
    | SetMapSize
    | MoveTo
)


@dataclass(frozen=True)
class CallDamage:
    """Enter the damage of the oldest hit, as its attacker called it out."""

    kind: ClassVar[str] = "call-damage"
    damage: int


@dataclass(frozen=True)
class AdjustDamage:
    """Set what the GM adds to the oldest hit's damage, after Armor."""

    kind: ClassVar[str] = "adjust-damage"
    adjustment: int


@dataclass(frozen=True)
class ApplyDamage:
    """Settle the oldest hit, with the damage that is due or else the GM's own figure."""

    kind: ClassVar[str] = "apply-damage"
    damage: int | None = None
    defeats: bool = True  # if False, a victim with no Health left fights on


DamageCommand = CallDamage | AdjustDamage | ApplyDamage


@dataclass(frozen=True)
class ChangeVitals:
    """Change Health or conditions by hand. Unless it `defeats`, `who` fights on at 0 Health."""

    kind: ClassVar[str] = "change-vitals"
    who: str
    change: VitalsCommand
    defeats: bool = True


@dataclass(frozen=True)
class Assign:
    """Give `who`'s oldest waiting effect to someone, or with no `recipient` to nobody more."""

    kind: ClassVar[str] = "assign"
    who: str
    recipient: str = ""


@dataclass(frozen=True)
class CallMove:
    """Start an attack or Trick that was rolled elsewhere.

    `same_square` says where the targets are, if the map does not.
    """

    kind: ClassVar[str] = "call-move"
    who: str
    called: CalledMove
    targets: tuple[str, ...] = ()
    same_square: bool = False


@dataclass(frozen=True)
class CallHit:
    """Say that the called attack hits every target for this damage, before Armor."""

    kind: ClassVar[str] = "call-hit"
    who: str
    damage: int
    solid: bool = False
    defeats: bool = True


@dataclass(frozen=True)
class CallMiss:
    """Say that the called attack misses every target."""

    kind: ClassVar[str] = "call-miss"
    who: str


@dataclass(frozen=True)
class CallFailure:
    """Say that a Trick which was rolled elsewhere did not meet its DC."""

    kind: ClassVar[str] = "call-failure"
    who: str
    trick: str


EffectCommand = ChangeVitals | Assign
CalledCommand = CallMove | CallHit | CallMiss | CallFailure


@dataclass(frozen=True)
class CallTotal:
    """Note the initiative or Reflexes total that a player called out, until the round starts."""

    kind: ClassVar[str] = "call-total"
    who: str
    total: int | None


@dataclass(frozen=True)
class RollTotal:
    """Roll initiative or Reflexes for the round that is about to start."""

    kind: ClassVar[str] = "roll-total"
    who: str


@dataclass(frozen=True)
class AskForTotals:
    """Ask the live players for initiative or Reflexes. The fight starts when all are in."""

    kind: ClassVar[str] = "ask-for-totals"


@dataclass(frozen=True)
class StartRound:
    """Start the first round of either game, or a T&B round that waited for Reflexes."""

    kind: ClassVar[str] = "start-round"


@dataclass(frozen=True)
class NextTurn:
    kind: ClassVar[str] = "next-turn"


@dataclass(frozen=True)
class FollowHealth:
    """S1: catch up with saved characters who have fallen or got up on their own sheets."""

    kind: ClassVar[str] = "follow-health"


@dataclass(frozen=True)
class EndFight:
    kind: ClassVar[str] = "end-fight"


@dataclass(frozen=True)
class RunAgain:
    """Go back to the encounter as it was prepared."""

    kind: ClassVar[str] = "run-again"


OrderCommand = (
    CallTotal
    | RollTotal
    | AskForTotals
    | StartRound
    | NextTurn
    | FollowHealth
    | EndFight
    | RunAgain
)


@dataclass(frozen=True)
class Begin:
    """Start a move at a target. `distance` is used where the map does not say."""

    kind: ClassVar[str] = "begin"
    who: str
    opening: Opening
    target: str = ""
    distance: int = 0


@dataclass(frozen=True)
class Act:
    """Take a step that a sheet could take too."""

    kind: ClassVar[str] = "act"
    who: str
    step: Step


@dataclass(frozen=True)
class AddTarget:
    kind: ClassVar[str] = "add-target"
    who: str
    target: str
    distance: int = 0


@dataclass(frozen=True)
class CloseTargets:
    """Add no more targets, so that those on other devices are asked how they defend."""

    kind: ClassVar[str] = "close-targets"
    who: str


@dataclass(frozen=True)
class ChooseDefence:
    """Fix the skill with which `target` meets `who`'s move."""

    kind: ClassVar[str] = "choose-defence"
    who: str
    target: str
    skill: str


MoveCommand = Begin | AddTarget | CloseTargets | ChooseDefence


@dataclass(frozen=True)
class RollAttack:
    """Roll a T&B attack. It then waits for the target's Defense roll, unless that comes with it."""

    kind: ClassVar[str] = "roll-attack"
    who: str
    target: str
    roll: StandardRoll
    defense: StandardRoll | None = None


DEFENSE_ROLL = StandardRoll(DEFENSE)


@dataclass(frozen=True)
class RollDefense:
    """Roll Defense against the open attack, which settles it."""

    kind: ClassVar[str] = "roll-defense"
    who: str
    roll: StandardRoll = DEFENSE_ROLL


TankardsCommand = RollAttack | RollDefense


@dataclass(frozen=True)
class SetValue:
    """Set a number by hand. A Defense roll of 0 is none."""

    kind: ClassVar[str] = "set-value"
    who: str
    value: Literal["health", "count", "buildup", "defense"]
    number: int


@dataclass(frozen=True)
class SetMustRoll:
    kind: ClassVar[str] = "set-must-roll"
    who: str
    on: bool


@dataclass(frozen=True)
class SetAction:
    kind: ClassVar[str] = "set-action"
    who: str
    among: Literal["held", "borrowed"]
    action: Action
    on: bool


@dataclass(frozen=True)
class EditProfile:
    kind: ClassVar[str] = "edit-profile"
    who: str
    edit: Edit


@dataclass(frozen=True)
class WinTie:
    """Go ahead of the combatant just above, who has the same count."""

    kind: ClassVar[str] = "win-tie"
    who: str


@dataclass(frozen=True)
class SetRound:
    kind: ClassVar[str] = "set-round"
    number: int


CombatantOverruling = SetValue | SetMustRoll | SetAction | EditProfile | WinTie
Overruling = CombatantOverruling | SetRound

EncounterCommand = (
    RosterCommand
    | DamageCommand
    | EffectCommand
    | CalledCommand
    | Act
    | OrderCommand
    | MoveCommand
    | TankardsCommand
    | Overruling
)

# Those that can be a player's choice, and so can come from another device.
PlayerCommand = (
    MoveCommand
    | Act
    | TankardsCommand
    | MoveTo
    | CallTotal
    | RollTotal
    | ChangeVitals
    | Assign
    | NextTurn
    | CallDamage
)
