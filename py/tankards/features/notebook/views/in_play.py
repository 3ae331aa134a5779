"""The page in play, as a card for the GM's home and for beside a fight."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.page_in_play import put_in_play
from tankards.app.taps import call
from tankards.features.notebook.handlers import pages
from tankards.features.notebook.picking import page_picker
from tankards.features.notebook.views.body import page_body
from tankards.model.scenes.page import Page
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.icons import icon


def in_play_card(app: App, page: Page) -> h.Node:
    """Draw a page. Where it scrolls by itself, `page.js` keeps the place of its `data-place`."""
    listed = pages.of_campaign(app, page.campaign)
    index = [each.id for each in listed].index(page.id)

    def turn(step: int, sign: str, which: str) -> h.Node:
        if not 0 <= index + step < len(listed):
            return icon_button(
                sign, f"{which} page", stay, disabled_reason=f"There is no {which.lower()} page."
            )
        other = listed[index + step]
        tap = call(put_in_play, page.campaign, other.id)
        return icon_button(sign, f"{which} page: {other.title}", tap)

    stay = call(put_in_play, page.campaign, page.id)
    count = f"{index + 1} of {len(listed)}"
    pick = page_picker(page.campaign)
    onward = [
        button(
            [f"Turn to {each.title}", icon("chevron-right")],
            call(put_in_play, page.campaign, each.id),
        )
        for each in listed[index + 1 : index + 2]
    ]
    return h.section(class_="card page in-play", aria_label="The page in play")[
        h.div(class_="page-turner")[
            turn(-1, "chevron-left", "Previous"),
            button(f"Page {count}", pick, "quiet", label=f"Page {count}: pick another"),
            turn(1, "chevron-right", "Next"),
            icon_button("pencil", "Edit the page", call(pages.edit, page.id)),
        ],
        h.div(
            class_="page-scroll",
            data_place=page.id,
            role="group",
            aria_label=page.title,
            tabindex="0",
        )[h.h2(class_="page-title")[page.title], page_body(app, page), onward],
    ]
