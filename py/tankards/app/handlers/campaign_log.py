"""The part of the log that belongs to the active campaign."""

from collections.abc import Callable, Iterator

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Undone
from tankards.storage.saves.archive import Lacking


def newest_first(app: App, lacks: Callable[[Lacking], None]) -> Iterator[LogEntry]:
    """Yield the active campaign's entries. `lacks` is told why older ones are not at hand.

    A character or fight that has moved from a starter into its copy takes its entries along. So it
    places those of format 2, which name no campaign; the rest of those show in every one.
    """
    campaign = campaigns.active(app)
    ids = {campaign.id, campaign.based_on, ""}

    def belongs(entry: LogEntry) -> bool:
        if entry.campaign == campaign.id or isinstance(entry.result, Undone):
            return True
        if entry.campaign not in ids:
            return False
        home = app.store.finished.campaign_by_id(entry.encounter) if entry.encounter else None
        if home is None and entry.character and (who := app.store.characters.get(entry.character)):
            home = who.campaign
        if home and campaigns.find(app, home):
            return home == campaign.id
        return not entry.campaign

    return filter(belongs, app.store.log.looking_back(lacks, campaigns=ids))
