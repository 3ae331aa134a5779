"""`#/campaign`: which campaign is active, its table note and its settings."""

from tankards.app import campaigns
from tankards.app.loop import App
from tankards.app.taps import call, with_input
from tankards.ui.campaign.settings import settings_card
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.layout import card, heading
from tankards.ui.words import GAMES


def screen(app: App) -> Screen:
    campaign = campaigns.active(app)
    others = [
        choice(
            each.name, GAMES[each.game], call(campaigns.activate, each.id), pressed=each is campaign
        )
        for each in campaigns.every(app)
    ]
    note = text_area("Table note", campaign.note, with_input(campaigns.write_note, campaign.id), 12)
    body = [
        heading(campaign.name, campaign.about),
        card("Campaigns", others),
        card(None, note),
        settings_card(campaign),
    ]
    return Screen("Campaign", body)
