"""This evening's log, as a card for the GM's home."""

from itertools import islice

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.campaign_log import CampaignLog, this_evening
from tankards.app.route import to
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.evenings import evening_of
from tankards.model.rolls.log import cards, entries_seen_by
from tankards.ui.results.log import drawn_cards
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, hint, pair

SHOWN = 8  # cards. The evening's own screen has them all.


def log_card(app: App, campaign: Campaign) -> h.Node:
    """Draw the end of this evening's log, with the ways to its recap and to search."""
    evening = this_evening(app)
    seen = entries_seen_by(app.viewer, CampaignLog(app, campaign).entries(lambda _: None))
    latest = list(islice(cards(seen), SHOWN))
    tonight = [each for each in latest if evening_of(each[0].entry) == evening]
    last = evening_of(latest[0][0].entry) if latest and not tonight else evening
    return card(
        "This evening",
        pair(
            link(
                [icon("feather"), "Recap" if last == evening else "Last recap"],
                to("sessions", last),
            ),
            link([icon("scroll-text"), "Search"], to("sessions")),
        ),
        drawn_cards(app, tonight, "This evening's log", "evening"),
        not tonight and hint("Nothing has happened yet."),
        css_class="evening-log",
    )
