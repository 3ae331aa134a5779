"""Initiative or Reflexes that players roll on their sheets just before the GM starts a fight."""

from dataclasses import replace

from tankards.features.combat.play import Play
from tankards.features.live.devices import gm_following
from tankards.features.live.devices.gm_state import GmState
from tankards.live.saves import Seat
from tankards.model.basics.participants import GM
from tankards.model.content.profile import REFLEXES
from tankards.model.encounter import commands
from tankards.model.encounter.waiting import asked_for_totals
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.results import Checked, Purpose, Rolled, Undone, total_rolled
from tankards.model.steps import StandardRoll

COUNTS_FOR_SECONDS = 300


def noted(seat: Seat, entry: LogEntry) -> Seat:
    """Keep a sheet's latest roll for the order, until it is undone or given a number to meet."""
    held = seat.order_roll.id if seat.order_roll else None
    match entry.result:
        case Undone(entries, redone=False) if held in entries:
            return replace(seat, order_roll=None)
        case _ if entry.amends:
            return replace(seat, order_roll=None) if entry.amends == held else seat
        case Checked(purpose=Purpose.INITIATIVE):
            is_for_order = True
        case Rolled(break_point=None, step=StandardRoll(value=value)):
            is_for_order = value == REFLEXES
        case _:
            is_for_order = False
    # The order is there for all to see, so a secret roll cannot set it.
    is_usable = is_for_order and entry.audience is Audience.TABLE
    return replace(seat, order_roll=entry) if is_usable else seat


def count(gm: GmState) -> None:
    """Enter the kept rolls as totals in a fight that is about to start. Each is used once."""
    app, encounter = gm.app, gm.encounter
    if encounter is None:
        return
    asked = [] if encounter.started else asked_for_totals(encounter)
    totals = []
    for seat in gm.seats:
        roll, who = seat.order_roll, encounter.played_by(seat.character)
        if roll is None:
            continue
        gm.put_seat(replace(seat, order_roll=None))
        is_fresh = roll.at >= app.clock() - COUNTS_FOR_SECONDS
        if who and who in asked and is_fresh and isinstance(roll.result, Checked | Rolled):
            totals.append(commands.CallTotal(who.id, total_rolled(roll.result)))
    if totals:
        play, recorder = Play(app, encounter), gm_following.own_recorder(app)
        play.give(GM, totals, recorder)
        gm_following.finish(app, play, recorder)
        app.view.shown = ()
