"""Rolling and logging on behalf of one sheet."""

from dataclasses import dataclass, field, replace

from tankards.mechanics.checks import Check, make_check
from tankards.mechanics.conditions import Use
from tankards.mechanics.dice import Dice
from tankards.mechanics.limited_uses import Limited
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.turns import Turn
from tankards.model.content.profile import emblem_of
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.events import Event
from tankards.model.rolls.recorder import Record, Recorder
from tankards.model.rolls.results import Noted, Result

UNSEEN = "The GM"  # who is asked for a hidden combatant's die, since players may be looking


@dataclass
class Roller:
    """Rolls and logs for one sheet. `secret`, `hidden` and `move` are set on its records.

    `uses` collects the checks that it makes, so that a condition which lasts for one can end.
    `worked` collects what has worked and has limited uses, so that those are counted.
    """

    sheet: Sheet
    recorder: Recorder
    fighter: str  # the id of the character or combatant whose sheet it is
    secret: bool = False
    hidden: bool = False
    move: str = ""
    uses: list[Use] = field(default_factory=list)
    worked: list[Limited] = field(default_factory=list)

    @property
    def dice(self) -> Dice:
        return self.recorder.dice(UNSEEN if self.hidden else self.sheet.name)

    def check(
        self,
        what: str,
        skill: str,
        modifiers: tuple[Modifier, ...],
        announced: int | None,
        *,
        defending: bool = False,
    ) -> Check:
        """Make a check with these modifiers and the sheet's conditions, without logging it yet."""
        self.uses.append(self.sheet.roll_use(skill, defending=defending))
        modifiers += self.sheet.conditions_on_roll(skill, defending=defending)
        return make_check(self.dice, modifiers, self.sheet.settings, what, announced)

    def record(self, what: str, result: Result, *, secret: bool = False) -> None:
        """Log a result. It is `secret` if it shows the numbers of someone else who is a foe."""
        self._log(what, result, self.secret or secret)

    def note(self, text: str, event: Event | None = None) -> None:
        """Log a line that gives away no number."""
        self._log("", Noted(text, event=event), False)

    def count_use(self, limited: Limited | None) -> None:
        """S5: note that a Trick or ability has worked."""
        if limited:
            self.worked.append(limited)

    def note_lost_move(self, turn: Turn) -> None:
        """Log that the move which `turn` held, if any, is lost."""
        move = turn.move
        if not (move and turn.fighting):
            return
        if move.is_skill_check and not move.targets:
            # It may be secret. On its own card, the note gets the audience of its rolls.
            name = move.name if move.checks else "The check"
            replace(self, move=move.id).note(f"{name} is lost.")
        else:
            self.note(f"{move.name} is lost.")

    def _log(self, what: str, result: Result, secret: bool) -> None:
        name, emblem = self.sheet.name, emblem_of(self.sheet.profile)
        record = Record(name, what, result, secret, self.hidden, self.move, emblem=emblem)
        self.recorder.records.append(record)
