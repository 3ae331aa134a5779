"""S6: a track, which is a named count with an end."""

from dataclasses import dataclass, replace
from typing import Annotated

from tankards.mechanics.field_types import MAX_NAME, DocumentId, FromOne, FromZero, Public
from tankards.mechanics.marks import Length, Stage
from tankards.model.basics.limits import clamped

MAX_TRACKS = 20  # in one campaign


@dataclass(frozen=True)
class Track:
    """A count from 0 to `end`, such as the gap in a chase. Players get it only if it is `shown`."""

    id: Public[DocumentId]
    name: Public[Annotated[str, Length(MAX_NAME, Stage.SAVED)]]
    end: Public[FromOne]
    count: Public[FromZero] = 0
    shown: Public[bool] = False

    @property
    def has_ended(self) -> bool:
        return self.count >= self.end

    def stepped(self, steps: int) -> "Track":
        """Move the count either way. It stops at 0 and at the end."""
        return replace(self, count=clamped(self.count + steps, 0, self.end))
