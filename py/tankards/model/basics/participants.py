"""Who gives a command, or looks at a fight."""

from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

Command_co = TypeVar("Command_co", covariant=True)


class Role(Enum):
    GM = "gm"
    PLAYER = "player"


@dataclass(frozen=True)
class Participant:
    """Someone at the table. `character` is the id of the one that a player plays."""

    role: Role
    character: str = ""

    def plays(self, character_id: str) -> bool:
        """Whether they may act for that character, as the GM may for anyone."""
        return self.role is Role.GM or (bool(character_id) and self.character == character_id)


GM = Participant(Role.GM)
ONLOOKER = Participant(Role.PLAYER)  # sees what every player may, as on a shared screen


@dataclass(frozen=True)
class Issued(Generic[Command_co]):
    """A command together with who gave it, which is what a reducer takes."""

    by: Participant
    command: Command_co
