"""A GM's own campaign and the shipped pack, and ways to vary them."""

from dataclasses import replace

from support.table import AVATAR, CAMPAIGNS, TANKARDS, new_app
from support.user import User
from tankards.app.handlers import campaigns
from tankards.storage.exchange.campaign_file import read_file

PACK = read_file((CAMPAIGNS / "court-and-market.pack.toml").read_bytes())
ROAD = replace(AVATAR, id="road", name="The Road", revision=3)


def with_trick(campaign, trick_id, **changes):
    tricks = (replace(t, **changes) if t.id == trick_id else t for t in campaign.tricks)
    return replace(campaign, tricks=tuple(tricks))


def site(*own):
    return (*own, AVATAR, TANKARDS, PACK)


def gm(route, hosted=None, **options):
    app = new_app(hosted=hosted or site(ROAD), **options)
    app.store.preferences = replace(app.store.preferences, gm=True)
    return User(route, app)


def set_trick_die(app, campaign_id, sides):
    campaigns.change_setting(app, campaign_id, "trick_die", sides)
