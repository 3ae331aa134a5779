"""Bringing a backup onto a device that may already hold some of it."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from tankards.app.app import App
from tankards.app.history import Change
from tankards.app.job import Progress, Work, stage
from tankards.features.merging.arrivals import Arrival, changes_for
from tankards.features.merging.characters import change_for
from tankards.features.sharing.opening.picking import picked
from tankards.model.character.state import Character
from tankards.storage.converter import to_data, to_json
from tankards.storage.exchange.exports import Backup
from tankards.storage.merging.documents import completed, layout_of
from tankards.storage.saves.log_store import CHUNK
from tankards.storage.saves.replicas import Replicas


def arrivals(app: App, backup: Backup) -> list[Arrival[Any]]:
    """List a backup's documents, with each campaign before what plays in it."""
    store = app.store
    listed: list[tuple[Replicas[Any], Sequence[Any]]] = [
        (store.campaigns, backup.campaigns),
        (store.characters, backup.characters),
        (store.encounters, backup.encounters),
        (store.notes, backup.notes),
    ]
    return [
        Arrival(repository, each, backup.dots.get(f"{repository.kind}/{each.id}"))
        for repository, documents in listed
        for each in documents
    ]


def changes_of(app: App, arrival: Arrival[Any]) -> list[Change]:
    """Work out what one of a backup's documents changes."""
    if isinstance(arrival.document, Character):
        return [change_for(app, arrival, picked(app, arrival))]
    return changes_for(arrival, picked(app, arrival))


def as_backed_up(arrival: Arrival[Any], document: Any) -> Any:
    """Give a document with every value as the backup has it."""
    layout = layout_of(document)
    back = layout.changed(document, layout.changes(document, arrival.document))
    return completed(back, document, arrival.document)


def restore(app: App, backup: Backup, *, go_back: bool) -> Work:
    """The work of a restore. The documents are saved in one step, and until then it can be stopped.

    The log follows. If the page closes meanwhile, restoring again adds the rest of it.
    """
    store = app.store
    yield from stage("Reading the saves", store.read_all(log=True))
    yield from stage("Getting ready", _prepare(backup))
    _restore_documents(app, backup, go_back)
    logged = {entry.id for entry in store.log.newest_first()}
    rolls = [entry for entry in backup.log if entry.id not in logged]
    for start in range(0, len(rolls), CHUNK):
        yield Progress(start, len(rolls), "Adding the log", can_stop=False)
        store.log.append(rolls[start : start + CHUNK])
    store.save_again()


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
            change = _going_back(arrival, change)
        changes += [change, *copies]
    if not store.preferences.characters:
        # The reminder stays this device's own: setting it is what asks for lasting storage.
        store.preferences = replace(backup.preferences, remind_at=store.preferences.remind_at)
    app.commit("Go back to a backup" if go_back else "Restore a backup", *changes)


def _going_back(arrival: Arrival[Any], change: Change) -> Change:
    """Write the backup's values anew, so that they also replace the newer ones on other copies."""
    return Change(change.repository, change.id, change.before, as_backed_up(arrival, change.before))
