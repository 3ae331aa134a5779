"""What is saved of one evening's recap."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from tankards.mechanics.field_types import DocumentId, Highest, Quiet, SavedText, Time

PLAYERS, GM_ONLY = "players", "gm"  # the readers of the GM's texts
MOST_SENT = 10  # at a live table: of the latest evenings, and of the latest that are written on
_CAMPAIGN_IN_ID = 60  # characters, so that the whole id is not too long


@dataclass(frozen=True)
class Evening:
    """What the GM adds to a recap, or the recap that a player has `received` at the table.

    The GM's story is made from the log each time, so only a received one is saved.
    """

    noun: ClassVar[str] = "recap"
    id: DocumentId
    campaign: SavedText = ""
    day: SavedText = ""
    texts: Mapping[str, SavedText] = field(default_factory=dict)  # by reader
    # by a log entry's id, the GM's choice of whether the players are told of it
    told: Mapping[str, bool] = field(default_factory=dict)
    shared: Highest[bool] = False  # it goes to the players even if no live table was open
    # When a player was first at the live table. Of two devices' times, the later tells less.
    players_came: Highest[Time] = 0
    received: bool = False
    story: Quiet[SavedText] = ""

    @property
    def name(self) -> str:
        return self.day

    @property
    def words(self) -> str:
        """What the GM has written for the players."""
        return self.texts.get(PLAYERS, "")

    @property
    def private_words(self) -> str:
        return self.texts.get(GM_ONLY, "")

    def emptied(self) -> "Evening":
        return Evening(self.id, self.campaign, self.day)

    def moved_to(self, campaign_id: str) -> "Evening":
        new_id = evening_id(campaign_id, self.day, received=self.received)
        return replace(self, id=new_id, campaign=campaign_id)


def evening_id(campaign_id: str, day: str, *, received: bool = False) -> str:
    """Make the id that an evening has on every device, so that its copies meet."""
    return f"{campaign_id[-_CAMPAIGN_IN_ID:]}-{day}{'-received' * received}"
