"""A player's own combatant as their taps will leave it, before the GM's device has answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tankards.mechanics.dice import Dice
from tankards.mechanics.errors import IllegalMove
from tankards.model import steps
from tankards.model.basics.participants import Issued, Participant
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.reducer import apply_unsettled
from tankards.model.encounter.state import Encounter
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.results import Opposed, Struck

WAITING = "Wait for the GM's device to answer your last tap."


@dataclass(frozen=True)
class Prediction:
    """A fight with a player's waiting taps applied. One that `waits` needs the GM's answer next."""

    seen: SeenFight
    waits: bool = False


class RecordingDice:
    """Dice that keep the faces which they showed, for the GM's device to replay."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[int] = []

    def roll(self, sides: int, why: str = "") -> int:
        self.faces.append(self._dice.roll(sides, why))
        return self.faces[-1]


def is_free_roll(command: commands.EncounterCommand) -> bool:
    """Whether a command is a roll that costs nothing, and so counts in whichever turn it comes."""
    return isinstance(command, commands.Act) and isinstance(
        command.step, steps.FreeCheck | steps.StandardRoll
    )


def predict(
    before: Prediction,
    player: Participant,
    given: Sequence[commands.EncounterCommand],
    context: EncounterContext,
) -> Prediction:
    """Apply a player's commands to what they can see, or raise the `RulesError` that refuses them.

    A hidden defence counts as 0 here, so an attack hits and its damage dice fall with it. The true
    verdict is the GM's, and so only the player's own combatant is taken from the result.
    """
    if before.waits and not all(map(is_free_roll, given)):
        raise IllegalMove(WAITING)
    seen, old = before.seen, before.seen.encounter
    new = old
    for command in given:
        new = apply_unsettled(new, Issued(player, command), context)
    verdict = any(isinstance(each.result, Struck | Opposed) for each in context.recorder.records)
    defends = any(isinstance(each, commands.ChooseDefence | commands.RollDefense) for each in given)
    waits = verdict or defends or new.round != old.round or new.open_attack != old.open_attack
    if not any(isinstance(each, commands.RollDefense) for each in given):
        old = _with_own(old, new, player)
    seen = replace(seen, encounter=old, would_succeed=None)
    return Prediction(seen, before.waits or waits)


def _with_own(old: Encounter, new: Encounter, player: Participant) -> Encounter:
    own = new.played_by(player.character)
    return old.updated(own) if own else old
