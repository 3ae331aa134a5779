"""The app's interface to the live table, whose own code is loaded only on going live."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tankards.live.shared import Shared
    from tankards.live.transport import Listener, Transport
    from tankards.model.basics.participants import Participant
    from tankards.model.character.commands import CharacterCommand
    from tankards.model.character.state import Character
    from tankards.model.encounter.commands import EncounterCommand
    from tankards.model.encounter.visibility import SeenFight
    from tankards.model.rolls.log import LogEntry
    from tankards.model.scenes.aiming import AimedMove
    from tankards.model.scenes.seen_people import SeenPerson


@dataclass(frozen=True)
class Brokers:
    """The addresses of a site's message brokers, and the way to connect to them."""

    addresses: tuple[str, ...]
    connect: "Callable[[Listener], Transport]"


class LiveTable:
    """A device's part at the live table. This base class is at no table, and does nothing.

    `GmDevice` and `PlayerDevice` override it, and so does the `Feed` of a television window.
    """

    is_on = False
    is_a_players = False  # the device has joined someone else's table

    @property
    def keeps_awake(self) -> bool:
        return False

    @property
    def campaign_id(self) -> str:
        """The id of the campaign that is played at the table, if that is known."""
        return ""

    @property
    def showing(self) -> str:
        """The id of the handout that the table is being shown, if any."""
        return ""

    @property
    def shared(self) -> "Shared | None":
        """What is shared with the players, if this tab runs the table."""
        return None

    @property
    def seated(self) -> "list[Character]":
        """The characters that have a seat, if this tab runs the table."""
        return []

    def show_rolls(self, on: bool) -> None:
        """Set the GM's switch for whether the table sees their rolls."""

    def sends_handout(self, handout_id: str) -> bool:
        """Whether this is a player's device, which would get that handout again if it lost it."""
        return False

    def map_picture(self, encounter_id: str) -> str:
        """Get the id of the newest copy that a player's device has of that fight's map picture."""
        return ""

    def sync(self) -> None:
        """Bring the table and this device's saves up to date, after each tap and message."""

    def with_audiences(self, entries: "tuple[LogEntry, ...]") -> "tuple[LogEntry, ...]":
        """Decide who gets each of the entries that a tap has just made."""
        return entries

    def send(self, entries: "tuple[LogEntry, ...]") -> None:
        """Pass new entries on to their audiences. Nothing else that the log holds is ever sent."""

    def fight(self, encounter_id: str) -> "tuple[SeenFight, Participant] | None":
        """Return the GM's fight as this player sees it, with the player's participant."""
        return None

    def give(self, commands: "Sequence[EncounterCommand]") -> None:
        """Send a player's commands to the fight on the GM's device."""

    def takes_over(self, character_id: str, commands: "Sequence[CharacterCommand]") -> bool:
        """Send a sheet's commands to the GM's fight if its character is in it. Say if so."""
        return False

    def plays_live(self, character_id: str) -> bool:
        """Whether this device plays that character in the GM's fight."""
        return False

    def is_fighting(self, character_id: str) -> bool:
        """Whether that character is in the GM's fight, however it is played."""
        return False

    def people_for(self, character_id: str) -> "tuple[SeenPerson, ...] | None":
        """List those in the GM's scene. None unless this device plays that character there."""
        return None

    def companions_of(self, character_id: str) -> "tuple[SeenPerson, ...] | None":
        """List the other players' characters. None unless this device plays that one."""
        return None

    def why_not_send(self) -> str | None:
        """Say why a sheet's next roll would not get to the GM's device, if it would not."""
        return None

    def aim(self, aimed: "AimedMove") -> None:
        """Send what a sheet has aimed at someone to the GM's device, with the tap's log entries."""

    @property
    def away(self) -> frozenset[str]:
        """On the GM's device, the ids of the characters whose players' devices are away."""
        return frozenset()

    def is_seated(self, character_id: str) -> bool:
        """Whether this is the GM's device, and a player at its table plays that character."""
        return False
