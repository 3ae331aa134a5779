"""A fight and its log as they leave the GM's device.

`seen_by` keeps what the GM needs to run foes on a shared screen. This goes further, since a player
can read every byte: only the fields that are marked for sending leave.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tankards.mechanics.marks import View
from tankards.mechanics.moves import Phase
from tankards.model.basics.participants import ONLOOKER
from tankards.model.basics.redaction import redacted
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.visibility import SeenFight, seen_by
from tankards.model.rolls.log import LogEntry, entries_seen_by
from tankards.model.rolls.results import Withheld


def published_fight(encounter: Encounter) -> SeenFight:
    """The fight as every player gets it. Skills and Tricks stay behind: the campaign has them."""
    seen = seen_by(ONLOOKER, encounter, with_numbers=encounter.shows_numbers)
    combatants = tuple(
        _without_numbers(each) if each.id in seen.hurt else _with_numbers(each)
        for each in seen.encounter.combatants
    )
    sent = redacted(seen.encounter, View.SENT, combatants=combatants)
    verdicts = () if sent.round.acting in seen.hurt else seen.would_succeed
    return redacted(seen, View.SENT, encounter=sent, would_succeed=verdicts)


def published_entries(entries: Iterable[LogEntry], *, with_numbers: bool) -> Iterator[LogEntry]:
    """Yield entries as players get them. A secret one leaves only a verdict, if it has one."""
    opened = (replace(each, secret=False) if with_numbers else each for each in entries)
    for entry in entries_seen_by(ONLOOKER, opened):
        if entry.result != Withheld():
            yield redacted(entry, View.SENT)


def _with_numbers(who: Combatant) -> Combatant:
    return redacted(who, View.SENT, character="" if who.foe else who.character)


def _without_numbers(foe: Combatant) -> Combatant:
    """Strip a foe to what the table sees. Its move shows only while its targets choose defences."""
    move = foe.turn.move
    turn = foe.turn if move is None or move.phase is Phase.AIMING else replace(foe.turn, move=None)
    return redacted(
        foe,
        View.SENT_FOE,
        profile=redacted(foe.profile, View.SENT_FOE, health=0),
        turn=redacted(turn, View.SENT_FOE),
    )
