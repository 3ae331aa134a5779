"""Everything that can be done to a character on its own sheet."""

from dataclasses import dataclass
from typing import ClassVar

from tankards.model.character.edits import Edit
from tankards.model.character.journal import JournalEntry
from tankards.model.steps import Step
from tankards.model.turn.vitals_commands import VitalsCommand


@dataclass(frozen=True)
class SetHealth:
    kind: ClassVar[str] = "set-health"
    health: int


@dataclass(frozen=True)
class FightOn:
    """S1: stay in the fight with no Health left, since the GM says so."""

    kind: ClassVar[str] = "fight-on"


@dataclass(frozen=True)
class EnterFight:
    kind: ClassVar[str] = "enter-fight"
    surprised: bool = False
    modifier: int = 0


@dataclass(frozen=True)
class LeaveFight:
    kind: ClassVar[str] = "leave-fight"


@dataclass(frozen=True)
class StartTurn:
    """Start a turn, first ending the last one or entering the fight if that was skipped."""

    kind: ClassVar[str] = "start-turn"


@dataclass(frozen=True)
class EndTurn:
    kind: ClassVar[str] = "end-turn"


@dataclass(frozen=True)
class UseDefense:
    """Use up the held Defense roll, which has met an attack or a check."""

    kind: ClassVar[str] = "use-defense"


@dataclass(frozen=True)
class Assign:
    """Settle the oldest effect that waits for a recipient: take it, or leave it to others.

    S5: with the id and the `name` of an `other`, who enters it on their own, its use is counted.
    """

    kind: ClassVar[str] = "assign"
    to_self: bool
    other: str = ""
    name: str = ""


@dataclass(frozen=True)
class TakeRest:
    """S4: take the campaign's rest that has this id."""

    kind: ClassVar[str] = "take-rest"
    rest: str


@dataclass(frozen=True)
class GrantLevel:
    """S4: let the character reach `level`, which waits on the sheet until its player takes it."""

    kind: ClassVar[str] = "grant-level"
    level: int


@dataclass(frozen=True)
class TakeLevel:
    """S4: go up to `level`, which must be the next. Its ranks and feats are then to be chosen."""

    kind: ClassVar[str] = "take-level"
    level: int


@dataclass(frozen=True)
class FinishLevel:
    """Be done with choosing what the last level brought."""

    kind: ClassVar[str] = "finish-level"


@dataclass(frozen=True)
class ResumeLevel:
    """Go back to choosing what the last level brought."""

    kind: ClassVar[str] = "resume-level"


@dataclass(frozen=True)
class WriteJournal:
    """Add or rewrite an entry of the journal. A blank one is taken out."""

    kind: ClassVar[str] = "write-journal"
    entry: JournalEntry


DowntimeCommand = TakeRest | GrantLevel | TakeLevel | FinishLevel | ResumeLevel | WriteJournal
FightCommand = (
    SetHealth | FightOn | EnterFight | LeaveFight | StartTurn | EndTurn | UseDefense | Assign
)
CharacterCommand = Edit | Step | VitalsCommand | FightCommand | DowntimeCommand
