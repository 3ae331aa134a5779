"""`#/shown`, which has all that was shown, and the screen that a GM turns round."""

from itertools import groupby

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.features.pictures.views import picker
from tankards.features.showing import handlers, views
from tankards.model.scenes.handout import Handout
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, empty, fold, heading
from tankards.ui.wording.words import day

_OPEN_DAYS = 2  # the latest. Others start folded, so that their pictures are not read


def screen(app: App) -> Screen:
    if handout := app.store.handouts.get(app.view.route.part(1)):
        return _one(app, handout)
    newest_first = sorted(app.store.handouts.all(), key=lambda each: -each.at)
    days = groupby(newest_first, lambda each: _occasion(app, each))
    folds = [_day(app, title, list(shown), n < _OPEN_DAYS) for n, (title, shown) in enumerate(days)]
    nothing = empty("eye", "Whatever the GM shows to the table is kept here.")
    show = with_input(handlers.show_picture, app.live.campaign_id or campaigns.active(app).id)
    pick = _is_gm(app) and picker("Pick a picture and show it", show)
    return Screen(views.LIST_TITLE, [heading(views.LIST_TITLE), pick, folds or nothing])


def full_screen(app: App, handout: Handout) -> Screen:
    """Draw a handout by itself. The shell draws nothing else while it is up."""
    body = [
        h.h1(class_="unseen", tabindex="-1")["On the table"],
        views.handout(app, handout),
        button([icon("x"), views.TAKE_DOWN], call(handlers.leave_full_screen)),
    ]
    return Screen("On the table", body, stage="showing", css_class="turned-round", alone=True)


def _one(app: App, handout: Handout) -> Screen:
    comes_back = app.live.sends_handout(handout.id)
    remove = button(
        [icon("trash"), "Remove"],
        call(handlers.remove, handout.id),
        "danger",
        disabled_reason="The table is still sending it. Try another day." if comes_back else None,
    )
    back = link([icon("chevron-left"), "See all"], to("shown"), "bare")
    body = [
        heading("Shown to the table", _occasion(app, handout), back),
        views.handout(app, handout),
        chips(_is_gm(app) and views.button_for(app, handout), remove),
    ]
    return Screen(handout.name, body)


def _is_gm(app: App) -> bool:
    return app.store.preferences.gm and not app.live.is_a_players


def _day(app: App, title: str, shown: list[Handout], starts_open: bool) -> h.Node:
    def tiles() -> h.Node:
        return h.div(class_="handouts")[
            [
                link([views.thumbnail(app, each), h.span[each.name]], to("shown", each.id))
                for each in shown
            ]
        ]

    return fold(f"shown-{title}", title, app.view.folds, tiles, starts_open=starts_open)


def _occasion(app: App, handout: Handout) -> str:
    when, campaign = day(handout.at), campaigns.find(app, handout.campaign)
    return f"{when} · {campaign.name}" if campaign else when
