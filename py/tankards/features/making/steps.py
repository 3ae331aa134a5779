"""The controls of each step of making a character. A new level uses two of them again."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.features.characters.editing import gear, items, values
from tankards.features.characters.editing.binding import SheetBinding
from tankards.features.characters.editing.budget_remarks import left_text
from tankards.features.characters.editing.feats import feat_picker
from tankards.features.characters.editing.identity import identity_card
from tankards.mechanics.feats import Needs, Skill
from tankards.model.character.edits import PutAbility, RemoveItem, SetFocus, SetForSkill
from tankards.model.character.tallies import rank_range, rank_tallies
from tankards.model.content.budget import Budget
from tankards.model.content.profile import Ability, named
from tankards.model.content.sheet import Sheet
from tankards.model.making import options
from tankards.ui.skill_groups import by_group
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.layout import card, chip, chips, figure, hint, row, rule
from tankards.ui.wording.words import needs_text, signed

MOST_BUTTONS = 6  # for the ranks of one skill; a longer range gets a stepper


def who(app: App, binding: SheetBinding, sheet: Sheet, budget: Budget) -> h.Node:
    """Draw the name, and the archetype or the advantages."""
    favoured = f"Skills in your archetype's list can be {budget.favoured_extra} higher."
    return [
        identity_card(binding, sheet.profile),
        sheet.campaign.has_advantages and items.advantages(app, binding, sheet),
        sheet.campaign.game.has.archetypes
        and card(
            rule("Archetype", "T7"),
            values.archetype(binding, sheet),
            budget.favoured_extra > 0 and hint(favoured),
        ),
    ]


def skills(_: App, binding: SheetBinding, sheet: Sheet, budget: Budget) -> h.Node:
    """Draw each skill with a button for each rank that it can have."""
    own = {each.subject: each for each in rank_tallies(sheet, budget)}
    listed = [it for it in sheet.skills.values() if not it.parent or it.id in sheet.profile.ranks]
    needs = [
        f"{feat.name} needs {needs_text(Needs(ranks=feat.needs.ranks), sheet)}. "
        for feat in options.feats_for_advantages(sheet)
        if feat.needs.ranks and feat.id not in sheet.profile.feats
    ]
    return [
        needs and hint(needs),
        [
            card(
                group,
                [_rank(binding, sheet, budget, each) for each in members],
                aside=chip(left_text(replace(own[group], name="")))
                if group in own
                else group == sheet.profile.archetype and chip("Favoured"),
            )
            for group, members in by_group(listed)
        ],
    ]


def feats(app: App, binding: SheetBinding, sheet: Sheet, _: Budget) -> h.Node:
    """Draw the feat picker, opening first the skills that the sheet's advantages unlock."""
    first = {each.skill for each in options.feats_for_advantages(sheet)}
    about = hint("Each feat gives Tricks, and adds a die to its skill's ", rule("pool", "K2"), ".")
    return card(rule("Feats", "K1"), about, feat_picker(binding, sheet, app.view.folds, first))


def focuses(app: App, binding: SheetBinding, sheet: Sheet, budget: Budget) -> h.Node:
    """Draw the Focuses and special abilities, each with some to pick and a way to type one."""
    written, had = sheet.profile.focuses, {each.id for each in sheet.profile.abilities}

    def focus(skill: Skill, name: str) -> h.Node:
        return toggle(
            f"{named(skill.name)}: {name}",
            written.get(skill.id) == name,
            lambda on: binding.tap(SetFocus(skill.id, name if on else "")),
        )

    def ability(each: Ability) -> h.Node:
        return toggle(
            f"{named(each.name)} {signed(each.value)}{', weighted' * each.weighted}",
            each.id in had,
            lambda on: binding.tap(PutAbility(each) if on else RemoveItem("abilities", each.id)),
        )

    trained = (it for it in sheet.skills.values() if sheet.rank(it.id) > 0)
    offered = [focus(it, name) for it in trained for name in options.focuses(sheet.campaign, it)]
    starts_at = f"One starts at {budget.ability_value}, or at {budget.weighted_value} if weighted."
    abilities = [hint(starts_at), chips([ability(it) for it in options.abilities(sheet.campaign)])]
    return [
        values.focuses(app, binding, sheet, chips(offered)),
        gear.idle_focuses(sheet),
        items.abilities(binding, sheet, abilities),
    ]


def equipment(_: App, binding: SheetBinding, sheet: Sheet, __: Budget) -> h.Node:
    """Draw the armor, the weapons and the rest of the gear."""
    return [
        card(
            "Armor",
            gear.armor(binding, sheet),
            values.number(binding, "Armor", "armor", sheet.profile.armor),
        ),
        items.attacks(binding, sheet),
        card(None, text_area("Gear", sheet.profile.gear, binding.text("gear"), 3)),
    ]


def figures(sheet: Sheet) -> h.Node:
    """Draw the numbers that are worked out while a sheet is filled in."""
    profile, campaign = sheet.profile, sheet.campaign
    return h.div(class_="worked-out")[
        campaign.has_levels and figure("Level", profile.level),
        figure("Health", profile.health),
        campaign.game.has.actions and figure("Initiative", signed(profile.initiative)),
        campaign.game.has.tokens and figure("Tokens", profile.tokens),
    ]


def _rank(binding: SheetBinding, sheet: Sheet, budget: Budget, skill: Skill) -> h.Node:
    name, rank = named(skill.name), sheet.rank(skill.id)
    allowed = rank_range(sheet, budget, skill)
    if skill.parent or rank not in allowed or len(allowed) > MOST_BUTTONS:
        return values.rank(binding, sheet, skill)
    buttons = [
        button(
            str(each),
            binding.tap(SetForSkill("ranks", skill.id, each or None)),
            label=f"{name} {each}",
            pressed=each == rank,
        )
        for each in allowed
    ]
    uses = [
        "adds Health" * (skill.id == budget.health_skill),
        "initiative" * (skill.id in budget.initiative_skills),
        "a defence" * skill.defence,
    ]
    control = h.div(class_="ranks", role="group", aria_label=name)[buttons]
    return h.div(class_="rank-row")[row(name, control, ", ".join(filter(None, uses)))]
