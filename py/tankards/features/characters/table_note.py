"""A campaign's table note, shown to whoever joins it or makes a character."""

import htpy as h

from tankards.model.content.campaign import Campaign
from tankards.ui.widgets.layout import fold


def table_note(name: str, campaign: Campaign, folds: frozenset[str]) -> h.Node:
    """Draw a campaign's table note, if it has one, in the fold called `name`."""
    note = campaign.note
    return note and fold(name, "Table note", folds, lambda: h.p(class_="written")[note])
