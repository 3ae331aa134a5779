"""Everything that one device keeps for one site."""

from typing import Any

from tankards.storage.backend import Backend
from tankards.storage.logbook import Logbook
from tankards.storage.shelf import Damaged, Shelf
from tankards.table.campaign import Campaign
from tankards.table.character import Character
from tankards.table.encounter.state import Encounter
from tankards.table.preferences import Preferences

_DEVICE = "device"


class Store:
    def __init__(self, backend: Backend) -> None:
        self.campaigns = Shelf(backend, "campaign", Campaign)
        self.characters = Shelf(backend, "character", Character, self._campaign_does_not_fit)
        self.encounters = Shelf(backend, "encounter", Encounter, self._campaign_does_not_fit)
        self.log = Logbook(backend)
        self._preferences = Shelf(backend, "preferences", Preferences)
        self._shelves: tuple[Shelf[Any], ...] = (
            self.campaigns,
            self.characters,
            self.encounters,
            self._preferences,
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
    def unsaved(self) -> bool:
        return any(shelf.unsaved for shelf in self._shelves)

    @property
    def damaged(self) -> list[Damaged]:
        return [each for shelf in self._shelves for each in shelf.damaged]

    def reset_preferences(self) -> None:
        self._preferences.reset(_DEVICE)

    def refresh(self) -> None:
        """Take in what other tabs have written."""
        for shelf in self._shelves:
            shelf.refresh()
        self.log.refresh()

    def save_again(self) -> None:
        """Retry what did not fit, giving up old rolls for it: they matter less than a character."""
        while self.unsaved:
            for shelf in self._shelves:
                shelf.save_again()
            if self.unsaved and not self.log.drop_oldest():
                return

    def _campaign_does_not_fit(self, document: Character | Encounter) -> bool:
        """Saved ahead of its campaign, a document would be without one after a reload."""
        return self.campaigns.is_only_in_memory(document.campaign)
