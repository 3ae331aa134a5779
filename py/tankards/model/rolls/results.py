"""What the log keeps: results with every face and modifier. The words are made in `ui`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, ClassVar

from tankards.mechanics.actions import Payment
from tankards.mechanics.checks import Check, Defence, meets
from tankards.mechanics.effects import Remark, TrickEffect
from tankards.mechanics.field_types import Total
from tankards.mechanics.marks import Unchecked
from tankards.mechanics.rolls import Chance, Outcome, Roll
from tankards.mechanics.sums import Sum
from tankards.mechanics.trick_dice import Attempt
from tankards.model.rolls.events import Event
from tankards.model.steps import AttemptTrick, FreeCheck, Opening, StandardRoll

# Upgrades can add up to more than the bounds of any one effect.
AddedUp = Annotated[TrickEffect | None, Unchecked()]


@dataclass(frozen=True)
class Rolled:
    """A Standard or Weighted Roll."""

    kind: ClassVar[str] = "roll"
    roll: Roll
    break_point: Total | None = None
    step: StandardRoll | None = None  # what makes it again, from a sheet
    trick: AttemptTrick | None = None  # or this does, if it is a Trick's check
    effect: AddedUp = None  # of a Trick, if it hits


@dataclass(frozen=True)
class Opposed:
    """Two Standard or Weighted Rolls, of which `resisting` sets the Break Point."""

    kind: ClassVar[str] = "opposed"
    roll: Roll
    resisting: Roll
    resisted_by: str = ""
    step: StandardRoll | None = None
    trick: AttemptTrick | None = None
    effect: AddedUp = None  # of a Trick, if it hits


@dataclass(frozen=True)
class Announced:
    """A Standard Roll that was made somewhere else, of which only the total is known."""

    kind: ClassVar[str] = "announced"
    total: Total
    break_point: Total | None = None
    effect: AddedUp = None  # of a Trick, if it hits

    def against(self, break_point: int) -> Outcome:
        return Outcome(break_point, self.total - break_point)


@dataclass(frozen=True)
class Chanced:
    """A Chance Roll."""

    kind: ClassVar[str] = "chance"
    chance: Chance


@dataclass(frozen=True)
class Summed:
    """A plain sum of dice, such as damage."""

    kind: ClassVar[str] = "sum"
    sum: Sum
    target: Total | None = None
    by_itself: bool = False  # it was only rolled, and not given as Health or damage


@dataclass(frozen=True)
class Tried:
    """An attempt with Trick Dice. `effect` is there once the upgrades are settled."""

    kind: ClassVar[str] = "trick"
    attempt: Attempt
    trick: str = ""
    effect: AddedUp = None
    bought: tuple[Remark, ...] = ()
    skill_names: Mapping[str, str] = field(default_factory=dict)
    paid: tuple[Payment, ...] = ()

    @property
    def is_pending(self) -> bool:
        """Whether it met the DC, and upgrades or a check have yet to decide what comes of it."""
        if not (self.trick and self.attempt.success):
            return False
        return self.effect is None or bool(self.effect.attack or self.effect.follow_ups)


class Purpose(Enum):
    """What a check was made for."""

    CHECK = "check"
    ATTACK = "attack"
    BUILDUP = "buildup"
    DEFENSE = "defense"
    INITIATIVE = "initiative"


@dataclass(frozen=True)
class Checked:
    """An Avatar check, with the number that it had to meet if that is known."""

    kind: ClassVar[str] = "check"
    check: Check
    purpose: Purpose = Purpose.CHECK
    target: Total | None = None
    effect: AddedUp = None  # of a Trick, if it hits
    step: Opening | FreeCheck | None = None  # what makes it again, from a sheet
    can_retry: bool = False  # C10: it is not final until it is accepted
    paid: tuple[Payment, ...] = ()


@dataclass(frozen=True)
class Struck:
    """An accepted check against one target's defence."""

    kind: ClassVar[str] = "strike"
    check: Check
    attack: bool
    defender: str
    defence: Defence
    defence_name: str
    effect: AddedUp = None  # of a Trick, if it hits
    paid: tuple[Payment, ...] = ()

    @property
    def success(self) -> bool:
        return meets(self.check.total, self.defence.total)

    @property
    def margin(self) -> int:
        return self.check.total - self.defence.total


# One roll of a skill, in either game.
Made = Checked | Rolled | Announced


def total_rolled(made: Made) -> int:
    if isinstance(made, Checked):
        return made.check.total
    return made.roll.total if isinstance(made, Rolled) else made.total


def reaches(made: Made, number: int) -> bool:
    """Whether a roll meets `number`. A tie does (C1, T2), and a fumble never does (T6)."""
    if isinstance(made, Rolled):
        return made.roll.against(number).success
    return meets(total_rolled(made), number)


@dataclass(frozen=True)
class Defender:
    """One character in a party check. `roll` is their roll that set the Break Point (T2)."""

    id: str
    name: str
    defence: Defence
    roll: Roll | None = None


@dataclass(frozen=True)
class PartyChecked:
    """One check or roll, set against each of several characters."""

    kind: ClassVar[str] = "party-check"
    made: Made
    defence_name: str
    defenders: tuple[Defender, ...]

    def beats(self, defender: Defender) -> bool:
        return reaches(self.made, defender.defence.total)


@dataclass(frozen=True)
class Noted:
    """A line of text in the log. If the entry is secret, players see only `public`.

    `event` is for the recap, which the GM's device makes, so it is sent to no player. `wounded` is
    the id of the character or combatant whose damage the line tells.
    """

    kind: ClassVar[str] = "note"
    text: str
    public: str = ""
    event: Event | None = None
    wounded: str = ""


@dataclass(frozen=True)
class Withheld:
    """What a player sees in place of a secret result: at most whether it succeeded."""

    kind: ClassVar[str] = "withheld"
    success: bool | None = None
    attack: bool = False
    pending: bool = False  # it is a Trick that has only met its DC so far


@dataclass(frozen=True)
class Undone:
    """A mark that earlier entries were undone, or done again. The log is never rewritten."""

    kind: ClassVar[str] = "undone"
    entries: tuple[str, ...]
    redone: bool = False


Result = (
    Rolled
    | Opposed
    | Announced
    | Chanced
    | Summed
    | Tried
    | Checked
    | Struck
    | PartyChecked
    | Noted
    | Withheld
    | Undone
)
