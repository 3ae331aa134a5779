"""Which evening of play a log entry belongs to. An evening is named by its date: 2026-12-31."""

import re
import time
from collections.abc import Iterable

from tankards.model.rolls.events import Event
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted, Undone

_HOUR = 60 * 60
DAY_STARTS = 6 * _HOUR  # after midnight, in the device's time zone
LONGEST_BREAK = 3 * _HOUR  # play that goes on within this keeps its evening, whatever the hour

_DATE = re.compile(r"(19|2[01])[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])")


def is_evening(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def evening_at(seconds: float, last: LogEntry | None = None) -> str:
    """Name the evening of a moment, given the `last` entry that was logged before it."""
    if last and 0 <= seconds - last.at < LONGEST_BREAK:
        return evening_of(last)
    return time.strftime("%Y-%m-%d", time.localtime(max(0, seconds - DAY_STARTS)))


def evening_of(entry: LogEntry) -> str:
    """Name an entry's evening: as the device that made it did, or failing that by its time."""
    return entry.evening if is_evening(entry.evening) else evening_at(entry.at)


def event_of(entry: LogEntry) -> Event | None:
    """Return what a recap tells of an entry, if anything."""
    return entry.result.event if isinstance(entry.result, Noted) else None


def outline(entries: Iterable[LogEntry]) -> tuple[LogEntry, ...]:
    """Keep what recaps are made from: events, marks of undo, and a sample of the other entries.

    The sample shows on which evenings a campaign was played.
    """

    def sort(entry: LogEntry) -> object:
        if isinstance(entry.result, Undone) or event_of(entry):
            return entry.id
        return entry.campaign, evening_of(entry), entry.encounter or entry.character

    return tuple({sort(each): each for each in entries}.values())
