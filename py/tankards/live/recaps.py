"""The recaps that the GM's device sends to the players, on a topic of their own."""

from dataclasses import dataclass
from typing import Annotated

from tankards.mechanics.field_types import DocumentId, SavedText
from tankards.mechanics.marks import Size, Strictness
from tankards.model.scenes.evening import MOST_SENT


@dataclass(frozen=True)
class SentRecap:
    """The players' part of one evening's recap. An empty one takes back what was sent."""

    day: SavedText
    words: SavedText = ""
    story: SavedText = ""


@dataclass(frozen=True)
class SentRecaps:
    """The latest recaps of the table's campaign."""

    campaign: DocumentId
    recaps: Annotated[tuple[SentRecap, ...], Size(2 * MOST_SENT, Strictness.SAVED)] = ()
