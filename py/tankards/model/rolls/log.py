"""Entries of the log, and which of them show once later ones have amended or undone them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby
from typing import assert_never

from tankards.mechanics.field_types import DocumentId, Public, Time
from tankards.model.basics.emblems import Emblem
from tankards.model.basics.participants import Participant, Role
from tankards.model.rolls.results import (
    Announced,
    Chanced,
    Checked,
    Noted,
    Opposed,
    PartyChecked,
    Result,
    Rolled,
    Struck,
    Summed,
    Tried,
    Undone,
    Withheld,
)


class Audience(Enum):
    """Who gets a log entry at a live table. It is decided when the entry is made."""

    DEVICE = "device"  # nobody else
    GM = "gm"  # the GM, and the player who made it
    VERDICT = "verdict"  # everyone, but without its numbers
    TABLE = "table"


@dataclass(frozen=True)
class LogEntry:
    """One result in the log.

    `at` is in seconds since 1970. `amends` is the id of an entry that this one stands in for.
    """

    id: Public[DocumentId]
    at: Public[Time]
    who: Public[str]
    what: Public[str]
    result: Public[Result]
    character: str = ""
    amends: Public[str] = ""
    secret: bool = False  # it shows a foe's numbers
    hidden: bool = False  # it gives away a hidden combatant
    move: Public[str] = ""  # shared by the entries of one attack
    encounter: Public[str] = ""
    emblem: Public[Emblem | None] = None  # of the character or foe that `who` names
    campaign: str = ""  # in whose log it stands on this device
    audience: Audience = Audience.DEVICE
    read_only: bool = False  # a number to meet that was entered here would reach nobody else
    evening: Public[str] = ""  # as the device that made it had it, so that all agree

    @property
    def is_judged(self) -> bool:
        """Whether it amends an earlier roll by adding the number that the roll had to meet."""
        return bool(self.amends) and isinstance(self.result, Rolled | Announced | Summed | Checked)


@dataclass(frozen=True)
class Line:
    """An entry as the log shows it."""

    entry: LogEntry
    undone: bool = False


def numbered(entries: Iterable[LogEntry], id_prefix: str) -> tuple[LogEntry, ...]:
    """The entries with ids that count up from a prefix."""
    return tuple(replace(each, id=f"{id_prefix}-{n}") for n, each in enumerate(entries))


def entries_seen_by(viewer: Participant, entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Yield the entries that a viewer may see. A player gets only the verdict of a secret one."""
    for entry in entries:
        if viewer.role is Role.GM:
            yield entry
        elif not (entry.hidden or entry.audience is Audience.GM):
            yield replace(entry, result=verdict_of(entry.result)) if entry.secret else entry


def verdict_of(result: Result) -> Withheld | Noted:
    """Return what players may know of a result that shows a foe's numbers."""
    match result:
        case Noted(_, public) if public:
            return Noted(public, wounded=result.wounded)
        case Rolled(roll, break_point):
            return Withheld(None if break_point is None else roll.against(break_point).success)
        case Announced(_, break_point):
            return Withheld(None if break_point is None else result.against(break_point).success)
        case Opposed(roll, resisting, target):
            return Withheld(roll.against(resisting.total).success, attack=bool(target))
        case Tried(attempt):
            return Withheld(attempt.success, pending=result.is_pending)
        case Struck():
            return Withheld(result.success, result.attack)
        case Withheld():
            return result
        case Chanced() | Summed() | Checked() | PartyChecked() | Noted() | Undone():
            return Withheld()
        case _:
            assert_never(result)


def lines(newest_first: Iterable[LogEntry]) -> Iterator[Line]:
    """Yield the entries that no later one replaces. It is lazy, since a log can be long."""
    undone: dict[str, bool] = {}
    amended: set[str] = set()
    for entry in newest_first:
        if isinstance(entry.result, Undone):
            for entry_id in entry.result.entries:
                undone.setdefault(entry_id, not entry.result.redone)
            continue
        if entry.is_judged and (undone.get(entry.id) or entry.amends in amended):
            continue  # its number was taken back, or corrected
        amended.add(entry.amends)
        if entry.id not in amended:
            yield Line(entry, undone.get(entry.id, undone.get(entry.amends, False)))


def cards(newest_first: Iterable[LogEntry]) -> Iterator[tuple[Line, ...]]:
    """Group neighbouring lines of one move into a card, oldest first. Cards come newest first."""
    by_move = groupby(
        lines(newest_first), lambda line: (line.entry.move or line.entry.id, line.undone)
    )
    return (tuple(card)[::-1] for _, card in by_move)
