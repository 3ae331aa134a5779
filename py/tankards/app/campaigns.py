"""Which campaign applies, and changing one."""

from dataclasses import replace
from functools import cache
from typing import Any

from tankards.app.history import Change
from tankards.app.loop import App, new_id
from tankards.mechanics.errors import IllegalMove
from tankards.table import campaign as rules
from tankards.table.campaign import Campaign, CampaignCommand
from tankards.table.character import Character
from tankards.table.encounter.state import Encounter
from tankards.table.preferences import used
from tankards.table.profile import Game


def find(app: App, campaign_id: str) -> Campaign | None:
    """Of the site's copy and this device's, the later revision."""
    copies = (app.store.campaigns.get(campaign_id), app.hosted.get(campaign_id))
    return max(filter(None, copies), key=lambda each: each.revision, default=None)


def required(app: App, campaign_id: str) -> Campaign:
    campaign = find(app, campaign_id)
    if campaign is None:
        raise IllegalMove("That campaign is no longer on this device.")
    return campaign


def every(app: App) -> list[Campaign]:
    ids = dict.fromkeys([*(each.id for each in app.store.campaigns.all()), *app.hosted])
    return [campaign for each in ids if (campaign := find(app, each))]


def of(app: App, document: Character | Encounter) -> Campaign:
    return find(app, document.campaign) or _stand_in(document.campaign, document.game)


def active(app: App, game: Game | None = None) -> Campaign:
    """The one last used; with `game`, the one last used for that game."""
    recent = (find(app, each) for each in app.store.preferences.campaigns)
    for candidates in (recent, app.hosted.values()):
        for campaign in candidates:
            if campaign and game in (None, campaign.game):
                return campaign
    return _stand_in("", game or Game.TANKARDS)


def activate(app: App, campaign_id: str) -> None:
    if find(app, campaign_id):
        app.prefer(campaigns=used(app.store.preferences.campaigns, campaign_id))


def change(app: App, campaign_id: str, command: CampaignCommand) -> None:
    stored = app.store.campaigns.latest(campaign_id)
    current = required(app, campaign_id)
    changes: list[Change] = []
    if stored is None:
        current = rules.own_copy(current, new_id())
        changes += _moved(app, campaign_id, current.id)
    after = rules.apply(current, command)
    changes.append(Change(app.store.campaigns, after.id, stored, after))
    run = (after.id, "note") if isinstance(command, rules.SetNote) else None
    app.commit("Change the campaign", *changes, run=run)
    activate(app, after.id)


def set_setting(app: App, campaign_id: str, field: str, value: Any) -> None:
    settings = replace(required(app, campaign_id).settings, **{field: value})
    change(app, campaign_id, rules.SetSettings(settings))


def write_note(app: App, campaign_id: str, text: str) -> None:
    change(app, campaign_id, rules.SetNote(text))


def _moved(app: App, old: str, new: str) -> list[Change]:
    """This device's characters and fights follow a campaign into its edited copy."""
    shelves = app.store.characters, app.store.encounters
    return [
        Change(shelf, each.id, each, replace(each, campaign=new))
        for shelf in shelves
        for each in shelf.all()
        if each.campaign == old
    ]


@cache
def _stand_in(campaign_id: str, game: Game) -> Campaign:
    """For a document whose campaign is not on this device: its own copies then apply."""
    return Campaign(id=campaign_id, name="No campaign", game=game)
