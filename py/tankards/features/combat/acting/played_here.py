"""The tracker's controls for an Avatar combatant whose dice and actions are kept on this device."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.combat.acting import declaring
from tankards.features.combat.acting.declaring import AttackOption, Plan
from tankards.features.combat.fight import TrackerHandle
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.turns import Cost
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.tricks.cards import base_text, beside_dc
from tankards.ui.turn import dialogs
from tankards.ui.turn.conditions import ending_button
from tankards.ui.turn.secondary import buildup_or_defend
from tankards.ui.turn.status_chips import action_pips, action_text, bonus_text, price
from tankards.ui.widgets.buttons import choice, segmented
from tankards.ui.widgets.layout import hint, row
from tankards.ui.widgets.odds import trick_odds
from tankards.ui.widgets.steppers import modifier_stepper, sets

ANNOUNCES = False


def attack_tap(handle: TrackerHandle) -> Tap:
    return declaring.opener(_attack_dialog, handle)


def _attack_dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), plan = handle.find(app), app.draft(Plan)
    sheet = fight.sheet(actor)
    tricks = [
        AttackOption(
            each.name,
            not sheet.redacted
            and [
                f"DC {each.dc}: {base_text(each, sheet)}",
                h.span(class_="line")[
                    trick_odds(each.dc, sheet.pool(each.skill), fight.campaign, upgrades=False)
                ],
            ],
            steps.AttemptTrick(each.id, plan.modifier),
            turns.why_not_spend(actor.turn, Cost(each.action)),
        )
        for each in sheet.tricks
        if each.attack
    ]
    options = [*declaring.weapons(fight, actor, plan.modifier), *tricks]
    unarmed = [declaring.other_attack(actor, "With no skill", plan.modifier)]
    return declaring.attack_dialog(
        fight, actor, plan, options or unarmed, _modifier(sheet, actor, plan)
    )


def other_dialog(app: App, handle: TrackerHandle) -> Dialog:
    fight, actor = handle.find(app)
    sheet, turn, foe = fight.sheet(actor), actor.turn, fight.foe_of(actor)
    build, defend = dialogs.ask(dialogs.buildup, handle), dialogs.ask(dialogs.defense, handle)
    tricks = [
        beside_dc(
            trick,
            choice(
                trick.name,
                price(turn, Cost(trick.action)),
                fight.finishes(commands.Begin(actor.id, steps.AttemptTrick(trick.id))),
                disabled_reason=turns.why_not_spend(turn, Cost(trick.action)),
            ),
        )
        for trick in sheet.tricks
        if not trick.attack
    ]
    retry = choice(
        "Announce a retry",
        price(turn, turns.RETRY_COST, loses_move=False),
        handle.announcing("Announced total", steps.Retry()),
        disabled_reason=turns.why_not_retry(turn),
    )
    check = declaring.opener(_check_dialog, handle)
    return Dialog(
        f"{actor.name}'s turn",
        [
            action_pips(turn.actions),
            buildup_or_defend(sheet, turn, foe, build, defend),
            hint(f"The odds assume {foe.name} as the foe.")
            if foe and fight.campaign.show_odds
            else None,
            [ending_button(handle, sheet, turn, each) for each in sheet.conditions],
            tricks,
            turn.move is not None and retry,
            declaring.other_choices(fight, actor, check, initiative_tap(handle, actor)),
        ],
    )


def initiative_tap(handle: TrackerHandle, who: Combatant) -> Tap:
    return dialogs.ask(dialogs.initiative, handle)


def _check_dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), plan = handle.find(app), app.draft(Plan)
    check = declaring.planned_check(fight, actor, plan)
    action = segmented(
        "Action",
        [(each, action_text(each)) for each in Action],
        check.action,
        lambda new: sets(replace(plan, action=new)),
        lambda each: turns.why_not_spend(actor.turn, Cost(each)),
    )
    free = fight.finishes(commands.Act(actor.id, steps.FreeCheck(check.skill, plan.modifier)))
    return declaring.check_dialog(
        fight,
        actor,
        plan,
        [action, _modifier(fight.sheet(actor), actor, plan)],
        choice("A free check", "Called for by the GM; no action", free),
    )


def _modifier(sheet: Sheet, actor: Combatant, plan: Plan) -> h.Node:
    held = actor.turn.buildup
    control = modifier_stepper(plan.modifier, lambda new: sets(replace(plan, modifier=new)))
    return row(
        "Modifier",
        control,
        bool(held) and f"Buildup {bonus_text(sheet, held)} is added to a Primary action",
    )
