"""Picking who gets the conditions or healing of a move that has no roll to hit."""

from tankards.features.combat.acting.targets import target_picker
from tankards.features.combat.fight import Fight
from tankards.mechanics.tricks import Recipient
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import card, heading
from tankards.ui.wording.conditions import lasting_text


def screen(fight: Fight, source: Combatant) -> Screen:
    effect = source.turn.unassigned[0]
    for_allies = effect.to is Recipient.ALLY
    others = (each for each in fight.order if each.id not in effect.given_to)
    ids = [each.id for each in others if for_allies or not (each.defeated or each.id == source.id)]
    picker = target_picker(
        fight,
        source,
        ids,
        lambda each: fight.does(commands.Assign(source.id, each.id)),
        label="Who gets it",
        why_not=lambda each: source.why_used_up_on(effect.limited, each),
        for_allies=for_allies,
    )
    left = effect.count - len(effect.given_to)
    body = [
        heading(f"{source.name}: {effect.name}", lasting_text(effect)),
        card(
            "Who gets it?" if left == 1 else f"Who gets it? Up to {left}",
            picker,
            button(
                "Nobody else" if effect.given_to else "Nobody",
                fight.does(commands.Assign(source.id)),
            ),
        ),
    ]
    return Screen(effect.name, body, stage="assigning")
