"""What is in play in one campaign, outside a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Annotated, ClassVar

from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import (
    MAX_ENTRIES,
    MAX_TOTAL,
    ById,
    Count,
    Distinct,
    DocumentId,
    Highest,
    Local,
    Quiet,
    SavedText,
)
from tankards.mechanics.marks import SortedBy
from tankards.model.asking.call import RollCall
from tankards.model.basics.limits import clamped
from tankards.model.content.given_loot import GivenLoot, Repeat, Share
from tankards.model.content.loot import Loot
from tankards.model.scenes.tracks import MAX_TRACKS, Track, TrackStep


@dataclass(frozen=True)
class Scene:
    """The page, people, tracks and handout in play. Its id is its campaign's."""

    noun: ClassVar[str] = "scene"
    name: ClassVar[str] = "what is in play"
    id: DocumentId
    page: Quiet[SavedText] = ""
    people: Quiet[Distinct[DocumentId]] = ()  # the ids of saved characters
    tracks: ById[Track] = ()  # only a merge makes them more than `MAX_TRACKS`
    steps: Quiet[Annotated[ById[TrackStep], SortedBy("order")]] = ()  # since each was last at 0
    showing: Quiet[SavedText] = ""  # the id of a handout
    call: Local[RollCall | None] = None  # the last roll that was asked for on this device
    given: ById[GivenLoot] = ()  # of the loot on pages and encounters, the oldest first
    repeats: Quiet[ById[Repeat]] = ()
    # by the id of a campaign's foe, how often linked devices have made a person of it
    copies_made: Highest[Mapping[str, Count]] = field(default_factory=dict)

    @property
    def campaign(self) -> str:
        return self.id

    @property
    def shown_tracks(self) -> tuple[Track, ...]:
        return tuple(each for each in self.tracks if each.shown)[:MAX_TRACKS]

    @cached_property
    def repeated_loot(self) -> Mapping[str, Loot]:
        """By a record's id, what another device gave too, and is to be taken back."""
        by_source: dict[str, list[GivenLoot]] = {}
        for each in self.given:
            by_source.setdefault(each.source, []).append(each)
        found = {each.id: each.loot for each in self.repeats}
        for each in self.given:
            known = found.get(each.id, Loot())
            found[each.id] = known.plus(each.repeated_among(by_source[each.source]).without(known))
        return {record_id: loot for record_id, loot in found.items() if loot}

    def with_repeats_noted(self) -> "Scene":
        noted = {each.id: each for each in self.repeats} | {
            each.id: Repeat(each.id, self.repeated_loot[each.id], each.shares)
            for each in self.given
            if each.id in self.repeated_loot
        }
        return replace(self, repeats=tuple(noted.values())[-MAX_ENTRIES:])

    def loot_record(self, record_id: str) -> GivenLoot | None:
        return next((each for each in self.given if each.id == record_id), None)

    def taken_back(self, record_id: str, character_id: str) -> Loot:
        """Return the part of a character's share that another device gave too."""
        record, repeated = self.loot_record(record_id), self.repeated_loot.get(record_id)
        if not (record and repeated):
            return Loot()
        parts = zip(record.shares, record.parts_of(repeated), strict=True)
        return next((part for share, part in parts if share.character == character_id), Loot())

    def loot_records(self, source: str) -> tuple[str, ...]:
        """List the ids of all the records of one prepared loot."""
        return tuple(each.id for each in self.given if each.source == source)

    def loot_given(self, source: str) -> list[GivenLoot]:
        """List the gifts of one prepared loot, without what was repeated."""
        own = (each for each in self.given if each.source == source)
        return [each.without(self.repeated_loot.get(each.id, Loot())) for each in own]

    def loot_left(self, loot: Loot, source: str) -> Loot:
        return loot.without(self._all_given(source))

    def with_loot_given(
        self, record_id: str, source: str, loot: Loot, shares: tuple[Share, ...]
    ) -> "Scene":
        earlier, before = self.loot_records(source), self._all_given(source)
        record = GivenLoot(record_id, source, loot, shares, earlier, before)
        given = (*self.given, record)
        forgotten = {each.id for each in given[:-MAX_ENTRIES]}
        repeats = tuple(each for each in self.repeats if each.id not in forgotten)
        return replace(self, given=given[-MAX_ENTRIES:], repeats=repeats)

    def _all_given(self, source: str) -> Loot:
        return reduce(Loot.plus, (each.loot for each in self.loot_given(source)), Loot())

    def emptied(self) -> "Scene":
        return Scene(self.id, copies_made=self.copies_made)

    def moved_to(self, campaign_id: str) -> "Scene":
        return replace(self, id=campaign_id)

    def track(self, track_id: str) -> Track | None:
        return next((each for each in self.tracks if each.id == track_id), None)

    def with_track(self, track: Track) -> "Scene":
        """Add a track at 0, or change the name, end or visibility of the one with its id."""
        old = self.track(track.id)
        if old is None and len(self.tracks) >= MAX_TRACKS:
            raise IllegalMove(f"There can be at most {MAX_TRACKS} tracks. Remove one first.")
        steps = self.steps if old else self._steps_without(track.id)
        tracks = {each.id: each for each in self.tracks} | {track.id: track.counted(steps)}
        return replace(self, tracks=tuple(tracks.values()), steps=steps)

    def stepped(self, track: Track, by: int, step_id: str) -> "Scene":
        """Move a track's count either way. It stops at 0 and at the end.

        At 0 its steps are dropped, so two devices that both set it back do not go below that.
        """
        count = clamped(track.count + by, 0, track.end)
        if count == track.count or any(each.id == step_id for each in self.steps):
            return self
        place = min(self.steps[-1].place + 1, MAX_TOTAL) if self.steps else 0
        step = TrackStep(step_id, track.id, count - track.count, track.end, place)
        steps = (*self.steps, step) if count else self._steps_without(track.id)
        return replace(self, steps=steps).with_track(track)

    def without_track(self, track_id: str) -> "Scene":
        """Remove a track. Its steps stay until the next goes, for a device that still moves it."""
        steps = tuple(each for each in self.steps if self.track(each.track))
        return replace(
            self, tracks=tuple(it for it in self.tracks if it.id != track_id), steps=steps
        )

    def _steps_without(self, track_id: str) -> tuple[TrackStep, ...]:
        return tuple(each for each in self.steps if each.track != track_id)
