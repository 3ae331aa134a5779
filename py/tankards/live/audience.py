"""Who gets a new log entry at a live table. This is the only place that decides it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tankards.model.basics.participants import Role
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.events import Shown
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.results import (
    Announced,
    Checked,
    Noted,
    Opposed,
    Purpose,
    Rolled,
    Struck,
    Summed,
    Undone,
)


@dataclass(frozen=True)
class Occasion:
    """Who made a tap, and how the table stood then."""

    by: Role
    rolls_in_secret: bool  # as their switch stood
    characters: Collection[str]  # a player's own at the table, or for the GM everyone's
    fight: Encounter | None  # the one that the players see, as the tap leaves it
    earlier: Sequence[LogEntry]  # the end of this device's log, the newest first
    call: str = ""  # the id of the GM's last call for a roll

    @property
    def for_rolls(self) -> Audience:
        """Who gets a roll, going by whether its maker rolls in secret."""
        if not self.rolls_in_secret:
            return Audience.TABLE
        return Audience.DEVICE if self.by is Role.GM else Audience.GM


def with_audiences(entries: Sequence[LogEntry], occasion: Occasion) -> tuple[LogEntry, ...]:
    """Give each entry of one tap its audience."""
    return tuple(replace(each, audience=_audience(each, entries, occasion)) for each in entries)


def _audience(entry: LogEntry, tap: Sequence[LogEntry], occasion: Occasion) -> Audience:
    if inherited := _inherited(entry, occasion.earlier):
        return inherited
    if entry.encounter:
        return _in_a_fight(entry, tap, occasion)
    if occasion.call and entry.move.startswith(occasion.call):  # it is the party's, not the GM's
        return Audience.DEVICE if entry.secret or entry.hidden else Audience.TABLE
    if occasion.by is Role.GM:
        return _by_the_gm(entry, tap, occasion)
    if entry.hidden:
        return Audience.DEVICE
    if entry.secret and not occasion.rolls_in_secret:  # it was aimed at someone in the scene
        return Audience.VERDICT
    is_at_the_table = entry.character in occasion.characters or not entry.who
    return occasion.for_rolls if is_at_the_table else Audience.DEVICE


def _inherited(entry: LogEntry, earlier: Sequence[LogEntry]) -> Audience | None:
    """Return the audience of what an entry undoes, amends or carries on, whatever a switch says."""
    if isinstance(entry.result, Undone):  # it holds only ids
        marked = {each.audience for each in earlier if each.id in entry.result.entries}
        return Audience.TABLE if marked - {Audience.DEVICE} else Audience.DEVICE
    if entry.amends:
        return next((it.audience for it in earlier if it.id == entry.amends), Audience.DEVICE)
    begun = (
        each.audience
        for each in earlier
        if each.move == entry.move != "" and not (each.hidden or isinstance(each.result, Noted))
    )
    return next((each for each in begun if each in (Audience.DEVICE, Audience.GM)), None)


def _in_a_fight(entry: LogEntry, tap: Sequence[LogEntry], occasion: Occasion) -> Audience:
    """A fight's moves are the table's, since everyone plays on from them. A skill roll is not."""
    fight = occasion.fight
    if fight is None or fight.id != entry.encounter or entry.hidden:
        return Audience.DEVICE
    if occasion.rolls_in_secret and _is_skill_roll(entry, tap, fight):
        return occasion.for_rolls
    return Audience.VERDICT if entry.secret and not fight.shows_numbers else Audience.TABLE


def _is_skill_roll(entry: LogEntry, tap: Sequence[LogEntry], fight: Encounter) -> bool:
    """Whether a fight's entry is a roll that is aimed at nobody, and that the fight never uses."""
    match entry.result:
        case Rolled() | Announced() | Opposed():
            return not entry.move
        case Checked(purpose=Purpose.CHECK):
            aimed = {each.move for each in tap if isinstance(each.result, Struck)}
            aimed |= {it.turn.move.id for it in fight.combatants if it.turn.move and it.targets}
            return entry.move not in aimed
    return False


def _by_the_gm(entry: LogEntry, tap: Sequence[LogEntry], occasion: Occasion) -> Audience:
    """Outside a fight the GM's rolls follow the switch, and of the rest only some is told."""
    if not isinstance(entry.result, Noted):
        is_withheld = entry.secret and not occasion.rolls_in_secret
        return Audience.VERDICT if is_withheld else occasion.for_rolls
    if isinstance(entry.result.event, Shown):
        return Audience.TABLE if entry.result.event.is_live else Audience.DEVICE
    if entry.character not in occasion.characters:
        return Audience.DEVICE
    # A note such as "Inspired ends" would give away the roll that it comes with.
    comes_with_a_roll = any(not isinstance(each.result, Noted | Summed) for each in tap)
    return occasion.for_rolls if comes_with_a_roll else Audience.TABLE
