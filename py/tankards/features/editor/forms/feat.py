"""Editing a feat: its chain, what it needs and what it grants."""

from collections.abc import Mapping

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
    suggestions,
    words,
)
from tankards.features.editor.frame import entry_screen, entry_tools
from tankards.mechanics.feats import Feat, Needs
from tankards.model.authoring.paths import FEATS
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import icon_button
from tankards.ui.widgets.fields import add_form, text_area
from tankards.ui.widgets.layout import card, hint, row, rule, stack
from tankards.ui.widgets.steppers import stepper


def screen(app: App, campaign: Campaign, feat: Feat) -> Screen:
    binding = Binding(campaign.id, FEATS.item(feat.id), feat)
    same_skill = [each for each in campaign.feats if each.skill == feat.skill]
    chain = [each for each in same_skill if each.chain == feat.chain]
    return entry_screen(
        campaign,
        EntryKind.FEATS,
        feat,
        card(
            None,
            words(binding.field(lambda it: it.name), "Name"),
            text_area("Description", feat.text, binding.field(lambda it: it.text).types(), 2),
            one_of(binding.field(lambda it: it.skill), "Adds a die to", skill_options(campaign)),
        ),
        _grants(binding.field(lambda it: it.grants), campaign, feat),
        _needs(app, binding.field(lambda it: it.needs), campaign, feat),
        card(
            rule("Chain", "K1"),
            words(binding.field(lambda it: it.chain), "Name of the chain"),
            suggestions(binding.field(lambda it: it.chain), (each.chain for each in same_skill)),
            h.ol(class_="chain links")[[_link(campaign, each, feat) for each in chain]],
            add_form(
                app, "New feat after this", with_input(entries.continue_chain, campaign.id, feat.id)
            ),
        ),
        entry_tools(campaign, EntryKind.FEATS, feat, [each.id for each in chain]),
    )


def _link(campaign: Campaign, feat: Feat, shown: Feat) -> h.Node:
    if feat.id == shown.id:
        return h.li(class_="taken")[h.b[named(feat.name)]]
    return h.li[h.a(href=str(in_campaign(campaign.id, EntryKind.FEATS, feat.id)))[named(feat.name)]]


def _grants(binding: Binding[tuple[str, ...]], campaign: Campaign, feat: Feat) -> h.Node:
    names = {each.id: each.name for each in campaign.tricks}
    granted = [
        picked(
            names.get(each, each),
            binding.excludes(each),
            in_campaign(campaign.id, EntryKind.TRICKS, each),
        )
        for each in feat.grants
    ]
    others = (each for each in campaign.tricks if each.id not in feat.grants)
    return card(
        "Tricks it grants",
        stack(granted or hint("None: it only adds its die.")),
        picker("Grant a Trick", nearest_first(campaign, others, feat.skill), binding.includes()),
    )


def _needs(app: App, binding: Binding[Needs], campaign: Campaign, feat: Feat) -> h.Node:
    needs = feat.needs
    advantages = [
        picked(each, binding.field(lambda it: it.advantages).excludes(each))
        for each in needs.advantages
    ]
    add = with_input(entries.need_advantage, campaign.id, feat.id)
    return card(
        "What it needs",
        campaign.has_levels and number(binding.field(lambda it: it.level), "Level"),
        _earlier_feats(binding.field(lambda it: it.feats), campaign, feat),
        _ranks(binding.field(lambda it: it.ranks), campaign, feat),
        h.div(class_="item stack")[
            h.div(class_="slot")[advantages], add_form(app, "Needs the advantage", add)
        ],
    )


def _earlier_feats(binding: Binding[tuple[str, ...]], campaign: Campaign, feat: Feat) -> h.Node:
    names = {each.id: each.name for each in campaign.feats}
    needed = [
        picked(
            names.get(each, each),
            binding.excludes(each),
            in_campaign(campaign.id, EntryKind.FEATS, each),
        )
        for each in feat.needs.feats
    ]
    barred = {*_later_than(campaign, feat), *feat.needs.feats}
    others = nearest_first(campaign, (f for f in campaign.feats if f.id not in barred), feat.skill)
    return h.div(class_="item stack")[
        h.div(class_="slot")[needed], picker("Needs the feat", others, binding.includes())
    ]


def _later_than(campaign: Campaign, feat: Feat) -> set[str]:
    """Return the ids of the feat and all that build on it: needing one would make a cycle."""
    needed_by: dict[str, list[str]] = {}
    for each in campaign.feats:
        for needed in each.needs.feats:
            needed_by.setdefault(needed, []).append(each.id)
    later, waiting = set(), [feat.id]
    while waiting:
        later.add(feat_id := waiting.pop())
        waiting += needed_by.pop(feat_id, ())
    return later


def _ranks(binding: Binding[Mapping[str, int]], campaign: Campaign, feat: Feat) -> h.Node:
    def rank(skill: str, least: int) -> h.Node:
        name = f"{named(blank_sheet(campaign).skill_name(skill))} ranks"
        needed = Binding(campaign.id, binding.path.key(skill), least)
        remove = icon_button("x", f"Remove {name}", needed.drops())
        return row(name, h.div(class_="optional")[stepper(name, least, needed.sets, 1), remove])

    ranks = feat.needs.ranks
    others = (each for each in skill_options(campaign) if each[0] not in ranks)
    return h.div(class_="item stack")[
        h.div(class_="slot")[[rank(*each) for each in ranks.items()]],
        picker("Needs ranks in", others, with_input(edits.need_rank, campaign.id, feat.id)),
    ]
