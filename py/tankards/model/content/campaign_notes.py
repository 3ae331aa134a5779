"""The GM's private notes on a campaign."""

from dataclasses import dataclass

from tankards.mechanics.field_types import DocumentId, SavedText


@dataclass(frozen=True)
class CampaignNotes:
    """Notes under their campaign's id, but apart from it, so that sending it never sends them.

    `name` is the campaign's when they were last written, for when it has left the device.
    """

    id: DocumentId
    name: SavedText
    text: SavedText
