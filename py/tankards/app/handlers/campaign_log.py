"""The part of the log that belongs to one campaign."""

from collections.abc import Callable, Iterator

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.evenings import evening_at, evening_of
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Undone
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.log_store import VolumeStub

Lacks = Callable[[Lacking], None]  # is told why older entries are not at hand


class CampaignLog:
    """One campaign's entries, or with `evening` those of one evening. Each read is newest first.

    A starter's entries follow it into its copy, up to when this device turned to the copy. Those of
    formats 1 and 2 name no campaign: they go by their fight or character, or show in every one.
    """

    def __init__(self, app: App, campaign: Campaign, evening: str = "") -> None:
        self._app = app
        self._campaign = campaign
        self._evening = evening
        self._as_starter = _time_as_starter(app, campaign)

    def entries(self, lacks: Lacks) -> Iterator[LogEntry]:
        return filter(self.has, self._app.store.log.looking_back(lacks, self.is_in))

    def outline(self, lacks: Lacks) -> Iterator[LogEntry]:
        """Yield only the few entries that recaps are made from."""
        return filter(self.has, self._app.store.log.outline(lacks, self.is_in))

    def evenings(self) -> set[str]:
        """Name the evenings that have entries, without opening the archive."""
        log = self._app.store.log
        recent = (each for each in log.recent_outline() if not isinstance(each.result, Undone))
        archived = (day for volume in log.volumes.all() for day in self._evenings_in(volume))
        return {*map(evening_of, filter(self.has, recent)), *archived}

    def has(self, entry: LogEntry) -> bool:
        if isinstance(entry.result, Undone):  # it may mark an entry of any campaign or evening
            return True
        if self._evening and evening_of(entry) != self._evening:
            return False
        campaign = self._campaign
        if entry.campaign == campaign.id:
            return True
        if entry.campaign not in (campaign.based_on, ""):
            return False
        if entry.campaign and entry.at in self._as_starter:
            return True
        home = self._home_of(entry)
        return home == campaign.id if home else not entry.campaign

    def is_in(self, volume: VolumeStub) -> bool:
        """Say whether a volume of the archive may hold any of these entries."""
        return any(self._evening in ("", day) for day in self._evenings_in(volume))

    def was_starter_on(self, evening: str) -> bool:
        """Say whether an evening of the campaign's starter counts as the campaign's own."""
        times = self._as_starter
        return bool(times) and evening_at(times[0]) <= evening <= evening_at(times[-1])

    def _evenings_in(self, volume: VolumeStub) -> Iterator[str]:
        yield from volume.evenings.get(self._campaign.id, ())
        yield from volume.evenings.get("", ())
        if self._as_starter:
            yield from filter(self.was_starter_on, volume.evenings.get(self._campaign.based_on, ()))

    def _home_of(self, entry: LogEntry) -> str:
        """Return the id of the campaign in which an entry's fight or character now is, if any."""
        store = self._app.store
        home = store.finished.campaign_by_id(entry.encounter) if entry.encounter else None
        if home is None and entry.character and (who := store.characters.get(entry.character)):
            home = who.campaign
        return home if home and campaigns.find(self._app, home) else ""


def this_evening(app: App) -> str:
    """Name the evening that an entry would belong to if it were logged now."""
    return evening_at(app.clock(), next(app.store.log.recent(), None))


def _time_as_starter(app: App, campaign: Campaign) -> range:
    """Return the seconds in which a copy was played as its starter, after any earlier copy left."""
    left = app.store.preferences.left_starters
    if campaign.id not in left:
        return range(0)
    earlier = (
        at + 1
        for copy_id, at in left.items()
        if at < left[campaign.id]
        and (copy := campaigns.find(app, copy_id))
        and copy.based_on == campaign.based_on
    )
    return range(max(earlier, default=0), left[campaign.id] + 1)
