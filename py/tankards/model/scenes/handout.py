"""Something that the GM has shown to the table."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tankards.mechanics.field_types import DocumentId, Public, SavedText, Time


@dataclass(frozen=True)
class Handout:
    """A picture, a portrait or a passage, as it was shown. Each device keeps its own copy."""

    noun: ClassVar[str] = "handout"
    id: Public[DocumentId]
    campaign: Public[SavedText]
    at: Public[Time] = 0
    name: Public[SavedText] = ""
    text: Public[SavedText] = ""

    def moved_to(self, campaign_id: str) -> "Handout":
        return replace(self, campaign=campaign_id)
