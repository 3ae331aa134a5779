"""A campaign as the TOML file that a GM writes."""

import tomllib

from tankards.storage.converter import from_data
from tankards.storage.errors import Unreadable
from tankards.storage.formats import upgraded
from tankards.table.campaign import Campaign
from tankards.table.campaign_check import mistakes

MAX_BYTES = 2_000_000


def read_campaign(data: bytes) -> Campaign:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A campaign file can be at most {MAX_BYTES:,} bytes.")
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Unreadable("The file is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"The file is not valid TOML: {error}.") from None
    version = table.pop("format", 1)
    campaign = from_data(upgraded("campaign", table, version), Campaign)
    if problems := mistakes(campaign):
        raise Unreadable(*problems)
    return campaign


def summary(campaign: Campaign) -> str:
    counts = {
        "skills": campaign.skills,
        "feats": campaign.feats,
        "Tricks": campaign.tricks,
        "characters": campaign.characters,
        "foes": campaign.foes,
    }
    listed = ", ".join(f"{name}: {len(entries)}" for name, entries in counts.items())
    return f"{campaign.name} ({campaign.id}, revision {campaign.revision}). Holds {listed}."
