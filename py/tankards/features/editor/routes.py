"""Picks the editor's screen for an address under `#/campaign/`. `?of=ID` names the campaign."""

from dataclasses import replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaign_copies, campaigns
from tankards.app.handlers.navigation import in_campaign
from tankards.app.route import to
from tankards.features.campaign.entry_kinds import names_of
from tankards.features.campaign.status import gm_switch
from tankards.features.editor import lists, overview, packs, starting
from tankards.features.editor.forms import (
    budget,
    condition,
    feat,
    ready,
    sample_encounter,
    skill,
    trick,
)
from tankards.features.editor.frame import back_bar, kinds_of
from tankards.features.merging.notices import conflict_offers
from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind, entries_of
from tankards.model.content.profile import Profile
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.ui.screen import Screen
from tankards.ui.widgets.layout import card, empty, heading


def screen(app: App) -> Screen:
    campaign, place, entry_id = campaign_copies.addressed(app), *map(app.view.route.part, (1, 2))
    if not app.store.preferences.gm:
        body = [
            heading("For the GM", "Players may find spoilers here."),
            card(None, gm_switch(app)),
        ]
        return Screen("For the GM", body, stage="closed")
    if place == "new" or not campaigns.id_in_address(app):
        return starting.screen(app)
    if campaign is None:
        gone = empty("map", "That campaign is not on this device.")
        return Screen(
            "Not found", [heading("Not found"), gone], back_bar("Campaign", to("campaign"))
        )
    if (place, entry_id) == ("edit", "budget"):
        return budget.screen(app, campaign)
    if place == "packs":
        return packs.screen(app, campaign)
    kind = next((each for each in kinds_of(campaign) if each == place), None)
    if kind is None:
        return overview.screen(app, campaign)
    if not entry_id:
        return lists.screen(app, campaign, kind)
    entry = _entry(app, campaign, kind, entry_id)
    offers = conflict_offers(app, app.store.campaigns, campaign.id, f"{kind}/{entry_id}")
    return replace(entry, body=[h.div(class_="slot")[offers], entry.body])


def _entry(app: App, campaign: Campaign, kind: EntryKind, entry_id: str) -> Screen:
    entry = next((each for each in entries_of(campaign, kind) if each.id == entry_id), None)
    if entry is None:
        gone = empty("map", f"{campaign.name} has no such {names_of(kind).one}.")
        bar = back_bar(names_of(kind).title, in_campaign(campaign.id, kind))
        return Screen("Not found", [heading("Not found"), gone], bar)
    match entry:
        case Skill():
            return skill.screen(app, campaign, entry)
        case Feat():
            return feat.screen(app, campaign, entry)
        case Trick():
            return trick.screen(app, campaign, entry)
        case Condition():
            return condition.screen(campaign, entry)
        case Profile():
            return ready.screen(app, campaign, kind, entry)
        case SampleEncounter():
            return sample_encounter.screen(campaign, entry)
        case _:
            assert_never(entry)
