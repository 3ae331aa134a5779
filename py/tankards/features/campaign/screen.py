"""`#/campaign`: the active campaign, its table note and its settings. Below it is the editor."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, campaigns
from tankards.app.handlers.navigation import in_campaign
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.features.campaign.budget import budget_fold
from tankards.features.campaign.settings import settings_card, settings_to_read
from tankards.features.campaign.status import gm_switch, revision_text, status_line
from tankards.features.merging.notices import conflict_offers
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.content.games import game_name
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice, import_link, link
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, columns, heading, hint


def screen(app: App) -> Screen:
    campaign, gm = campaigns.active(app), app.store.preferences.gm
    note, settings = (_note_to_change, settings_card) if gm else (_note_to_read, settings_to_read)
    body = [
        heading(campaign.name, campaign.about),
        status_line(app, campaign),
        h.div(class_="slot")[
            (gm or campaign.has_own_edits)
            and conflict_offers(app, app.store.campaigns, campaign.id)
        ],
        columns(
            [
                card(None, gm_switch(app), gm and campaign.id and _gm_tools(campaign)),
                _campaigns(app, campaign, gm),
                gm and campaign.based_on in STARTERS and _from_starter(app, campaign),
            ],
            campaign.id and [budget_fold(campaign, app.view.folds), note(campaign)],
            campaign.id and [settings(campaign), _discard(app, campaign)],
        ),
    ]
    return Screen("Campaign", body, without_log=True)


def _gm_tools(campaign: Campaign) -> h.Node:
    from tankards.features.campaign.publishing import sending_buttons  # a player never needs it

    edit = link([icon("pencil"), "Edit the campaign"], in_campaign(campaign.id, "edit"), "main")
    return [edit, sending_buttons(campaign)]


def _from_starter(app: App, copy: Campaign) -> h.Node:
    from tankards.features.campaign import starter_additions  # it brings the editor's code

    return starter_additions.additions_card(app, copy)


def _campaigns(app: App, active: Campaign, gm: bool) -> h.Node:
    listed = [
        choice(
            [each.id == active.id and icon("check"), each.name],
            f"{game_name(each.game)} · {revision_text(each)}",
            call(campaigns.activate, each.id),
            pressed=each.id == active.id,
        )
        for each in campaigns.every(app)
    ]
    return card(
        "Campaigns",
        listed,
        gm and link([icon("plus"), "New campaign"], to("campaign", "new")),
        import_link(),
        link([icon("download"), "Backups"], to("saves")),
    )


def _note_to_change(campaign: Campaign) -> h.Node:
    note = text_area(
        "Table note", campaign.note, with_input(campaign_edits.write_note, campaign.id), 10
    )
    fate = (
        "A change to the note or a setting makes your own copy, and your characters move into it."
        if campaign.id in STARTERS
        else "Players get your changes once you share or publish them."
    )
    return card(None, note, hint(fate))


def _note_to_read(campaign: Campaign) -> h.Node:
    """Draw the note read-only. A player's edit would outlast the GM's updates."""
    return [
        hint("To change the table note or the settings, switch on “I am the GM”."),
        campaign.note and card("Table note", h.p(class_="written")[campaign.note]),
    ]


def _discard(app: App, campaign: Campaign) -> h.Node:
    if campaigns.is_published(app, campaign):
        return None
    from tankards.features.campaign import removal  # it brings the code that writes files

    return removal.removal_button(app, campaign)
