"""What a backup holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from tankards.mechanics.field_types import ById, DocumentId, SavedText, Time
from tankards.mechanics.marks import Between
from tankards.model.basics.pictures import Picture
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.encounter.state import Encounter
from tankards.model.preferences import Preferences
from tankards.model.rolls.log import LogEntry
from tankards.model.scenes.evening import Evening
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.page import Page
from tankards.model.scenes.scene import Scene
from tankards.storage.converter import MAX_LISTED
from tankards.storage.merging.dots import Dots


@dataclass(frozen=True)
class PackedFight:
    """An archived fight in a backup: what its stub says, and its text from `packed_saves`."""

    id: DocumentId
    name: SavedText
    campaign: SavedText
    game: Game
    at: Time
    version: SavedText
    packed: str


@dataclass(frozen=True)
class PackedLog:
    """A volume of the log in a backup."""

    entries: Annotated[int, Between(0, MAX_LISTED)]
    packed: str


@dataclass(frozen=True)
class DamagedPart:
    """Something in a backup that cannot be opened: what it is called, why, and all its text."""

    name: SavedText
    problem: SavedText
    text: str


@dataclass(frozen=True)
class Backup:
    """Everything that one device keeps. `made` is in seconds since 1970."""

    made: Time
    characters: ById[Character] = ()
    encounters: ById[Encounter] = ()
    campaigns: ById[Campaign] = ()
    log: tuple[LogEntry, ...] = ()
    preferences: Preferences = field(default_factory=Preferences)
    pages: ById[Page] = ()
    scenes: ById[Scene] = ()
    handouts: ById[Handout] = ()
    evenings: ById[Evening] = ()
    dots: Mapping[str, Dots] = field(default_factory=dict)  # by each document's storage key
    finished: ById[PackedFight] = ()
    older_log: tuple[PackedLog, ...] = ()  # before `log`, the oldest first
    damaged: tuple[DamagedPart, ...] = ()
    pictures: ById[Picture] = ()

    @property
    def log_length(self) -> int:
        return len(self.log) + sum(each.entries for each in self.older_log)
