"""What a device saves about a live table. It holds secrets, so no backup, file or link has it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from tankards.live.messages import NumberedTap, Refusal
from tankards.live.reading import LIVE
from tankards.live.wire import MAX_REVISION, PER_EPOCH
from tankards.mechanics.marks import Between
from tankards.model.asking.call import RollCall
from tankards.model.basics.problems import Problem
from tankards.model.rolls.log import LogEntry
from tankards.storage.exchange.invitation import KEY, Invitation
from tankards.storage.exchange.own_broker import OwnBroker
from tankards.storage.saves.repository import Repository
from tankards.storage.saves.store import Store

Epoch = Annotated[int, Between(0, MAX_REVISION // PER_EPOCH - 1)]


@dataclass(frozen=True)
class Seat:
    """The GM's record of one player's device.

    A seat that has `left` is kept for its tap numbers, so that an old message cannot be replayed.
    """

    device: str
    character: str = ""
    taken: int = 0  # the number of its last tap
    refusal: Refusal | None = None
    outbox_revision: int = 0
    sheet_revision: int = 0
    handed: bool = False  # its character is on the way to it
    on_trial: str = ""  # the id of a character that it brought this evening, and may yet drop
    unsent: tuple[str, ...] = ()  # the paths that format 2 had yet to get to its player
    # initiative or Reflexes, rolled on the sheet ahead of a fight
    order_roll: LogEntry | None = None
    left: bool = False


@dataclass(frozen=True)
class GmTable:
    """The table that this device runs. It is kept while closed, so that its invitation lasts."""

    secret: str
    private_key: str
    campaign: str
    is_open: bool = True
    epoch: Epoch = 0  # raised at each connection, so that revisions never go back
    seats: tuple[Seat, ...] = ()
    fight: str = ""
    log: tuple[LogEntry, ...] = ()  # as the players get it
    call: RollCall | None = None  # the scene's open one, so that it moves with the table
    shows_rolls: bool = False
    own_broker: OwnBroker | None = None


@dataclass(frozen=True)
class PlayerTable:
    """The table that this device has joined. Its key and tap numbers are kept after it leaves."""

    secret: str
    gm_key: str
    private_key: str
    joined: bool = True
    epoch: Epoch = 0
    is_open: bool = False  # as far as this device knows
    state_revision: int = 0
    notice_revision: int = 0
    character: str = ""
    watching: bool = False  # it wants no character
    taps: tuple[NumberedTap, ...] = ()
    taps_made: int = 0
    tapped_at: int = 0  # when the last one was made, if that is known
    refusal_told: int = 0
    in_fight: bool = False  # its sheet holds a turn of the GM's fight
    answered: str = ""  # the id of the last call for a roll
    rolls_for_gm: bool = False
    own_broker: OwnBroker | None = None  # the GM's
    campaign_digest: int = 0  # this and the next: of the last campaign that came in pieces
    campaign_revision: int = 0
    asks_for: str = ""  # the id of a character that another seat has
    other_invitation: Invitation | None = None  # to the same table, until one is known to work


Table = TypeVar("Table", GmTable, PlayerTable)


class Saved(Generic[Table]):
    """Reads and writes this device's `GmTable` or `PlayerTable`. A damaged one is overwritten."""

    def __init__(self, store: Store, kind: type[Table]) -> None:
        self._store = store
        self._written: Table | None = None
        self._id = "gm" if kind is GmTable else "player"
        self._repository: Repository[Table] = Repository(
            store.backend,
            "table",
            kind,
            check=lambda _, table: table_problems(table),
        )

    def read(self) -> Table | None:
        return self._repository.reload(self._id)

    def write(self, table: Table) -> None:
        """Save the table, unless it is unchanged since the last write."""
        if table == self._written:
            return
        if self._repository.is_damaged(self._id):
            self._repository.reset(self._id)
        self._repository.put(self._id, table)
        self._repository.save_again()
        self._written = table


def table_problems(table: GmTable | PlayerTable) -> Iterator[Problem]:
    if not all(map(KEY.fullmatch, (table.secret, table.private_key))):
        yield Problem((), "Its keys are damaged.")
    yield from LIVE.problems(table)
