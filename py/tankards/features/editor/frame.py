"""What the editor's screens have in common."""

from collections.abc import Iterable, Sequence

import htpy as h

from tankards.app.handlers.navigation import in_campaign
from tankards.app.route import Route
from tankards.app.taps import call
from tankards.features.campaign.entry_kinds import names_of
from tankards.features.editor import entries
from tankards.features.editor.bindings import order_buttons
from tankards.model.authoring.paths import list_of
from tankards.model.basics.problems import Problem
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind
from tankards.model.content.profile import named
from tankards.model.validation import entry_problems
from tankards.model.validation.wording import in_words
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import columns, heading, hint, pair, row, warning
from tankards.ui.wording.words import sentence


def kinds_of(campaign: Campaign) -> list[EntryKind]:
    """List the kinds of entry that the editor offers."""
    unused = () if campaign.has_tricks else (EntryKind.FEATS, EntryKind.TRICKS)
    return [kind for kind in EntryKind if kind not in unused]


def back_bar(text: str, route: Route) -> h.Node:
    return link([icon("chevron-left"), text], route, "wide")


def done_link(campaign: Campaign, kind: EntryKind) -> h.Node:
    return link([icon("check"), "Done"], in_campaign(campaign.id, kind), "main")


def entry_screen(
    campaign: Campaign, kind: EntryKind, entry: CampaignEntry, *cards: h.Node
) -> Screen:
    """Draw the screen that edits one entry: its heading, its problems, and columns of `cards`."""
    title, half = named(entry.name), len(cards) // 2
    body = [
        heading(title, f"{sentence(names_of(kind).one)} in {campaign.name}"),
        problem_list(entry_problems(entry, campaign)),
        columns(cards[:half], cards[half:]),
    ]
    return Screen(f"Edit {title}", body, pair(done_link(campaign, kind)))


def problem_list(problems: Iterable[Problem]) -> h.Node:
    """Draw the problems, in a slot that is always there so that no field loses its focus."""
    return h.div(class_="slot")[[warning(in_words(each)) for each in problems]]


def entry_tools(
    campaign: Campaign,
    kind: EntryKind,
    entry: CampaignEntry,
    peers: Sequence[str] = (),
    removal_note: str = "",
) -> h.Node:
    """Draw Move, Duplicate and Remove. `peers` are the ids that it can change places with."""
    order = order_buttons(campaign.id, list_of(kind), entry.id, peers or [entry.id])
    where = f"{peers.index(entry.id) + 1} of {len(peers)}" if peers else ""
    copy = call(entries.duplicate, campaign.id, kind, entry.id)
    remove = call(entries.remove, campaign.id, kind, entry.id)
    on_sheets = kind is not EntryKind.ENCOUNTERS
    kept = " Players' sheets keep their own copies." if on_sheets else "Prepared encounters stay."
    return [
        len(peers) > 1 and row("Place in its list", h.div(class_="cluster")[order], where),
        pair(
            button([icon("copy"), "Duplicate"], copy),
            button([icon("trash"), "Remove"], remove, "danger"),
        ),
        hint(removal_note, kept),
    ]
