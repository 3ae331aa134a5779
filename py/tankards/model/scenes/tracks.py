"""S6: a track, which is a named count with an end.

Its count comes from a list of steps, so that those which two devices make while apart all count.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from tankards.mechanics.field_types import (
    MAX_NAME,
    Count,
    DocumentId,
    FromOne,
    FromZero,
    Public,
    Value,
)
from tankards.mechanics.marks import Length, Strictness
from tankards.model.basics.limits import clamped

MAX_TRACKS = 20  # in one campaign


@dataclass(frozen=True)
class TrackStep:
    """One move of a track's count, `by` so many either way, which stops at the `end` of the time.

    `place` is after that of every step that its device had. A roll's step has an id made from the
    roll's, so it counts once wherever it lands.
    """

    id: DocumentId
    track: DocumentId
    by: Value
    end: FromOne
    place: Count = 0

    @property
    def order(self) -> tuple[int, str]:
        return self.place, self.id


@dataclass(frozen=True)
class Track:
    """A count from 0 to `end`, such as the gap in a chase. Players get it only if it is `shown`."""

    id: Public[DocumentId]
    name: Public[Annotated[str, Length(MAX_NAME, Strictness.SAVED)]]
    end: Public[FromOne]
    count: Public[FromZero] = 0
    shown: Public[bool] = False

    @property
    def has_ended(self) -> bool:
        return self.count >= self.end

    def counted(self, steps: Iterable[TrackStep]) -> "Track":
        """Return the track with the count that its own steps, in this order, come to."""
        count = 0
        for each in (it for it in steps if it.track == self.id):
            count = clamped(min(count, each.end) + each.by, 0, each.end)
        return replace(self, count=min(count, self.end))
