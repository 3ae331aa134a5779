"""A campaign's status on screen: its revision, and whether this site hosts it as it is."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, preferences
from tankards.app.taps import call
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import game_name
from tankards.ui.widgets.buttons import switch
from tankards.ui.widgets.layout import chip, chips, row


def revision_text(campaign: Campaign) -> str:
    return f"{'Draft of revision' if campaign.is_draft else 'Revision'} {campaign.revision}"


def status_line(app: App, campaign: Campaign) -> h.Node:
    """Draw the game and the revision, and for a GM whether this site hosts that revision."""
    published = campaigns.is_published(app, campaign)
    told = published or campaign.is_draft or app.store.preferences.gm
    return chips(
        h.span(class_="muted")[f"{game_name(campaign.game)} rules · {revision_text(campaign)}"],
        told
        and (chip("On this site", css_class="faint") if published else chip("Not yet published")),
    )


def gm_switch(app: App) -> h.Node:
    control = switch(
        "I am the GM", app.store.preferences.gm, lambda on: call(preferences.set_gm, on)
    )
    return row(h.b["I am the GM"], control, "Shows foes, and lets you edit the campaign.")
