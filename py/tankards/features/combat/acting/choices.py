"""The menus of what a combatant can do, in the tracker and on a live phone."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat.acting import attacking, called_moves, checking, tankards_rolls
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.mechanics.tricks import Trick
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.actions import FightAction, Group
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.tricks.cards import beside_dc
from tankards.ui.turn import actions as turn_actions
from tankards.ui.turn.actions import action_choice, icon_of
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.turn.status_chips import action_pips, loss_warning
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint


def attack_button(fight: Fight, actor: Combatant, actions: list[FightAction]) -> h.Node:
    """Draw the button that leads to every attack. It is closed if they all are."""
    attacks = [each for each in actions if each.group is Group.ATTACKS]
    first = min(attacks, key=lambda each: bool(each.why_closed))
    tap = tap_for(fight.handle(actor), actor, first)
    return not actor.turn.must_roll and button(
        [icon("swords"), "Attack"], tap, disabled_reason=first.why_closed
    )


def other_button(fight: Fight, actor: Combatant, actions: list[FightAction], text: str) -> h.Node:
    """Draw the button that leads to every other action, or to the only one that there is."""
    handle = fight.handle(actor)
    others = [each for each in actions if each.group is not Group.ATTACKS]
    if actor.turn.must_roll:
        others = [each for each in others if isinstance(each.step, steps.RollInitiative)]
    if len(others) == 1:
        return action_button(handle, actor, others[0])
    return button(text, opens(call(_other_dialog, handle)))


def action_button(handle: TrackerHandle, who: Combatant, action: FightAction) -> h.Node:
    content = [action.urgent and icon(icon_of(action)), action.name]
    return button(content, tap_for(handle, who, action), disabled_reason=action.why_closed)


def tap_for(handle: TrackerHandle, who: Combatant, action: FightAction) -> Tap:
    """The tap that takes an action in a fight, or that asks for its target or its total."""
    called_out = not who.turn.mode.is_tracked
    match step := action.step:
        case steps.DeclareAttack() | steps.AttemptTrick() if called_out:
            return called_moves.opener(handle, step)
        case steps.RollInitiative() if called_out:
            return opens(call(_total_dialog, handle, step, f"{who.name}'s new count"))
        case steps.Retry():
            return opens(call(_total_dialog, handle, step, "Announced total"))
        case steps.SetMovement():
            return tankards_rolls.opener(handle)
        case steps.DeclareCheck(skill=""):
            return checking.opener(handle)
        case _ if action.targets is not None and isinstance(step, attacking.Aimed):
            return attacking.opener(handle, step)
        case _:
            return turn_actions.tap_for(handle, action)


def _other_dialog(app: App, handle: TrackerHandle) -> Dialog:
    fight, actor = handle.find(app)
    sheet, turn, actions = fight.sheet(actor), actor.turn, fight.actions(actor)
    foe = fight.foe_of(actor) if turn.counts_actions and fight.has_actions else None

    def drawn(action: FightAction) -> h.Node:
        attempt = action_choice(sheet, turn, action, tap_for(handle, actor, action), foe)
        if isinstance(action.source, Trick) and turn.mode.is_tracked:
            return beside_dc(action.source, attempt)
        return attempt

    others = sorted(
        (each for each in actions if each.group is Group.OTHER), key=lambda each: not each.urgent
    )
    tricks = [drawn(each) for each in actions if each.group is Group.TRICKS]
    return Dialog(
        f"{actor.name}'s turn",
        [
            fight.has_actions and turn.counts_actions and action_pips(turn.actions),
            fight.has_actions and loss_warning(turn),
            h.div(class_="values")[map(drawn, others)],
            hint(f"The odds assume {foe.name} as the foe.")
            if foe and fight.campaign.show_odds
            else None,
            tricks and h.div(class_="values", role="group", aria_label="Tricks")[tricks],
        ],
    )


def _total_dialog(
    app: App, handle: TrackerHandle, step: steps.Retry | steps.RollInitiative, title: str
) -> Dialog:
    """Ask for the total that stands in for a step's roll."""
    fight, who = handle.find(app)
    sheet, move = fight.sheet(who), who.turn.move if isinstance(step, steps.Retry) else None
    known = sheet.known_to_tracker(move) if move else sheet.conditions_on_roll("")

    def enter(total: int) -> Tap:
        return fight.finishes(commands.Act(who.id, replace(step, announced=total)))

    return Dialog(title, total_pad(app, title, who, known, enter))
