"""The lists of a sheet: attacks, special abilities, own skills, advantages and given Tricks."""

from dataclasses import replace
from typing import assert_never

import htpy as h

from tankards.app.app import App, new_id
from tankards.app.handlers import profiles
from tankards.app.handlers.profiles import ProfileLocation
from tankards.app.taps import Tap, call, with_input
from tankards.features.characters.editing import gear
from tankards.features.characters.editing.binding import SheetBinding
from tankards.features.characters.editing.values import rank
from tankards.mechanics.errors import NotationError, RulesError
from tankards.mechanics.feats import Needs, Skill, unmet
from tankards.mechanics.lexer import MAX_LENGTH
from tankards.mechanics.notation import parse_damage_field
from tankards.model.character.edits import (
    Edit,
    ItemField,
    ProfileEntry,
    RemoveItem,
    SetListed,
    put_item,
)
from tankards.model.content.profile import Ability, Attack, Damage, named
from tankards.model.content.sheet import Sheet
from tankards.model.making import options
from tankards.ui.widgets.buttons import button, icon_button, toggle
from tankards.ui.widgets.fields import add_form, select, text_field, with_missing
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chips, hint, pair, row
from tankards.ui.widgets.steppers import modifier_stepper, stepper
from tankards.ui.widgets.uses import uses_controls

OWN_SKILLS = "Own skills"


def attacks(binding: SheetBinding, sheet: Sheet, *, with_weapons: bool = True) -> h.Node:
    """Draw the card that edits a sheet's attacks, perhaps with the campaign's weapons on top."""

    def attack(each: Attack) -> h.Node:
        skills = [("", "No skill"), *((s.id, named(s.name)) for s in sheet.skills.values())]
        modifier = modifier_stepper(
            each.modifier,
            lambda n: binding.tap(put_item(replace(each, modifier=n))),
            f"{named(each.name)} modifier",
        )
        damage = text_field(
            "Damage",
            each.damage,
            binding.input(_with_damage, each),
            most=MAX_LENGTH,
            hint="3, or 1d6+2",
            problem=damage_problem(each.damage),
        )
        skill = select("Skill", skills, each.skill, binding.input(_with_skill, each))
        return _item(
            binding,
            "attacks",
            each,
            "Attack name",
            pair(skill, damage),
            row("Modifier", modifier),
            _condition(binding, sheet, each, "A hit gives"),
        )

    items = [
        with_weapons and gear.weapons(binding, sheet),
        gear.idle_focuses(sheet),
        map(attack, sheet.profile.attacks),
    ]
    return _list(binding, "attacks", "Attacks", "Add an attack", items)


def abilities(binding: SheetBinding, sheet: Sheet, offered: h.Node = None) -> h.Node:
    """Draw the card that edits a sheet's special abilities, with any `offered` on top."""

    def ability(each: Ability) -> h.Node:
        def put(changed: Ability) -> Tap:
            return binding.tap(put_item(changed))

        weighted = toggle("Weighted", each.weighted, lambda on: put(replace(each, weighted=on)))
        value = stepper(named(each.name), each.value, lambda n: put(replace(each, value=n)))
        return _item(
            binding,
            "abilities",
            each,
            "Ability name",
            row(weighted, value),
            _condition(binding, sheet, each, "A success gives"),
            uses_controls(named(each.name), each.uses, lambda uses: put(replace(each, uses=uses))),
        )

    items = [offered, map(ability, sheet.profile.abilities)]
    return _list(binding, "abilities", "Special abilities", "Add a special ability", items)


def own_skills(binding: SheetBinding, sheet: Sheet, with_subskills: bool) -> h.Node:
    """Draw the card that edits the skills which a sheet has beside its campaign's."""

    def skill(each: Skill) -> h.Node:
        others = (s for s in sheet.skills.values() if s.id != each.id)
        tops = (s for s in others if not s.parent or s.id == each.parent)
        parents = [("", "None"), *((s.id, named(s.name)) for s in tops)]
        parent = select("Subskill of", parents, each.parent, binding.input(_with_parent, each))
        return _item(
            binding,
            "skills",
            each,
            "Skill name",
            with_subskills and parent,
            rank(binding, sheet, each),
        )

    return _list(binding, "skills", "Own skills", "Add a skill", map(skill, sheet.profile.skills))


def advantages(app: App, binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw the advantages as switches. Those that the campaign names need no typing."""
    had = sheet.profile.advantages
    asked = options.advantages(sheet.campaign)
    offered = unmet(Needs(advantages=tuple(asked)), Needs(advantages=had), {}).advantages

    def switch(name: str) -> h.Node:
        return toggle(name, name in had, lambda on: binding.tap(SetListed("advantages", name, on)))

    shown = (*had, *offered)
    in_order = dict.fromkeys((*(name for name in asked if name in shown), *had))
    add = with_input(_add_advantage, binding.location)
    return card(
        "Advantages",
        chips([switch(name) for name in in_order]),
        add_form(app, "Another advantage", add),
    )


def given_tricks(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw the card that adds and removes Tricks which no feat grants."""
    known = {trick.id for trick in sheet.tricks}
    others = [
        (t.id, f"{t.name} ({sheet.skill_name(t.skill)})")
        for t in sheet.campaign.tricks
        if t.id not in known
    ]
    given = [
        row(
            t.name,
            icon_button("trash", f"Remove {t.name}", binding.tap(SetListed("tricks", t.id, False))),
        )
        for t in sheet.tricks
        if t.id in sheet.profile.tricks
    ]
    give = with_input(_give_trick, binding.location)
    return card(
        "Tricks from the GM",
        hint("A Trick that is given, and not granted by a feat, adds no die to the pool."),
        given,
        select("Add a Trick", [("", "Choose…"), *others], "", give),
    )


def damage_problem(damage: str) -> str:
    """Say why a typed damage cannot be rolled, or return "" if it can."""
    try:
        parse_damage_field(damage)
    except NotationError as error:
        return f"{error} Write a number, or dice such as 1d6+2."
    return ""


def _condition(binding: SheetBinding, sheet: Sheet, item: Attack | Ability, label: str) -> h.Node:
    """Draw the choice of the condition that an attack or ability gives, if there is any."""
    listed = sheet.known_conditions
    names = [("", "No condition"), *((each.id, named(each.name)) for each in listed)]
    tap = binding.input(_with_condition, item)
    return bool(listed or item.condition) and select(
        label, with_missing(names, item.condition), item.condition, tap
    )


def _with_condition(item: Attack | Ability, condition_id: str) -> Edit:
    return put_item(replace(item, condition=condition_id))


def _with_name(item: ProfileEntry, name: str) -> Edit:
    return put_item(replace(item, name=name))


def _with_damage(attack: Attack, damage: str) -> Edit:
    return put_item(replace(attack, damage=Damage(damage)))


def _with_skill(attack: Attack, skill_id: str) -> Edit:
    return put_item(replace(attack, skill=skill_id))


def _with_parent(skill: Skill, parent_id: str) -> Edit:
    return put_item(replace(skill, parent=parent_id))


def _item(
    binding: SheetBinding, field: ItemField, item: ProfileEntry, label: str, *controls: h.Node
) -> h.Node:
    name = text_field(label, item.name, binding.input(_with_name, item))
    remove = icon_button(
        "trash", f"Remove {named(item.name)}", binding.tap(RemoveItem(field, item.id))
    )
    return h.div(id=f"{field}-{item.id}", class_="item stack")[
        h.div(class_="entry")[name, remove], controls
    ]


def _list(binding: SheetBinding, field: ItemField, title: str, verb: str, items: h.Node) -> h.Node:
    return card(title, items, button([icon("plus"), verb], call(_add, binding.location, field)))


def _add(app: App, location: ProfileLocation, field: ItemField) -> None:
    """Add an item with no name yet to one of a sheet's lists."""
    item: ProfileEntry
    match field:
        case "attacks":
            skills = profiles.sheet_at(app, location).skills
            usual = (each for each in ("attack", "melee", *skills) if each in skills)
            item = Attack(new_id(), "", next(usual, ""))
        case "abilities":
            sheet = profiles.sheet_at(app, location)
            budget = None if sheet.profile.short else sheet.campaign.budget
            item = Ability(new_id(), "", budget.ability_value if budget else 0)
        case "skills":
            item = Skill(new_id(), "", OWN_SKILLS)
        case _:
            assert_never(field)
    profiles.change(app, location, put_item(item))


def _give_trick(app: App, location: ProfileLocation, trick_id: str) -> None:
    """Add a Trick that the GM gives. The picker's first line sends "", which adds nothing."""
    if trick_id:
        profiles.change(app, location, SetListed("tricks", trick_id, True))


def _add_advantage(app: App, location: ProfileLocation, name: str) -> None:
    if not name.strip():
        raise RulesError("Type the advantage's name first.")
    profiles.change(app, location, SetListed("advantages", name.strip(), True))
