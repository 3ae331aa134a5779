"""`#/campaign/KIND`: one kind of entry, with the form that adds another."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import type_into
from tankards.app.handlers.navigation import in_campaign
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import with_input
from tankards.features.campaign.entry_kinds import names_of
from tankards.features.campaign.problems import problems_of
from tankards.features.editor import entries
from tankards.features.editor.bindings import Choices, skill_options
from tankards.features.editor.entries import FULL_SHEET, NewEntry
from tankards.features.editor.frame import back_bar
from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind, entries_of
from tankards.model.content.profile import Profile, named
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.validation import entry_with, ungranted
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice_link
from tankards.ui.widgets.fields import add_form, select, text_field
from tankards.ui.widgets.layout import card, chip, empty, fold, heading, hint, pair
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.conditions import summary_text
from tankards.ui.wording.sample_encounters import foes_text, party_text
from tankards.ui.wording.words import counted, needs_text

SHORT_LIST = 20  # a longer one folds, and can be searched
WINDOW = 40


@dataclass(frozen=True)
class Search:
    """What is typed into the search field, and how many rows are drawn."""

    text: str = ""
    window: int = WINDOW


def screen(app: App, campaign: Campaign, kind: EntryKind) -> Screen:
    names, listed, search = names_of(kind), entries_of(campaign, kind), app.draft(Search)
    find = text_field(f"Find a {names.one}", search.text, with_input(type_into, Search))
    nothing = empty("scroll-text", f"No {names.one}s yet. Name the first one above.")
    body = [
        heading(names.title, campaign.name),
        _new(app, campaign, kind),
        h.div(class_="slot")[len(listed) > SHORT_LIST and find],
        _entries(app, campaign, kind) if listed else nothing,
    ]
    return Screen(names.title, body, back_bar("Overview", in_campaign(campaign.id, "edit")))


def _new(app: App, campaign: Campaign, kind: EntryKind) -> h.Node:
    new = app.draft(NewEntry)

    source = select(
        "Start from",
        _sources(app, campaign, kind),
        new.source,
        with_input(type_into, new.with_source),
    )
    skill = select(
        "Skill", skill_options(campaign), new.skill, with_input(type_into, new.with_skill)
    )
    of_a_skill = kind in (EntryKind.FEATS, EntryKind.TRICKS) and not new.source
    return card(
        None,
        kind is not EntryKind.SKILLS and pair(source, of_a_skill and skill),
        add_form(app, f"New {names_of(kind).one}", with_input(entries.add, campaign.id, kind)),
    )


def _sources(app: App, campaign: Campaign, kind: EntryKind) -> Choices:
    if kind is EntryKind.FOES and campaign.game.has.monsters:
        yield from (("", "A blank monster"), (FULL_SHEET, "A blank full sheet"))
    else:
        yield "", "A blank"
    yield from ((f"{kind}/{e.id}", f"Copy of {named(e.name)}") for e in entries_of(campaign, kind))
    if kind in (EntryKind.CHARACTERS, EntryKind.FOES):
        own = (each for each in characters.own(app) if each.campaign == campaign.id)
        yield from ((f"device/{c.id}", f"Your sheet of {named(c.profile.name)}") for c in own)


def _entries(app: App, campaign: Campaign, kind: EntryKind) -> h.Node:
    listed: tuple[CampaignEntry, ...] = entries_of(campaign, kind)
    search = app.draft(Search)
    faulty = filter(None, map(entry_with, problems_of(campaign)))
    with_problems = {entry_id for its_kind, entry_id in faulty if its_kind is kind}
    not_granted = {each.id for each in ungranted(campaign)}

    def rows(some: list[CampaignEntry]) -> h.Node:
        more = sets(replace(search, window=search.window + WINDOW))
        return [
            [
                _row(campaign, kind, each, with_problems, not_granted)
                for each in some[: search.window]
            ],
            len(some) > search.window and button(f"Show more of {len(some)}", more),
        ]

    def folded(title: str, some: list[CampaignEntry]) -> h.Node:
        marked = any(each.id in with_problems for each in some) and [
            " ",
            chip("Mistake", css_class="bad"),
        ]
        head = [title, h.small[f" {counted(len(some), names_of(kind).one)}"], marked]
        return fold(f"edit-{kind}-{title}", head, app.view.folds, lambda: rows(some))

    if wanted := search.text.strip().casefold():
        found = [each for each in listed if wanted in each.name.casefold()]
        return card(None, rows(found) if found else hint("No name matches that."))
    groups = _grouped(campaign, listed)
    if len(listed) > SHORT_LIST and len(groups) > 1:
        return card(None, [folded(title, some) for title, some in groups.items()])
    return [card(title, rows(some)) for title, some in groups.items()]


def _grouped(
    campaign: Campaign, listed: tuple[CampaignEntry, ...]
) -> dict[str, list[CampaignEntry]]:
    """Group the entries under headings, with the feats of a chain kept together."""
    groups: dict[str, dict[str, list[CampaignEntry]]] = {}
    for entry in listed:
        chain = entry.chain if isinstance(entry, Feat) else ""
        groups.setdefault(_group(campaign, entry), {}).setdefault(chain, []).append(entry)
    return {
        title: [entry for chain in chains.values() for entry in chain]
        for title, chains in groups.items()
    }


def _group(campaign: Campaign, entry: CampaignEntry) -> str:
    match entry:
        case Skill():
            return entry.group or "Other skills"
        case Feat() | Trick():
            return named(blank_sheet(campaign).skill_name(entry.skill))
        case Condition():
            return "Common" if entry.common else "Other conditions"
        case Profile() | SampleEncounter():
            return ""
        case _:
            assert_never(entry)


def _row(
    campaign: Campaign,
    kind: EntryKind,
    entry: CampaignEntry,
    with_problems: Container[str],
    not_granted: Container[str],
) -> h.Node:
    title = [
        named(entry.name),
        origin_mark(entry.origin),
        entry.id in with_problems and [" ", chip("Mistake", css_class="bad")],
        isinstance(entry, Trick) and entry.id in not_granted and [" ", chip("No feat grants it")],
    ]
    detail = " · ".join(filter(None, _facts(campaign, entry)))
    return choice_link(title, detail, in_campaign(campaign.id, kind, entry.id))


def _facts(campaign: Campaign, entry: CampaignEntry) -> list[str]:
    sheet = blank_sheet(campaign)
    match entry:
        case Skill():
            parent = entry.parent and f"subskill of {sheet.skill_name(entry.parent)}"
            retries = entry.retries and campaign.game.has.actions
            return [parent, "usual defence" * entry.defence, "retries" * retries]
        case Feat():
            needs = needs_text(entry.needs, sheet)
            return [entry.chain, needs and f"needs {needs}"]
        case Trick():
            action = entry.action.label * campaign.game.has.actions + " attack" * bool(entry.attack)
            return [f"DC {entry.dc}", action.strip(), counted(len(entry.upgrades), "upgrade")]
        case Condition():
            return [summary_text(entry, sheet.skill_name)]
        case Profile():
            return [f"{entry.health} Health", entry.concept]
        case SampleEncounter():
            return [foes_text(campaign, entry) or "No foes yet", party_text(campaign, entry)]
        case _:
            assert_never(entry)
