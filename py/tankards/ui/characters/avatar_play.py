"""What an Avatar character's screens show while a move is under way, and in their bar."""

import htpy as h

from tankards.app.checks import CheckOptions, checks_are_free
from tankards.app.loop import App
from tankards.mechanics import turns
from tankards.mechanics.moves import Phase
from tankards.mechanics.turns import Turn
from tankards.table.sheet import Sheet
from tankards.ui.characters.options import target_button
from tankards.ui.screen import Screen
from tankards.ui.tricks.aiming import aiming
from tankards.ui.tricks.spender import confirm_bar, spender
from tankards.ui.turn.prompts import accept_or_retry, follow_ups
from tankards.ui.turn.seat import OwnSeat
from tankards.ui.widgets.buttons import toggle
from tankards.ui.widgets.steppers import modifier_stepper, sets


def mid_action(app: App, seat: OwnSeat, sheet: Sheet, turn: Turn) -> Screen | None:
    """Nothing else can be done until the Trick is spent and aimed, so it takes the screen."""
    move = turn.move
    if move and move.phase is Phase.SPENDING and move.spending:
        body, bar = spender(seat, sheet, move.spending), confirm_bar(seat, sheet, move.spending)
        return Screen(move.name, body, bar, stage="spending", own_dice=True)
    if move and move.phase is Phase.AIMING:
        body = aiming(seat, sheet, move, app.draft(CheckOptions))
        return Screen(move.name, body, stage="aiming", own_dice=True)
    return None


def waiting_choice(seat: OwnSeat, sheet: Sheet, turn: Turn) -> h.Node:
    if turn.move and turns.why_not_accept(turn) is None:
        return accept_or_retry(seat, sheet, turn, turn.move)
    return follow_ups(seat, turn) if turn.follow_ups and not turn.move else None


def options_bar(turn: Turn, options: CheckOptions) -> h.Node:
    can_choose = turn.fighting and not checks_are_free(turn, CheckOptions())
    return h.div(class_="cluster fill options")[
        modifier_stepper(options.modifier, sets(options, "modifier"), caption="modifier"),
        target_button("Target", options, "target"),
        can_choose and toggle("Free check", options.free, sets(options, "free")),
    ]
