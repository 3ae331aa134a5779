"""A Tankards and Broadswords combatant's movement, rolls and attacks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat.acting.modes import controls_for
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.rolls import MILD_TASK
from tankards.mechanics.rounds import movement_modifiers, why_not_roll
from tankards.model.content.profile import DEFENSE, named
from tankards.model.encounter import commands
from tankards.model.encounter.play.tankards_actions import why_not_move
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.pair_rolls import is_defending, moving_attack, moving_value
from tankards.model.rolls.roll_options import PLAIN, Options
from tankards.model.rolls.rolling import attack_focus, value_request
from tankards.ui.screen import Dialog
from tankards.ui.turn.movement import movement_bands
from tankards.ui.turn.status_chips import bonus_text
from tankards.ui.widgets.buttons import button, choice, opens, segmented, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, hint, row, warning
from tankards.ui.widgets.number_pad import number_pad
from tankards.ui.widgets.odds import opposed_odds, pair_odds
from tankards.ui.widgets.steppers import modifier_stepper, optional_stepper, sets


@dataclass(frozen=True)
class _Plan:
    attack: str = ""
    own: Options = PLAIN
    theirs: Options = PLAIN
    own_announced: bool = False
    theirs_announced: bool = False
    penalty_counted: bool = False  # an announced total already allows for movement


def attack_opener(handle: TrackerHandle, actor: Combatant) -> Tap:
    first = next((each.id for each in actor.profile.attacks), "")
    return opens(
        call(_attack, handle),
        _Plan(first, own_announced=controls_for(actor).ANNOUNCES or not first),
    )


def move_or_roll(handle: TrackerHandle) -> h.Node:
    return button("Move or roll", opens(call(_move_or_roll, handle), PLAIN))


def _move_or_roll(app: App, handle: TrackerHandle) -> Dialog:
    (fight, who), options = handle.find(app), app.draft(Options)
    sheet = fight.sheet(who)

    def value(value_id: str) -> h.Node:
        request = moving_value(who.movement, sheet, value_id, options)
        return choice(
            named(request.modifiers[0].name),
            not sheet.redacted and pair_odds(request, fight.campaign),
            fight.finishes(commands.RollValue(who.id, value_id, options)),
            disabled_reason=why_not_roll(who.movement, defending=is_defending(sheet, value_id)),
            aside=bonus_text(sheet, total_of(request.modifiers)),
        )

    break_point = optional_stepper(
        "Break Point",
        options.break_point,
        lambda new: sets(replace(options, break_point=new)),
        MILD_TASK,
        none="later",
    )
    values = [*(each.id for each in who.profile.abilities), *sheet.skills]
    return Dialog(
        who.name,
        [
            _movement(fight, who),
            roll_options("Modifier", bool(who.profile.focuses), options, sets),
            row("Break Point", break_point),
            h.div(class_="values")[[value(each) for each in values]],
        ],
    )


def _movement(fight: Fight, who: Combatant) -> h.Node:
    return movement_bands(
        who.movement,
        lambda band: fight.does(commands.SetMovement(who.id, band)),
        lambda band: why_not_move(who, band),
    )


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


def _attack(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), plan = handle.find(app), app.draft(_Plan)
    request = moving_attack(actor.movement, fight.sheet(actor), plan.attack, plan.own)

    def target(each: Combatant) -> h.Node:
        clash = commands.Clash(actor.id, plan.attack, each.id, plan.own, None, plan.theirs)
        defense = value_request(fight.sheet(each), DEFENSE, plan.theirs)
        odds = not fight.hides(actor, each) and opposed_odds(request, defense, fight.campaign)
        announced = fight.runs(each) and (plan.theirs_announced or controls_for(each).ANNOUNCES)
        tap = _next(fight, clash, plan.own_announced, announced)
        return choice(
            [icon("crosshair"), each.name], odds, tap, css_class="main" * (each.foe != actor.foe)
        )

    def rare() -> h.Node:
        return [
            hint("The defender's roll"),
            roll_options(
                "Defense modifier", True, plan.theirs, lambda new: sets(replace(plan, theirs=new))
            ),
            toggle(
                "The attack's total is announced",
                plan.own_announced,
                lambda new: sets(replace(plan, own_announced=new)),
            ),
            toggle(
                "The Defense total is announced",
                plan.theirs_announced,
                lambda new: sets(replace(plan, theirs_announced=new)),
            ),
        ]

    chosen = (each for each in actor.profile.attacks if each.id == plan.attack)
    has_focus = any(attack_focus(fight.sheet(actor), each) for each in chosen)
    attacks = [(each.id, named(each.name)) for each in actor.profile.attacks]
    return Dialog(
        f"{actor.name} attacks",
        [
            bool(attacks)
            and segmented(
                "Attack with", attacks, plan.attack, lambda new: sets(replace(plan, attack=new))
            ),
            not plan.own_announced
            and roll_options(
                "Modifier", has_focus, plan.own, lambda new: sets(replace(plan, own=new))
            ),
            h.h3["Target"],
            h.div(class_="values", role="group", aria_label="Target")[
                map(target, fight.targets_for(actor))
            ],
            fold("clash", "Defense options, announced totals", app.view.folds, rare),
        ],
    )


def _next(fight: Fight, clash: commands.Clash, ask_attack: bool, ask_defense: bool) -> Tap:
    if ask_attack or ask_defense:
        return opens(
            call(
                _totals,
                TrackerHandle(fight.encounter.id, clash.who),
                clash,
                ask_attack,
                ask_defense,
            )
        )
    if fight.runs(fight.encounter.get(clash.target)):
        return fight.finishes(clash)
    return fight.finishes(
        commands.RollAttack(clash.who, clash.attack, clash.target, clash.options, clash.announced)
    )


def _totals(
    app: App, handle: TrackerHandle, clash: commands.Clash, ask_attack: bool, ask_defense: bool
) -> Dialog:
    """Ask for one announced total at a time: the attack's, and then the Defense's."""
    fight, actor = handle.find(app)

    plan = app.draft(_Plan)
    penalty = total_of(movement_modifiers(actor.movement, defending=not ask_attack))
    reminder = bool(penalty) and [
        warning(f"{actor.name} moved up to {actor.movement.value} m, which gives {penalty}."),
        toggle(
            f"Their total has the {penalty} in it",
            plan.penalty_counted,
            lambda on: sets(replace(plan, penalty_counted=on)),
        ),
    ]

    def given(total: int | None) -> Tap:
        if total is not None and not plan.penalty_counted:
            total += penalty
        if ask_attack:
            return _next(fight, replace(clash, announced=total), False, ask_defense)
        return _next(fight, replace(clash, target_announced=total), False, False)

    title = (
        f"{actor.name}'s attack"
        if ask_attack
        else f"{fight.encounter.get(clash.target).name}'s Defense"
    )
    return Dialog(
        f"{title} total",
        [reminder, number_pad(app, "Total", given), button("Roll it here", given(None))],
    )
