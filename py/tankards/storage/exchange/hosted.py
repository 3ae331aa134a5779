"""The campaigns and packs that a site hosts, as one JSON text that the build hands to the page."""

import json
from collections.abc import Sequence

from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable


def bundle(contents: Sequence[Campaign | Pack]) -> str:
    """Write the packs and each campaign's latest revision as one text. Ids must not clash."""
    campaigns = _latest([each for each in contents if isinstance(each, Campaign)])
    packs = [each for each in contents if isinstance(each, Pack)]
    ids = [pack.id for pack in packs]
    if repeated := [each for each in dict.fromkeys(ids) if ids.count(each) > 1]:
        raise Unreadable(*(f"Two packs have the id “{each}”." for each in repeated))
    data = {"campaigns": [*map(to_data, campaigns)], "packs": [*map(to_data, packs)]}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def unbundle(text: str) -> tuple[Campaign | Pack, ...]:
    """Read the text that `bundle` wrote."""
    data = json.loads(text)
    return (
        *(from_data(each, Campaign) for each in data["campaigns"]),
        *(from_data(each, Pack) for each in data["packs"]),
    )


def _latest(campaigns: list[Campaign]) -> list[Campaign]:
    """Keep only the highest revision of each campaign.

    A second download often gets another name, and is then uploaded beside the first.
    """
    latest = {each.id: 0 for each in campaigns}
    for each in campaigns:
        latest[each.id] = max(latest[each.id], each.revision)
    newest = [each for each in campaigns if each.revision == latest[each.id]]
    ids = [each.id for each in newest]
    if tied := [each for each in latest if ids.count(each) > 1]:
        problem = "Two campaign files have the id “{}” and revision {}. Change or remove one."
        raise Unreadable(*(problem.format(each, latest[each]) for each in tied))
    return newest
