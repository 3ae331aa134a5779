"""The tracker's controls for an Avatar combatant whose player rolls elsewhere and calls totals."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.combat.acting import called_moves, declaring
from tankards.features.combat.acting.declaring import Plan
from tankards.features.combat.fight import TrackerHandle
from tankards.model import steps
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.turn.conditions import ending_button
from tankards.ui.widgets.buttons import choice

ANNOUNCES = True


def attack_tap(handle: TrackerHandle) -> Tap:
    return called_moves.attack_tap(handle)


def other_dialog(app: App, handle: TrackerHandle) -> Dialog:
    fight, actor = handle.find(app)
    sheet = fight.sheet(actor)
    tricks = [
        choice(each.name, None, called_moves.trick_tap(handle, each.id))
        for each in sheet.tricks
        if not each.attack
    ]
    check, initiative = declaring.opener(_check_dialog, handle), initiative_tap(handle, actor)
    return Dialog(
        f"{actor.name}'s turn",
        [
            [ending_button(handle, sheet, actor.turn, each) for each in sheet.conditions],
            tricks and h.div(class_="values", role="group", aria_label="Tricks")[tricks],
            declaring.other_choices(fight, actor, check, initiative),
        ],
    )


def initiative_tap(handle: TrackerHandle, who: Combatant) -> Tap:
    return handle.announcing(f"{who.name}'s new count", steps.RollInitiative())


def _check_dialog(app: App, handle: TrackerHandle) -> Dialog:
    return declaring.check_dialog(*handle.find(app), app.draft(Plan))
