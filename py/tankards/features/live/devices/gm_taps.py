"""Taking one tap of a player's on the GM's device: it counts once, or is refused with a reason."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from tankards.app.handlers import characters, scenes
from tankards.features.combat.play import Play
from tankards.features.live.devices import gm_calls, gm_following, gm_order_rolls
from tankards.features.live.devices.gm_state import GmState
from tankards.live import reading
from tankards.live.messages import NumberedTap, Refusal, SentTap, moment_of
from tankards.live.prediction import is_free_roll
from tankards.live.saves import Seat
from tankards.mechanics.dice import Dice, ScriptedDice
from tankards.mechanics.errors import IllegalMove, OutOfFaces, RulesError
from tankards.model.basics.participants import ONLOOKER, Participant, Role
from tankards.model.content.lookup import Content
from tankards.model.content.profile import emblem_of
from tankards.model.encounter.visibility import seen_by
from tankards.model.invariants import broken_invariants
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.results import Undone
from tankards.model.scenes.aiming import AimedMove
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.exports import require

GUEST = "A guest"  # the name on the rolls of a device with no character
_MOST_REASON = 200


class _PlayersDice:
    """The faces that fell on a player's device. Any that it could not foresee fall here."""

    def __init__(self, faces: Iterable[int], spare: Dice) -> None:
        self._scripted, self._spare = ScriptedDice(faces), spare

    def roll(self, sides: int, why: str = "") -> int:
        try:
            return self._scripted.roll(sides, why)
        except OutOfFaces:
            return self._spare.roll(sides, why)


def take(gm: GmState, seat: Seat, numbered: NumberedTap) -> None:
    """Apply a tap or refuse it, and acknowledge it either way."""
    seat = replace(seat, taken=numbered.number)
    gm.put_seat(seat)  # first, so that a tap which trips the app is not tried for ever
    try:
        tap = reading.read_tap(numbered.text)
        logged = _play(gm, seat, tap) if tap.commands else _log(gm, seat, tap)
        gm_calls.take_answer(gm, seat, tap, logged)
        if tap.aimed:
            _resolve(gm, seat, tap, tap.aimed)
    except (RulesError, Unreadable) as cause:
        gm.put_seat(replace(seat, refusal=Refusal(numbered.number, str(cause)[:_MOST_REASON])))


def _play(gm: GmState, seat: Seat, tap: SentTap) -> tuple[LogEntry, ...]:
    app, encounter = gm.app, gm.encounter and gm.app.store.encounters.reload(gm.table.fight)
    who = encounter and encounter.played_by(seat.character)
    if not (encounter and who and tap.moment and tap.moment.fight == encounter.id):
        raise IllegalMove("You are no longer in that fight.")
    if not all(map(is_free_roll, tap.commands)):
        if not who.is_live or tap.moment.takeovers != who.takeovers:
            raise IllegalMove(f"The GM has acted for {who.name} since.")
        if tap.moment != moment_of(seen_by(ONLOOKER, encounter, with_numbers=True), who):
            raise IllegalMove("That turn is over.")
    if any(each.id.startswith(tap.id) for each in gm.table.log):
        raise Unreadable("Its id is in use.")
    play, players = Play(app, encounter), Recorder(_PlayersDice(tap.faces, app.dice), tap.id)
    play.give(Participant(Role.PLAYER, seat.character), tap.commands, players)
    # No command of a player's brings content with it, or changes what was prepared.
    played = replace(play.encounter, prepared=None, cached_content=Content())
    require(broken_invariants(played, checked=play.before.combatants))
    require(problem for each in players.records for problem in broken_invariants(each.result))
    own = gm_following.own_recorder(app, tap.id)
    own.records += players.records
    gm.players_tap = tap
    try:
        gm_following.finish(app, play, own, tap.id)
    finally:
        gm.players_tap = None
    return tuple(each for each in gm.latest_entries() if each.id.startswith(tap.id))[::-1]


def _resolve(gm: GmState, seat: Seat, tap: SentTap, aimed: AimedMove) -> None:
    """S6: settle what a sheet has aimed at someone, with dice that fall here for the target."""
    from tankards.app.handlers import fighters  # a player's device may never need them
    from tankards.app.handlers.rolling import aiming

    app, actor = gm.app, characters.required(gm.app, seat.character)
    is_fellow = gm.is_seated(aimed.target) and aimed.target != actor.id and not aimed.is_resisted
    if not (is_fellow or aimed.target in scenes.of(app, gm.campaign_id).people):
        raise IllegalMove("They are no longer in the scene.")
    if aimed.target == actor.id or any(it.id.startswith(tap.id) for it in gm.table.log):
        raise Unreadable("It is damaged.")
    app.recorder, gm.players_tap = Recorder(app.dice, tap.id), tap
    try:
        step = fighters.Fighters(app)
        aiming.resolve(app, step, actor, aimed)
        require(it for each in app.recorder.records for it in broken_invariants(each.result))
        app.commit(f"{actor.name}: {aimed.move.name}", *step.changes(), id_prefix=tap.id)
    finally:
        gm.players_tap = None


def _log(gm: GmState, seat: Seat, tap: SentTap) -> tuple[LogEntry, ...]:
    """Log what a sheet logged, under its character's name. It can undo or amend only its own."""
    app, character = gm.app, gm.app.store.characters.get(seat.character)
    name, shared = character.name if character else GUEST, gm.table.log
    others = {each.id for each in shared if each.who != name}

    def checked(entry: LogEntry) -> LogEntry:
        result, is_public = entry.result, entry.audience is Audience.TABLE
        if isinstance(result, Undone):
            result = replace(result, entries=tuple(it for it in result.entries if it not in others))
        return LogEntry(
            entry.id,
            int(app.clock()),
            name,
            entry.what,
            result,
            amends="" if entry.amends in others else entry.amends,
            move=entry.move,
            emblem=emblem_of(character.profile) if character else None,
            audience=Audience.TABLE if is_public else Audience.GM,
            read_only=not is_public,
        )

    taken = {each.id for each in shared}
    entries = tuple(checked(each) for each in tap.entries if each.id not in taken)
    entries = app.save_in_log(entries, gm.campaign_id)
    if shown := tuple(each for each in entries if not isinstance(each.result, Undone)):
        app.view.show(shown)
    gm.send(entries)
    if not tap.call:
        gm.put_seat(reduce(gm_order_rolls.noted, entries, seat))
    return entries
