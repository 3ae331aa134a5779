"""A fighter's actions as buttons, on a sheet, in the tracker or on a live phone."""

import htpy as h

from tankards.app.handlers.controls import then_close
from tankards.app.taps import Tap, call
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction
from tankards.model.turn.vitals_commands import RemoveCondition
from tankards.ui.turn import dialogs
from tankards.ui.turn.handle import CombatantHandle, Foe
from tankards.ui.turn.limited_uses import uses_line
from tankards.ui.turn.secondary import best_defense_odds, buildup_odds
from tankards.ui.turn.status_chips import price
from tankards.ui.widgets.buttons import choice


def tap_for(handle: CombatantHandle, action: FightAction) -> Tap:
    """The tap that takes an action, or that opens the dialog for what it still needs."""
    match step := action.step:
        case steps.BuildUp():
            return dialogs.ask(dialogs.buildup, handle)
        case steps.Defend():
            return dialogs.ask(dialogs.defense, handle)
        case steps.RollInitiative():
            return dialogs.ask(dialogs.initiative, handle)
        case steps.DeclareCheck(skill=""):
            return dialogs.ask(dialogs.lesser_check, handle)
        case RemoveCondition():
            return call(then_close, handle.change(step))
        case _:
            return call(then_close, handle.take(step))


def action_choice(
    sheet: Sheet,
    turn: Turn,
    action: FightAction,
    tap: Tap,
    foe: Foe | None = None,
    css_class: str = "",
    picture: h.Node = None,
    modifier: int = 0,
) -> h.Node:
    """Draw an action with what it costs. Any odds are against `foe`, and count `modifier`."""
    return choice(
        action.name,
        _detail(sheet, turn, action, foe, modifier),
        tap,
        disabled_reason=action.why_closed,
        picture=picture,
        css_class=css_class,
    )


def icon_of(action: FightAction) -> str:
    """Name the icon of an Immediate action, for a button with no room for words."""
    return "shield" if isinstance(action.step, steps.Defend) else "zap"


def _detail(
    sheet: Sheet, turn: Turn, action: FightAction, foe: Foe | None, modifier: int
) -> h.Node:
    if action.cost is None:
        return isinstance(action.source, Trick) and uses_line(sheet, action.source.limited)
    paid = price(turn, action.cost)
    match action.step:
        case steps.BuildUp():
            return [paid, buildup_odds(sheet, turn, foe, sheet.attack_bonus + modifier)]
        case steps.Defend():
            return [paid, best_defense_odds(sheet, turn, foe, modifier)]
        case steps.DeclareCheck(action=Action.SIDE):
            return f"{paid}, at {turns.SIDE_PENALTY.value}"
        case steps.DeclareCheck(skill=""):
            return "Sneak, lie, climb, search"
        case RemoveCondition():
            return paid or action.cost.action.label
        case steps.AttemptTrick() if isinstance(action.source, Trick) and action.source.uses:
            return [paid, uses_line(sheet, action.source.limited)]
        case _:
            return paid
