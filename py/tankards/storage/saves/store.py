"""Everything that one device keeps for one site."""

from collections.abc import Generator, Iterator, Mapping
from typing import Any

from tankards.model.basics.checker import path_in
from tankards.model.basics.problems import Problem
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.encounter.state import Encounter
from tankards.model.invariants import broken_invariants
from tankards.model.preferences import Preferences
from tankards.model.scenes.documents import SideDocument
from tankards.model.scenes.evening import Evening
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.page import Page
from tankards.model.scenes.scene import Scene
from tankards.storage.saves.archive import Archive, NoArchive
from tankards.storage.saves.archive_client import ArchiveClient
from tankards.storage.saves.archived_fights import ArchivedFights
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.campaign_replicas import CampaignReplicas
from tankards.storage.saves.deleted import DeletedSaves
from tankards.storage.saves.finished_fights import FinishedFights
from tankards.storage.saves.log_store import LogStore
from tankards.storage.saves.pictures import Pictures
from tankards.storage.saves.replicas import Author, Replicas
from tankards.storage.saves.repository import Damaged, Repository
from tankards.storage.saves.undo_store import UndoGivesWay, UndoStore

LIVE_TAB = "table/tab"
LINK = "link/devices"
_DEVICE = "device"


class Store:
    """One repository for each kind of document, and the log, over a backend and an archive."""

    def __init__(self, backend: Backend, archive: Archive | None = None) -> None:
        self.storage = backend  # as it is, for measuring
        backend = UndoGivesWay(backend)
        self.archive = ArchiveClient(backend, archive or NoArchive())
        backend = archived = ArchivedFights(backend, self.archive)
        self.undo = UndoStore(self.storage, archived.read)
        self.backend = backend  # for the live table, whose saves are in no backup
        self.author = Author(lambda: self.preferences.gm)
        waits = self._campaign_does_not_fit
        self.campaigns = CampaignReplicas(
            backend, "campaign", Campaign, self.author, check=_saved_problems
        )
        self.characters = Replicas(
            backend, "character", Character, self.author, waits, check=_saved_problems
        )
        self.encounters = Replicas(
            backend, "encounter", Encounter, self.author, waits, check=_saved_problems
        )
        self.pages = Replicas(backend, "note", Page, self.author, check=_saved_problems)
        self.scenes = Replicas(
            backend, "scene", Scene, self.author, check=_saved_problems, blank=Scene
        )
        self.handouts = Replicas(backend, "handout", Handout, self.author, check=_saved_problems)
        self.evenings = Replicas(
            backend, "evening", Evening, self.author, check=_saved_problems, blank=Evening
        )
        self.drafts = Repository(
            backend,
            "draft",
            Profile,
            check=lambda _, stored: broken_invariants(stored),
        )
        self.finished = FinishedFights(backend, archived, self.encounters)
        self.pictures = Pictures(backend, self.archive)
        self.deleted = DeletedSaves(backend, self.archive)
        self.log = LogStore(backend, self.archive)
        self._preferences = Repository(
            backend,
            "preferences",
            Preferences,
            check=lambda _, stored: broken_invariants(stored),
        )
        # These two are by the field of a backup that holds each.
        self.side: Mapping[str, Replicas[Any]] = {
            "pages": self.pages,
            "scenes": self.scenes,
            "handouts": self.handouts,
            "evenings": self.evenings,
        }
        self.merged: Mapping[str, Replicas[Any]] = {
            "campaigns": self.campaigns,
            "characters": self.characters,
            "encounters": self.encounters,
            **self.side,
        }
        # A campaign comes last: what plays in it can be drawn without it, but may be at fault.
        self.documents: tuple[Repository[Any], ...] = (
            self._preferences,
            *self.side.values(),
            self.drafts,
            self.characters,
            self.encounters,
            self.campaigns,
        )
        self._repositories: tuple[Repository[Any], ...] = (
            *self.merged.values(),
            self.drafts,
            self._preferences,
            self.finished.moves,
            self.log.chunks,
        )

    @property
    def preferences(self) -> Preferences:
        return self._preferences.get(_DEVICE) or Preferences()

    @preferences.setter
    def preferences(self, preferences: Preferences) -> None:
        if preferences != self.preferences:
            self._preferences.put(_DEVICE, preferences)

    @property
    def live_tab(self) -> str | None:
        """The id of the tab that is at a live table, or None if this device is at none."""
        return self.backend.read(LIVE_TAB)

    @property
    def is_linked(self) -> bool:
        """Whether this device is linked to another of its person's, or is being linked."""
        return self.backend.read(LINK) is not None

    @property
    def unsaved(self) -> bool:
        return any(repository.unsaved for repository in self._repositories)

    @property
    def damaged(self) -> list[Damaged]:
        saves = (each for repository in self._repositories for each in repository.damaged)
        return [*saves, *self.finished.stubs.damaged, *self.log.damaged]

    def read_all(self, *, log: bool) -> Generator[tuple[int, int], None, None]:
        """Read every document into memory, yielding how many are read and how many there are."""
        keys = [(kind, each) for kind in self.documents for each in kind.known_ids()]
        keys += [(self.log.chunks, each) for each in self.log.chunk_ids() if log]
        for done, (repository, document_id) in enumerate(keys):
            yield done, len(keys)
            repository.get(document_id)

    def bring_back(self) -> None:
        """Bring back every document that is set aside."""
        for repository in self.documents:
            for each in repository.damaged:
                repository.bring_back(each.key.partition("/")[2])

    def reset_preferences(self) -> None:
        """Delete preferences that cannot be read, so that new ones can be saved."""
        self._preferences.reset(_DEVICE)

    def refresh(self) -> None:
        """Take in what other tabs have written."""
        for repository in self._repositories:
            repository.refresh()
        self.finished.stubs.refresh()
        self.pictures.stubs.refresh()
        self.log.refresh()

    def save_again(self) -> None:
        """Try again to save what did not fit."""
        for repository in self._repositories:
            repository.save_again()

    def move_to_archive(self, now: int) -> bool:
        """Begin to move some of what no longer changes to the archive, and say if any is moving.

        It is too slow for a tap.
        """
        if self.archive.is_moving:
            return True
        self.deleted.remove_expired(now)
        self.archive.delete_discarded()
        self.pictures.put_refused_again(now)
        return any([self.finished.move_some(now), self.log.move_a_volume()])

    def _campaign_does_not_fit(self, document: Character | Encounter) -> bool:
        """Say whether a document's campaign is still unsaved.

        Saved ahead of its campaign, the document would be without one after a reload.
        """
        return self.campaigns.is_only_in_memory(document.campaign)


def _saved_problems(
    document_id: str, document: Campaign | Character | Encounter | SideDocument
) -> Iterator[Problem]:
    """Check a document's invariants, and that it is stored under its own id."""
    yield from broken_invariants(document)
    if document.id != document_id:
        yield Problem(path_in(document, "id"), "is not the one that it is saved under.")
