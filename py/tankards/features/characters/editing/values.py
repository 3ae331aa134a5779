"""The controls for a sheet's single values: its numbers, ranks, archetype and Focuses."""

from collections.abc import Sequence
from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import profiles
from tankards.app.handlers.profiles import ProfileLocation
from tankards.app.taps import with_input
from tankards.app.terms import Term
from tankards.features.characters.editing.binding import SheetBinding
from tankards.mechanics.feats import Skill
from tankards.model.character.edits import (
    BOUNDS,
    NumberField,
    SetFocus,
    SetForSkill,
    SetNumber,
    SetText,
)
from tankards.model.content.profile import ARCHETYPES, PERILS, named
from tankards.model.content.sheet import Sheet
from tankards.ui.skill_groups import by_group
from tankards.ui.widgets.buttons import icon_button, segmented
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.layout import card, chip, fold, hint, row
from tankards.ui.widgets.steppers import modifier_stepper, stepper
from tankards.ui.widgets.terms import term
from tankards.ui.wording.words import signed

NOT_SKILLS = (PERILS, "Status")


def number(binding: SheetBinding, label: str, field: NumberField, value: int) -> h.Node:
    """Draw the stepper of one of a profile's numbers, within its bounds."""
    return row(
        label, stepper(label, value, lambda n: binding.tap(SetNumber(field, n)), *BOUNDS[field])
    )


def archetype(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw the choice of archetype."""
    return segmented(
        "Archetype",
        [*((each, each) for each in ARCHETYPES), ("", "None")],
        sheet.profile.archetype,
        lambda name: binding.tap(SetText("archetype", name)),
    )


def ranks(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw the ranks of the campaign's skills, a card for each group."""
    return [
        card(
            group,
            [rank(binding, sheet, skill) for skill in skills],
            aside=group == sheet.profile.archetype and chip("Favoured"),
        )
        for group, skills in by_group(_campaign_skills(sheet))
    ]


def folded_ranks(binding: SheetBinding, sheet: Sheet, folds: frozenset[str]) -> h.Node:
    """Draw the ranks in a fold for each group, whose head lists them. The first starts open."""

    def group_fold(group: str, skills: Sequence[Skill], *, is_first: bool) -> h.Node:
        ranked = (it for it in skills if sheet.profile.ranks.get(it.id))
        listed = " · ".join(f"{named(it.name)} {sheet.rank(it.id)}" for it in ranked)
        return fold(
            f"ranks-{group}",
            [group, not is_first and h.small(class_="line")[f" {listed}"]],
            folds,
            lambda: [rank(binding, sheet, skill) for skill in skills],
            starts_open=is_first,
        )

    return [
        group_fold(group, skills, is_first=place == 0)
        for place, (group, skills) in enumerate(by_group(_campaign_skills(sheet)))
    ]


def _campaign_skills(sheet: Sheet) -> list[Skill]:
    return [skill for skill in sheet.skills.values() if skill not in sheet.profile.skills]


def rank(binding: SheetBinding, sheet: Sheet, skill: Skill) -> h.Node:
    """Draw one skill's stepper. A subskill follows its parent until it has a rank of its own."""
    name = named(skill.name)
    control = stepper(
        name, sheet.rank(skill.id), lambda n: binding.tap(SetForSkill("ranks", skill.id, n))
    )
    if not skill.parent:
        return row(name, control)
    parent = sheet.skill_name(skill.parent)
    if skill.id not in sheet.profile.ranks:
        return row(f"↳ {name}", control, f"follows {parent}")
    follow = icon_button(
        "x", f"Let {name} follow {parent}", binding.tap(SetForSkill("ranks", skill.id, None))
    )
    return row(f"↳ {name}", h.div(class_="optional")[follow, control])


def defences(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw a defence modifier for each skill, the usual defences first."""

    def modifier(skill: Skill) -> h.Node:
        control = modifier_stepper(
            sheet.profile.defence_modifiers.get(skill.id, 0),
            lambda n: binding.tap(SetForSkill("defence_modifiers", skill.id, n or None)),
            f"{skill.name} defence modifier",
        )
        return row(skill.name, control, f"passive {sheet.passive(skill.id).total}")

    usual_first = sorted(sheet.skills.values(), key=lambda skill: not skill.defence)
    return [modifier(skill) for skill in usual_first]


def focuses(app: App, binding: SheetBinding, sheet: Sheet, offered: h.Node = None) -> h.Node:
    """Draw the card with a field for each skill that may carry a Focus, below any `offered`."""
    written, typed = sheet.profile.focuses, app.draft(_TypedFocuses)
    fields = [
        text_field(
            f"{named(each.name)} Focus",
            written.get(each.id, ""),
            with_input(_write_focus, binding.location, each.id),
        )
        for each in sheet.skills.values()
        if each.id in written
        or each.id in typed.skills
        or (sheet.rank(each.id) > 0 and each.group not in NOT_SKILLS)
    ]
    bonus = signed(sheet.settings.focus_bonus)
    about = hint(
        f"A skill with ranks may carry a Focus, worth {bonus} when you switch it on. ",
        "An attack gets it if its name has the Focus in it.",
    )
    return card(term(Term.FOCUS, "Focuses"), about, offered, h.div(class_="values")[fields])


@dataclass(frozen=True)
class _TypedFocuses:
    """The skills whose Focus field has been typed into, and so stays even when emptied."""

    skills: frozenset[str] = frozenset()


def _write_focus(app: App, location: ProfileLocation, skill_id: str, text: str) -> None:
    profiles.change(app, location, SetFocus(skill_id, text))
    app.set_draft(_TypedFocuses(app.draft(_TypedFocuses).skills | {skill_id}))
