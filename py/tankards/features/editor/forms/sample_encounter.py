"""Editing a sample encounter."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.taps import call, with_input
from tankards.features.editor import edits
from tankards.features.editor.bindings import Binding, picked, picker, words
from tankards.features.editor.frame import entry_screen, entry_tools
from tankards.mechanics.field_types import MAX_TEXT
from tankards.mechanics.marks import range_of
from tankards.model.authoring.paths import ENCOUNTERS, read
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.content.loot import EXAMPLE_LOOT
from tankards.model.content.profile import named
from tankards.model.content.sample_encounters import FoeGroup, SampleEncounter, without_map
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.fields import text_area, text_field
from tankards.ui.widgets.layout import card, hint, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.sample_encounters import foe_name


def screen(campaign: Campaign, sample: SampleEncounter) -> Screen:
    binding = Binding(campaign.id, ENCOUNTERS.item(sample.id), sample)
    peers = [each.id for each in campaign.encounters]
    return entry_screen(
        campaign,
        EntryKind.ENCOUNTERS,
        sample,
        card(
            None,
            words(binding.field(lambda it: it.name), "Name"),
            words(binding.field(lambda it: it.about), "In one line"),
            text_area(
                "Notes for the GM", sample.notes, binding.field(lambda it: it.notes).types(), 3
            ),
            text_field(
                "Loot",
                sample.loot,
                binding.field(lambda it: it.loot).types(),
                most=MAX_TEXT,
                hint=EXAMPLE_LOOT,
            ),
        ),
        _foes(binding, campaign),
        _party(binding.field(lambda it: it.party), campaign),
        sample.mapped and _map(campaign, sample),
        entry_tools(campaign, EntryKind.ENCOUNTERS, sample, peers),
    )


def _foes(binding: Binding[SampleEncounter], campaign: Campaign) -> h.Node:
    groups = binding.field(lambda it: it.foes)
    there = {each.id for each in groups.value}
    others = ((each.id, named(each.name)) for each in campaign.foes if each.id not in there)
    add = with_input(add_foe, campaign.id, binding.value.id)
    return card(
        "Foes",
        [_group(groups.item(each.id, each), campaign) for each in groups.value]
        or hint("Once it has a foe, it is offered under Combat."),
        picker("Add a foe", others, add),
    )


def _group(group: Binding[FoeGroup], campaign: Campaign) -> h.Node:
    name, count = foe_name(campaign, group.value.id), group.field(lambda it: it.count)
    how_many = stepper(f"Number of {name}", count.value, count.sets, *range_of(count.declared))
    remove = icon_button("x", f"Remove {name}", group.drops())
    return row(name, h.div(class_="cluster")[how_many, remove])


def _party(party: Binding[tuple[str, ...]], campaign: Campaign) -> h.Node:
    names = {each.id: named(each.name) for each in campaign.characters}
    others = ((each, name) for each, name in names.items() if each not in party.value)
    return card(
        "Meant for",
        hint("They play it on a device that has no characters of this campaign."),
        [picked(names.get(each, each), party.excludes(each)) for each in party.value],
        picker("Add a ready character", others, party.includes()),
    )


def _map(campaign: Campaign, sample: SampleEncounter) -> h.Node:
    clear = button("Clear the map", call(clear_map, campaign.id, sample.id))
    size = f"{sample.map.columns} by {sample.map.rows} squares"
    return card("Map", row(size, clear, "Its squares are set in the campaign's file."))


def add_foe(app: App, campaign_id: str, sample_id: str, foe_id: str) -> None:
    """Add one foe of a new kind. A picker sends "" for its first line, which adds nothing."""
    foes = ENCOUNTERS.item(sample_id).field(lambda it: it.foes)
    groups = read(campaigns.required(app, campaign_id), foes)
    if foe_id and all(each.id != foe_id for each in groups):
        edits.append(app, campaign_id, foes, FoeGroup(foe_id))


def clear_map(app: App, campaign_id: str, sample_id: str) -> None:
    edits.rewrite(app, campaign_id, ENCOUNTERS.item(sample_id), without_map)
