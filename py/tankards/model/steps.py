"""One command for each choice that a fighter makes, on a sheet or in the tracker.

Wherever a step has `announced`, that total stands in for the roll. `modifier` is what the GM adds
or takes off, and `to_meet` is the number that the check must meet, if it is known. In T&B a Trick's
check is a Standard Roll (S7), whose options, Token and other side are those of `standard`.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from tankards.mechanics.actions import Action
from tankards.mechanics.rounds import Movement


@dataclass(frozen=True)
class Options:
    """What a player can set for one Standard Roll."""

    modifier: int = 0
    weighted: bool = False
    focus: bool = False
    break_point: int | None = None

    def against(self, break_point: int | None) -> "Options":
        return replace(self, break_point=break_point)


PLAIN = Options()


@dataclass(frozen=True)
class Resisting:
    """The other side of an opposed roll, whose total is the Break Point (T2)."""

    bonus: int = 0
    weighted: bool = False


@dataclass(frozen=True)
class StandardRoll:
    """T1: roll a `value` of the sheet, or else make an attack.

    With no `attack` either, it is an attack that is not on the sheet. With `token`, a Character
    Token is spent to make it a Weighted Roll.
    """

    kind: ClassVar[str] = "standard-roll"
    value: str = ""
    attack: str = ""
    options: Options = PLAIN
    token: bool = False
    resisting: Resisting | None = None
    announced: int | None = None

    @property
    def is_attack(self) -> bool:
        return not self.value


PLAIN_ROLL = StandardRoll()


@dataclass(frozen=True)
class DeclareCheck:
    kind: ClassVar[str] = "declare-check"
    skill: str
    action: Action = Action.PRIMARY
    modifier: int = 0
    to_meet: int | None = None


@dataclass(frozen=True)
class DeclareAttack:
    """Start an attack from the sheet. With no `attack` it is one that has no skill."""

    kind: ClassVar[str] = "declare-attack"
    attack: str = ""
    modifier: int = 0
    to_meet: int | None = None


@dataclass(frozen=True)
class AttemptTrick:
    """Roll Trick Dice. `modifier` is for the checks that follow: Trick Dice take none."""

    kind: ClassVar[str] = "attempt-trick"
    trick: str
    modifier: int = 0
    to_meet: int | None = None


@dataclass(frozen=True)
class Buy:
    kind: ClassVar[str] = "buy"
    upgrade: str


@dataclass(frozen=True)
class TakeBack:
    kind: ClassVar[str] = "take-back"
    upgrade: str


@dataclass(frozen=True)
class ChooseForm:
    kind: ClassVar[str] = "choose-form"
    form: str


@dataclass(frozen=True)
class SetModifier:
    """Change the modifier of a move before its check, or of the follow-up checks that wait."""

    kind: ClassVar[str] = "set-modifier"
    modifier: int


@dataclass(frozen=True)
class SetToMeet:
    kind: ClassVar[str] = "set-to-meet"
    number: int | None


@dataclass(frozen=True)
class SetAnnounced:
    """Say whether the open move's total will be called out."""

    kind: ClassVar[str] = "set-announced"
    on: bool


@dataclass(frozen=True)
class Confirm:
    """Settle the upgrades that were bought."""

    kind: ClassVar[str] = "confirm"


@dataclass(frozen=True)
class RollCheck:
    """Make the move's first check. On a sheet, `against` is the defence that the target chose."""

    kind: ClassVar[str] = "roll-check"
    against: str = ""
    announced: int | None = None
    standard: StandardRoll = PLAIN_ROLL


@dataclass(frozen=True)
class Retry:
    kind: ClassVar[str] = "retry"
    announced: int | None = None


@dataclass(frozen=True)
class Accept:
    kind: ClassVar[str] = "accept"


@dataclass(frozen=True)
class GiveUp:
    """Drop the move and any follow-up checks. Nothing that was spent comes back."""

    kind: ClassVar[str] = "give-up"


@dataclass(frozen=True)
class RollFollowUp:
    """Make the first of the follow-up checks that are waiting."""

    kind: ClassVar[str] = "roll-follow-up"
    announced: int | None = None
    standard: StandardRoll = PLAIN_ROLL


@dataclass(frozen=True)
class FreeCheck:
    """Make a check that the GM calls for, at no cost in actions."""

    kind: ClassVar[str] = "free-check"
    skill: str
    modifier: int = 0
    announced: int | None = None
    to_meet: int | None = None


@dataclass(frozen=True)
class BuildUp:
    kind: ClassVar[str] = "build-up"
    skill: str
    modifier: int = 0
    announced: int | None = None


@dataclass(frozen=True)
class Defend:
    """Make a Defense check, and hold its roll."""

    kind: ClassVar[str] = "defend"
    skill: str
    modifier: int = 0
    announced: int | None = None
    borrow: bool = False


@dataclass(frozen=True)
class RollInitiative:
    kind: ClassVar[str] = "roll-initiative"
    modifier: int = 0
    announced: int | None = None
    borrow: bool = False


@dataclass(frozen=True)
class SetMovement:
    """T9: say how far the fighter moves this round."""

    kind: ClassVar[str] = "set-movement"
    movement: Movement


Opening = DeclareCheck | DeclareAttack | AttemptTrick
Adjustment = SetModifier | SetToMeet | SetAnnounced
MoveStep = (
    Opening
    | Adjustment
    | Buy
    | TakeBack
    | ChooseForm
    | Confirm
    | RollCheck
    | Retry
    | Accept
    | GiveUp
)
TrickCheck = RollCheck | RollFollowUp
SimpleCheck = RollFollowUp | FreeCheck | BuildUp | Defend | RollInitiative
TankardsStep = StandardRoll | SetMovement
Step = MoveStep | SimpleCheck | TankardsStep
