"""The GM's call for a roll: taking its answers, and ending it."""

from collections.abc import Iterable
from dataclasses import replace

from tankards.features.live.devices.gm_state import GmState
from tankards.live.messages import SentTap
from tankards.live.roll_calls import Answer, RollCall
from tankards.live.saves import Seat
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Checked, Noted, Rolled


def take_answer(gm: GmState, seat: Seat, tap: SentTap, logged: Iterable[LogEntry]) -> None:
    """Count the first roll of a tap that answers the open call."""
    call = gm.table.call
    if not (call and call.id == tap.call and call.waits_for(seat.character)):
        return
    for entry in logged:
        if isinstance(entry.result, Checked | Rolled):
            answer = Answer(seat.character, entry.result, entry.audience is Audience.GM)
            call = call.with_answer(answer)
            gm.table = replace(gm.table, call=call)
            _log_winner(gm, call)
            return


def drop_absent(gm: GmState, also: str = "") -> None:
    """Stop waiting for characters that no device plays, and `also` for this one."""
    if call := gm.table.call:
        seated = {each.character for each in gm.seats} - {also}
        gm.table = replace(gm.table, call=call.among(seated))


def end_if_done(gm: GmState) -> None:
    """End the call as a fight starts or ends, or once the GM has read its answers and moved on."""
    call, fight = gm.table.call, gm.encounter.id if gm.encounter else ""
    in_view = gm.app.view.route.path == ("table",)
    if call and (fight != gm.fight_sent or (gm.call_read == call.id and not in_view)):
        gm.table = replace(gm.table, call=None)
    elif call and call.is_answered and in_view:
        gm.call_read = call.id


def _log_winner(gm: GmState, call: RollCall) -> None:
    """Tell the table who won an opposed roll, which neither of the two rolls says."""
    if not call.resisting_skill or any(each.for_gm for each in call.answers):
        return
    for winner in map(gm.app.store.characters.get, filter(call.succeeded, call.characters)):
        if winner:
            record = Record(winner.name, "", Noted("Wins the opposed roll."))
            gm.app.add_to_log((gm.app.entry(record, winner.id),))
