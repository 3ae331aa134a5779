"""What a combatant holds, at a glance: actions, Buildup, a Defense roll, concentration."""

import htpy as h

from tankards.app.terms import Term
from tankards.mechanics import turns
from tankards.mechanics.actions import Action, Actions, Payment, payments
from tankards.mechanics.turns import Cost, Turn
from tankards.model.content.sheet import Sheet
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, warning
from tankards.ui.widgets.terms import term
from tankards.ui.wording.words import counted, signed


@cached_by_value
def action_pips(actions: Actions) -> h.Element:
    return h.span(class_="actions")[[_pip(actions, action) for action in Action]]


def status_chips(turn: Turn, sheet: Sheet) -> list[h.Node]:
    numbers = not sheet.redacted
    held: list[h.Node] = []
    if turn.must_roll:
        held.append(_chip(Term.INITIATIVE, "triangle-alert", "Must roll initiative", "bad"))
    if turn.buildup:
        bonus = signed(turn.buildup) if numbers else "held"
        held.append(_chip(Term.BUILDUP, "flame", f"Buildup {bonus}"))
    if defense := turn.defense:
        roll = f"{defense.total} ({sheet.skill_name(defense.skill)})" if numbers else "held"
        held.append(_chip(Term.DEFENSE_CHECK, "shield", f"Defense {roll}"))
    if turn.move and not turn.mid_action:
        best = f", best {turn.move.best.total}" if numbers else ""
        held.append(chip(icon("hourglass"), f"Concentrating on {turn.move.name}{best}"))
    return held


def bonus_text(sheet: Sheet, bonus: int) -> str:
    """A bonus with its sign, or nothing if the sheet's numbers are hidden."""
    return "" if sheet.redacted else signed(bonus)


def roll_text(sheet: Sheet, bonus: int) -> str:
    return "Roll" if sheet.redacted else f"Roll at {signed(bonus)}"


def action_text(action: Action) -> str:
    """Name an action that a check can be made with, and any penalty, as in "Side, at -2"."""
    return (
        f"{action.label}, at {turns.SIDE_PENALTY.value}" if action is Action.SIDE else action.label
    )


def ways_to_pay(turn: Turn, cost: Cost) -> tuple[Payment, ...]:
    return (
        payments(turn.actions, cost.action, immediate=cost.immediate) if turn.counts_actions else ()
    )


def price(turn: Turn, cost: Cost, *, brief: bool = False) -> str:
    """Say how an action would be paid for. In `brief`, not what it is traded down for."""
    ways = ways_to_pay(turn, cost)
    return " or ".join(payment_text(it, Cost(it.action) if brief else cost) for it in ways)


def loss_warning(turn: Turn) -> h.Node:
    """Warn of the open move or the follow-up checks that other actions would lose."""
    if turn.move:
        return warning(f"Any other action loses {turn.move.name}.")
    waiting = counted(len(turn.follow_ups), "follow-up check")
    return bool(turn.follow_ups) and warning(f"Another check, attack or Trick loses {waiting}.")


def payment_text(payment: Payment, cost: Cost) -> str:
    if payment.borrowed:
        return f"borrows next turn's {payment.action.label}"
    if payment.action is cost.action:
        return payment.action.label
    return f"{payment.action.label}, in place of a {cost.action.label}"


def _pip(actions: Actions, action: Action) -> h.Element:
    held, owed = action in actions.held, action in actions.borrowed
    state = ("left" if held else "spent") + (", next turn's borrowed" if owed else "")
    pip = h.span(class_=f"action {'held' if held else 'spent'}")[
        action.label,
        h.span(class_="unseen")[f" {state}. "],
        owed and h.small(aria_hidden="true")["borrowed"],
    ]
    return term(Term[action.name], f"{action.label} action: {state}", pip)


def _chip(about: Term, picture: str, text: str, css_class: str = "") -> h.Node:
    return term(about, text, chip(icon(picture), text, css_class=css_class))
