"""The campaigns that a site hosts, as the one JSON text that the build hands to the page."""

import json
from collections import Counter
from collections.abc import Sequence

from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.table.campaign import Campaign


def bundle(campaigns: Sequence[Campaign]) -> str:
    counts = Counter(campaign.id for campaign in campaigns)
    if repeated := [campaign_id for campaign_id, count in counts.items() if count > 1]:
        raise Unreadable(*(f"Two campaign files have the id “{each}”." for each in repeated))
    data = [to_data(campaign) for campaign in campaigns]
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def unbundle(text: str) -> tuple[Campaign, ...]:
    return tuple(from_data(data, Campaign) for data in json.loads(text))
