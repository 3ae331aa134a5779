"""`#/notebook`, `#/notebook/ID` and `#/notebook/ID/edit`.

A wide screen has the list of pages beside the one that is open. A phone has one or the other.
"""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, scenes
from tankards.app.handlers.page_in_play import require_privacy
from tankards.app.route import Route, to
from tankards.app.taps import call, with_input
from tankards.features.notebook import adventure_offer
from tankards.features.notebook.files import exporting
from tankards.features.notebook.handlers import pages
from tankards.features.notebook.views.body import page_body, play_button
from tankards.features.notebook.views.contents import contents
from tankards.features.notebook.views.editor import editor
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.content.campaign import Campaign
from tankards.model.scenes.page import Page
from tankards.ui.screen import Dialog, Screen
from tankards.ui.widgets.buttons import button, icon_button, link, opens
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, empty, heading, pair

_NOTHING_YET = (
    "Scenes, places and people go here, with what to read aloud, pictures to show and loot to "
    "give. Players never get a page."
)


def screen(app: App) -> Screen:
    campaign, (page_id, mode) = campaigns.active(app), map(app.view.route.part, (1, 2))
    if mode == "edit" and len(page_id) <= MAX_NAME:
        page = pages.being_edited(app, page_id)
        done = button([icon("check"), "Done"], call(pages.finish, page_id), "main wide")
        title = "Edit the page" if app.store.pages.get(page_id) else "New page"
        narrow = [h.h1(class_="unseen", tabindex="-1")[title]]
        return _framed(app, campaign, page_id, narrow, editor(app, page), done)
    opened = app.store.pages.get(page_id) if page_id else None
    if shown := opened or (not page_id and app.device.wide and _to_begin_with(app, campaign)):
        return _framed(app, campaign, shown.id, None, _reading(app, shown), _bar(app, shown))
    if page_id:
        note: h.Node = card(None, empty("feather", "That page is not on this device."))
    else:
        is_blank = not pages.of_campaign(app, campaign.id)
        note = is_blank and card(
            None, empty("feather", _NOTHING_YET), adventure_offer.offer(app, campaign)
        )
    top = [heading("Notebook", campaign.name)]
    body = [note] if app.device.wide else [note, contents(app, campaign, "")]
    return _framed(app, campaign, "", top, body, _back_to_fight(app, campaign.id))


def _framed(
    app: App, campaign: Campaign, page_id: str, narrow_top: h.Node, content: h.Node, bar: h.Node
) -> Screen:
    """Put the list of pages beside `content`, or on a phone `narrow_top` above it."""
    body = [narrow_top, content]
    if app.device.wide:
        columns = h.div(class_="notebook")[contents(app, campaign, page_id), content]
        body = [heading("Notebook", campaign.name), columns]
    return Screen("Notebook", body, bar, roomy=True, css_class="in-notebook")


def _to_begin_with(app: App, campaign: Campaign) -> Page | None:
    listed, in_play = pages.of_campaign(app, campaign.id), scenes.of(app, campaign.id).page
    return next((each for each in listed if each.id == in_play), next(iter(listed), None))


def _reading(app: App, page: Page) -> h.Node:
    level = 2 if app.device.wide else 1
    title = (h.h2 if app.device.wide else h.h1)(class_="page-title", tabindex="-1")[page.title]
    return h.article(class_="card page")[
        h.div(class_="page-actions screen-only")[
            play_button(app, page),
            button([icon("pencil"), "Edit"], call(pages.edit, page.id)),
            icon_button("ellipsis", "Page menu", opens(call(_menu, page.id))),
        ],
        title,
        page_body(app, page, level),
        _neighbours(app, page),
    ]


def _neighbours(app: App, page: Page) -> h.Node:
    listed = pages.of_campaign(app, page.campaign)
    index = [each.id for each in listed].index(page.id)

    def leads_to(other: Page, which: str) -> h.Node:
        address = Route(pages.address_of(other.id).path, app.view.route.query)
        return h.a(href=str(address), class_=which.lower())[h.small[which], " ", h.b[other.title]]

    return (
        len(listed) > 1
        and h.div(class_="page-foot screen-only")[
            index > 0 and leads_to(listed[index - 1], "Previous"),
            index + 1 < len(listed) and leads_to(listed[index + 1], "Next"),
        ]
    )


def _bar(app: App, page: Page) -> h.Node:
    fight = _back_to_fight(app, page.campaign)
    if app.device.wide:
        return fight
    address = Route(("notebook",), app.view.route.query)
    return pair(link([icon("chevron-left"), "All pages"], address), fight)


def _back_to_fight(app: App, campaign_id: str) -> h.Node:
    fight = app.store.encounters.get(app.store.preferences.encounter)
    if not (fight and fight.is_on and fight.campaign == campaign_id):
        return None
    return link([icon("swords"), "Back to the fight"], to("combat", fight.id), "main wide")


def _menu(app: App, page_id: str) -> Dialog:
    require_privacy(app)
    page = pages.required(app, page_id)
    listed = [each.id for each in pages.of_campaign(app, page.campaign)]
    others = [each for each in pages.of_campaign(app, page.campaign) if each.id != page.id]
    places = enumerate(["First", *(f"After {each.title}" for each in others)])
    place = select(
        "Its place in the notebook",
        ((str(index), text) for index, text in places),
        str(listed.index(page.id)),
        with_input(_place, page.id),
    )
    return Dialog(
        page.title,
        [
            bool(others) and place,
            button([icon("download"), "Export this page"], call(exporting.export_page, page.id)),
            button([icon("trash"), "Delete this page"], call(pages.delete, page.id), "danger"),
        ],
    )


def _place(app: App, page_id: str, index: str) -> None:
    pages.move(app, page_id, int(index))
