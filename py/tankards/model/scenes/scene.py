"""What is in play in one campaign, outside a fight."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import ById, Distinct, DocumentId, Local, Quiet, SavedText
from tankards.mechanics.marks import Size, Stage
from tankards.model.asking.call import RollCall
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

    @property
    def campaign(self) -> str:
        return self.id

    @property
    def shown_tracks(self) -> tuple[Track, ...]:
        return tuple(each for each in self.tracks if each.shown)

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
