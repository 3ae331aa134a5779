"""Moving finished fights to the archive, listing them, and opening them again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tankards.model.encounter.state import Encounter
from tankards.model.invariants import broken_invariants
from tankards.storage.converter import from_data
from tankards.storage.errors import Unreadable
from tankards.storage.merging.dots import Dots, digest_of
from tankards.storage.merging.replica import Replica, checked_replica
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archived_fights import ArchivedFights, FightStub
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.envelope import decode
from tankards.storage.saves.replicas import Replicas
from tankards.storage.saves.repository import Repository

AT_ONCE = 5  # so that a device with many is not held up
MOVES = "fights"  # the id of the one document in `FinishedFights.moves`


@dataclass(frozen=True)
class MovedFights:
    """The campaign that each fight has been moved to since it was archived, by its entry."""

    campaigns: Mapping[str, str] = field(default_factory=dict)


class FinishedFights:
    """The fights that are in the archive, as against those in `encounters`.

    `encounters` gives an archived fight only once it has been opened.
    """

    def __init__(
        self, backend: Backend, archived: ArchivedFights, encounters: Replicas[Encounter]
    ) -> None:
        self.archived = archived
        self.stubs = archived.stubs
        self._encounters = encounters
        self.moves = Repository(backend, "archived-moves", MovedFights)

    def unarchived(self) -> list[Encounter]:
        """List the encounters, without those that are only opened from the archive."""
        return [each for each in self._encounters.all() if not self.stubs.get(each.id)]

    def saved_here(self) -> list[Encounter]:
        """List the encounters that have an ordinary save, or are waiting for one."""
        every = self._encounters.all()
        return [it for it in every if self.archived.is_here(it.id) or not self.stubs.get(it.id)]

    def has(self, fight_id: str) -> bool:
        """Say whether a fight is saved, archived or waiting for room, even if it is damaged."""
        stored = self.archived.is_here(fight_id) or self.stubs.is_taken(fight_id)
        return stored or fight_id in self._encounters.ids()

    def campaign_of(self, stub: FightStub) -> str:
        return (self.moves.get(MOVES) or MovedFights()).campaigns.get(stub.entry, stub.campaign)

    def campaign_by_id(self, fight_id: str) -> str | None:
        """Return the campaign of any encounter, archived or not. None if there is no such one."""
        if encounter := self._encounters.get(fight_id):
            return encounter.campaign
        stub = self.stubs.get(fight_id)
        return self.campaign_of(stub) if stub else None

    def moves_after(self, old: str, new: str) -> MovedFights | None:
        """Return `moves` as it is once the fights of one campaign have moved to another."""
        now = ((each, self.campaign_of(each)) for each in self.stubs.all())
        after = ((stub, new if campaign == old else campaign) for stub, campaign in now)
        campaigns = {stub.entry: it for stub, it in after if it != stub.campaign}
        return MovedFights(campaigns) if campaigns else None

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
        here = self.saved_here()
        for stub in filter(None, (self.stubs.get(each.id) for each in here)):
            self._take_back(stub)
        over = [each.id for each in here if each.over and not self.stubs.is_taken(each.id)]
        for fight_id in over[:AT_ONCE]:
            self._encounters.reload(fight_id)
            replica = self._encounters.replica(fight_id)
            if replica and replica.document.over:
                self.archived.move(_stub_of(replica, now))
        return bool(over)

    def remove(self, fight_id: str) -> None:
        """Delete an archived fight for good, without opening it."""
        self.stubs.remove(fight_id)
        self._encounters.release(fight_id)

    def _take_back(self, stub: FightStub) -> None:
        """Merge an archived fight into its save, which a tab made without having seen it."""
        text = self.archived.fetch(stub)
        if text is Lacking.GONE:
            self.stubs.remove(stub.id)
        elif isinstance(text, str):
            with suppress(Unreadable):  # both then stay
                fight, dots = read_fight(text)
                if dots:
                    merged = self._encounters.merged(stub.id, Replica(fight, dots))
                    self._encounters.keep(stub.id, merged)
                if not self._encounters.unsaved:
                    self.stubs.remove(stub.id)


def read_fight(text: str) -> tuple[Encounter, Dots | None]:
    """Read a fight's save, with its dots if it has any, or raise `Unreadable`."""
    data, _, beside = decode("encounter", text)
    fight = from_data(data, Encounter)
    if problem := next(iter(broken_invariants(fight)), None):
        raise Unreadable(str(problem))
    if "dots" not in beside:
        return fight, None
    return fight, checked_replica(fight, from_data(beside["dots"], Dots)).dots


def _stub_of(replica: Replica[Encounter], now: int) -> FightStub:
    fight = replica.document
    return FightStub(
        id=fight.id,
        at=now,
        name=fight.name,
        campaign=fight.campaign,
        game=fight.game,
        version=digest_of(replica.dots.seen),
    )
