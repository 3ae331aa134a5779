"""A character's journal: short texts, each with the time at which it was begun."""

from dataclasses import dataclass

from tankards.mechanics.errors import RulesError, require_whole
from tankards.mechanics.field_types import MAX_NAME, MAX_TEXT, Time
from tankards.mechanics.marks import range_of
from tankards.model.basics.limits import require_length

MAX_JOURNAL_ENTRIES = 500


@dataclass(frozen=True)
class JournalEntry:
    """One entry of a journal."""

    id: str
    at: Time
    text: str = ""

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()


Journal = tuple[JournalEntry, ...]


def written(journal: Journal, entry: JournalEntry) -> Journal:
    """Add an entry, or replace the one with its id. A blank entry is taken out."""
    require_length("A journal entry", entry.text, MAX_TEXT)
    require_whole("A journal entry's time", entry.at, *range_of(Time))
    if not (entry.id.strip() and entry.id.isprintable() and len(entry.id) <= MAX_NAME):
        raise RulesError("A journal entry needs a short, plain id.")
    if entry.is_blank:
        return tuple(each for each in journal if each.id != entry.id)
    after = joined(journal, (entry,))
    if len(after) > max(MAX_JOURNAL_ENTRIES, len(journal)):
        raise RulesError(f"A journal holds at most {MAX_JOURNAL_ENTRIES} entries.")
    return after


def joined(journal: Journal, other: Journal) -> Journal:
    """Merge two journals, oldest first. Of two entries with one id, `other`'s is kept."""
    by_id = {each.id: each for each in (*journal, *other)}
    return tuple(sorted(by_id.values(), key=lambda each: each.at))
