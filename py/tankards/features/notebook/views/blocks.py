"""The loot, tracks and requests for rolls that a page has ready, each with its button."""

import re
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.taps import call
from tankards.features.asking import asking
from tankards.features.giving import giving
from tankards.features.notebook.markdown.parts import Block, BlockKind
from tankards.features.tracks.card import track_row
from tankards.mechanics.errors import RulesError
from tankards.mechanics.field_types import MAX_NAME, MAX_VALUE
from tankards.model.basics.ids import digest
from tankards.model.content.campaign import Campaign
from tankards.model.content.loot import read_loot
from tankards.model.scenes.page import Page
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.words import counted

_TRACK = re.compile(
    r"(?P<name>.*[^\s:,])[\s:,]+(?P<end>[0-9]{1,9})(?: steps?)?"
    r"(?:[, ]+(?P<sight>shown|hidden))?\.?",
    re.IGNORECASE,
)


def block(app: App, campaign: Campaign | None, page: Page, part: Block) -> h.Node:
    """Draw a block's controls, or only its text if the page's campaign is gone."""
    content = _controls(app, campaign, page, part) if campaign else h.pre[part.text]
    title = part.title and h.p(class_="prepared-title")[part.title]
    return h.div(class_="prepared")[title, content]


def _controls(app: App, campaign: Campaign, page: Page, part: Block) -> h.Node:
    lines = [" ".join(each.split()) for each in part.text.split("\n") if each.strip()]
    match part.kind:
        case BlockKind.LOOT:
            source = f"{page.id}-{digest(part.name, str(part.repeat))}"
            return giving.loot_card(app, campaign.id, read_loot(part.text), source)
        case BlockKind.TRACK:
            return [_track(app, campaign, each) for each in lines]
        case BlockKind.ROLL:
            return [_request(app, campaign, each) for each in lines]
        case _:
            assert_never(part.kind)


def _track(app: App, campaign: Campaign, line: str) -> h.Node:
    found = _TRACK.fullmatch(line) if len(line) <= 2 * MAX_NAME else None
    if not (found and 1 <= int(found["end"]) <= MAX_VALUE):
        how = f"Write a name and an end from 1 to {MAX_VALUE}, as in “The torch: 6, shown”."
        return _mistake(line, how)
    name, end, shown = found["name"], int(found["end"]), (found["sight"] or "").lower() == "shown"
    if running := scenes.track_named(scenes.of(app, campaign.id), name):
        return h.ul(class_="tracks")[track_row(campaign.id, running)]
    detail = f"{counted(end, 'step')}, {'shown to' if shown else 'hidden from'} the table"
    start = call(scenes.add_track, campaign.id, name, end, shown)
    return _line("hourglass", [h.b[name], " ", h.small[detail]], button("Start the track", start))


def _request(app: App, campaign: Campaign, line: str) -> h.Node:
    try:
        asking.prepared(app, campaign, line)
    except RulesError as mistake:
        return _mistake(line, str(mistake))
    roll, _, follows = line.partition(";")
    words: h.Node = [h.b[roll], " ", follows and h.small[follows.strip()]]
    return _line("dices", words, button("Ask for this roll", asking.opener(campaign.id, line)))


def _mistake(line: str, reason: str) -> h.Node:
    return _line("triangle-alert", [h.b[line], " ", h.small(class_="problem")[reason]], None)


def _line(sign: str, words: h.Node, control: h.Node) -> h.Node:
    return h.div(class_="prepared-line")[icon(sign), h.span(class_="words")[words], control]
