"""The dialog that brings someone into the scene: new from a name, saved, or a campaign's foe."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, people, scenes
from tankards.app.handlers.controls import then_close, type_into
from tankards.app.taps import Tap, call, with_input
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.basics.names import typed_name
from tankards.model.character.state import Character
from tankards.model.encounter.new_combatants import QuickCombatant, quick_profile
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import choice, opens
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.fields import entry_form
from tankards.ui.widgets.origin import origin_mark


@dataclass(frozen=True)
class _NewPerson:
    name: str = ""


def opener(campaign_id: str) -> Tap:
    return opens(call(_dialog, campaign_id), _NewPerson())


def _dialog(app: App, campaign_id: str) -> Dialog:
    campaign = campaigns.required(app, campaign_id)
    there, saved = scenes.people_in(app, campaign_id), people.saved(app, campaign)

    def option(person: Character) -> h.Node:
        return choice(
            [person.name, person not in saved and origin_mark(person.profile.origin)],
            not app.store.preferences.shared_screen and person.profile.concept,
            call(then_close, call(people.bring_in, campaign_id, person.id)),
            picture=profile_emblem(person.profile, foe=True),
        )

    own = [option(each) for each in saved if each not in there]
    foes = [option(each) for each in people.listed(app, campaign) if each not in saved]
    new = entry_form(
        "Someone new, by name",
        app.draft(_NewPerson).name,
        with_input(type_into, _NewPerson),
        with_input(_make, campaign_id),
        "Add",
        MAX_NAME,
    )
    return Dialog(
        "Bring someone in",
        [new, own and [h.h3["Your people"], own], foes and [h.h3[f"From {campaign.name}"], foes]],
    )


def _make(app: App, campaign_id: str, name: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    people.bring_in_new(app, campaign, quick_profile(QuickCombatant(typed_name(name)), campaign))
    app.view.dialog = None
