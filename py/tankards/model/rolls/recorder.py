"""Collecting a command's results for the log."""

from dataclasses import dataclass

from tankards.mechanics.dice import Dice, OwnedDice
from tankards.model.basics.emblems import Emblem
from tankards.model.rolls.events import Event
from tankards.model.rolls.results import Noted, Result


@dataclass(frozen=True)
class Record:
    """A result on its way to the log.

    It is `secret` if it shows a foe's numbers, and `hidden` if it gives away a hidden combatant.
    The records of one attack, or of one round's Reflexes, share a `move`.
    """

    who: str
    what: str
    result: Result
    secret: bool = False
    hidden: bool = False
    move: str = ""
    encounter: str = ""
    emblem: Emblem | None = None
    character: str = ""  # the saved one that it is about, where one tap is about several


class Recorder:
    """Supplies the dice while a command is applied, and collects its records for the log.

    `new_move_id` is for the move that the command starts, if it starts one.
    """

    def __init__(self, dice: Dice, new_move_id: str = "") -> None:
        self._dice = dice
        self.new_move_id = new_move_id
        self.records: list[Record] = []
        self.gave_dice = False

    def dice(self, whose: str = "") -> Dice:
        self.gave_dice = True
        return OwnedDice(self._dice, whose)

    def aside(self) -> "Recorder":
        """A recorder with the same dice, whose records reach no log."""
        return Recorder(self._dice, self.new_move_id)

    def record(self, who: str, what: str, result: Result, emblem: Emblem | None = None) -> None:
        self.records.append(Record(who, what, result, emblem=emblem))

    def note(self, who: str, text: str, event: Event | None = None) -> None:
        self.record(who, "", Noted(text, event=event))
