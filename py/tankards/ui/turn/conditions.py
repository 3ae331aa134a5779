"""A fighter's conditions: as chips, and as the panel in which they are added and ended."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import then_close, type_into
from tankards.app.taps import Tap, call, with_input
from tankards.mechanics.conditions import (
    ActiveCondition,
    Condition,
    Ending,
    Stat,
    StatChange,
    When,
    Whose,
    at_strength,
)
from tankards.mechanics.turns import Turn
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import actions_of
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.typed_conditions import typed_condition
from tankards.model.turn.vitals_commands import AddCondition, RemoveCondition
from tankards.ui.screen import Dialog
from tankards.ui.turn.actions import action_choice, tap_for
from tankards.ui.turn.handle import CombatantHandle
from tankards.ui.widgets.buttons import button, icon_button, opens
from tankards.ui.widgets.fields import select, text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, chips, fold, row
from tankards.ui.widgets.steppers import modifier_stepper, sets, stepper
from tankards.ui.widgets.terms import explained, term
from tankards.ui.wording.conditions import chip_text, effects_text, ending_text
from tankards.ui.wording.words import sentence

_ENDINGS = {
    "": "As it usually does",
    When.REMOVAL.value: "Until it is removed",
    When.TURN_START.value: "Until the start of a turn",
    When.TURN_END.value: "Until the end of a turn",
    When.USE.value: "Until it has been used once",
    When.FIGHT.value: "Until the fight ends",
}
_STATS = {
    "": "Nothing: it is a reminder",
    Stat.CHECKS.value: "Every roll",
    Stat.DEFENCE.value: "Every defence",
    Stat.SKILL.value: "One skill",
    Stat.ARMOR.value: "Armor",
    Stat.DAMAGE.value: "Damage each turn",
}


@dataclass(frozen=True)
class ConditionForm:
    """How the next condition is added by hand, and what it is if it is typed."""

    when: str = ""
    turns: int = 1
    counted: str = ""  # the identity of whose turns, if not the bearer's
    strength: int = 1
    name: str = ""
    stat: str = ""
    skill: str = ""
    amount: int = -1

    def lasting(self, when: str) -> "ConditionForm":
        return replace(self, when=when)

    def counting(self, counted: str) -> "ConditionForm":
        return replace(self, counted=counted)

    def named(self, name: str) -> "ConditionForm":
        return replace(self, name=name)

    def changing(self, stat: str) -> "ConditionForm":
        return replace(
            self, stat=stat, amount=1 if stat in (Stat.ARMOR.value, Stat.DAMAGE.value) else -1
        )

    def of_skill(self, skill: str) -> "ConditionForm":
        return replace(self, skill=skill)


def condition_chips(held: tuple[ActiveCondition, ...]) -> list[h.Node]:
    """Draw each condition as a chip that explains it."""
    texts = ((each.condition, chip_text(each.condition)) for each in held)
    return [term(each, text, chip(text, css_class="condition")) for each, text in texts]


def opener(handle: CombatantHandle, sheet: Sheet) -> h.Node:
    """Draw a sheet's conditions, after the button that opens their panel."""
    return h.div(class_="chips conditions")[
        panel_button(handle, sheet), condition_chips(sheet.conditions)
    ]


def panel_button(handle: CombatantHandle, sheet: Sheet) -> h.Node:
    text = [icon("plus"), "Conditions" if sheet.conditions else "Add a condition"]
    return button(text, open_panel(handle), "toggle screen-only")


def open_panel(handle: CombatantHandle) -> Tap:
    return opens(call(_dialog, handle), ConditionForm())


def panel(app: App, handle: CombatantHandle) -> h.Node:
    """List the conditions that are held, then the common ones to add, then all the rest."""
    fighter, (sheet, turn), form = handle.fighter(app), handle.read(app), app.draft(ConditionForm)
    others = handle.others(app)
    listed = sheet.known_conditions

    def adds(condition: Condition) -> Tap:
        return call(then_close, handle.change(AddCondition(_as_set(condition, form, others))))

    def offer(condition: Condition) -> h.Node:
        add = button([icon("plus"), named(condition.name)], adds(condition), "toggle")
        return explained(add, _as_set(condition, form, others).condition)

    def grid(common: bool) -> h.Node:
        return chips([offer(each) for each in listed if each.common is common])

    def more() -> h.Node:
        typed = _typed(form, sheet)
        return [
            _duration(form, fighter, others),
            row(
                "Strength",
                stepper("Strength", form.strength, lambda n: sets(replace(form, strength=n)), 1),
                "Multiplies its numbers.",
            ),
            grid(False),
            _typed_fields(form, sheet),
            button(
                "Add this condition",
                adds(typed),
                "main",
                disabled_reason=None if typed.name else "Type its name first.",
            ),
        ]

    return [
        [_held(handle, sheet, turn, each, [fighter, *others]) for each in sheet.conditions],
        grid(True),
        fold(
            f"more-conditions-{fighter.id}",
            "Another condition, or for how long",
            app.view.folds,
            more,
        ),
    ]


def _dialog(app: App, handle: CombatantHandle) -> Dialog:
    return Dialog(f"{handle.fighter(app).name}: conditions", panel(app, handle))


def _held(
    handle: CombatantHandle,
    sheet: Sheet,
    turn: Turn,
    held: ActiveCondition,
    everyone: list[Fighter],
) -> h.Node:
    condition, counted = held.condition, held.counted or everyone[0].identity
    whose = next((each.name for each in everyone if each.identity == counted), held.source_name)
    facts = [
        effects_text(condition, sheet.skill_name),
        ending_text(condition.ends, whose),
        held.source_name and f"from {held.source_name}",
    ]
    endings = (each for each in actions_of(sheet, turn) if each.source == held)
    remove = icon_button("x", f"Remove {condition.name}", handle.change(RemoveCondition(*held.key)))
    return [
        row(h.b[condition.name], remove, sentence(" · ".join(filter(None, facts)))),
        [action_choice(sheet, turn, each, tap_for(handle, each)) for each in endings],
    ]


def _duration(form: ConditionForm, bearer: Fighter, others: list[Fighter]) -> h.Node:
    whose = [("", bearer.name), *((each.identity, each.name) for each in others)]
    turns_ = stepper("Turns", form.turns, lambda n: sets(replace(form, turns=n)), 1)
    timed = [
        bool(others)
        and select("Whose turn", whose, form.counted, with_input(type_into, form.counting)),
        row("Turns from now", turns_, "1 is their next turn."),
    ]
    lasts = select("It lasts", _ENDINGS.items(), form.when, with_input(type_into, form.lasting))
    return [
        lasts,
        h.div(class_="slot")[bool(form.when) and Ending(When(form.when)).is_timed and timed],
    ]


def _typed_fields(form: ConditionForm, sheet: Sheet) -> h.Node:
    skills = [(each.id, named(each.name)) for each in sheet.skills.values()]
    amount = modifier_stepper(form.amount, lambda n: sets(replace(form, amount=n)), "By how much")
    details = [
        form.stat == Stat.SKILL.value
        and select("Which skill", skills, form.skill, with_input(type_into, form.of_skill)),
        bool(form.stat) and row("By how much", amount),
    ]
    return [
        text_field(
            "Your own condition", form.name, with_input(type_into, form.named), hint="Soaked"
        ),
        select("It changes", _STATS.items(), form.stat, with_input(type_into, form.changing)),
        h.div(class_="slot")[details],
    ]


def _typed(form: ConditionForm, sheet: Sheet) -> Condition:
    if not form.stat:
        return typed_condition(form.name)
    stat = Stat(form.stat)
    skill = (form.skill or next(iter(sheet.skills), "")) if stat is Stat.SKILL else ""
    return typed_condition(form.name, (StatChange(stat, form.amount, skill),))


def _as_set(condition: Condition, form: ConditionForm, others: list[Fighter]) -> ActiveCondition:
    """The condition as the form would add it. By hand, its giver is whoever else is acting."""
    condition = at_strength(condition, form.strength)
    if form.when:
        ends = Ending(When(form.when), Whose.BEARER, form.turns)
        return ActiveCondition(replace(condition, ends=ends), counted=form.counted)
    givers = (each for each in others if each.turn.acting and condition.ends.whose is Whose.SOURCE)
    return ActiveCondition(condition, counted=next((each.identity for each in givers), ""))
