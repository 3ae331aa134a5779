"""C1 in the tracker: the dialog that starts a check, against someone or against nobody."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import type_into
from tankards.app.taps import Tap, call, with_input
from tankards.features.combat.acting.targets import target_picker
from tankards.features.combat.fight import TrackerHandle
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.turns import Cost
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.actions import required_action
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.turn.dialogs import strongest
from tankards.ui.turn.prompts import modifier_and_buildup
from tankards.ui.turn.status_chips import action_text, loss_warning, price
from tankards.ui.widgets.buttons import choice, opens, segmented
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.steppers import sets


@dataclass(frozen=True)
class _Form:
    """What is set so far. The defaults are the best skill, and the best action that is left."""

    skill: str = ""
    action: Action | None = None
    modifier: int = 0

    def with_skill(self, skill: str) -> "_Form":
        return replace(self, skill=skill)


def opener(handle: TrackerHandle) -> Tap:
    return opens(call(_dialog, handle), _Form())


def _dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), form = handle.find(app), app.draft(_Form)
    sheet, turn = fight.sheet(actor), actor.turn
    skills = {each.id: each.name for each in (*strongest(sheet), *sheet.skills.values())}
    closed = {each: turns.why_not_spend(turn, Cost(each)) for each in Action}
    action = form.action or next((each for each in Action if not closed[each]), Action.PRIMARY)
    check = steps.DeclareCheck(form.skill or next(iter(skills), ""), action, form.modifier)

    def against(target: Combatant | None) -> Tap:
        begin = commands.Begin(actor.id, check, target.id if target else "")
        if target or not turn.mode.is_tracked:  # it waits for a defence, or for the called total
            return fight.finishes(begin)
        return fight.finishes(begin, commands.Act(actor.id, steps.RollCheck()))

    free = fight.finishes(commands.Act(actor.id, steps.FreeCheck(check.skill, form.modifier)))
    costs = [(each, action_text(each)) for each in Action]
    targets = required_action(fight.actions(actor), check).targets
    return Dialog(
        f"{actor.name} makes a check",
        [
            select("Skill", skills.items(), check.skill, with_input(type_into, form.with_skill)),
            turn.mode.is_tracked
            and [
                segmented(
                    "Action", costs, action, lambda new: sets(replace(form, action=new)), closed.get
                ),
                modifier_and_buildup(
                    sheet, turn, form.modifier, lambda new: sets(replace(form, modifier=new))
                ),
            ],
            loss_warning(turn),
            h.h3["Target"],
            target_picker(fight, actor, targets, against, why_not=lambda _: closed[action]),
            choice(
                "Against nobody",
                price(turn, Cost(action)),
                against(None),
                disabled_reason=closed[action],
            ),
            turn.mode.is_tracked
            and choice("A free check", "Called for by the GM; no action", free),
        ],
    )
