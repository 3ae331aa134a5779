"""The GM's private notes on a campaign."""

from dataclasses import dataclass

from tankards.mechanics.field_types import DocumentId, Quiet, SavedText


@dataclass(frozen=True)
class CampaignNotes:
    """The GM's notes on the campaign with this id, saved apart so that they are never sent.

    `name` is the campaign's last known name, to show if the campaign is removed.
    """

    id: DocumentId
    name: Quiet[SavedText]
    text: SavedText
