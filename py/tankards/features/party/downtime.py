"""The party view's card for giving."""

import htpy as h

from tankards.features.giving import giving
from tankards.model.content.campaign import Campaign
from tankards.ui.widgets.layout import card


def downtime_card(campaign: Campaign) -> h.Node:
    return card("Rewards", giving.buttons(campaign))
