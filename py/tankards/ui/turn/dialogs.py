"""Picking the skill for a Buildup, Defense or Side check, and rolling initiative anew."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import then_close
from tankards.app.taps import Tap, call
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.feats import Skill
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.turns import Cost, Turn
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog
from tankards.ui.turn import called_totals
from tankards.ui.turn.handle import CombatantHandle
from tankards.ui.turn.secondary import buildup_odds, defense_odds
from tankards.ui.turn.status_chips import (
    action_text,
    bonus_text,
    loss_warning,
    payment_text,
    price,
    roll_text,
    ways_to_pay,
)
from tankards.ui.widgets.buttons import button, choice, opens, segmented
from tankards.ui.widgets.layout import fold, hint, row
from tankards.ui.widgets.steppers import modifier_stepper, optional_stepper, sets
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.words import sentence

USUAL_TOTAL = 8


@dataclass(frozen=True)
class Extras:
    """What is set in one of these dialogs. `modifier` goes on top of one set beforehand."""

    modifier: int = 0
    announced: int | None = None
    borrow: bool = False
    action: Action = Action.SIDE


def ask(
    dialog: Callable[[App, CombatantHandle], Dialog],
    handle: CombatantHandle,
    *,
    announced: bool = False,
) -> Tap:
    """A tap that opens one of these dialogs, set for a roll or for an `announced` total."""
    return opens(call(dialog, handle), Extras(announced=USUAL_TOTAL if announced else None))


def buildup(app: App, handle: CombatantHandle) -> Dialog:
    (sheet, turn), extras = handle.read(app), app.draft(Extras)
    modifier = handle.modifier(app) + extras.modifier

    def option(skill: Skill) -> h.Node:
        bonus = sheet.check_bonus(skill.id) + modifier
        total = _called(app, handle, sheet.conditions_on_roll(skill.id))
        tap = _done(handle, steps.BuildUp(skill.id, modifier, total))
        odds = total is None and buildup_odds(sheet, turn, handle.foe(app), bonus, skill.id)
        return choice(skill.name, odds, tap, aside=bonus_text(sheet, bonus))

    about = hint(
        marked("Buildup adds 1 to the next Primary action for every full 5 that is rolled.")
    )
    options = _skills(app, sheet, strongest(sheet), option)
    known = (each for skill in sheet.skills for each in sheet.conditions_on_roll(skill))
    return Dialog(f"{sheet.name}: Buildup", [about, _extras(app, handle, modifier, known), options])


def defense(app: App, handle: CombatantHandle) -> Dialog:
    (sheet, turn), extras = handle.read(app), app.draft(Extras)
    modifier = handle.modifier(app) + extras.modifier

    def option(skill: Skill) -> h.Node:
        bonus = sheet.defense_bonus(skill.id) + modifier
        total = _called(app, handle, sheet.conditions_on_roll(skill.id, defending=True))
        step = steps.Defend(skill.id, modifier, total, extras.borrow)
        odds = total is None and defense_odds(sheet, turn, handle.foe(app), skill.id, modifier)
        return choice(skill.name, odds, _done(handle, step), aside=bonus_text(sheet, bonus))

    known = (it for skill in sheet.skills for it in sheet.conditions_on_roll(skill, defending=True))
    return Dialog(
        f"{sheet.name}: Defense check",
        [
            hint(marked("A Defense check is an Immediate action: make it on anyone's turn.")),
            payment(turn, turns.DEFENSE_COST, extras),
            _extras(app, handle, modifier, known),
            _skills(app, sheet, sheet.defences, option),
        ],
    )


def lesser_check(app: App, handle: CombatantHandle) -> Dialog:
    """The dialog for a check that leaves the Primary alone: a Side action at -2, or a Secondary."""
    (sheet, turn), extras = handle.read(app), app.draft(Extras)
    modifier = handle.modifier(app) + extras.modifier
    penalty = turns.SIDE_PENALTY.value if extras.action is Action.SIDE else 0

    def option(skill: Skill) -> h.Node:
        declare = steps.DeclareCheck(skill.id, extras.action, modifier)
        tap = _done(handle, declare, steps.RollCheck())
        bonus = sheet.check_bonus(skill.id) + modifier + penalty
        return choice(skill.name, None, tap, aside=bonus_text(sheet, bonus))

    costs = [(each, action_text(each)) for each in (Action.SIDE, Action.SECONDARY)]
    return Dialog(
        "Side check",
        [
            segmented(
                "Action",
                costs,
                extras.action,
                lambda new: sets(replace(extras, action=new)),
                lambda action: turns.why_not_spend(turn, Cost(action)),
            ),
            payment(turn, Cost(extras.action), extras),
            _extras(app, handle, modifier, ()),
            _skills(app, sheet, strongest(sheet), option),
        ],
    )


def initiative(app: App, handle: CombatantHandle) -> Dialog:
    (sheet, turn), extras = handle.read(app), app.draft(Extras)
    modifier = handle.modifier(app) + extras.modifier
    known = sheet.conditions_on_roll("")
    step = steps.RollInitiative(modifier, _called(app, handle, known), extras.borrow)
    roll = roll_text(sheet, sheet.initiative_bonus + modifier)
    text = roll if extras.announced is None else f"Use {step.announced}"
    return Dialog(
        f"{sheet.name}: initiative",
        [
            hint(marked(f"The new initiative replaces {turn.count}, even if it is lower.")),
            payment(turn, turns.initiative_cost(sheet.settings), extras),
            _extras(app, handle, modifier, known),
            button(text, _done(handle, step), "main big"),
        ],
    )


def strongest(sheet: Sheet) -> list[Skill]:
    """The skills that the sheet has put something into, best first."""
    trained = {*sheet.profile.ranks, *(feat.skill for feat in sheet.feats)}
    skills = (skill for skill in sheet.skills.values() if skill.id in trained)
    return sorted(skills, key=lambda skill: -sheet.rank(skill.id))


def payment(turn: Turn, cost: Cost, extras: Extras) -> h.Node:
    """C3: with the action spent and a Primary in hand, the player chooses how to pay."""
    ways = ways_to_pay(turn, cost)
    if len(ways) < 2:
        loses = turns.after_losses(turn, cost) != turn
        paid = price(turn, cost)
        return [paid and hint(marked(f"Cost: {paid}.")), loses and loss_warning(turn)]
    options = [(way.borrowed, sentence(payment_text(way, cost))) for way in ways]
    return segmented(
        "Pay with", options, extras.borrow, lambda new: sets(replace(extras, borrow=new))
    )


def announced_row(label: str, value: int | None, tap: Callable[[int | None], Tap]) -> h.Node:
    return row(label, optional_stepper(label, value, tap, USUAL_TOTAL, none="roll here"))


def _extras(app: App, handle: CombatantHandle, total: int, known: Iterable[Modifier]) -> h.Node:
    """Draw the modifier, or for an announced total the `known` modifiers that it may lack."""
    extras = app.draft(Extras)

    def set_to(new: int) -> Tap:
        return sets(replace(extras, modifier=extras.modifier + new - total))

    announced = announced_row(
        "Announced total", extras.announced, lambda new: sets(replace(extras, announced=new))
    )
    return [
        extras.announced is None and row("Modifier", modifier_stepper(total, set_to)),
        handle.in_tracker and announced,
        extras.announced is not None and called_totals.offer(app, handle.fighter(app), known),
    ]


def _called(app: App, handle: CombatantHandle, known: Iterable[Modifier]) -> int | None:
    """The announced total, if there is one, with each `known` modifier that it lacks."""
    total = app.draft(Extras).announced
    return (
        None
        if total is None
        else total + called_totals.not_counted(app, handle.fighter(app), known)
    )


def _skills(
    app: App, sheet: Sheet, first: Iterable[Skill], option: Callable[[Skill], h.Node]
) -> h.Node:
    usual = list(first)
    others = [skill for skill in sheet.skills.values() if skill not in usual]

    def grid(skills: list[Skill]) -> h.Node:
        return h.div(class_="values")[[option(skill) for skill in skills]]

    more = fold("other-skills", "Another skill", app.view.folds, lambda: grid(others))
    return [grid(usual), bool(others) and more] if usual else grid(others)


def _done(handle: CombatantHandle, *taken: steps.Step) -> Tap:
    return call(then_close, called_totals.then_reset(handle.take(*taken)))
