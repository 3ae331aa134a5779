"""A page's text as it is read, with the controls that stand in it."""

import re
from dataclasses import dataclass
from typing import assert_never

import htpy as h
from markupsafe import Markup

from tankards.app.app import App
from tankards.app.handlers import campaigns, scenes
from tankards.app.handlers.controls import then_close
from tankards.app.handlers.navigation import lead_to
from tankards.app.handlers.page_in_play import put_in_play, require_privacy
from tankards.app.route import to
from tankards.app.taps import Tap, call
from tankards.features.merging.notices import conflict_offers
from tankards.features.notebook.handlers import pages, rolling
from tankards.features.notebook.handlers.links import Kind, Target, Targets
from tankards.features.notebook.markdown.parts import (
    Block,
    NumberedList,
    PageLink,
    PagePicture,
    QuotationEnd,
    RowStart,
)
from tankards.features.notebook.markdown.references import last_part, plain
from tankards.features.notebook.markdown.rendering import Piece, name_in, pieces_of
from tankards.features.notebook.views import blocks, encounter_dialog
from tankards.features.people import people
from tankards.features.pictures.views import image
from tankards.features.showing.views import show_button
from tankards.model.basics.pictures import PICTURE_ID
from tankards.model.content.campaign import Campaign
from tankards.model.scenes.page import Page
from tankards.ui.screen import Dialog
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair
from tankards.ui.wording.words import signed

# A missing thing of such a name can be made as a page: it is no file, heading, person or fight.
_PAGE_NAME = re.compile(r"(?!person:|encounter:)[^#/%]+(?<!\.\w\w)(?<!\.\w\w\w)", re.IGNORECASE)
_ICONS = {Kind.PAGE: "feather", Kind.PERSON: "user", Kind.ENCOUNTER: "swords"}


def page_body(app: App, page: Page, title_level: int = 2) -> h.Node:
    """Draw what stands under a page's title, which is a heading of `title_level`."""
    campaign = campaigns.find(app, page.campaign)
    reader = _Reader(app, page, campaign, Targets(app, page.campaign))
    drawn = [reader.draw(each) for each in pieces_of(page.text, page.name, title_level)]
    return [
        conflict_offers(app, app.store.pages, page.id),
        h.div(class_="page-text")[drawn] if page.text.strip() else hint("Nothing is written yet."),
    ]


def play_button(app: App, page: Page) -> h.Node:
    """Draw the toggle that puts a page in play. One of a campaign that is gone has none."""
    if campaigns.find(app, page.campaign) is None:
        return None
    is_on = scenes.of(app, page.campaign).page == page.id
    tap = call(put_in_play, page.campaign, "" if is_on else page.id)
    return button([icon("play"), "In play" if is_on else "Put in play"], tap, pressed=is_on)


def page_dialog(app: App, page_id: str) -> Dialog:
    """Draw a linked page over the one that is being read."""
    require_privacy(app)
    page = pages.required(app, page_id)
    go = button(
        [icon("feather"), "Go to it"], call(then_close, call(lead_to, to("notebook", page.id)))
    )
    return Dialog(page.title, [page_body(app, page), pair(go, play_button(app, page))])


@dataclass(frozen=True)
class _Reader:
    """Draws the pieces of one page. It has no `campaign` if that is gone from the device."""

    app: App
    page: Page
    campaign: Campaign | None
    targets: Targets

    def draw(self, piece: Piece) -> h.Node:
        match piece:
            case Markup():
                return piece
            case PageLink():
                return self._link(piece)
            case PagePicture():
                return self._picture(piece)
            case QuotationEnd(text):
                return self._show_button(text=text)
            case RowStart(list_number, number):
                is_rolled = self._rolled(list_number) == number
                return Markup('<li class="rolled">' if is_rolled else "<li>")
            case NumberedList():
                return self._roller(piece)
            case Block():
                return blocks.block(self.app, self.campaign, self.page, piece)
            case _:
                assert_never(piece)

    def _show_button(self, text: str = "", picture: str = "") -> h.Node:
        if self.campaign is None:
            return None
        show = show_button(self.app, self.campaign.id, text=text, picture=picture)
        return h.span(class_="page-action")[show]

    def _link(self, part: PageLink) -> h.Node:
        target, typed = self.targets.find(self.page.links, part.address), name_in(part.address)
        if target:
            label = part.label or (typed if plain(typed) == plain(target.name) else target.name)
            content = [icon(_ICONS[target.kind]), label]
            return _inline_button(content, self._opener(target), "page-link")
        label = part.label or typed
        if not (self.campaign and _PAGE_NAME.fullmatch(part.address)):
            return label
        make = call(pages.new_named, self.page.campaign, typed)
        return _inline_button(
            [label, h.span(class_="unseen")[", make this page"]], make, "page-link new"
        )

    def _opener(self, target: Target) -> Tap:
        match target.kind:
            case Kind.PAGE:
                return opens(call(page_dialog, target.id))
            case Kind.PERSON:
                return people.opener(self.page.campaign, target.id)
            case Kind.ENCOUNTER:
                return opens(call(encounter_dialog.dialog, self.page.campaign, target.id))
            case _:
                assert_never(target.kind)

    def _picture(self, part: PagePicture) -> h.Node:
        found = PICTURE_ID.search(part.address)
        if not found:
            name = last_part(part.address)
            return h.span(class_="not-loaded")[f"The picture {name} has not been brought in."]
        show = self._show_button(picture=found[0])
        return h.span(class_="page-picture")[image(self.app, found[0], part.alt), show]

    def _rolled(self, list_number: int) -> int | None:
        row = self.app.draft(rolling.RolledRow)
        return row.number if (row.page, row.list_number) == (self.page.id, list_number) else None

    def _roller(self, listed: NumberedList) -> h.Node:
        dice, number = listed.dice, self._rolled(listed.list_number)
        notation = f"{dice.count if dice.count > 1 else ''}d{dice.sides}"
        notation += signed(listed.modifier) if listed.modifier else ""
        roll = call(rolling.roll_on, self.page.id, listed)
        rows = enumerate(listed.rows, listed.first)
        said: h.Node = [(h.b[f"{number}."], " ", row) for each, row in rows if each == number]
        return h.div(class_="page-action roller")[
            button(
                [icon("dices"), f"Roll {notation}"], roll, label=f"Roll {notation} on this list"
            ),
            h.p(role="status")[said],
        ]


def _inline_button(content: h.Node, tap: Tap, css_class: str) -> h.Node:
    """Draw a button that reads as a link in running text."""
    return h.button(type="button", class_=css_class, data_tap=tap_id(tap))[h.span[content]]
