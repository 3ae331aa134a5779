"""The card of a campaign's settings, for the game that it plays."""

from typing import assert_never

import htpy as h

from tankards.app.handlers import campaigns
from tankards.app.taps import call
from tankards.model.content.campaign import Campaign, ShowOdds
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import switch
from tankards.ui.widgets.layout import card, row, rule
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.settings import Number, Switch, settings_of

_ODDS = "Beside each choice in play."


def _settings_card(campaign: Campaign) -> h.Node:
    """The settings with their controls, for the GM."""
    odds = switch(
        "Show odds",
        campaign.show_odds,
        lambda on: call(campaigns.change, campaign.id, ShowOdds(on)),
    )
    rows = [
        row(rule(each.name, each.rule), _control(campaign, each), each.about)
        for each in settings_of(campaign.game)
    ]
    return card("Settings", rows, row("Show odds", odds, _ODDS))


settings_card = cached_by_identity(
    _settings_card, reads=lambda it: (it.id, it.game, it.settings, it.show_odds)
)


def settings_to_read(campaign: Campaign) -> h.Node:
    """The settings without controls, for a player."""
    rows = [
        row(rule(each.name, each.rule), _value(each.read(campaign.settings)), each.about)
        for each in settings_of(campaign.game)
    ]
    return card("Settings", rows, row("Show odds", _value(campaign.show_odds), _ODDS))


def _value(value: int) -> h.Node:
    return h.b[("On" if value else "Off") if isinstance(value, bool) else str(value)]


def _control(campaign: Campaign, setting: Switch | Number) -> h.Node:
    match setting:
        case Switch(name, read=is_on, changed=turned):
            return switch(
                name,
                is_on(campaign.settings),
                lambda on: call(campaigns.change_setting, campaign.id, turned, on),
            )
        case Number(name, read=read, changed=changed, bounds=bounds):
            return stepper(
                name,
                read(campaign.settings),
                lambda value: call(campaigns.change_setting, campaign.id, changed, value),
                *bounds,
            )
        case _:
            assert_never(setting)
