"""Moving finished fights to the archive, listing them, and opening them again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tankards.model.encounter.state import Encounter
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archived_fights import ArchivedFights, FightStub
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.repository import Repository

AT_ONCE = 5  # so that a device with many is not held up
MOVES = "fights"  # the id of the one document in `FinishedFights.moves`


@dataclass(frozen=True)
class Moves:
    """The campaign that each fight has been moved to since it was archived, by its entry."""

    campaigns: Mapping[str, str] = field(default_factory=dict)


class FinishedFights:
    """The fights that are in the archive, as against those in `encounters`.

    `encounters` gives an archived fight only once it has been opened.
    """

    def __init__(
        self, backend: Backend, archived: ArchivedFights, encounters: Repository[Encounter]
    ) -> None:
        self.archived = archived
        self.stubs = archived.stubs
        self._encounters = encounters
        self.moves = Repository(backend, "archived-moves", Moves, merge=lambda _theirs, ours: ours)

    def unarchived(self) -> list[Encounter]:
        """List the encounters, without those that are only opened from the archive."""
        return [each for each in self._encounters.all() if not self.stubs.get(each.id)]

    def campaign_of(self, stub: FightStub) -> str:
        return (self.moves.get(MOVES) or Moves()).campaigns.get(stub.entry, stub.campaign)

    def moves_after(self, old: str, new: str) -> Moves | None:
        """Give `moves` as it is once the fights of one campaign have moved to another."""
        now = ((each, self.campaign_of(each)) for each in self.stubs.all())
        after = ((stub, new if campaign == old else campaign) for stub, campaign in now)
        campaigns = {stub.entry: it for stub, it in after if it != stub.campaign}
        return Moves(campaigns) if campaigns else None

    def names(self, campaign: str | None = None) -> list[str]:
        """List the names of the archived fights that are not opened: all, or one campaign's."""
        opened = set(self._encounters.ids())
        closed = (each for each in self.stubs.all() if each.id not in opened)
        return [each.name for each in closed if campaign in (None, self.campaign_of(each))]

    def open(self, fight_id: str) -> Lacking | None:
        """Have `encounters` give a fight if it is archived, or say why it cannot yet."""
        stub = self.stubs.get(fight_id)
        if stub is None or self.archived.is_here(fight_id):
            return None
        if lacking := self.archived.hold(stub):
            return lacking
        fight, campaign = self._encounters.reload(fight_id), self.campaign_of(stub)
        if fight and fight.campaign != campaign:
            self._encounters.put(fight_id, replace(fight, campaign=campaign))
        return None

    def move_some(self, now: int) -> bool:
        """Begin to move a few finished fights to the archive, and say if there were any."""
        over = [each.id for each in self._encounters.all() if each.over]
        here = [it for it in over if self.archived.is_here(it) and not self.stubs.is_taken(it)]
        for fight in map(self._encounters.reload, here[:AT_ONCE]):
            if fight and fight.over:
                self.archived.move(fight, now)
        return bool(here)

    def remove(self, fight_id: str) -> None:
        """Delete an archived fight for good, without opening it."""
        self.stubs.remove(fight_id)
        self._encounters.reload(fight_id)
