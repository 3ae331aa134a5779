"""Editing a campaign's rests, weapons and armor."""

from collections.abc import Callable

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.characters.editing.items import damage_problem
from tankards.features.editor.bindings import Binding, number, one_of, skill_options, words
from tankards.features.editor.forms.budget_additions import Listed, add_named
from tankards.mechanics.lexer import MAX_LENGTH
from tankards.mechanics.marks import range_of
from tankards.model.content.budget import Armor, Rest, Weapon
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Damage, named
from tankards.ui.widgets.buttons import icon_button
from tankards.ui.widgets.fields import add_form, text_field
from tankards.ui.widgets.layout import card, hint, pair, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.widgets.uses import uses_controls
from tankards.ui.wording.words import rest_text

PERCENT_STEP = 5


def list_cards(app: App, campaign: Binding[Campaign]) -> h.Node:
    """Draw a card for each of the three lists."""
    skills = [("", "No skill"), *skill_options(campaign.value)]

    def weapon(bound: Binding[Weapon]) -> h.Node:
        skill = one_of(bound.field(lambda it: it.skill), "Skill", skills)
        return pair(skill, _dice(bound.field(lambda it: it.damage), "Damage"))

    def armor(bound: Binding[Armor]) -> h.Node:
        return number(bound.field(lambda it: it.value), f"Armor of {named(bound.value.name)}")

    return [
        card("Rests", _list(app, campaign.field(lambda it: it.rests), "rest", Rest, _rest)),
        card(
            "Weapons",
            hint("A sheet copies a weapon when it is picked, and keeps that copy."),
            _list(app, campaign.field(lambda it: it.weapons), "weapon", _new_weapon, weapon),
        ),
        card("Armor", _list(app, campaign.field(lambda it: it.armor), "armor", Armor, armor)),
    ]


def _list(
    app: App,
    listed: Binding[tuple[Listed, ...]],
    noun: str,
    make: Callable[[str, str], Listed],
    controls: Callable[[Binding[Listed]], h.Node],
) -> h.Node:
    def item(bound: Binding[Listed]) -> h.Node:
        name = words(bound.field(lambda it: it.name), f"Name of the {noun}")
        remove = icon_button("trash", f"Remove {named(bound.value.name)}", bound.drops())
        return h.div(class_="item stack")[h.div(class_="entry")[name, remove], controls(bound)]

    add = Tap(add_named, (listed.campaign, listed.path, make))
    items = [item(listed.item(each.id, each)) for each in listed.value]
    return [h.div(class_="slot")[items], add_form(app, f"New {noun}", add)]


def _new_weapon(weapon_id: str, name: str) -> Weapon:
    return Weapon(weapon_id, name, skill="")


def _rest(rest: Binding[Rest]) -> h.Node:
    percent = rest.field(lambda it: it.percent)
    least, most = range_of(percent.declared)
    label = f"Share of Health after {named(rest.value.name)}"
    share = stepper(
        label, percent.value, percent.sets, least, most, step=PERCENT_STEP, text=f"{percent.value}%"
    )
    return [
        row("Brings Health up to", share, rest_text(rest.value)),
        _dice(rest.field(lambda it: it.restores), "Then restores"),
        uses_controls(
            named(rest.value.name),
            rest.value.uses,
            rest.field(lambda it: it.uses).sets,
            of_rest=True,
        ),
        words(rest.field(lambda it: it.text), "When it is allowed"),
    ]


def _dice(dice: Binding[Damage], label: str) -> h.Node:
    typed, problem = dice.narrowed(str(dice.value)), damage_problem(dice.value)
    return text_field(
        label, typed.value, typed.types(), most=MAX_LENGTH, hint="3, or 1d6+2", problem=problem
    )
