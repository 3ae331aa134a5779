"""Picking who gets the conditions or healing of a move that has no roll to hit."""

import htpy as h

from tankards.features.combat.fight import Fight
from tankards.mechanics.tricks import Recipient
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.layout import card, heading
from tankards.ui.wording.conditions import lasting_text


def screen(fight: Fight, source: Combatant) -> Screen:
    effect = source.turn.unassigned[0]
    for_allies = effect.to is Recipient.ALLY
    others = (each for each in fight.order if each.id not in effect.given_to)
    offered = [each for each in others if for_allies or not (each.defeated or each.id == source.id)]
    likely = [each for each in offered if (each.foe == source.foe) == for_allies]
    buttons = [
        choice(
            each.name,
            None,
            fight.does(commands.Assign(source.id, each.id)),
            css_class="main" * (each in likely),
        )
        for each in (*likely, *(each for each in offered if each not in likely))
    ]
    left = effect.count - len(effect.given_to)
    body = [
        heading(f"{source.name}: {effect.name}", lasting_text(effect)),
        card(
            "Who gets it?" if left == 1 else f"Who gets it? Up to {left}",
            h.div(class_="values", role="group", aria_label="Who gets it")[buttons],
            button(
                "Nobody else" if effect.given_to else "Nobody",
                fight.does(commands.Assign(source.id)),
            ),
        ),
    ]
    return Screen(effect.name, body, stage="assigning")
