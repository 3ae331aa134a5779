"""Editing a Trick."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.navigation import in_campaign
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import with_input
from tankards.features.editor import edits, entries
from tankards.features.editor.bindings import (
    Binding,
    nearest_first,
    number,
    one_of,
    picked,
    picker,
    skill_options,
    words,
)
from tankards.features.editor.forms import trying
from tankards.features.editor.forms.effects import effect_list
from tankards.features.editor.forms.trick_parts import Parts
from tankards.features.editor.frame import done_link, entry_screen, entry_tools
from tankards.mechanics.actions import Action
from tankards.mechanics.tricks import Trick, TrickAttack
from tankards.model.authoring.paths import FEATS, TRICKS
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.tricks.cards import base_text
from tankards.ui.widgets.buttons import segmented, switch
from tankards.ui.widgets.fields import add_form, text_area
from tankards.ui.widgets.layout import card, fold, hint, pair, row, rule, stack, warning
from tankards.ui.widgets.uses import uses_controls
from tankards.ui.wording.words import sentence

_NEVER_SIDE = "An attack can never be a Side action."
_FIRST_ATTACK = TrickAttack(damage=3, reach=1)


def screen(app: App, campaign: Campaign, trick: Trick) -> Screen:
    if spending := trying.spender_screen(app, campaign):
        return spending
    binding = Binding(campaign.id, TRICKS.item(trick.id), trick)
    parts = Parts(app, campaign, binding)
    peers = [each.id for each in campaign.tricks if each.skill == trick.skill]
    drawn = entry_screen(
        campaign,
        EntryKind.TRICKS,
        trick,
        card(
            None,
            words(binding.field(lambda it: it.name), "Name"),
            text_area("Description", trick.text, binding.field(lambda it: it.text).types(), 2),
            one_of(binding.field(lambda it: it.skill), "Skill", skill_options(campaign)),
        ),
        _granted_by(app, campaign, trick),
        _attempt(binding, campaign, trick),
        _base(binding, parts),
        card(rule("Upgrades", "K5"), hint("Each costs one die left over."), parts.upgrades()),
        _forms_and_limits(parts),
        entry_tools(campaign, EntryKind.TRICKS, trick, peers),
    )
    return replace(
        drawn, bar=pair(trying.try_button(campaign, trick), done_link(campaign, EntryKind.TRICKS))
    )


def _granted_by(app: App, campaign: Campaign, trick: Trick) -> h.Node:
    granting = [
        picked(
            feat.name,
            Binding(campaign.id, FEATS.item(feat.id), feat)
            .field(lambda it: it.grants)
            .excludes(trick.id),
            in_campaign(campaign.id, EntryKind.FEATS, feat.id),
        )
        for feat in campaign.feats
        if trick.id in feat.grants
    ]
    others = (feat for feat in campaign.feats if trick.id not in feat.grants)
    label = "Also granted by" if granting else "Granted by"
    grant = with_input(edits.grant, campaign.id, trick.id)
    new = with_input(entries.add_granting_feat, campaign.id, trick.id)
    return card(
        "Which feat grants it?",
        stack(granting or warning("No feat grants it, so only the GM can give it.")),
        picker(label, nearest_first(campaign, others, trick.skill), grant),
        not granting and add_form(app, "Or a new feat", new),
    )


def _attempt(binding: Binding[Trick], campaign: Campaign, trick: Trick) -> h.Node:
    action = segmented(
        "Action",
        [(each, each.label) for each in Action],
        trick.action,
        binding.field(lambda it: it.action).sets,
        lambda each: _NEVER_SIDE if trick.attack and each is Action.SIDE else None,
    )
    shifting = ["With ", rule("Shifting counts", "C8"), " on."]
    cost = number(binding.field(lambda it: it.initiative_cost), "Initiative cost", detail=shifting)
    return card(
        rule("The attempt", "K4"),
        number(
            binding.field(lambda it: it.dc),
            "Trick DC",
            detail=f"About 3 if basic, {max(3, campaign.settings.trick_die - 1)} if advanced.",
        ),
        trying.odds_table(campaign, trick),
        campaign.game.has.actions and [action, cost],
        uses_controls(named(trick.name), trick.uses, binding.field(lambda it: it.uses).sets),
    )


def _base(binding: Binding[Trick], parts: Parts) -> h.Node:
    campaign, trick = parts.campaign, parts.trick
    does = sentence(base_text(trick, blank_sheet(campaign)))
    effects = effect_list(
        binding.field(lambda it: it.effects), campaign, trick, "Add a base effect"
    )
    return card(
        "Base effect",
        hint(does or "What it does before any upgrade."),
        _attack(binding.field(lambda it: it.attack)),
        h.div(class_="item stack")[parts.quantities()],
        h.div(class_="item stack")[effects],
    )


def _attack(binding: Binding[TrickAttack | None]) -> h.Node:
    attack = binding.value
    on = switch("It attacks", bool(attack), lambda on: binding.sets(_FIRST_ATTACK if on else None))
    numbers = _attack_numbers(binding.narrowed(attack)) if attack else None
    return stack(row(rule("It attacks", "K7"), on, "A check to hit follows."), numbers)


def _attack_numbers(attack: Binding[TrickAttack]) -> h.Node:
    squares = "In squares. 0 is the same square."
    return [
        number(attack.field(lambda it: it.damage), "Damage"),
        number(attack.field(lambda it: it.reach), "Reach", squares),
        number(attack.field(lambda it: it.targets), "Targets"),
    ]


def _forms_and_limits(parts: Parts) -> h.Node:
    def forms() -> h.Node:
        return [hint("Base effects to choose from for free, as along or up a wall."), parts.forms()]

    def limits() -> h.Node:
        return [hint("One limit over several upgrades. Pick it in each."), parts.shared_limits()]

    trick, folds = parts.trick, parts.app.view.folds
    return card(
        None,
        fold("edit-forms", ["Forms ", h.small[len(trick.forms) or "none"]], folds, forms),
        fold(
            "edit-limits",
            ["Shared limits ", h.small[len(trick.shared_limits) or "none"]],
            folds,
            limits,
        ),
    )
