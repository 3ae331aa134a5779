"""The list of a campaign's pages: searching it, ordering it, and its files."""

from dataclasses import replace
from functools import partial

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, scenes
from tankards.app.handlers.controls import toggle_fold
from tankards.app.route import Route
from tankards.app.taps import call, with_input
from tankards.features.notebook import adventure_offer
from tankards.features.notebook.handlers import pages
from tankards.features.notebook.markdown.references import plain
from tankards.features.notebook.markdown.titles import without_marks
from tankards.features.notebook.views import file_controls
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.scenes.page import Page
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, fold, hint

_FIND = "find"  # the key of the search in the address, where it outlasts opening a page
_ORDERING = "ordering-pages"  # among the view's folds
_BEFORE_A_FIND, _EXCERPT = 24, 90  # characters


def contents(app: App, campaign: Campaign, open_id: str) -> h.Node:
    """Draw the list, with the open page marked, and any pages of campaigns that are gone."""
    listed = pages.of_campaign(app, campaign.id)
    typed = dict(app.view.route.query).get(_FIND, "")
    is_ordering = _ORDERING in app.view.folds and len(listed) > 1 and not typed
    in_play = scenes.of(app, campaign.id).page
    rows = [
        h.li[
            _entry(app, page, index + 1, excerpt, page.id == open_id, page.id == in_play),
            is_ordering and _order_buttons(page, index, len(listed)),
        ]
        for index, page in enumerate(listed)
        if (excerpt := _excerpt(page, typed)) is not None
    ]
    order = button("Change the order", call(toggle_fold, _ORDERING), "quiet", pressed=is_ordering)
    return h.section(
        class_="card contents", aria_label="Pages", data_place=f"contents-{campaign.id}"
    )[
        button([icon("plus"), "New page"], call(pages.new, campaign.id), "main"),
        bool(listed or typed) and text_field("Search the pages", typed, with_input(_search)),
        h.ol[rows]
        if rows
        else bool(typed) and h.p(class_="muted", role="status")["No page has that."],
        h.div(class_="contents-tools")[
            len(listed) > 1 and not typed and order,
            file_controls.import_picker(campaign.id),
            bool(listed) and file_controls.export_button(campaign.id, campaign.name),
            bool(listed) and adventure_offer.offer_button(app, campaign),
        ],
        _left_over(app, campaign, open_id),
    ]


def _search(app: App, text: str) -> None:
    app.go(replace(app.view.route, query=((_FIND, text),) if text else ()))


def _excerpt(page: Page, typed: str) -> str | None:
    """Get the line that a search finds, "" if its title is enough, or None if it is not found."""
    words = plain(typed).split()
    title = plain(page.title)
    wanted = [each for each in words if each not in title]
    if not wanted:
        return ""
    text = plain(page.text)
    if not all(each in text for each in wanted):
        return None
    lines = (each for each in page.text.split("\n") if wanted[0] in plain(each))
    line = without_marks(next(lines, "").lstrip("#>- "))
    start = line.rfind(" ", 0, max(line.casefold().find(wanted[0]) - _BEFORE_A_FIND, 0)) + 1
    end = start + _EXCERPT
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))


def _entry(
    app: App, page: Page, number: int, excerpt: str, is_open: bool, in_play: bool = False
) -> h.Node:
    address = Route(pages.address_of(page.id).path, app.view.route.query)
    has_two = bool(app.store.pages.conflicts(page.id))
    return _link(address, number, page.title, excerpt, is_open, in_play, has_two)


@cached_by_value
def _link(
    address: Route,
    number: int,
    title: str,
    excerpt: str,
    is_open: bool,
    in_play: bool,
    has_two: bool,
) -> h.Node:
    return h.a(href=str(address), aria_current="page" if is_open else None, data_number=number)[
        h.span(class_="words")[h.b[title], " ", excerpt and h.small[excerpt]],
        in_play and chip("in play"),
        has_two and chip("two versions", css_class="bad"),
    ]


def _order_buttons(page: Page, index: int, count: int) -> h.Node:
    def move_button(way: str, place: int, end: str) -> h.Node:
        reason = None if 0 <= place < count else f"It is the {end} page."
        tap = call(pages.move_by, page.id, place - index)
        return icon_button(
            f"chevron-{way}", f"Move {way}: {page.title}", tap, disabled_reason=reason
        )

    return [move_button("up", index - 1, "first"), move_button("down", index + 1, "last")]


def _left_over(app: App, campaign: Campaign, open_id: str) -> h.Node:
    """Draw a fold for each campaign that has left pages behind."""

    def group(old_id: str, name: str) -> h.Node:
        listed = enumerate(pages.of_campaign(app, old_id), 1)
        return [
            hint("That campaign is not on this device."),
            h.ol[[h.li[_entry(app, each, n, "", each.id == open_id)] for n, each in listed]],
            button("Move them to this campaign", call(pages.adopt, old_id, campaign.id)),
            file_controls.export_button(old_id, name),
        ]

    names = {each.campaign: named(each.campaign_name) for each in app.store.pages.all()}
    return [
        fold(f"pages-{old_id}", f"Pages of {name}", app.view.folds, partial(group, old_id, name))
        for old_id, name in names.items()
        if not campaigns.find(app, old_id)
    ]
