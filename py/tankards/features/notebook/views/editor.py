"""Writing a page, with a button for each thing that it can hold. Every keystroke is saved."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import type_into
from tankards.app.handlers.page_in_play import require_privacy
from tankards.app.taps import call, with_input
from tankards.features.merging.notices import conflict_offers
from tankards.features.notebook.handlers import inserting, pages
from tankards.features.notebook.handlers.inserting import Snippet
from tankards.features.notebook.handlers.links import Kind, Targets
from tankards.features.notebook.markdown.parts import BlockKind
from tankards.features.notebook.markdown.references import plain
from tankards.features.pictures.views import picker
from tankards.model.scenes.page import Page
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.fields import text_area, text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint

_GROUPS = {Kind.PAGE: "Pages", Kind.PERSON: "People", Kind.ENCOUNTER: "Encounters"}
_HEADING = Snippet("## ", "A heading")
_PASSAGE = Snippet("> ", "Words to read aloud, or to show", line_start="> ")
_LIST = Snippet("1. ", "One thing", "\n2. Another\n3. A third\n4. A fourth", line_start="{}. ")


@dataclass(frozen=True)
class LinkSearch:
    """What is typed to narrow the list of things to link to."""

    text: str = ""


def editor(app: App, page: Page) -> h.Node:
    return h.section(class_="card page page-editor", aria_label="The page being written")[
        conflict_offers(app, app.store.pages, page.id),
        text_field("Title", page.name, with_input(pages.rename, page.id), hint="The first line"),
        _tools(app, page),
        text_area("Text", page.text, with_input(pages.write, page.id), 14),
        hint("It is saved as you type. Markdown works: **bold**, *italic*, - lists and tables."),
    ]


def _tools(app: App, page: Page) -> h.Node:
    def tool(sign: str, name: str, snippet: Snippet) -> h.Node:
        return button([icon(sign), name], call(inserting.insert, page.id, snippet))

    return h.div(class_="page-tools", role="group", aria_label="Insert")[
        tool("heading", "Heading", _HEADING),
        tool("quote", "Passage", _PASSAGE),
        picker("Picture", with_input(inserting.insert_picture, page.id)),
        button([icon("link"), "Link"], opens(call(_link_dialog, page.id), LinkSearch())),
        tool("list-ordered", "List", _LIST),
        tool("gift", "Loot", _block(BlockKind.LOOT, "40 coins, a brass key")),
        tool("hourglass", "Track", _block(BlockKind.TRACK, "The torch: 6, shown")),
        tool("dices", "Roll", _block(BlockKind.ROLL, _sample_request(app, page))),
    ]


def _block(kind: BlockKind, sample: str) -> Snippet:
    return Snippet(f"```{kind.value}\n", sample, "\n```")


def _sample_request(app: App, page: Page) -> str:
    campaign = campaigns.find(app, page.campaign)
    skill = campaign.skills[0].name if campaign and campaign.skills else "A skill"
    return f"{skill} against 10; fail: 1d6 damage"


def _link_dialog(app: App, page_id: str) -> Dialog:
    require_privacy(app)
    typed = app.draft(LinkSearch).text
    every = Targets(app, pages.being_edited(app, page_id).campaign).all
    found = [each for each in every if plain(typed) in plain(each.name) and each.id != page_id]
    groups: list[h.Node] = []
    for kind, title in _GROUPS.items():
        listed = [
            choice(each.name, None, call(inserting.insert_link, page_id, each))
            for each in found
            if each.kind is kind
        ]
        groups += [[h.h3[title], listed]] if listed else []
    search = text_field("Find", typed, with_input(type_into, LinkSearch))
    return Dialog("Link to", [search, groups or hint("Nothing has that name.")])
