"""The GM's home, at `#/table` and `#/party`: the party, the page, the people and the tracks."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.characters import characters_of
from tankards.app.route import to
from tankards.features.asking import asking
from tankards.features.campaign.status import gm_switch
from tankards.features.giving import giving
from tankards.features.live import screen as live
from tankards.features.notebook.screen import page_card
from tankards.features.party.table import party_card
from tankards.features.people import people
from tankards.features.sessions.log_card import log_card
from tankards.features.showing import views as showing
from tankards.features.television import opening as television
from tankards.features.tracks.card import tracks_card
from tankards.model.basics.participants import GM
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice_link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, pair

TITLE = "Your table"


def screen(app: App) -> Screen:
    campaign = campaigns.active(app)
    if not app.store.preferences.gm:
        body = [
            heading("The party", campaign.name),
            party_card(app, campaign),
            card(None, gm_switch(app)),
        ]
        return Screen("The party", body)
    table = live.gm_cards(app)
    playing = [
        table.first,
        _fight(app, campaign),
        asking.card(app, campaign),
        showing.card(app, campaign),
        party_card(app, campaign),
        people.card(app, campaign),
        tracks_card(app, campaign),
    ]
    play = h.div(class_="stack")[playing]
    page = h.div(class_="home-page stack")[page_card(app, campaign)]
    has_party = bool(characters_of(app, campaign))
    home = h.div(class_="home")[
        # Until there are players or a table is open, the GM is preparing.
        [play, page] if has_party or app.live.is_on else [page, play],
        h.div(class_="stack")[log_card(app, campaign), television.controls(app), table.last],
    ]
    ask = button([icon("dices"), "Ask for a roll"], asking.opener(campaign.id), "main")
    return Screen(
        TITLE,
        [h.h1(class_="unseen", tabindex="-1")[TITLE], home],
        has_party and pair(ask, giving.give_button(campaign)),
        without_log=True,
        follow=asking.card_to_follow(app, campaign.id) or table.follow,
        css_class="full-width",
    )


def _fight(app: App, campaign: Campaign) -> h.Node:
    """Lead back to the fight that was last open, while it is on."""
    fight = app.store.encounters.get(app.store.preferences.encounter)
    if not (fight and fight.is_on and fight.campaign == campaign.id):
        return None
    name = named(fight.name) if app.viewer is GM else "The fight"
    return choice_link(name, "Back to the fight", to("combat", fight.id), icon("swords"))
