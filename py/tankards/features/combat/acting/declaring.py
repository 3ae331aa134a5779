"""The parts of the dialogs that start an Avatar attack or check: with what, and at whom."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import type_into
from tankards.app.taps import Tap, call, with_input
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.turns import Cost
from tankards.model import steps
from tankards.model.content.profile import named
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.turn.dialogs import strongest
from tankards.ui.turn.status_chips import losses, price
from tankards.ui.widgets.buttons import choice, opens
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, row, rule, warning
from tankards.ui.widgets.steppers import sets, stepper
from tankards.ui.wording.words import sentence, signed, squares


@dataclass(frozen=True)
class Plan:
    """What is set in a dialog before the move starts."""

    option: int | None = None  # which attack; by default the first that can be paid for
    skill: str = ""
    action: Action | None = None
    modifier: int = 0
    distance: int = 0

    def with_skill(self, skill: str) -> "Plan":
        return replace(self, skill=skill)


@dataclass(frozen=True)
class AttackOption:
    """A weapon or Trick to attack with."""

    name: str
    detail: h.Node
    opening: steps.Opening
    disabled_reason: str | None


def opener(dialog: Callable[[App, TrackerHandle], Dialog], handle: TrackerHandle) -> Tap:
    return opens(call(dialog, handle), Plan())


def weapons(fight: Fight, actor: Combatant, modifier: int = 0) -> list[AttackOption]:
    sheet = fight.sheet(actor)
    return [
        AttackOption(
            named(each.name),
            not sheet.redacted and f"{signed(sheet.weapon_bonus(each))}, damage {each.damage or 0}",
            steps.DeclareAttack(each.id, modifier),
            turns.why_not_spend(actor.turn, Cost(Action.PRIMARY)),
        )
        for each in actor.profile.attacks
    ]


def other_attack(actor: Combatant, detail: str = "", modifier: int = 0) -> AttackOption:
    reason = turns.why_not_spend(actor.turn, Cost(Action.PRIMARY))
    return AttackOption("Other attack", detail, steps.DeclareAttack("", modifier), reason)


def attack_dialog(
    fight: Fight, actor: Combatant, plan: Plan, options: list[AttackOption], extra: h.Node = None
) -> Dialog:
    first_open = next((n for n, each in enumerate(options) if not each.disabled_reason), 0)
    chosen = plan.option is not None and plan.option < len(options)
    picked = options[plan.option or 0 if chosen else first_open]
    lost = losses(actor.turn, turns.give_up(actor.turn))
    buttons = [
        choice(
            [each is picked and icon("check"), each.name],
            each.detail,
            sets(replace(plan, option=n)),
            disabled_reason=each.disabled_reason,
            pressed=each is picked,
        )
        for n, each in enumerate(options)
    ]
    return Dialog(
        f"{actor.name} attacks",
        [
            h.div(class_="values", role="group", aria_label="Attack with")[buttons],
            lost and warning(f"Attacking {lost}."),
            extra,
            _targets(fight, actor, plan, picked.opening, picked.disabled_reason, measured=True),
        ],
    )


def planned_check(fight: Fight, actor: Combatant, plan: Plan) -> steps.DeclareCheck:
    """The check as it is set so far: by default the best skill, and the best action left."""
    skill = plan.skill or next(iter(_skills(fight, actor)), "")
    payable = (each for each in Action if not turns.why_not_spend(actor.turn, Cost(each)))
    return steps.DeclareCheck(skill, plan.action or next(payable, Action.PRIMARY), plan.modifier)


def check_dialog(
    fight: Fight, actor: Combatant, plan: Plan, settings: h.Node = None, last: h.Node = None
) -> Dialog:
    check, skills = planned_check(fight, actor, plan), _skills(fight, actor)
    cost, alone = Cost(check.action), fight.finishes(commands.Begin(actor.id, check))
    reason = turns.why_not_spend(actor.turn, cost)
    return Dialog(
        f"{actor.name} makes a check",
        [
            select("Skill", skills.items(), check.skill, with_input(type_into, plan.with_skill)),
            settings,
            _targets(fight, actor, plan, check, reason, measured=False),
            choice("Against nobody", price(actor.turn, cost), alone, disabled_reason=reason),
            last,
        ],
    )


def other_choices(fight: Fight, actor: Combatant, check: Tap, initiative: Tap) -> h.Node:
    """What anyone can do besides attacking."""
    cost = turns.initiative_cost(fight.campaign.settings)
    reason = turns.why_not_spend(actor.turn, cost)
    return [
        choice("Make a check", "Sneak, lie, climb, bend", check),
        choice("Roll initiative", price(actor.turn, cost), initiative, disabled_reason=reason),
    ]


def distance_row(distance: int, tap: Callable[[int], Tap]) -> h.Node:
    control = stepper("Squares away", distance, tap, 0)
    return row(rule("Same square, or how many away?", "C9"), control, sentence(squares(distance)))


def _skills(fight: Fight, actor: Combatant) -> dict[str, str]:
    sheet = fight.sheet(actor)
    return {each.id: each.name for each in (*strongest(sheet), *sheet.skills.values())}


def _targets(
    fight: Fight,
    actor: Combatant,
    plan: Plan,
    opening: steps.Opening,
    disabled_reason: str | None,
    *,
    measured: bool,
) -> h.Node:
    others = [(each, fight.encounter.distance(actor, each)) for each in fight.targets_for(actor)]
    options = [
        choice(
            [icon("crosshair"), each.name],
            measured and on_map is not None and squares(on_map),
            fight.finishes(commands.Begin(actor.id, opening, each.id, plan.distance)),
            disabled_reason=disabled_reason,
            picture=profile_emblem(each.profile, each.foe),
            css_class="main" if each.foe != actor.foe else "",
        )
        for each, on_map in others
    ]
    unmapped = any(on_map is None for _, on_map in others)
    return [
        measured
        and unmapped
        and distance_row(plan.distance, lambda new: sets(replace(plan, distance=new))),
        h.h3["Target"],
        h.div(class_="values", role="group", aria_label="Target")[options]
        if options
        else hint("Nobody else is standing."),
    ]
