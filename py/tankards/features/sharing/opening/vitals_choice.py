"""Asking whose Health and conditions an updated character has: this device's, or those sent."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.features.sharing.opening.imports import VitalsChoice
from tankards.model.character.state import Character
from tankards.model.character.updates import with_vitals_of
from tankards.model.content.profile import named
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, hint, warning
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.conditions import chip_text
from tankards.ui.wording.words import health_text


def vitals_choice(app: App, held: Character, arriving: Character) -> h.Node:
    """Show both as they would be after the update. Nothing, if they agree."""
    if held.vitals == arriving.vitals or held.game is not arriving.game:
        return None
    chosen, full = app.draft(VitalsChoice), arriving.profile.health

    def option(title: str, outcome: Character, answer: VitalsChoice) -> h.Node:
        on = answer == chosen
        return choice([on and icon("check"), title], vitals_text(outcome), sets(answer), pressed=on)

    fight = characters.running_fight(app, held.id)
    return card(
        "Whose Health and conditions?",
        option("Keep this device's", with_vitals_of(held, arriving), VitalsChoice(as_sent=False)),
        option("Take those sent", arriving, VitalsChoice(as_sent=True)),
        held.profile.health != full
        and hint(f"Full Health goes from {held.profile.health} to {full}. Wounds count from that."),
        fight is not None
        and warning(f"{held.name} is fighting in {named(fight.name)}. It changes there too."),
    )


def vitals_text(character: Character) -> str:
    """Word Health and conditions, as in "10/16 Health, Prone"."""
    conditions = [chip_text(each.condition) for each in character.vitals.conditions]
    health = f"{health_text(character)} Health"
    return ", ".join([health, *(conditions or ["no conditions"])])
