"""What linked devices tell each other. All but `UnlinkNotice` can be read by one device only."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from tankards.app.job import Progress, with_progress
from tankards.features.linking.devices.saves import DeviceName, TableVersion, Version
from tankards.live import wire
from tankards.live.saves import GmTable, PlayerTable, table_problems
from tankards.mechanics.field_types import Time
from tankards.model.invariants import broken_invariants
from tankards.storage.converter import from_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.backup import Backup
from tankards.storage.exchange.backup_batches import read_envelope
from tankards.storage.exchange.exports import require
from tankards.storage.exchange.invitation import KEY
from tankards.storage.formats import FORMAT

UNLINK_NOTICE = "unlinked"


class Topic(Enum):
    """The topics that a device has for each peer. All but the first hold a `Transfer`."""

    MANIFEST = "manifest"
    DOCUMENTS = "documents"
    LOG = "log"
    FINISHED = "finished"
    PICTURES = "pictures"

    def of(self, peer: str) -> str:
        return f"{self.value}-{peer[:12]}"


@dataclass(frozen=True)
class Manifest:
    """Whom a device is linked to, and what it has saved. It also confirms what has arrived."""

    format: int
    secret: str
    generation: int
    name: DeviceName = ""
    at: Time = 0
    peers: Mapping[str, DeviceName] = field(default_factory=dict)  # by key
    unlinked: tuple[str, ...] = ()
    documents: Mapping[str, Version] = field(default_factory=dict)
    tables: Mapping[str, TableVersion] = field(default_factory=dict)
    log_taken: int = 0  # a place in the reader's log
    log_end: int = 0  # the place in the writer's up to which the reader needs it
    pictures: tuple[str, ...] = ()  # the ids of all that it has
    is_new: bool = False  # it has played nothing, and so starts where a peer is


@dataclass(frozen=True)
class Transfer:
    """The part of a backup that one peer lacks.

    The live tables come with the documents, so that a fight never arrives without the numbers of
    the taps that are in it.
    """

    format: int
    backup: Backup
    documents: Mapping[str, Version] = field(default_factory=dict)
    tables: Mapping[str, TableVersion] = field(default_factory=dict)
    gm_table: GmTable | None = None
    player_table: PlayerTable | None = None
    log_from: int = 0
    log_until: int = 0


@dataclass(frozen=True)
class UnlinkNotice:
    """The devices that have been unlinked, left for them under the secret that they know."""

    unlinked: tuple[str, ...]


class OtherVersion(Unreadable):
    """A message from a device that has another version of the app."""


def read_manifest(envelope: wire.Envelope) -> Manifest:
    """Read a manifest, or raise `Unreadable`."""
    manifest = from_data(_data_of(envelope), Manifest)
    require(broken_invariants(manifest))
    if not all(map(KEY.fullmatch, (manifest.secret, *manifest.peers))):
        raise Unreadable("Its keys are damaged.")
    return manifest


def read_transfer(envelope: wire.Envelope) -> Generator[Progress, None, Transfer]:
    """Read a transfer in steps, as strictly as a backup's file, or raise `Unreadable`."""
    data = _data_of(envelope)
    transfer = from_data({**data, "backup": {"made": 0}}, Transfer)
    require(table_problems(transfer.gm_table) if transfer.gm_table else ())
    require(table_problems(transfer.player_table) if transfer.player_table else ())
    as_file = {"format": FORMAT, "kind": "backup", "data": data.get("backup")}
    backup = yield from with_progress("", read_envelope(as_file))
    assert isinstance(backup, Backup)
    return replace(transfer, backup=backup)


def _data_of(envelope: wire.Envelope) -> dict[str, Any]:
    data = envelope.data() if envelope.version == wire.VERSION else {}
    if not isinstance(data, dict):
        raise Unreadable("It is damaged.")
    if data.get("format") != FORMAT:
        raise OtherVersion("It comes from another version of the app.")
    return data
