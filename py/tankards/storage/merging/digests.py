"""Digests of the values that a campaign has had, to tell old values from new ones."""

from dataclasses import replace

from tankards.model.basics.memo import memo
from tankards.model.content.campaign import MAX_DIGESTS, Campaign
from tankards.storage.checksums import checksum
from tankards.storage.converter import to_data, to_json
from tankards.storage.merging.documents import layout_of

PUBLIC = ""  # the section of all but the foes


@memo
def digests_of(campaign: Campaign) -> dict[str, str]:
    """Return a digest of each path together with its value."""
    layout = layout_of(campaign)

    def digest(path: str, value: object) -> str:
        return checksum(path + to_json(to_data(value, layout.part_at(path).type_at(path))))

    return {path: digest(path, value) for path, value in layout.values(campaign).items()}


def knowing(campaign: Campaign, other: Campaign) -> Campaign:
    """Note that a campaign has had another's values, so that they are no news from the site."""
    latest = dict.fromkeys(digests_of(other).values())
    earlier = [each for each in campaign.known_values.split() if each not in latest]
    return replace(campaign, known_values=" ".join([*earlier, *latest][-MAX_DIGESTS:]))
