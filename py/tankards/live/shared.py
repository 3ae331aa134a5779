"""What a GM's tab has shared with a live table or a television window."""

from dataclasses import dataclass

from tankards.live.published import published_entries
from tankards.model.rolls.log import LogEntry


@dataclass(frozen=True)
class Shared:
    """The campaign and the fight that the table follows, by their ids, and the log as it got it."""

    campaign: str = ""
    fight: str = ""
    log: tuple[LogEntry, ...] = ()
    shows_rolls: bool = False

    def log_with(self, entries: tuple[LogEntry, ...], most: int) -> tuple[LogEntry, ...]:
        """Return the end of the table's log, with what it gets of these entries."""
        longer = (*self.log, *published_entries(entries))
        return tuple({each.id: each for each in longer}.values())[-most:]
