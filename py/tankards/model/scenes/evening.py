"""The GM's own words on one evening of play."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tankards.mechanics.field_types import DocumentId, SavedText


@dataclass(frozen=True)
class Evening:
    """What the GM adds to a recap. Its id is its campaign's and its day, so that copies meet."""

    noun: ClassVar[str] = "recap"
    id: DocumentId
    campaign: SavedText
    day: SavedText = ""
    text: SavedText = ""

    @property
    def name(self) -> str:
        return self.day

    def moved_to(self, campaign_id: str) -> "Evening":
        return replace(self, id=f"{campaign_id}-{self.day}", campaign=campaign_id)
