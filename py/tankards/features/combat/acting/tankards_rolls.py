"""A Tankards and Broadswords combatant's movement, and its rolls that are no attack."""

from collections.abc import Callable
from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.rolls import MILD_TASK
from tankards.model.content.profile import named
from tankards.model.encounter import commands
from tankards.model.encounter.play.tankards_actions import why_not_move
from tankards.model.encounter.state import Combatant
from tankards.model.steps import PLAIN, Options, SetMovement, StandardRoll
from tankards.model.turn.standard_rolls import request_for, why_not_standard_roll
from tankards.ui.screen import Dialog
from tankards.ui.turn.limited_uses import uses_line
from tankards.ui.turn.movement import movement_bands
from tankards.ui.turn.status_chips import bonus_text
from tankards.ui.widgets.buttons import choice, opens, toggle
from tankards.ui.widgets.layout import row
from tankards.ui.widgets.odds import pair_odds
from tankards.ui.widgets.steppers import modifier_stepper, optional_stepper, sets


def opener(handle: TrackerHandle) -> Tap:
    return opens(call(_dialog, handle), PLAIN)


def _dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, who), options = handle.find(app), app.draft(Options)
    sheet = fight.sheet(who)

    def value(value_id: str) -> h.Node:
        roll = StandardRoll(value_id, options=options)
        request = request_for(who.turn.movement, sheet, roll)
        ability, odds = (
            sheet.ability(value_id),
            not sheet.redacted and pair_odds(request, fight.campaign),
        )
        return choice(
            named(request.modifiers[0].name),
            [odds, uses_line(sheet, ability.limited)] if ability and ability.uses else odds,
            fight.finishes(commands.Act(who.id, roll)),
            disabled_reason=why_not_standard_roll(who.turn.movement, sheet, roll),
            aside=bonus_text(sheet, total_of(request.modifiers)),
        )

    values = [*(each.id for each in who.profile.abilities), *sheet.skills]
    return Dialog(
        who.name,
        [
            _movement(fight, who),
            roll_options("Modifier", bool(who.profile.focuses), options, sets),
            break_point_row(options, sets),
            h.div(class_="values")[[value(each) for each in values]],
        ],
    )


def _movement(fight: Fight, who: Combatant) -> h.Node:
    return movement_bands(
        who.turn.movement,
        lambda band: fight.does(commands.Act(who.id, SetMovement(band))),
        lambda band: why_not_move(who, band),
    )


def break_point_row(options: Options, put: Callable[[Options], Tap]) -> h.Node:
    control = optional_stepper(
        "Break Point",
        options.break_point,
        lambda new: put(options.against(new)),
        MILD_TASK,
        none="later",
    )
    return row("Break Point", control)


def roll_options(
    label: str, has_focus: bool, options: Options, put: Callable[[Options], Tap]
) -> h.Node:
    """The row with a roll's modifier, Weighted and Focus."""
    focus = toggle("Focus", options.focus, lambda on: put(replace(options, focus=on)))
    return h.div(class_="cluster fill options", role="group", aria_label=f"{label} options")[
        modifier_stepper(
            options.modifier, lambda n: put(replace(options, modifier=n)), label, "modifier"
        ),
        toggle("Weighted", options.weighted, lambda on: put(replace(options, weighted=on))),
        has_focus and focus,
    ]
