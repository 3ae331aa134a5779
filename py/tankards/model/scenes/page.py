"""A page of the GM's notebook."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tankards.mechanics.field_types import DocumentId, Quiet, SavedText


@dataclass(frozen=True)
class Page:
    """One private page, saved apart from its campaign so that it is never sent with it.

    `campaign_name` is the campaign's last known name, to show if the campaign is removed.
    """

    noun: ClassVar[str] = "page"
    id: DocumentId
    campaign: SavedText
    name: SavedText = ""
    text: SavedText = ""
    campaign_name: Quiet[SavedText] = ""

    def moved_to(self, campaign_id: str) -> "Page":
        return replace(self, campaign=campaign_id)
