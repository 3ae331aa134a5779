"""The GM's controls for which rolls the table sees. A tab that runs no table has none."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import publishing
from tankards.app.taps import call
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.icons import icon


def rolls_switch(app: App) -> h.Node:
    shared = app.table.shared
    return shared is not None and toggle(
        "Show my rolls", shared.shows_rolls, lambda on: call(publishing.show_rolls, on)
    )


def rolls_text(app: App) -> str:
    shared = app.table.shared
    return "your rolls are shown" if shared and shared.shows_rolls else "your rolls are secret"


def offer_to_show(app: App) -> h.Node:
    """Offer to show the table the secret roll that is in the tray."""
    if (shared := app.table.shared) is None:
        return None
    told = {each.id for each in shared.log}
    rolls = filter(publishing.can_be_shown, app.view.shown)
    secret = next((each for each in rolls if each.id not in told), None)
    return secret is not None and button(
        [icon("eye"), "Show this roll to the table"], call(publishing.show_roll, secret.id), "wide"
    )
