"""The button that asks whether a prepared fight is fair. The simulator is imported on its tap."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.combat.fight import Fight
from tankards.model.basics.participants import Role
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon


def fairness_button(app: App, fight: Fight) -> h.Node:
    """Draw the button once there is a foe, unless players are looking."""
    if app.viewer.role is not Role.GM or not any(each.foe for each in fight.encounter.combatants):
        return None
    return button([icon("chart-column"), "Is this fight fair?"], call(_ask, fight.encounter.id))


def _ask(app: App, encounter_id: str) -> None:
    from tankards.features.combat.fairness import dialog

    dialog.start(app, encounter_id)
