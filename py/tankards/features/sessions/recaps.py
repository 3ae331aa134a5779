"""An evening's recap: the story that its log tells, with the GM's words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.handlers.campaign_log import CampaignLog, this_evening
from tankards.features.sessions.story import Passage, passages
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.evenings import event_of, is_evening
from tankards.model.rolls.events import Given
from tankards.model.rolls.log import Audience, LogEntry, lines
from tankards.model.rolls.results import Noted, Undone
from tankards.model.scenes.evening import MOST_SENT, Evening, evening_id
from tankards.model.scenes.scene import Scene
from tankards.storage.saves.archive import Lacking

_TOLD = (Audience.TABLE, Audience.VERDICT)


@dataclass(frozen=True)
class Recap:
    """One evening as this device's own log and words tell it.

    `lacks` says why some of the log is not at hand, in which case the story is not whole.
    """

    saved: Evening
    passages: tuple[Passage, ...]
    has_events: bool  # undone ones count
    lacks: tuple[Lacking, ...]

    @property
    def players_story(self) -> str:
        return "\n\n".join(each.for_players for each in self.passages if each.is_told)

    @property
    def whole_story(self) -> str:
        return "\n\n".join(each.whole for each in self.passages)

    @property
    def goes_to_players(self) -> bool:
        """Whether a live table sends it. An evening with no players may have been a rehearsal."""
        return self.saved.shared or (self.has_events and self.saved.players_came > 0)


def recap_of(app: App, campaign: Campaign, evening: str) -> Recap:
    own = saved(app, campaign.id, evening)

    def was_seen(entry: LogEntry) -> bool:
        if own.players_came:
            return entry.audience in _TOLD and entry.at >= own.players_came
        sheet = app.store.characters.get(entry.character) if entry.character else None
        # A sheet that is gone may have been a foe's.
        return not sheet.is_foe_or_monster if sheet else not entry.character

    lacks: list[Lacking] = []
    entries = CampaignLog(app, campaign, evening).outline(lacks.append)
    events = [each for each in lines(entries) if event_of(each.entry)]
    # Linked devices append each other's entries late, so the log's order is not always time's.
    standing = sorted((it.entry for it in reversed(events) if not it.undone), key=lambda it: it.at)
    told = list(_without_repeats(standing, scenes.of(app, campaign.id)))
    return Recap(own, passages(told, was_seen, own.told), bool(events), tuple(lacks))


def _without_repeats(entries: list[LogEntry], scene: Scene) -> Iterator[LogEntry]:
    """Take out of the gifts what two devices both gave, which no sheet has twice."""
    handed: set[str] = set()
    for entry in entries:
        match entry.result:
            case Noted(event=Given() as gift) if gift.by and gift.record:
                if gift.record not in handed:
                    handed.add(gift.record)
                    yield entry
            case Noted(event=Given() as gift) as note if gift.record in scene.repeated_loot:
                if left := gift.loot.without(scene.taken_back(gift.record, entry.character)):
                    yield replace(entry, result=replace(note, event=replace(gift, loot=left)))
            case _:
                yield entry


def note_players(app: App, campaign: Campaign) -> None:
    """Note that players are at this evening's live table. It is no step of undo."""
    evening = this_evening(app)
    if not saved(app, campaign.id, evening).players_came:
        app.store.evenings.reload(evening_id(campaign.id, evening))
        own = saved(app, campaign.id, evening)
        app.store.evenings.put(own.id, replace(own, players_came=int(app.clock())))


def saved(app: App, campaign_id: str, evening: str) -> Evening:
    """Return what the GM has written on an evening, which may be nothing yet."""
    its_id = evening_id(campaign_id, evening)
    return app.store.evenings.get(its_id) or Evening(its_id, campaign_id, evening)


def written(app: App, campaign: Campaign) -> dict[str, Evening]:
    """Return what the GM has written on a campaign's evenings, by evening."""
    own = (it for it in _with_valid_dates(app) if it.campaign == campaign.id and not it.received)
    return {each.day: each for each in own if each.texts or each.shared}


def received(app: App, campaign: Campaign) -> dict[str, Evening]:
    """Get the recaps that came from the GM, by evening, with those from when it was a starter."""
    log, kept = (
        CampaignLog(app, campaign),
        [each for each in _with_valid_dates(app) if each.received],
    )
    early = (it for it in kept if it.campaign == campaign.based_on and log.was_starter_on(it.day))
    return {it.day: it for it in (*early, *(it for it in kept if it.campaign == campaign.id))}


def evenings(app: App, campaign: Campaign) -> list[str]:
    """List a campaign's evenings that have a log or a recap, the latest first."""
    logged = filter(is_evening, CampaignLog(app, campaign).evenings())
    return sorted({*logged, *written(app, campaign), *received(app, campaign)}, reverse=True)


def evenings_sent(app: App, campaign: Campaign) -> list[str]:
    """List the evenings whose recaps a live table keeps the players up to date with."""
    latest_written = sorted(written(app, campaign))[-MOST_SENT:]
    return sorted({*evenings(app, campaign)[:MOST_SENT], *latest_written})


def version(app: App) -> object:
    """Return a value that changes whenever any recap may have, and is quick to work out."""
    outline = app.store.log.recent_outline()
    events = [each.id for each in outline if event_of(each) or isinstance(each.result, Undone)]
    return events, app.store.evenings.all(), [each.repeats for each in app.store.scenes.all()]


def _with_valid_dates(app: App) -> list[Evening]:
    return [each for each in app.store.evenings.all() if is_evening(each.day)]
