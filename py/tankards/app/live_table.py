"""What the rest of the app asks of the live table, whose own code loads only on going live."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tankards.live.transport import Listener, Transport
    from tankards.model.basics.participants import Participant
    from tankards.model.character.commands import CharacterCommand
    from tankards.model.encounter.commands import EncounterCommand
    from tankards.model.encounter.visibility import SeenFight


@dataclass(frozen=True)
class Brokers:
    """The addresses of a site's message brokers, and the way to connect to them."""

    addresses: tuple[str, ...]
    connect: "Callable[[Listener], Transport]"


class LiveTable:
    """A device that is at no live table. `GmDevice` and `PlayerDevice` are those that are."""

    is_on = False

    def sync(self) -> None:
        """Bring the table and this device's saves into line. It follows each tap and message."""

    def fight(self, encounter_id: str) -> "tuple[SeenFight, Participant] | None":
        """A fight that the GM's device runs, as this one sees it, and who is looking."""
        return None

    def give(self, commands: "Sequence[EncounterCommand]") -> None:
        """Send commands for that fight to the GM's device."""

    def takes_over(self, character_id: str, commands: "Sequence[CharacterCommand]") -> bool:
        """Give a sheet's commands in that fight if its character is there, and say if it did."""
        return False

    def plays_live(self, character_id: str) -> bool:
        """Whether this device plays that character in the GM's fight."""
        return False

    def is_seated(self, character_id: str) -> bool:
        """Whether this is the GM's device, and a player at its table plays that character."""
        return False
