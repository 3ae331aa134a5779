"""The link to the party view."""

import htpy as h

from tankards.app.app import App
from tankards.app.route import to
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.icons import icon


def party_link(app: App) -> h.Node:
    """A link for the GM, and nothing for a player."""
    detail = "Health, conditions, rests and levels, and asking for a roll"
    return app.store.preferences.gm and choice_link(
        [icon("users"), "The party"], detail, to("party")
    )
