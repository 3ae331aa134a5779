"""A fight and its log as they leave the GM's device.

`seen_by` keeps what the GM needs to run foes on a shared screen. This goes further, since a player
can read every byte: only the fields that are marked for sending leave.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tankards.mechanics.marks import View
from tankards.mechanics.moves import Move, Phase
from tankards.model.basics.memo import memo
from tankards.model.basics.participants import ONLOOKER
from tankards.model.basics.redaction import redacted
from tankards.model.content.battle_map import BattleMap
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.visibility import SeenFight, seen_by
from tankards.model.rolls.log import Audience, LogEntry, verdict_of
from tankards.model.rolls.results import Noted, Withheld
from tankards.model.turn.vitals import without_givers


def published_fight(encounter: Encounter) -> SeenFight:
    """The fight as every player gets it. Skills and Tricks stay behind: the campaign has them."""
    seen = seen_by(ONLOOKER, encounter, with_numbers=encounter.shows_numbers)
    in_sight = {"", *(each.identity for each in seen.encounter.combatants)}

    def published(who: Combatant) -> Combatant:
        who = _without_numbers(who) if who.id in seen.hurt else _with_numbers(who)
        if who.foe and any(each.source not in in_sight for each in who.vitals.conditions):
            conditions = without_givers(who.vitals.conditions, but=in_sight)
            who = replace(who, vitals=replace(who.vitals, conditions=conditions))
        return replace(who, square=None) if who.square and not encounter.mapped else who

    combatants = tuple(map(published, seen.encounter.combatants))
    sent = redacted(seen.encounter, View.SENT, combatants=combatants)
    if not encounter.mapped:  # what is prepared on it is the GM's until it is switched on
        sent = replace(sent, map=BattleMap())
    verdicts = () if sent.round.acting in seen.hurt else seen.would_succeed
    return redacted(seen, View.SENT, encounter=sent, would_succeed=verdicts)


def without_secret_checks(
    seen: SeenFight, newest_first: Callable[[], Iterable[LogEntry]], *, only_live: bool = False
) -> SeenFight:
    """Take out each open skill check, unless the log says that its latest roll was the table's.

    Its player gets it in a `PrivateNotice`, and `with_own_check` puts it back. With `only_live`,
    those that are played on the GM's device stay.
    """

    def is_told(move: Move) -> bool:
        audiences = (each.audience for each in newest_first() if each.move == move.id)
        return next(audiences, None) is Audience.TABLE

    encounter, secret = seen.encounter, {}
    for who in encounter.combatants:
        move = who.turn.move if who.is_live or not only_live else None
        if move and move.is_skill_check and not move.targets and not is_told(move):
            secret[who.id] = move.id
            encounter = encounter.updated(replace(who, turn=replace(who.turn, move=None)))
    return replace(seen, encounter=encounter, secret_checks=secret) if secret else seen


def with_own_check(seen: SeenFight, move: Move) -> SeenFight:
    """Put a player's secret check back into the fight, if it is still open there."""
    others = {who: each for who, each in seen.secret_checks.items() if each != move.id}
    for who in seen.encounter.combatants:
        if seen.secret_checks.get(who.id) == move.id:
            own = replace(who, turn=replace(who.turn, move=move))
            return replace(seen, encounter=seen.encounter.updated(own), secret_checks=others)
    return seen


def published_entries(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Yield what the whole table gets of these entries, going by their audiences alone."""
    for entry in entries:
        result = verdict_of(entry.result) if entry.audience is Audience.VERDICT else entry.result
        if isinstance(result, Noted):
            result = replace(result, event=None)
        if entry.audience in (Audience.VERDICT, Audience.TABLE) and result != Withheld():
            who = entry.who or ("" if entry.encounter else "The GM")
            yield redacted(entry, View.SENT, who=who, result=result)


@memo
def _with_numbers(who: Combatant) -> Combatant:
    return redacted(who, View.SENT, character="" if who.foe else who.character)


@memo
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
