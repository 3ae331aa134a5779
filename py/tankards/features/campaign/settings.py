"""The card of a campaign's settings, for the game that it plays."""

import htpy as h

from tankards.app.handlers import campaign_edits
from tankards.app.taps import Tap, call
from tankards.mechanics.settings import RANGES
from tankards.model.content.campaign import Campaign, ShowOdds
from tankards.ui.view_cache import cached_element
from tankards.ui.widgets.buttons import switch
from tankards.ui.widgets.layout import card, row, rule
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.settings import Setting, settings_of

_ODDS = "Beside each choice in play."


def _settings_card(campaign: Campaign) -> h.Element:
    """The settings with their controls, for the GM."""
    odds = switch(
        "Show odds",
        campaign.show_odds,
        lambda on: call(campaign_edits.change, campaign.id, ShowOdds(on)),
    )
    rows = [
        row(rule(each.name, each.rule), _control(campaign, each), each.about)
        for each in settings_of(campaign)
    ]
    return card("Settings", rows, row("Show odds", odds, _ODDS), element_id="settings")


settings_card = cached_element(
    _settings_card, reads=lambda it: (it.id, it.game, it.has_tricks, it.settings, it.show_odds)
)


def settings_to_read(campaign: Campaign) -> h.Node:
    """The settings without controls, for a player."""
    rows = [
        row(rule(each.name, each.rule), _value(each.read(campaign.settings)), each.about)
        for each in settings_of(campaign)
    ]
    return card("Settings", rows, row("Show odds", _value(campaign.show_odds), _ODDS))


def _value(value: int) -> h.Node:
    return h.b[("On" if value else "Off") if isinstance(value, bool) else str(value)]


def _control(campaign: Campaign, setting: Setting) -> h.Node:
    def set_to(value: int) -> Tap:
        return call(campaign_edits.change_setting, campaign.id, setting.field, value)

    value = setting.read(campaign.settings)
    if isinstance(value, bool):
        return switch(setting.name, value, set_to)
    return stepper(setting.name, value, set_to, *RANGES[setting.field])
