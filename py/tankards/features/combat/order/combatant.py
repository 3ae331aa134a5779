"""One combatant's dialog: Health, conditions, comings and goings, and the GM's overrulings."""

from typing import Literal

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import preferences
from tankards.app.taps import Tap, call, with_input
from tankards.features.combat import encounters
from tankards.features.combat.acting import choices, live, unasked
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.features.combat.numbers import health_button
from tankards.mechanics.actions import Action
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.model.character.edits import BOUNDS, NumberField, SetForSkill, SetNumber
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.order import tied_above
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.tricks import cards
from tankards.ui.turn import conditions
from tankards.ui.turn.limited_uses import spent_uses
from tankards.ui.widgets.buttons import button, opens, toggle
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.layout import chips, fold, hint, pair, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.widgets.terms import marked


def opener(handle: TrackerHandle) -> Tap:
    return opens(call(_dialog, handle), conditions.ConditionForm())


def _dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, who), folds = handle.find(app), app.view.folds
    started, hidden = fight.encounter.started, fight.hides(who)
    fighting = started and not who.defeated
    # The actions that have a cost are on its row.
    free = [each for each in fight.actions(who) if each.is_immediate and not each.cost]
    fall = fight.finishes(commands.Mark(who.id, "defeated", not who.defeated))
    return Dialog(
        who.name,
        [
            _hidden() if hidden else _health(fight, who),
            conditions.panel(app, handle),
            spent_uses(handle, fight.sheet(who)),
            [choices.action_button(handle, who, each) for each in free if fighting],
            pair(
                button("Back in the fight" if who.defeated else "Mark defeated", fall),
                button("Remove", fight.finishes(commands.Leave(who.id)), "danger"),
            ),
            chips(
                live.mode_switch(app, fight, who),
                unasked.combatant_toggle(app, fight, who),
                toggle("Foe", who.foe, lambda on: fight.does(commands.Mark(who.id, "foe", on))),
                toggle(
                    "Hidden until it shows itself",
                    who.hidden,
                    lambda on: fight.does(commands.Mark(who.id, "hidden", on)),
                ),
            ),
            not hidden and _notes_and_tricks(fight.sheet(who), folds),
            fighting and fold("overrule", "Overrule the turn", folds, lambda: _turn(fight, who)),
            not hidden
            and fold("overrule-sheet", "Change the sheet", folds, lambda: _sheet(fight, who)),
        ],
    )


def _health(fight: Fight, who: Combatant) -> h.Node:
    def set_to(new: int) -> Tap:
        return fight.does(commands.SetValue(who.id, "health", new))

    grid = health_button(fight.handle(who), who, fight.sheet(who))
    return row(
        "Health",
        stepper("Health", who.health, set_to, -MAX_COUNTER, who.profile.health, control=grid),
    )


def _notes_and_tricks(sheet: Sheet, folds: frozenset[str]) -> h.Node:
    def tricks() -> h.Node:
        return [
            [h.h3[f"{each.name}, ", marked(f"DC {each.dc}")], cards.description(each, sheet)]
            for each in sheet.tricks
        ]

    profile = sheet.profile
    title = ["Tricks ", h.small[", ".join(each.name for each in sheet.tricks)]]
    return [
        [h.p(class_="written")[text] for text in (profile.concept, profile.notes) if text.strip()],
        bool(sheet.tricks) and fold("its-tricks", title, folds, tricks),
    ]


def _hidden() -> h.Node:
    return row(
        "Its numbers are hidden while players can see this screen",
        button("Only I see it now", call(preferences.share_screen, False)),
    )


def _value(
    fight: Fight,
    who: Combatant,
    label: str,
    value: Literal["count", "buildup", "defense"],
    number: int,
    least: int = -MAX_COUNTER,
) -> h.Node:
    def set_to(new: int) -> Tap:
        return fight.does(commands.SetValue(who.id, value, new))

    return row(label, stepper(label, number, set_to, least, MAX_COUNTER))


def _turn(fight: Fight, who: Combatant) -> h.Node:
    turn, rival = who.turn, tied_above(fight.order, who)
    tracked = [
        _actions(fight, who, "Actions left", "held"),
        _actions(fight, who, "Borrowed from the next turn", "borrowed"),
        _value(fight, who, "Held Buildup", "buildup", turn.buildup, 0),
        _value(
            fight, who, "Held Defense roll", "defense", turn.defense.total if turn.defense else 0, 0
        ),
    ]
    return [
        hint("Each change is written in the log."),
        _value(fight, who, "Count", "count", turn.count),
        button(f"Go before {rival.name}", fight.does(commands.WinTie(who.id))) if rival else None,
        fight.has_actions
        and toggle(
            "Must roll initiative",
            turn.must_roll,
            lambda on: fight.does(commands.SetMustRoll(who.id, on)),
        ),
        fight.has_actions and turn.counts_actions and not fight.hides(who) and tracked,
    ]


def _actions(
    fight: Fight, who: Combatant, label: str, among: Literal["held", "borrowed"]
) -> h.Node:
    actions = who.turn.actions

    def switch(action: Action) -> h.Node:
        on = action in (actions.held if among == "held" else actions.borrowed)
        return toggle(
            action.label, on, lambda new: fight.does(commands.SetAction(who.id, among, action, new))
        )

    return h.div(role="group", aria_label=label)[
        hint(label), pair([switch(each) for each in Action])
    ]


def _sheet(fight: Fight, who: Combatant) -> h.Node:
    sheet = fight.sheet(who)

    def number(label: str, field: NumberField, value: int) -> h.Node:
        def set_to(new: int) -> Tap:
            return fight.does(commands.EditProfile(who.id, SetNumber(field, new)))

        return row(label, stepper(label, value, set_to, *BOUNDS[field]))

    def rank(skill_id: str) -> h.Node:
        def set_to(new: int) -> Tap:
            return fight.does(commands.EditProfile(who.id, SetForSkill("ranks", skill_id, new)))

        name = sheet.skill_name(skill_id)
        passive = fight.has_actions and f"passive {sheet.passive(skill_id).total}"
        return row(name, stepper(name, sheet.rank(skill_id), set_to), passive)

    name = with_input(encounters.rename_combatant, fight.encounter.id, who.id)
    return [
        text_field("Name", who.profile.name, name),
        number("Full Health", "health", who.profile.health),
        number("Armor", "armor", who.profile.armor),
        fight.has_actions and number("Initiative modifier", "initiative", who.profile.initiative),
        [rank(skill_id) for skill_id in sheet.skills],
    ]
