"""What the acting combatant can do."""

import htpy as h

from tankards.app.taps import call
from tankards.features.combat.acting import tankards_rolls
from tankards.features.combat.acting.modes import controls_for
from tankards.features.combat.fight import Fight
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.turns import Cost
from tankards.model.encounter.play.tankards_actions import why_not_attack
from tankards.model.encounter.state import Combatant
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.icons import icon


def buttons(fight: Fight, actor: Combatant) -> h.Node:
    handle, turn, attack = fight.handle(actor), actor.turn, [icon("swords"), "Attack"]
    if not fight.avatar:
        return [
            button(
                attack,
                tankards_rolls.attack_opener(handle, actor),
                disabled_reason=why_not_attack(actor),
            ),
            tankards_rolls.move_or_roll(handle),
        ]
    if turn.must_roll:
        ask = controls_for(actor).initiative_tap(handle, actor)
        disabled_reason = turns.why_not_spend(turn, turns.initiative_cost(fight.campaign.settings))
        return button([icon("zap"), "Roll initiative"], ask, disabled_reason=disabled_reason)
    costs = [Cost(Action.PRIMARY), *(Cost(t.action) for t in fight.sheet(actor).tricks if t.attack)]
    reasons = [turns.why_not_spend(turn, cost) for cost in costs]
    return [
        button(
            attack,
            controls_for(actor).attack_tap(handle),
            disabled_reason=reasons[0] if all(reasons) else None,
        ),
        button("Other", opens(call(controls_for(actor).other_dialog, handle))),
    ]
