"""`#/combat` and `#/combat/ID`."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.combat import aftermath, encounters, finished, preparing, running
from tankards.features.combat.fight import fight_of
from tankards.features.combat.samples import samples_card
from tankards.features.merging.notices import conflict_offers
from tankards.model.basics.participants import GM
from tankards.model.content.profile import named
from tankards.model.encounter.state import Encounter
from tankards.model.encounter.visibility import seen_by
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice, choice_link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, heading, hint
from tankards.ui.wording.words import counted


def screen(app: App) -> Screen:
    store, encounter_id = app.store, app.view.route.part(1)
    if encounter_id and not store.encounters.get(encounter_id):
        stub, lacking = store.finished.stubs.get(encounter_id), store.finished.open(encounter_id)
        if stub and lacking:
            return finished.lacking_screen(stub, lacking)
    encounter = store.encounters.get(encounter_id)
    if encounter is None:
        return _list(app)
    fight = fight_of(app, encounter.id)
    stage = aftermath if encounter.over else running if encounter.started else preparing
    shown: Screen = stage.screen(app, fight)
    offers = app.viewer is GM and conflict_offers(app, store.encounters, encounter.id)
    return replace(shown, body=[offers, shown.body]) if offers else shown


def _list(app: App) -> Screen:
    every = sorted(app.store.finished.unarchived(), key=lambda each: (not each.started, each.name))
    saved = [each for each in every if not is_other_campaign(app, each.campaign)]
    elsewhere = [each for each in every if is_other_campaign(app, each.campaign) and not each.over]
    chosen = app.chosen_campaign
    offered = [chosen] if chosen else campaigns.active_in_each_game(app, campaigns.active(app).game)
    active = [each for each in offered if each.id]
    new = [
        choice(
            [icon("plus"), f"New {named(campaign.name)} encounter"],
            None,
            call(encounters.create, campaign.id),
        )
        for campaign in active
    ]
    nothing = hint("No encounters yet. Make one now, or several ahead of the game.")
    over = finished.finished_card(app, [_entry(app, each) for each in saved if each.over])
    rows = [_entry(app, each) for each in saved if not each.over]
    others = bool(elsewhere) and fold(
        "other-campaigns",
        ["Other campaigns ", h.small[counted(len(elsewhere), "encounter")]],
        app.view.folds,
        lambda: [_entry(app, each) for each in elsewhere],
    )
    body = [
        heading("Combat"),
        card("Encounters", rows or (not over and nothing), new),
        over,
        [samples_card(app, each) for each in active],
        others,
    ]
    return Screen("Combat", body)


def _entry(app: App, encounter: Encounter) -> h.Node:
    state = f"round {encounter.round.number}" if encounter.started else "prepared"
    state = "over" if encounter.over else state
    in_sight = seen_by(app.viewer, encounter).encounter.combatants
    detail = f"{counted(len(in_sight), 'combatant')} · {state}"
    if is_other_campaign(app, encounter.campaign):
        detail = f"{campaigns.of(app, encounter).name} · {detail}"
    return choice_link(named(encounter.name), detail, to("combat", encounter.id))
