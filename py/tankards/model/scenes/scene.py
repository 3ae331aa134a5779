"""What is in play in one campaign, outside a fight."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Annotated, ClassVar

from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import (
    MAX_ENTRIES,
    ById,
    Distinct,
    DocumentId,
    Local,
    Quiet,
    SavedText,
)
from tankards.mechanics.marks import Size, Stage
from tankards.model.asking.call import RollCall
from tankards.model.content.loot import GivenLoot, Loot
from tankards.model.scenes.tracks import MAX_TRACKS, Track


@dataclass(frozen=True)
class Scene:
    """The page, people, tracks and handout in play. Its id is its campaign's."""

    noun: ClassVar[str] = "scene"
    name: ClassVar[str] = "what is in play"
    id: DocumentId
    page: Quiet[SavedText] = ""
    people: Quiet[Distinct[DocumentId]] = ()  # the ids of saved characters
    tracks: Annotated[ById[Track], Size(MAX_TRACKS, Stage.SAVED)] = ()
    showing: Quiet[SavedText] = ""  # the id of a handout
    call: Local[RollCall | None] = None  # the last roll that was asked for on this device
    given: ById[GivenLoot] = ()  # of the loot on pages and encounters, the oldest first

    @property
    def campaign(self) -> str:
        return self.id

    @property
    def shown_tracks(self) -> tuple[Track, ...]:
        return tuple(each for each in self.tracks if each.shown)

    @cached_property
    def repeated_loot(self) -> tuple[GivenLoot, ...]:
        """The records of loot that another device gave too, and that are to be taken back."""
        sources = Counter(each.source for each in self.given)
        shared = [each for each in self.given if sources[each.source] > 1]
        return tuple(each for each in shared if any(map(each.repeats, shared)))

    def loot_given(self, source: str) -> list[GivenLoot]:
        return [it for it in self.given if it.source == source and it not in self.repeated_loot]

    def loot_left(self, loot: Loot, source: str) -> Loot:
        return reduce(Loot.without, (each.loot for each in self.loot_given(source)), loot)

    def with_loot_given(self, record: GivenLoot) -> "Scene":
        return replace(self, given=(*self.given, record)[-MAX_ENTRIES:])

    def moved_to(self, campaign_id: str) -> "Scene":
        return replace(self, id=campaign_id)

    def track(self, track_id: str) -> Track | None:
        return next((each for each in self.tracks if each.id == track_id), None)

    def with_track(self, track: Track) -> "Scene":
        """Add a track, or put it in place of the one with its id."""
        tracks = tuple({each.id: each for each in (*self.tracks, track)}.values())
        if len(tracks) > MAX_TRACKS:
            raise IllegalMove(f"There can be at most {MAX_TRACKS} tracks. Remove one first.")
        return replace(self, tracks=tracks)

    def without_track(self, track_id: str) -> "Scene":
        return replace(self, tracks=tuple(each for each in self.tracks if each.id != track_id))
