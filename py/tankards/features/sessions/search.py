"""Searching a campaign's whole log and its recaps. It is a job, since it reads the archive."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from tankards.app.app import App
from tankards.app.handlers import campaigns, jobs
from tankards.app.handlers.campaign_log import CampaignLog
from tankards.app.handlers.saving.archive_jobs import read_once
from tankards.app.job import Progress, Work
from tankards.app.view import LOG_WINDOW
from tankards.features.sessions import recaps
from tankards.model.basics.participants import GM, Participant
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.evenings import event_of
from tankards.model.rolls.events import FightBegan, FightEnded
from tankards.model.rolls.log import LogEntry, entries_seen_by, lines
from tankards.model.rolls.results import Undone
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.log_store import CHUNK, entries_in
from tankards.ui.wording.results import plain_text

TITLE = "Searching the log"
MOST_FOUND = 200


@dataclass(frozen=True)
class Found:
    """What a search gave, for one viewer in one campaign.

    `entries` are the newest first, with marks for those that were undone. `is_cut` says that the
    search stopped at `MOST_FOUND`, and `lacks` why a part of the archive was not searched.
    """

    words: str
    campaign: str
    viewer: Participant
    evenings: tuple[str, ...]  # those whose recaps have the words
    entries: tuple[LogEntry, ...]
    is_cut: bool
    lacks: tuple[Lacking, ...]


@dataclass(frozen=True)
class Search:
    """The search form."""

    typed: str = ""
    found: Found | None = None


def type_words(app: App, text: str) -> None:
    app.set_draft(Search(text, app.draft(Search).found if text.strip() else None))


def start(app: App, campaign_id: str, text: str) -> None:
    app.set_draft(Search(text))
    app.view.log_window = LOG_WINDOW
    if text.strip():
        jobs.start(
            app, TITLE, _search(app, campaigns.required(app, campaign_id), text), modal=False
        )
    else:
        jobs.stop(app)


def _search(app: App, campaign: Campaign, text: str) -> Work:
    words, viewer, log = text.casefold().split(), app.viewer, CampaignLog(app, campaign)
    kept: dict[str, LogEntry] = {}  # the matches, and whatever may undo or amend one
    matches: set[str] = set()
    lacks: list[Lacking] = []
    for step in _whole_log(app, log):
        if isinstance(step, Progress):
            yield step
        elif isinstance(step, Lacking):
            lacks.append(step)
        elif log.has(step) and (entry := next(entries_seen_by(viewer, [step]), None)):
            if _has_words(_text_of(entry, viewer), words):
                matches.add(entry.id)
            if entry.id in matches or entry.amends or isinstance(entry.result, Undone):
                kept.setdefault(entry.id, entry)
            if len(matches) > MOST_FOUND:
                break
    hits = [each for each in lines(kept.values()) if each.entry.id in matches]
    entries = tuple(each.entry for each in hits[:MOST_FOUND])
    undone = Undone(tuple(each.entry.id for each in hits if each.undone))
    marks = [replace(entries[0], id="undone", result=undone)] if undone.entries else []
    found = Found(
        text.strip(),
        campaign.id,
        viewer,
        tuple(sorted(set(_recaps_with(app, campaign, words)), reverse=True)),
        (*marks, *entries),
        len(matches) > MOST_FOUND,
        tuple(dict.fromkeys(lacks)),
    )
    app.set_draft(replace(app.draft(Search), found=found))


def _whole_log(app: App, log: CampaignLog) -> Iterator[LogEntry | Progress | Lacking]:
    """Yield the entries that may be a campaign's, the newest first, with progress between them."""
    store = app.store
    # Both are listed at once, since chunks may move to the archive meanwhile.
    recent, volumes = list(store.log.recent()), list(store.log.volumes_with(log.is_in))
    yield from _with_progress(recent, Progress(0, len(volumes) + 1))
    for done, volume in enumerate(volumes, 1):
        progress = Progress(done, len(volumes) + 1)
        fetch = partial(store.archive.fetch, volume.entry)
        texts = yield from read_once(store.archive, volume.entry, fetch, progress)
        if isinstance(texts, Lacking):
            yield texts
        else:
            yield from _with_progress(entries_in(texts), progress)


def _with_progress(entries: Iterable[LogEntry], now: Progress) -> Iterator[LogEntry | Progress]:
    for count, entry in enumerate(entries):
        if count % CHUNK == 0:
            yield now
        yield entry


def _text_of(entry: LogEntry, viewer: Participant) -> str:
    """Return the text that an entry is found by. The GM also finds a fight by its name."""
    event = event_of(entry)
    if viewer is GM and isinstance(event, FightBegan | FightEnded):
        return f"{plain_text(entry)} {event.name}"
    return plain_text(entry)


def _recaps_with(app: App, campaign: Campaign, words: list[str]) -> Iterator[str]:
    for each in (*recaps.written(app, campaign).values(), *recaps.received(app, campaign).values()):
        private = each.private_words if app.viewer is GM else ""
        if _has_words(f"{each.words} {each.story} {private}", words):
            yield each.day


def _has_words(text: str, words: list[str]) -> bool:
    text = text.casefold()
    return all(word in text for word in words)
