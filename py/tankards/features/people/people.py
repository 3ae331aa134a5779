"""The card of those who are in the scene, and the tap that opens a person's dialog."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.people import listed
from tankards.app.handlers.scenes import people_in
from tankards.app.taps import Tap, call
from tankards.features.people import person_dialog, picker
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.ui.turn.conditions import condition_chips
from tankards.ui.widgets import layout
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint

__all__ = ["card", "listed", "opener"]


def opener(campaign_id: str, person_id: str) -> Tap:
    """Make the tap that opens a saved person, or one of the campaign's foes, in a dialog."""
    return opens(call(person_dialog.dialog, campaign_id, person_id))


def card(app: App, campaign: Campaign) -> h.Node:
    """Draw those who are in the scene, and the button that brings in more."""
    there = [_person(app, campaign, each) for each in people_in(app, campaign.id)]
    return layout.card(
        "People in the scene",
        there or hint("Nobody yet. Players can aim their rolls at whoever is here."),
        button([icon("plus"), "Bring someone in"], picker.opener(campaign.id)),
    )


def _person(app: App, campaign: Campaign, person: Character) -> h.Node:
    held = person.vitals.conditions
    about = not app.store.preferences.shared_screen and person.profile.concept
    return [
        choice(
            person.name,
            about,
            opener(campaign.id, person.id),
            picture=profile_emblem(person.profile, foe=True),
            aside=icon("chevron-right"),
        ),
        bool(held) and chips(condition_chips(held)),
    ]
