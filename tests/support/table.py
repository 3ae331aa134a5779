"""The starter campaigns, and an app over memory that plays with them."""

from dataclasses import replace
from pathlib import Path

from tankards.app.app import App
from tankards.mechanics import ScriptedDice
from tankards.storage.exchange.campaign_file import read_file
from tankards.storage.exchange.character_export import export_character
from tankards.storage.merging.replica import first_replica
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store

CAMPAIGNS = Path(__file__).parents[2] / "static" / "campaigns"
TANKARDS = read_file((CAMPAIGNS / "tankards.toml").read_bytes())
AVATAR = read_file((CAMPAIGNS / "avatar.toml").read_bytes())
ADDRESS = "https://some-gm.github.io/tankards-and-tricks/"
UPLOAD_PAGE = "https://github.com/some-gm/tankards-and-tricks/upload/trunk/static/campaigns"
NOON = 1_767_268_800


def new_app(*faces, backend=None, archive=None, hosted=(AVATAR, TANKARDS), clock=lambda: NOON):
    """Give two apps one `backend` to make two tabs, or a reload."""
    store = Store(MemoryBackend() if backend is None else backend, archive)
    return App(
        store,
        hosted,
        dice=ScriptedDice(faces),
        clock=clock,
        address=ADDRESS,
        upload_page=UPLOAD_PAGE,
    )


def shipped_ids(campaign):
    """The ids by which a link may name a hosted campaign's content."""
    tables = (campaign.skills, campaign.feats, campaign.tricks, campaign.characters, campaign.foes)
    return {each.id for table in tables for each in table}


def exported_character(character, campaign, hosted=None, at=NOON, *, dots=True):
    """A character as a device would send it on which it had just been made."""
    export = export_character(first_replica(character, "p00000000"), campaign, hosted or {}, at)
    return export if dots else replace(export, dots=None)
