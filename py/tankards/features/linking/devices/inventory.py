"""What a peer's manifests and transfers do to this device's saves. None of it is a step of undo."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tankards.app.app import App
from tankards.app.handlers.saving import pictures
from tankards.app.job import Progress
from tankards.features.giving import repeats
from tankards.features.linking import deletions
from tankards.features.linking.devices import logs, starters, tables, versions
from tankards.features.linking.devices.messages import Manifest, Transfer
from tankards.features.linking.devices.saves import Holdings, Link, LogPlaces, SavedLink, Version
from tankards.features.linking.devices.versions import NONE, Versions
from tankards.features.pictures import files
from tankards.features.sharing.opening import restore, restore_archive
from tankards.model.preferences import Preferences
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.backup import Backup
from tankards.storage.formats import FORMAT
from tankards.storage.merging.dots import Dots
from tankards.storage.merging.replica import Replica, checked_replica, merge


class Inventory:
    """Keeps this device's `holdings` true to its saves, as it or a peer changes them.

    `erased` are the entries that the archive has been found to lack. `pictures_used` and
    `pictures_held` are ids, as of the last `look`.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._saved = SavedLink(app.store, Holdings)
        self.holdings = self._saved.read() or Holdings()
        self.erased: set[str] = set()
        self.pictures_used: set[str] = set()
        self.pictures_held: set[str] = set()

    def look(self, device: str) -> None:
        """Take account of what has changed on this `device`."""
        app, old = self._app, self.holdings
        documents = versions.noted(app.store, old.documents, self.erased)
        self.holdings = replace(
            old,
            documents=documents,
            seen_before={
                key: seen
                for key, seen in old.seen_before.items()
                if documents.get(key, NONE).digest == old.documents.get(key, NONE).digest
            },
            tables=tables.noted(app, old.tables, device),
        )
        stubs = app.store.pictures.stubs.all()
        self.pictures_used = pictures.used(app)
        self.pictures_held = {each.id for each in stubs if each.entry not in self.erased}

    def pictures_lacking(self, manifest: Manifest) -> set[str]:
        """Return the pictures that are here and in use, and that a peer does not have."""
        return (self.pictures_used & self.pictures_held).difference(manifest.pictures)

    def save(self) -> bool:
        """Save the holdings if all else is saved, and say if so. Only then may anything be sent.

        Saved ahead of a document, they would have it taken for deleted after a reload.
        """
        return not self._app.store.unsaved and self._saved.write(self.holdings)

    def manifest_for(self, peer: str, link: Link) -> Manifest:
        app, own = self._app, self.holdings
        places = own.logs.get(peer, LogPlaces())
        return Manifest(
            FORMAT,
            link.secret,
            link.generation,
            app.device.name,
            peers={each.key: each.name for each in link.peers},
            unlinked=link.unlinked,
            documents=versions.in_brief(app.store, own.documents),
            tables=own.tables,
            log_taken=places.taken,
            log_end=logs.end_for(app.store.log, places),
            pictures=tuple(sorted(self.pictures_held)),
            is_new=not app.store.preferences.campaigns,
        )

    def is_in_step(self, peer: str, manifest: Manifest) -> bool:
        """Say whether a peer's manifest confirms just what this device has."""
        store, own = self._app.store, self.holdings
        places = own.logs.get(peer, LogPlaces())
        return (
            not store.unsaved
            and versions.are_in_step(own.documents, manifest.documents)
            and not tables.lacks(manifest.tables, own.tables)
            and manifest.log_taken >= logs.end_for(store.log, places)
            and places.taken >= manifest.log_end
            and not self.pictures_used & (self.pictures_held ^ set(manifest.pictures))
        )

    def follow(self, theirs: Versions) -> None:
        """Take in a peer's deletions and changes of owner. A `look` must come just before."""
        documents, deleted = versions.followed(self._app, self.holdings.documents, theirs)
        self.holdings = replace(self.holdings, documents=documents)
        if deleted:
            self._app.view.close_left_dialogs()
            deletions.announce(self._app, deleted)

    def renew_tables(self, device: str) -> None:
        self.holdings = replace(
            self.holdings, tables=tables.renewed(self._app, self.holdings.tables)
        )
        self.look(device)

    def take(self, transfer: Transfer, peer: str, device: str) -> Generator[Progress, None, bool]:
        """Merge a transfer as a backup is merged. Say whether the archive allowed all of it."""
        app = self._app
        yield from restore.read_what_is_here(app, self._lacking(transfer), log=False)
        self.look(device)
        self.follow(transfer.documents)
        backup, before = self._lacking(transfer), self.holdings
        self._take_documents(backup, transfer.documents)
        self._take_tables(transfer, device)
        self.look(device)
        self._note_taken(transfer.documents, before)
        yield from files.add_all(app, backup.pictures)
        yield from restore_archive.add_fights(app, backup.finished)
        yield from self._take_log(transfer, peer)
        return not app.store.archive.failing

    def _lacking(self, transfer: Transfer) -> Backup:
        """Return a transfer's backup without what this device has, or has deleted since."""

        def of(kind: str, documents: Sequence[Any]) -> tuple[Any, ...]:
            own, theirs = self.holdings.documents, transfer.documents
            keyed = ((f"{kind}/{each.id}", each) for each in documents)
            return tuple(
                it for key, it in keyed if versions.lacks(own.get(key, NONE), theirs.get(key, NONE))
            )

        backup = transfer.backup
        documents: dict[str, Any] = {
            field: of(repository.kind, getattr(backup, field))
            for field, repository in self._app.store.merged.items()
        }
        return replace(backup, finished=of("encounter", backup.finished), **documents)

    def _note_taken(self, theirs: Versions, before: Holdings) -> None:
        """Note that these documents changed by a peer's doing, and count its undos as met."""
        documents, seen_before = dict(self.holdings.documents), dict(self.holdings.seen_before)
        for key in theirs.keys() & documents.keys():
            old = before.documents.get(key, NONE)
            documents[key] = replace(documents[key], undos=max(old.undos, theirs[key].undos))
            if old.digest != documents[key].digest:
                seen_before[key] = before.seen_before.get(key, old.seen)
        self.holdings = replace(self.holdings, documents=documents, seen_before=seen_before)

    def _follows_undo(self, key: str, theirs: Version) -> bool:
        """Say whether a peer has undone an update, and all that it lacks came here from a peer."""
        own = self.holdings.documents.get(key, NONE)
        made_here = Dots(self.holdings.seen_before.get(key, own.seen))
        return theirs.undos > own.undos and Dots(theirs.seen).covers(made_here)

    def _take_documents(self, backup: Backup, theirs: Versions) -> None:
        app = self._app
        starters.follow(app, backup)
        for arrival in restore.arrivals(app, backup):
            if arrival.dots and not arrival.repository.is_damaged(arrival.document.id):
                with suppress(Unreadable):  # each side then keeps its own, and is not in step
                    held = arrival.held
                    if held and self._follows_undo(arrival.key, theirs.get(arrival.key, NONE)):
                        sent = checked_replica(arrival.document, arrival.dots)
                        arrival.repository.keep(held.id, merge(Replica(held, Dots()), sent))
                    for change in restore.changes_of(app, arrival):
                        change.save()
                    app.view.close_left_dialogs()
        repeats.take_back(app)
        versions.set_owners(app.store, self.holdings.documents)
        if not app.store.preferences.campaigns:
            app.store.preferences = _begun_like(app.store.preferences, backup.preferences)

    def _take_tables(self, transfer: Transfer, device: str) -> None:
        known = dict(self.holdings.tables)
        for kind, table in ((tables.GM, transfer.gm_table), (tables.PLAYER, transfer.player_table)):
            if table and kind in transfer.tables:
                now = tables.taken_in(
                    self._app, table, transfer.tables[kind], known.get(kind), device
                )
                known |= {kind: now} if now else {}
        self.holdings = replace(self.holdings, tables=known)

    def _take_log(self, transfer: Transfer, peer: str) -> Generator[Progress, None, None]:
        known = self.holdings.logs.get(peer, LogPlaces())
        if transfer.log_from <= known.taken < transfer.log_until:
            places = yield from logs.added(self._app, known, transfer.backup.log)
            if places:
                places = replace(places, taken=transfer.log_until)
                self.holdings = replace(self.holdings, logs={**self.holdings.logs, peer: places})
                yield from logs.archive_older(self._app)


def _begun_like(own: Preferences, theirs: Preferences) -> Preferences:
    """Start a device that has played nothing where a peer is. Its switches stay its own."""
    return replace(
        own, campaigns=theirs.campaigns, characters=theirs.characters, gm=own.gm or theirs.gm
    )
