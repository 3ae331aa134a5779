"""`#/join/ID`: where a campaign's link opens."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.taps import call
from tankards.features.backups.reminders import erasure_warning, reminders
from tankards.features.campaign.budget import budget_fold
from tankards.features.campaign.status import gm_switch, revision_text
from tankards.features.characters import roster
from tankards.features.characters.sheet import character_campaign
from tankards.features.characters.table_note import table_note
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.update_button import update_button
from tankards.ui.widgets.buttons import choice, import_link
from tankards.ui.widgets.layout import card, empty, heading, hint


def screen(app: App) -> Screen:
    campaign = campaigns.find(app, app.view.route.part(1))
    if campaign is None:
        return _looking() if app.device.looking_for_update else _not_here(app)
    folds = app.view.folds
    members = [each for each in characters.own(app) if each.campaign == campaign.id]
    body = [
        heading(campaign.name, "Pick a ready character, or make one."),
        erasure_warning(app),
        bool(members) and card("Yours", [roster.own_link(app, each) for each in members]),
        card(None, roster.ways_to_join(app, campaign)),
        _newcomers(app, campaign),
        table_note("join-note", campaign, folds),
        reminders(app),
        budget_fold(campaign, folds),
        card(None, gm_switch(app)),
        hint(revision_text(campaign)),
    ]
    return Screen(campaign.name, body)


def _newcomers(app: App, campaign: Campaign) -> h.Node:
    others = [
        choice(
            named(each.profile.name),
            f"Now in {campaigns.of(app, each).name}",
            call(character_campaign.move, each.id, campaign.id),
        )
        for each in characters.own(app)
        if each.game is campaign.game and each.campaign != campaign.id
    ]
    return others and card("Or bring one of yours", others)


def _looking() -> Screen:
    about = "It is not on this device yet. If the site has it, it opens here by itself."
    body = [heading("Looking for the campaign…"), empty("map", about), import_link()]
    return Screen("Looking for the campaign", body)


def _not_here(app: App) -> Screen:
    cause = (
        "This site has no campaign at that link, or there is no signal. One that was just "
        "published can take ten minutes to arrive; otherwise ask your GM for its file or long link."
    )
    body = [
        heading("Campaign not found"),
        empty("map", cause),
        update_button(app, "Look again"),
        import_link(),
    ]
    return Screen("Campaign not found", body)
