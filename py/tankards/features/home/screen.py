"""The GM's home, at `#/table` and `#/party`: the party, the page, the people and the tracks."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.characters import characters_of
from tankards.app.route import to
from tankards.features.asking import asking
from tankards.features.giving import giving
from tankards.features.live import screen as live
from tankards.features.notebook.loading import page_card
from tankards.features.party.table import other_parties, party_card
from tankards.features.people import people
from tankards.features.sessions.log_card import log_card
from tankards.features.showing import views as showing
from tankards.features.tracks.card import tracks_card
from tankards.model.basics.participants import GM
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice_link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import heading, pair


def screen(app: App) -> Screen:
    campaign = campaigns.active(app)
    table = live.gm_cards(app)
    body = [
        heading("Your table", campaign.name),
        h.div(class_="home")[
            h.div(class_="home-now stack")[
                table.first,
                _fights(app, campaign),
                asking.card(app, campaign),
                showing.card(app, campaign),
            ],
            h.div(class_="home-party stack")[party_card(app, campaign)],
            h.div(class_="home-scene stack")[
                people.card(app, campaign),
                tracks_card(app, campaign),
            ],
            h.div(class_="home-page stack")[page_card(app, campaign)],
            h.div(class_="home-table stack")[
                log_card(app, campaign), table.last, other_parties(app, campaign)
            ],
        ],
    ]
    ask = button([icon("dices"), "Ask for a roll"], asking.opener(campaign.id), "main")
    bar = bool(characters_of(app, campaign)) and pair(ask, giving.give_button(campaign))
    follow = asking.card_to_follow(app, campaign.id)
    return Screen("Your table", body, bar, without_log=True, roomy=True, follow=follow)


def _fights(app: App, campaign: Campaign) -> h.Node:
    """Lead back to the fight that was last open, while it is on."""
    fight = app.store.encounters.get(app.store.preferences.encounter)
    if not (fight and fight.is_on and fight.campaign == campaign.id):
        return None
    name = named(fight.name) if app.viewer is GM else "The fight"
    return choice_link(name, "Back to the fight", to("combat", fight.id), icon("swords"))
