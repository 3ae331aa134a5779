"""Bringing a backup onto a device that may already hold some of it."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from tankards.app.app import App
from tankards.app.history import Change
from tankards.app.job import Progress, Work, with_progress
from tankards.features.giving import repeats
from tankards.features.giving.accounts import account_of
from tankards.features.merging.arrivals import Arrival, changes_for, edit_change
from tankards.features.merging.characters import change_for
from tankards.features.pictures import files
from tankards.features.sharing.opening import restore_archive
from tankards.features.sharing.opening.picking import picked
from tankards.model.character.state import Character
from tankards.model.preferences import restored
from tankards.storage.converter import to_data, to_json
from tankards.storage.exchange.backup import Backup
from tankards.storage.merging.documents import completed, layout_of
from tankards.storage.saves.archive import Lacking
from tankards.ui.wording.words import history_text


def arrivals(app: App, backup: Backup) -> list[Arrival[Any]]:
    """List a backup's documents, with each campaign before what plays in it.

    A fight that is archived here is asked for, and left out for as long as it may yet come.
    """
    store = app.store
    every = [
        Arrival(repository, each, backup.dots.get(f"{repository.kind}/{each.id}"))
        for field, repository in store.merged.items()
        for each in getattr(backup, field)
    ]
    return [
        each
        for each in (*every, *restore_archive.differing(app, backup))
        if each.repository is not store.encounters or _is_at_hand(app, each.document.id)
    ]


def changes_of(app: App, arrival: Arrival[Any]) -> list[Change]:
    """Work out what one of a backup's documents changes."""
    if isinstance(arrival.document, Character):
        return [change_for(app, arrival, picked(app, arrival))]
    return changes_for(arrival, picked(app, arrival))


def as_backed_up(arrival: Arrival[Any], document: Any) -> Any:
    """Return a document with every value as the backup has it."""
    layout = layout_of(document)
    back = layout.changed(document, layout.changes(document, arrival.document))
    return completed(back, document, arrival.document)


def restore(app: App, backup: Backup, *, go_back: bool) -> Generator[Progress, None, str]:
    """The work of a restore, which returns the words for what it had to leave out.

    The documents are saved in one step, and until then it can be stopped. The pictures, the log and
    the finished fights follow.
    """
    store = app.store
    yield from read_what_is_here(app, backup, log=True)
    yield from with_progress("Getting ready", _prepare(backup))
    fights = sum(not _is_at_hand(app, each.id) for each in backup.encounters)
    _restore_documents(app, backup, go_back)
    pictures = yield from files.add_all(app, backup.pictures)
    entries = yield from restore_archive.add_log(app, backup)
    fights += yield from restore_archive.add_fights(app, backup.finished)
    store.save_again()
    return history_text(fights, entries, pictures)


def read_what_is_here(app: App, backup: Backup, *, log: bool) -> Work:
    """Read into memory all that a backup is compared with."""
    app.store.archive.try_again()
    yield from with_progress("Reading the saves", app.store.read_all(log=log))
    fights = (*backup.encounters, *(it.document for it in restore_archive.differing(app, backup)))
    archived = [each.id for each in fights if app.store.finished.stubs.get(each.id)]
    yield from restore_archive.open_held(app, archived)


def _is_at_hand(app: App, fight_id: str) -> bool:
    """Say whether a fight can be taken in: any archived one of its id is fetched, or is erased."""
    return app.store.finished.open(fight_id) in (None, Lacking.GONE)


def _prepare(backup: Backup) -> Generator[tuple[int, int], None, None]:
    """Take most of the work out of the one step that saves every document."""
    documents = (*backup.campaigns, *backup.characters, *backup.encounters)
    for done, document in enumerate(documents):
        yield done, len(documents)
        to_json(to_data(document))  # the converter keeps the text of its larger parts


def _restore_documents(app: App, backup: Backup, go_back: bool) -> None:
    store = app.store
    changes: list[Change] = []
    for arrival in arrivals(app, backup):
        change, *copies = changes_of(app, arrival)
        if go_back and change.before is not None:
            change = _going_back(app, arrival, change)
        changes += [change, *copies]
    if not (store.preferences.characters or store.preferences.left_starters):  # a new device
        store.preferences = restored(backup.preferences, store.preferences)
    app.commit("Go back to a backup" if go_back else "Restore a backup", *changes)
    repeats.take_back(app)


def _going_back(app: App, arrival: Arrival[Any], change: Change) -> Change:
    """Write the backup's values anew, so that they also replace the newer ones on other copies."""
    held, back = change.before, as_backed_up(arrival, change.before)
    if isinstance(back, Character) and back.belongings != held.belongings:
        belongings = held.belongings.gone_back_to(back.belongings, account_of(app, held.id))
        back = replace(back, belongings=belongings)
    return edit_change(change.repository, held, back)
