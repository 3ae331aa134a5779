"""`#/campaign/new`: a campaign from a blank, or from a copy of another."""

from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaign_copies, campaigns
from tankards.app.handlers.controls import type_into
from tankards.app.handlers.navigation import in_campaign
from tankards.app.handlers.saving import backup_reminders
from tankards.app.history import Change
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.features.editor.frame import back_bar
from tankards.model.authoring import templates
from tankards.model.basics.names import typed_name
from tankards.model.content.campaign import Campaign, own_copy
from tankards.model.content.games import Game, game_name
from tankards.model.scenes.page import copied, in_order
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.layout import card, heading


def screen(app: App) -> Screen:
    name = text_field(
        "Name",
        app.draft(NewCampaign).name,
        with_input(type_into, NewCampaign),
        hint="The Salt Road",
    )
    copies = [
        choice(f"Copy {each.name}", each.about, call(start_from, each.id))
        for each in campaigns.every(app)
    ]
    blanks = [
        choice(f"Blank {game_name(game)}", "You write every skill.", call(start_blank, game))
        for game in Game
    ]
    body = [
        heading("New campaign", "Name it, then pick what it starts from."),
        card(None, name),
        copies and card("From a copy", copies),
        card("From nothing", blanks),
    ]
    return Screen("New campaign", body, back_bar("Campaign", to("campaign")))


@dataclass(frozen=True)
class NewCampaign:
    """The form of the New campaign screen."""

    name: str = ""


def start_blank(app: App, game: Game) -> None:
    name = typed_name(app.draft(NewCampaign).name)
    _start(app, templates.campaign(campaign_copies.new_campaign_id(name), name, game))


def start_from(app: App, campaign_id: str) -> None:
    name = typed_name(app.draft(NewCampaign).name)
    copy = own_copy(
        campaigns.required(app, campaign_id), campaign_copies.new_campaign_id(name), name
    )
    pages = (
        replace(each, campaign=copy.id, campaign_name=copy.name)
        for each in copied(in_order(app.store.pages.all(), campaign_id), new_id)
    )
    _start(app, copy, *(Change(app.store.pages, each.id, None, each) for each in pages))


def _start(app: App, campaign: Campaign, *pages: Change) -> None:
    new = Change(app.store.campaigns, campaign.id, None, campaign)
    app.commit(f"Start {campaign.name}", new, *pages)
    backup_reminders.start(app)
    campaigns.activate(app, campaign.id)
    app.go(in_campaign(campaign.id, "edit"))
