"""Working out the transfers that one peer needs, from its manifest."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tankards.app.app import App
from tankards.app.handlers.saving.archive_jobs import read_once
from tankards.app.job import Progress
from tankards.features.backups.gathering import packed
from tankards.features.linking.devices import logs, tables, versions
from tankards.features.linking.devices.inventory import Inventory
from tankards.features.linking.devices.messages import Manifest, Topic, Transfer
from tankards.features.linking.devices.saves import Holdings, LogPlaces
from tankards.features.linking.devices.versions import FIGHT, NONE, Versions
from tankards.features.pictures import files
from tankards.live.saves import GmTable, PlayerTable, Saved
from tankards.model.basics.pictures import Picture
from tankards.model.preferences import Preferences
from tankards.storage.exchange.backup import Backup, PackedFight
from tankards.storage.formats import FORMAT
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.replicas import Replicas

_MOST_FINISHED = 3_000_000  # characters of archived fights in one transfer, before they are packed
_MOST_PICTURES = 3_000_000  # characters of Base64, which pack to three quarters of that

Making = Generator[Progress, None, Transfer | None]


@dataclass(frozen=True)
class PlannedTransfer:
    """A transfer that is still to be made. Two with equal `contents` make the same one.

    A `backlog` is sent only once, so it need not wait its turn. `make` gives None while the archive
    will not open.
    """

    contents: object
    make: Callable[[], Making]
    backlog: bool = False


def plans(
    app: App, inventory: Inventory, peer: str, manifest: Manifest
) -> dict[Topic, PlannedTransfer]:
    """Plan a transfer for each topic in which a peer lacks something."""
    holdings, erased = inventory.holdings, inventory.erased
    lacking = {
        key: each
        for key, each in holdings.documents.items()
        if versions.lacks(manifest.documents.get(key, NONE), each)
    }
    archived = versions.archived(app.store)
    planned = {}
    documents = {key: each for key, each in lacking.items() if key not in archived}
    lacks_a_start = manifest.is_new and app.store.preferences.campaigns
    if documents or lacks_a_start or tables.lacks(manifest.tables, holdings.tables):
        make = partial(_documents, app, documents, holdings)
        planned[Topic.DOCUMENTS] = PlannedTransfer((documents, holdings.tables), make)
    places = holdings.logs.get(peer, LogPlaces())
    if manifest.log_taken < (end := logs.end_for(app.store.log, places)):
        start, until = logs.next_stretch(app.store.log, places, manifest.log_taken)
        make_log = partial(_log, app, places, manifest.log_taken, start, until)
        planned[Topic.LOG] = PlannedTransfer(
            (manifest.log_taken, until), make_log, backlog=until < end
        )
    if fights := _newest(app, {key: each for key, each in lacking.items() if key in archived}):
        make_fights = partial(_finished, app, fights, erased)
        planned[Topic.FINISHED] = PlannedTransfer(fights, make_fights, backlog=True)
    pictures = inventory.pictures_lacking(manifest)
    if ids := app.store.pictures.newest_within(pictures, _MOST_PICTURES):
        make_pictures = partial(_pictures, app, ids, erased)
        planned[Topic.PICTURES] = PlannedTransfer(ids, make_pictures, backlog=True)
    return planned


def _documents(app: App, wanted: Versions, holdings: Holdings) -> Making:
    """Make the transfer in one step, so that the tables and their fights are of one moment."""
    yield from ()
    store, own = app.store, app.store.preferences
    dots = {}

    def of(repository: Replicas[Any]) -> tuple[Any, ...]:
        keys = {f"{repository.kind}/{each}": each for each in repository.known_ids()}
        found = {key: it for key in wanted if key in keys and (it := repository.replica(keys[key]))}
        dots.update({key: each.dots for key, each in found.items()})
        return tuple(each.document for each in found.values())

    documents: dict[str, Any] = {field: of(each) for field, each in store.merged.items()}
    backup = Backup(
        int(app.clock()),
        preferences=Preferences(
            own.campaigns,
            own.characters,
            gm=own.gm,
            reserved_ids=own.reserved_ids,
            left_starters=own.left_starters,
        ),
        **documents,
    )
    return Transfer(
        FORMAT,
        replace(backup, dots=dots),
        wanted,
        holdings.tables,
        Saved(store, GmTable).read(),
        Saved(store, PlayerTable).read(),
    )


def _log(app: App, places: LogPlaces, taken: int, start: int, until: int) -> Making:
    entries = yield from logs.between(app, places, start, until)
    if entries is None:
        return None
    backup = Backup(int(app.clock()), log=tuple(entries))
    return Transfer(FORMAT, backup, log_from=taken, log_until=until)


def _newest(app: App, lacking: Versions) -> Versions:
    """Pick as many of these archived fights as go in one transfer."""
    picked, size = {}, 0
    for stub in app.store.finished.stubs.all() if lacking else ():
        if FIGHT + stub.id in lacking and size < _MOST_FINISHED:
            picked[FIGHT + stub.id] = lacking[FIGHT + stub.id]
            size += stub.size
    return picked


def _finished(app: App, wanted: Versions, erased: set[str]) -> Making:
    store, fights = app.store, []
    for stub in filter(None, (store.finished.stubs.get(it.removeprefix(FIGHT)) for it in wanted)):
        fetch = partial(packed, app, stub)
        fight = yield from read_once(store.archive, stub.entry, fetch, Progress())
        if isinstance(fight, PackedFight):
            fights.append(fight)
        elif fight is Lacking.GONE:
            erased.add(stub.entry)
        else:
            return None
    return Transfer(FORMAT, Backup(int(app.clock()), finished=tuple(fights)), wanted)


def _pictures(app: App, ids: list[str], erased: set[str]) -> Making:
    if app.store.archive.failing:
        return None
    read = yield from files.fetch_all(app, ids)
    if Lacking.UNREACHABLE in read:
        return None
    gone = (key for key, each in zip(ids, read, strict=True) if each is Lacking.GONE)
    erased.update(each.entry for each in map(app.store.pictures.stubs.get, gone) if each)
    pictures = tuple(each for each in read if isinstance(each, Picture))
    return Transfer(FORMAT, Backup(int(app.clock()), pictures=pictures))
