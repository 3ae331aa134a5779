"""The choices that wait after a roll: accept or retry, and a Trick's follow-up checks."""

from collections.abc import Callable

import htpy as h

from tankards.app.taps import Tap
from tankards.mechanics import turns
from tankards.mechanics.moves import Move
from tankards.mechanics.odds import checks
from tankards.mechanics.tricks import GrantCheck
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.ui.turn.handle import TakesSteps
from tankards.ui.turn.status_chips import bonus_text, price
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, choice, icon_button
from tankards.ui.widgets.layout import pair, row
from tankards.ui.widgets.odds import badge
from tankards.ui.widgets.steppers import modifier_stepper
from tankards.ui.wording.effects import follow_up_text
from tankards.ui.wording.words import sentence


def accept_or_retry(
    handle: TakesSteps, sheet: Sheet, turn: Turn, move: Move, outcome: str = ""
) -> h.Node:
    """C10: the two buttons. `outcome` says what accepting would bring, where that is known."""
    best = move.best.total
    chance = checks.retry_improves(best, sheet.move_bonus(move), sheet.settings)
    cost = price(turn, turns.RETRY_COST)
    odds = sheet.campaign.show_odds and not sheet.redacted and badge(chance, "to improve")
    return pair(
        choice(
            f"Retry at -{len(move.checks)}",
            [cost, cost and odds and " ·", odds],
            handle.take(steps.Retry()),
            disabled_reason=_why_not_retry(turn, move),
        ),
        choice(
            "Accept" if sheet.redacted else f"Accept {best}",
            outcome or move.name,
            handle.take(steps.Accept()),
            disabled_reason=turns.why_not_accept(turn),
            css_class="main",
        ),
    )


def _why_not_retry(turn: Turn, move: Move) -> str | None:
    """C10: a move that was checked in this turn stays open through the end of it."""
    reason = turns.why_not_retry(turn)
    if reason and turn.acting and move.checked_this_turn and not turn.must_roll:
        return "No Secondary is left. End the turn to retry in the next."
    return reason


def follow_ups(handle: TakesSteps, turn: Turn, *, at_nobody: bool = False) -> h.Node:
    """Offer the next follow-up check, with the GM's modifier for it."""
    return h.div(class_="cluster fill")[
        modifier_stepper(turn.follow_up_modifier, _sets_modifier(handle), caption="modifier"),
        follow_up_buttons(handle, turn, handle.take(steps.RollFollowUp()), at_nobody=at_nobody),
    ]


def follow_up_buttons(
    handle: TakesSteps, turn: Turn, roll: Tap, odds: h.Node = None, *, at_nobody: bool = False
) -> h.Node:
    """Offer the next follow-up check alone, since their penalties stack in order.

    It is `at_nobody` when it stands beside the main buttons, which aim it at people in the scene.
    """
    check, *later = turn.follow_ups
    more = later and h.small[f" then {len(later)} more"]
    return [
        button(
            [
                sentence(follow_up_text(check)),
                at_nobody and h.small[" at nobody"],
                odds,
                more or None,
            ],
            roll,
            "" if at_nobody else "main",
            disabled_reason=turns.why_not_follow_up(turn),
        ),
        icon_button("x", "Skip the follow-up checks", handle.take(steps.GiveUp())),
    ]


def modifier_and_buildup(
    sheet: Sheet, turn: Turn, modifier: int, tap: Callable[[int], Tap]
) -> h.Node:
    """The GM's modifier for a move that is about to start, and any Buildup that it will add."""
    held = (
        bool(turn.buildup)
        and f"Buildup {bonus_text(sheet, turn.buildup)} is added to a Primary action"
    )
    return row("Modifier", modifier_stepper(modifier, tap), held)


def modifier_row(handle: TakesSteps, move: Move) -> h.Node:
    """The GM's modifier for the checks that a move has yet to make, if it can have any."""
    effects = move.spending.trick.every_effect if move.spending else ()
    if move.spending and not move.attack and not any(isinstance(e, GrantCheck) for e in effects):
        return None
    detail = "On the check to hit" if move.attack else "On its checks"
    return _modifier_row(handle, move.modifier, detail)


@cached_by_value
def _modifier_row(handle: TakesSteps, modifier: int, detail: str) -> h.Node:
    return row("Modifier", modifier_stepper(modifier, _sets_modifier(handle)), detail)


def _sets_modifier(handle: TakesSteps) -> Callable[[int], Tap]:
    return lambda modifier: handle.take(steps.SetModifier(modifier))
