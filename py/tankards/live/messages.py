"""What the devices at a live table tell each other. A message is the whole state of a topic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated

from tankards.live.recaps import SentRecaps
from tankards.mechanics.field_types import ById, DocumentId
from tankards.mechanics.marks import Size, Strictness
from tankards.mechanics.moves import Move
from tankards.model.asking.call import RollCall
from tankards.model.basics.pictures import Picture
from tankards.model.encounter.commands import PlayerCommand
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.log import LogEntry
from tankards.model.scenes.aiming import AimedMove
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.seen_party import PartyMember
from tankards.model.scenes.seen_people import MAX_IN_SCENE, SeenPerson
from tankards.model.scenes.tracks import MAX_TRACKS, Track
from tankards.storage.exchange.exports import SentCampaign, SentCharacter

MAX_DEVICES = 16  # besides the GM's
MAX_WAITING = 50  # of one player's taps that the GM's device has not taken
MAX_PER_TAP = 40  # commands, or entries of the log
SHARED_LOG = 40  # of the newest entries, for a device that was asleep
MAX_HANDOUTS = 30  # likewise, of those that were shown this evening

# The GM's topics. Each player's `PrivateNotice` is on one named `PRIVATE` and that player's key.
STATE, CAMPAIGN, PRIVATE = "state", "campaign", "for-"
SHOWING, PICTURE, RECAPS = "showing", "picture", "recaps"
# A player's topics, which only the GM's device can decrypt.
OUTBOX, SHEET = "outbox", "sheet"


@dataclass(frozen=True)
class Moment:
    """The point in a fight at which a player tapped, so that a late tap can be recognised.

    `takeovers` is their combatant's count of that name, as it then was.
    """

    fight: str
    round: int
    acting: str
    takeovers: int


def moment_of(seen: SeenFight, who: Combatant) -> Moment:
    turns = seen.encounter.round
    return Moment(seen.encounter.id, turns.number, turns.acting or "", who.takeovers)


@dataclass(frozen=True)
class SentTap:
    """One tap by a player: fight commands with the faces rolled, or a sheet's log entries.

    `call` is the id of the GM's call that it answers. It is `for_gm` if the player's switch was on.
    """

    id: DocumentId
    moment: Moment | None = None
    commands: Annotated[tuple[PlayerCommand, ...], Size(MAX_PER_TAP, Strictness.SAVED)] = ()
    faces: tuple[int, ...] = ()
    entries: Annotated[tuple[LogEntry, ...], Size(MAX_PER_TAP, Strictness.SAVED)] = ()
    call: str = ""
    for_gm: bool = False
    aimed: AimedMove | None = None  # what the sheet's roll or effect is aimed at, outside a fight


@dataclass(frozen=True)
class NumberedTap:
    """A `SentTap` with its number. It stays JSON, so that a bad one does not spoil the outbox."""

    number: int
    text: str


@dataclass(frozen=True)
class SheetCopy:
    """A character on its way between a player's device and the GM's.

    `sent` lacks the sections that the other side has, and `seen` is what the sender's whole copy
    has seen, by which the other side can tell the same.
    """

    sent: SentCharacter | None = None
    seen: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Outbox:
    """A player's taps that the GM's device has not acknowledged."""

    character: str = ""
    taps: Annotated[tuple[NumberedTap, ...], Size(MAX_WAITING, Strictness.SAVED)] = ()
    left: bool = False
    last_sheet: SheetCopy | None = None  # of a player who has left
    campaign_digest: int = 0  # of the last campaign that came in pieces, if the device still has it
    asks_for: str = ""  # the id of a character at the table that the device does not have
    pictures_lacking: tuple[str, ...] = ()  # of those that it may have


@dataclass(frozen=True)
class Refusal:
    """Why the tap with this number did not count."""

    number: int
    reason: str


@dataclass(frozen=True)
class Member:
    """A player's device, as all at the table see it. `taken` numbers its last tap received."""

    device: str
    character: str = ""
    name: str = ""
    here: bool = False
    taken: int = 0
    refusal: Refusal | None = None
    asks_for_seat: bool = False  # its character is held by another device, or by the GM's


class TableStatus(Enum):
    """Whether a table can be joined with this invitation."""

    OPEN = "open"
    FULL = "full"  # open, but with no room for another device
    CLOSED = "closed"
    REPLACED = "replaced"  # by a new invitation


@dataclass(frozen=True)
class TableState:
    """All that the GM's device tells everyone, apart from the campaign."""

    status: TableStatus = TableStatus.OPEN
    campaign: str = ""
    members: Annotated[tuple[Member, ...], Size(MAX_DEVICES, Strictness.SAVED)] = ()
    fight: SeenFight | None = None
    log: Annotated[tuple[LogEntry, ...], Size(SHARED_LOG, Strictness.SAVED)] = ()
    call: RollCall | None = None
    campaign_digest: int = 0  # if the campaign goes in pieces, and so only to those who lack it
    tracks: Annotated[tuple[Track, ...], Size(MAX_TRACKS, Strictness.SAVED)] = ()
    people: Annotated[ById[SeenPerson], Size(MAX_IN_SCENE, Strictness.SAVED)] = ()
    party: Annotated[tuple[PartyMember, ...], Size(MAX_DEVICES, Strictness.SAVED)] = ()

    def member(self, device: str) -> Member | None:
        return next((each for each in self.members if each.device == device), None)


@dataclass(frozen=True)
class MapPictures:
    """The ids of the fogged copies of one fight's map picture, the newest first."""

    fight: str
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Showing:
    """What the GM has shown this evening. It changes seldom, so it is no part of the state."""

    handouts: Annotated[ById[Handout], Size(MAX_HANDOUTS, Strictness.SAVED)] = ()
    up: str = ""  # the id of the one that is being shown
    taken_back: tuple[str, ...] = ()  # the ids of those whose showing was undone
    pictures: tuple[str, ...] = ()  # the ids of all that players may have now
    map: MapPictures | None = None


@dataclass(frozen=True)
class SecretCheck:
    """A player's open check that the table does not get, as it is after their tap `taken`."""

    move: Move
    taken: int


@dataclass(frozen=True)
class PrivateNotice:
    """What the GM's device tells one player: a new secret, or what it has of their character."""

    secret: str = ""
    sheet: SheetCopy = field(default_factory=SheetCopy)
    is_handed_over: bool = False  # the device is to play that character from now on
    check: SecretCheck | None = None


Message = (
    SentRecaps
    | Outbox
    | SentTap
    | SheetCopy
    | TableState
    | PrivateNotice
    | SentCampaign
    | Showing
    | Picture
)
