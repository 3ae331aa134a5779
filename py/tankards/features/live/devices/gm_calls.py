"""The GM's call for a roll at a live table: sending it, taking its answers, and ending it.

`features.asking` is imported only once there is a call, since a player's device never needs it.
"""

from collections.abc import Sequence
from dataclasses import replace

from tankards.app.handlers import scenes
from tankards.app.route import HOME
from tankards.app.taps import Tap
from tankards.features.live.devices.gm_state import GmState
from tankards.live.messages import SentTap
from tankards.live.saves import Seat
from tankards.model.asking.call import Answer, RollCall
from tankards.model.asking.rolls import first_made
from tankards.model.rolls.log import Audience, LogEntry


def for_players(gm: GmState) -> RollCall | None:
    """Return the open call as the players get it, if any of them is part of it."""
    call = gm.call
    return call.for_players() if call and any(map(gm.is_seated, call.characters)) else None


def take_answer(gm: GmState, seat: Seat, tap: SentTap, logged: Sequence[LogEntry]) -> None:
    """Count the first roll of a tap that answers the open call."""
    made = first_made(each.result for each in logged)
    if made and gm.call and gm.call.id == tap.call:
        from tankards.features.asking import calls

        for_gm = any(each.result is made and each.audience is Audience.GM for each in logged)
        calls.take_answer(gm.app, gm.campaign_id, Answer(seat.character, made, for_gm))


def end_if_done(gm: GmState) -> None:
    """End the call as a fight starts or ends, and put it away once the GM has read it and left."""
    call, view = gm.call, gm.app.view
    if call is None:
        return
    if call.waiting and (gm.encounter.id if gm.encounter else "") != gm.fight_sent:
        from tankards.features.asking import calls

        gm.app.attempt(Tap(calls.end, (gm.campaign_id,)), ())
    elif call.is_over and view.route.path in HOME:
        gm.call_read = call.id
    elif call.is_over and gm.call_read == call.id:
        view.folds -= {call.id}


def take_over_saved(gm: GmState) -> None:
    """Move into the scene a call that came with the table, from a linked device or format 2."""
    call, gm.table = gm.table.call, replace(gm.table, call=None)
    if call and not (gm.call and gm.call.id == call.id):
        found = filter(None, map(gm.app.store.characters.get, call.characters))
        names = {each.id: each.name for each in found}
        call = replace(call, names=names, is_over=not call.waiting)
        scene = replace(scenes.of(gm.app, gm.campaign_id), call=call)
        gm.app.store.scenes.put(scene.id, scene)
        gm.app.view.folds |= {call.id}
