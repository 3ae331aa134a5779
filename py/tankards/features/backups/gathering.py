"""Gathering everything on this device, from its saves and from the archive."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.saving import pictures
from tankards.app.handlers.saving.archive_jobs import read_once
from tankards.app.job import Progress, with_progress
from tankards.features.pictures import files
from tankards.model.basics.pictures import MAX_IN_ALL, Picture
from tankards.storage.exchange import packed_saves
from tankards.storage.exchange.backup import Backup, DamagedPart, PackedFight, PackedLog
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archived_fights import FightStub
from tankards.storage.saves.log_store import CHUNK, VOLUME, VolumeStub, in_order
from tankards.ui.wording.words import history_text

# Of the log's entries. There are more only where the archive is blocked, and those are packed.
MOST_UNPACKED = 5000

Packed = PackedFight | PackedLog | Lacking


@dataclass(frozen=True)
class Gathered:
    """A backup, and how many fights, log entries and pictures it lacks.

    The archive did not give those, unless the device has `too_many_pictures`.
    """

    backup: Backup
    fights_lacking: int
    entries_lacking: int
    pictures_lacking: int
    may_come_later: bool
    too_many_pictures: bool

    @property
    def lacks(self) -> str:
        return history_text(self.fights_lacking, self.entries_lacking, self.pictures_lacking)

    @property
    def is_whole(self) -> bool:
        return not self.lacks


def gather(app: App) -> Generator[Progress, None, Gathered]:
    store = app.store
    store.refresh()
    store.archive.try_again()
    yield from with_progress("Reading the saves", store.read_all(log=True))
    used = sorted(filter(store.pictures.has, pictures.used(app)))
    fitting = store.pictures.newest_within(used, MAX_IN_ALL)
    read = yield from files.fetch_all(app, fitting)
    parts: dict[str, Packed] = {}  # by entry
    # Again until none is new, since a tab may archive a save meanwhile.
    while new := [each for each in _stubs(app) if each.entry not in parts]:
        for done, stub in enumerate(new):
            progress = Progress(done, len(new), "Reading the archive")
            parts[stub.entry] = yield from read_once(
                store.archive, stub.entry, partial(packed, app, stub), progress
            )
    found = [(each, parts[each.entry]) for each in _stubs(app)]
    lacking = [stub for stub, part in found if isinstance(part, Lacking)]
    saved = everything(app)
    backup = replace(
        saved,
        finished=tuple(part for _, part in found if isinstance(part, PackedFight)),
        older_log=(*(part for _, part in found if isinstance(part, PackedLog)), *saved.older_log),
        pictures=tuple(each for each in read if isinstance(each, Picture)),
    )
    return Gathered(
        backup,
        sum(isinstance(each, FightStub) for each in lacking),
        sum(each.entries for each in lacking if isinstance(each, VolumeStub)),
        len(used) - len(backup.pictures),
        Lacking.UNREACHABLE in (*parts.values(), *read),
        len(fitting) < len(used),
    )


def everything(app: App) -> Backup:
    """Gather all but the archive, from memory, so that it has what a full storage did not take."""
    store = app.store
    store.bring_back()  # what a screen could not draw is still worth keeping
    fights = store.encounters.all() if store.encounters.unsaved else store.finished.saved_here()
    left_out = set(store.encounters.ids()) - {each.id for each in fights}
    log = tuple(store.log.recent())[::-1]
    older, size = log[:-MOST_UNPACKED], CHUNK * VOLUME
    side: dict[str, Any] = {field: tuple(each.all()) for field, each in store.side.items()}
    return Backup(
        int(app.clock()),
        tuple(characters.own(app)),
        tuple(fights),
        tuple(store.campaigns.all()),
        log[-MOST_UNPACKED:],
        store.preferences,
        dots={
            f"{repository.kind}/{each}": replica.dots
            for repository in store.merged.values()
            for each in repository.ids()
            if not (repository is store.encounters and each in left_out)
            and (replica := repository.replica(each))
        },
        damaged=tuple(DamagedPart(it.name, it.problem, it.text) for it in store.damaged),
        older_log=tuple(
            packed_saves.packed_entries(older[start : start + size])
            for start in range(0, len(older), size)
        ),
        **side,
    )


def _stubs(app: App) -> list[FightStub | VolumeStub]:
    """List what is archived now: the fights, and then the log's volumes in order."""
    store = app.store
    store.refresh()
    volumes = sorted(store.log.volumes.all(), key=lambda each: each.id)
    return [*store.finished.stubs.all(), *volumes]


def packed(app: App, stub: FightStub | VolumeStub) -> Packed:
    """Return what a backup holds for a stub, or why it is lacking. The first call asks for it."""
    finished = app.store.finished
    if isinstance(stub, FightStub):
        text = finished.archived.fetch(stub)
        if isinstance(text, Lacking):
            return text
        return packed_saves.packed_fight(stub, finished.campaign_of(stub), text)
    texts = app.store.archive.fetch(stub.entry)
    if isinstance(texts, Lacking):
        return texts
    return packed_saves.packed_chunks(in_order(texts), stub.entries)
