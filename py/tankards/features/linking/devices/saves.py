"""What a device saves about its link. It holds secrets, so no backup, file or link has it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, TypeVar

from tankards.live.saves import Epoch
from tankards.mechanics.field_types import Time
from tankards.mechanics.marks import Length, Strictness
from tankards.model.basics.problems import Problem
from tankards.model.invariants import broken_invariants
from tankards.storage.exchange.invitation import KEY
from tankards.storage.saves.repository import Repository
from tankards.storage.saves.store import LINK, Store

MOST_DEVICES = 5  # this one included
OFFER_MINUTES = 10

DeviceName = Annotated[str, Length(80, Strictness.SAVED)]


@dataclass(frozen=True)
class Peer:
    """Another linked device, by its public key. `revision` is that of its latest manifest."""

    key: str
    name: DeviceName = ""
    revision: int = 0
    in_step_at: Time = 0


@dataclass(frozen=True)
class Offer:
    """The secret in a link that has not been used yet, and when the link was made."""

    secret: str
    at: Time


@dataclass(frozen=True)
class Link:
    """This device's keys, and the devices that it is linked to.

    Each unlinking raises `generation` and changes `secret`. A device that is waiting to be let in
    has generation 0, and the offer's secret.
    """

    secret: str
    private_key: str
    generation: int = 1
    key: str = ""  # its public one, once a transport has worked that out
    epoch: Epoch = 0
    peers: tuple[Peer, ...] = ()
    offer: Offer | None = None
    former: tuple[str, ...] = ()  # secrets under which a peer may still be listening
    unlinked: tuple[str, ...] = ()
    to_tell: tuple[str, ...] = ()  # those of the unlinked that may not know
    pieces: Mapping[str, int] = field(default_factory=dict)  # on the brokers, by topic

    @property
    def is_waiting(self) -> bool:
        return self.generation == 0

    def peer(self, key: str) -> Peer | None:
        return next((each for each in self.peers if each.key == key), None)


@dataclass(frozen=True)
class Version:
    """What a device has of one document. With no `digest` it has never had it.

    `seen` is from its dots, and `digest` is a checksum of that. `deletions` goes up by one when it
    is deleted, and again when it comes back. `owners` goes up when a character changes hands, and
    is odd while it is this person's own. `undos` goes up when it forgets writes, as when an update
    is undone. Of two counts, the higher stands.
    """

    digest: str = ""
    seen: Mapping[str, int] = field(default_factory=dict)
    deletions: int = 0
    owners: int = 0
    undos: int = 0

    @property
    def is_deleted(self) -> bool:
        return self.deletions % 2 == 1

    @property
    def is_held(self) -> bool:
        return bool(self.digest) and not self.is_deleted


@dataclass(frozen=True)
class LogPlaces:
    """How much of each other's logs this device and one peer have.

    `taken` is a place in the peer's log. What lies between `theirs_from` and `theirs_until` in this
    device's log came from the peer.
    """

    taken: int = 0
    theirs_from: int = 0
    theirs_until: int = 0


@dataclass(frozen=True)
class TableVersion:
    """Which device last had a live table, and how far its saved table has come.

    `generation` goes up with new keys, `turn` when a device takes the table, and `changes` as that
    device saves it. `digest` is of the table as this device has it saved.
    """

    generation: int = 0
    turn: int = 0
    device: str = ""
    changes: int = 0
    is_on: bool = False
    epoch: int = 0
    digest: str = ""

    @property
    def order(self) -> tuple[int, int, str, int]:
        return self.generation, self.turn, self.device, self.changes


@dataclass(frozen=True)
class Holdings:
    """What this device had when it last looked. It is saved only when all that it names is."""

    documents: Mapping[str, Version] = field(default_factory=dict)  # by storage key
    logs: Mapping[str, LogPlaces] = field(default_factory=dict)  # by peer
    tables: Mapping[str, TableVersion] = field(default_factory=dict)  # "gm" and "player"
    # For a document that only peers have changed of late, what it had seen before they did.
    seen_before: Mapping[str, Mapping[str, int]] = field(default_factory=dict)


T = TypeVar("T", Link, Holdings)


class SavedLink(Generic[T]):
    """Reads and writes this device's `Link` or `Holdings`. A damaged one is overwritten."""

    def __init__(self, store: Store, kind: type[T]) -> None:
        self._store = store
        self._type: type[T] = kind
        self._kind, _, link_id = LINK.partition("/")
        self._id = link_id if kind is Link else "holdings"
        self._repository: Repository[T] = self._unread()

    def read(self) -> T | None:
        return self._repository.reload(self._id)

    def write(self, saved: T | None) -> bool:
        """Save it, or delete it if None. Say whether that was done."""
        if self._repository.is_damaged(self._id):
            self._repository.reset(self._id)
        if saved != self.read():
            self._repository.put(self._id, saved)
        if self._repository.unsaved:
            self._repository = self._unread()
            return False
        return True

    def _unread(self) -> Repository[T]:
        return Repository(
            self._store.backend, self._kind, self._type, check=lambda _, it: _problems(it)
        )


def _problems(saved: Link | Holdings) -> Iterator[Problem]:
    if isinstance(saved, Link):
        keys = [saved.secret, saved.private_key, *saved.former, *(it.key for it in saved.peers)]
        if not all(map(KEY.fullmatch, keys + ([saved.offer.secret] if saved.offer else []))):
            yield Problem((), "Its keys are damaged.")
        yield from broken_invariants(saved)
