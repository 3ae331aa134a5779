"""Something that the GM has shown to the table."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tankards.mechanics.field_types import DocumentId, Highest, Public, SavedText, Time
from tankards.model.basics.emblems import Sign

EVENING_SECONDS = 12 * 60 * 60  # for which one that was shown stays up
UNTITLED_PICTURE = "A picture"
_QUOTED = 40  # characters of a passage, by which it is named if it has no title


@dataclass(frozen=True)
class Handout:
    """A picture, a portrait or a passage, as it was shown. Each device keeps its own copy.

    A portrait has a `sign`, which stands in for a photo. `at` is when it was last shown, and
    `sent_at` when that was last done at this GM's live table.
    """

    noun: ClassVar[str] = "handout"

    id: Public[DocumentId]
    campaign: Public[SavedText]
    at: Public[Highest[Time]] = 0
    title: Public[SavedText] = ""
    text: Public[SavedText] = ""
    picture: Public[SavedText] = ""  # its id
    sign: Public[Sign | None] = None
    sent_at: Highest[Time] = 0

    @property
    def name(self) -> str:
        """Its title, or else its first words."""
        words = " ".join(self.text.split())
        if len(words) > _QUOTED:
            words = words[:_QUOTED].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
        return self.title or (f"“{words}”" if words else UNTITLED_PICTURE)

    @property
    def content(self) -> tuple[object, ...]:
        """What is equal in two handouts that show the same."""
        return self.campaign, self.title, self.text, self.picture, self.sign

    def moved_to(self, campaign_id: str) -> "Handout":
        return replace(self, campaign=campaign_id)
