"""Editing a skill or subskill."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.navigation import in_campaign
from tankards.app.taps import with_input
from tankards.features.editor import entries
from tankards.features.editor.bindings import (
    Binding,
    flag,
    member_of,
    one_of,
    skill_options,
    suggestions,
    words,
)
from tankards.features.editor.frame import entry_screen, entry_tools
from tankards.mechanics.feats import Skill, lineage
from tankards.model.authoring.paths import SKILLS
from tankards.model.authoring.templates import essential_skills
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.content.games import Game
from tankards.model.content.profile import ARCHETYPES, PERILS, named
from tankards.model.content.sheet import skills_named_by
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.fields import add_form
from tankards.ui.widgets.layout import card, rule
from tankards.ui.wording.elements import ELEMENT_NAMES
from tankards.ui.wording.words import counted


def screen(app: App, campaign: Campaign, skill: Skill) -> Screen:
    binding = Binding(campaign.id, SKILLS.item(skill.id), skill)
    tricks, headings = campaign.has_tricks, _usual_headings(campaign.game)
    groups = [*headings, *(s.group for s in campaign.skills)]
    peers = [each.id for each in campaign.skills if each.group == skill.group]
    retries = ["A poor check can be ", rule("tried again", "C10"), "."]
    return entry_screen(
        campaign,
        EntryKind.SKILLS,
        skill,
        card(
            None,
            words(binding.field(lambda it: it.name), "Name"),
            words(binding.field(lambda it: it.group), "Heading on the sheet"),
            suggestions(binding.field(lambda it: it.group), groups),
            tricks and _parent(binding, campaign, skill),
            campaign.game.has.elements
            and member_of(binding.field(lambda it: it.element), "Colour and sign", ELEMENT_NAMES),
            flag(binding.field(lambda it: it.defence), "Usual defence", "Offered against attacks."),
            campaign.game.has.actions
            and flag(binding.field(lambda it: it.retries), "Retries", retries),
        ),
        tricks and _subskills(app, campaign, skill),
        entry_tools(campaign, EntryKind.SKILLS, skill, peers, _removal_note(campaign, skill)),
    )


def _usual_headings(game: Game) -> tuple[str, ...]:
    match game:
        case Game.TANKARDS:
            return *ARCHETYPES, PERILS
        case Game.AVATAR:
            return ()
        case _:
            assert_never(game)


def _parent(binding: Binding[Skill], campaign: Campaign, skill: Skill) -> h.Node:
    """Draw the choice of parent, without the skill's own subskills, which would make a cycle."""
    options = skill_options(campaign)
    above = (each for each in options if skill.id not in lineage(each[0], campaign.skills_by_id))
    return one_of(binding.field(lambda it: it.parent), "Subskill of", [("", "None"), *above])


def _subskills(app: App, campaign: Campaign, skill: Skill) -> h.Node:
    below = [
        choice_link(named(each.name), None, in_campaign(campaign.id, EntryKind.SKILLS, each.id))
        for each in campaign.skills
        if each.parent == skill.id
    ]
    add = with_input(entries.add_subskill, campaign.id, skill.id)
    return card(rule("Subskills", "K2"), below, add_form(app, "New subskill", add))


def _removal_note(campaign: Campaign, skill: Skill) -> str:
    if any(skill.id == each.id for each in essential_skills(campaign.game)):
        return "Combat rounds roll this skill, so without it they are rolled at 0."
    feats = sum(each.skill == skill.id for each in campaign.feats)
    tricks = sum(each.skill == skill.id for each in campaign.tricks)
    goes = f"Removing it removes its {counted(feats, 'feat')} and {counted(tricks, 'Trick')}."
    changed = sum(any(one.skill == skill.id for one in c.changes) for c in campaign.conditions)
    naming = sum(t.skill != skill.id and skill.id in skills_named_by(t) for t in campaign.tricks)
    users = ((changed, "condition"), (naming, "other Trick"))
    places = " and ".join(counted(count, noun) for count, noun in users if count)
    return " ".join(
        [goes] * bool(feats or tricks) + [f"It is taken out of {places}."] * bool(places)
    )
