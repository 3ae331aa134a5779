"""Bringing a backup onto a device that may already hold some of it."""

from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change
from tankards.app.job import Progress, Work, stage
from tankards.model.authoring.campaign_lifecycle import is_outdated
from tankards.model.basics.names import with_remark
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.campaign_notes import CampaignNotes
from tankards.model.encounter.state import Encounter
from tankards.storage.converter import to_data, to_json
from tankards.storage.exchange.exports import Backup
from tankards.storage.saves.log_store import CHUNK
from tankards.storage.saves.repository import Repository

Document = TypeVar("Document", Character, Encounter, Campaign, CampaignNotes)

REMARK = "from the backup"


def clashes(app: App, backup: Backup) -> list[str]:
    """The names of what this device holds in another state than the backup does."""
    store = app.store
    people = (each for each in backup.characters if differs(store.characters, each))
    names = [characters.sheet_of(app, each).name for each in people]
    names += [each.name for each in backup.encounters if differs(store.encounters, each)]
    notes = (each for each in backup.notes if differs(store.notes, each))
    names += [f"the private notes on {each.name}" for each in notes]
    return names + [each.name for each in backup.campaigns if differs(store.campaigns, each)]


def outdated(app: App, campaign: Campaign) -> bool:
    """Whether a backup's campaign can only come back as a copy, since the device's is later."""
    held = app.store.campaigns.get(campaign.id)
    return held is not None and is_outdated(campaign, held)


def restore(app: App, backup: Backup, keep_both: bool) -> Work:
    """The work of a restore. The documents are saved in one step, and until then it can be stopped.

    The log follows. If the page closes meanwhile, restoring again adds the rest of it.
    """
    store = app.store
    yield from stage("Reading the saves", store.read_all(log=True))
    yield from stage("Getting ready", _prepare(backup))
    _restore_documents(app, backup, keep_both)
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


def _restore_documents(app: App, backup: Backup, keep_both: bool) -> None:
    store, changes = app.store, []
    homes = {}  # the copy that each campaign's restored characters and fights belong to
    for campaign in backup.campaigns:
        if needs_own_id(store.campaigns, campaign, keep_both or outdated(app, campaign)):
            copy = campaigns.copy_beside(app, campaign, REMARK)
            homes[campaign.id] = copy.id
            changes.append(Change(store.campaigns, copy.id, None, copy))
        else:
            changes.append(placed(store.campaigns, campaign))
    for character in backup.characters:
        if needs_own_id(store.characters, character, keep_both):
            home = homes.get(character.campaign, character.campaign)
            character = replace(character, id=new_id(), campaign=home, as_of=backup.made)
        changes.append(placed(store.characters, character))
    for fight in backup.encounters:
        if needs_own_id(store.encounters, fight, keep_both):
            home = homes.get(fight.campaign, fight.campaign)
            fight = replace(fight, id=new_id(), campaign=home, name=with_remark(fight.name, REMARK))
        changes.append(placed(store.encounters, fight))
    for notes in backup.notes:
        if needs_own_id(store.notes, notes, keep_both):
            name = with_remark(notes.name, REMARK)
            notes = replace(notes, id=homes.get(notes.id) or new_id(), name=name)
        changes.append(placed(store.notes, notes))
    if not store.preferences.characters:
        # The reminder stays this device's own: setting it is what asks for lasting storage.
        store.preferences = replace(backup.preferences, remind_at=store.preferences.remind_at)
    app.commit("Restore a backup", *changes)


def differs(repository: Repository[Document], document: Document) -> bool:
    return repository.reload(document.id) not in (None, document)


def needs_own_id(repository: Repository[Document], document: Document, keep_both: bool) -> bool:
    """Whether a document must be kept beside what is here, which may be unreadable."""
    return (keep_both and differs(repository, document)) or repository.is_damaged(document.id)


def placed(repository: Repository[Document], document: Document) -> Change:
    return Change(repository, document.id, repository.reload(document.id), document)
