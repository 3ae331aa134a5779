"""Digests, by which a campaign knows the values and the published files that it has had."""

import zlib
from collections.abc import Mapping
from dataclasses import replace

from tankards.model.basics.memo import memo
from tankards.model.content.campaign import (
    MAX_DIGESTS,
    Campaign,
)
from tankards.storage.converter import to_data, to_json
from tankards.storage.merging.documents import layout_of
from tankards.storage.merging.replica import (
    Replica,
)

PUBLIC = ""  # the section of all but the foes
_FILE = "file"  # with a digest, a name in `seen` for a published file that a copy grew from


@memo
def digests_of(campaign: Campaign) -> dict[str, str]:
    """Give a digest of each path together with its value."""
    layout = layout_of(campaign)

    def digest(path: str, value: object) -> str:
        text = path + to_json(to_data(value, layout.part_at(path).type_at(path)))
        return f"{zlib.crc32(text.encode(errors='replace')):x}"

    return {path: digest(path, value) for path, value in layout.values(campaign).items()}


def knowing(campaign: Campaign, other: Campaign) -> Campaign:
    """Note that a campaign has had another's values, so that they are no news from the site."""
    latest = dict.fromkeys(digests_of(other).values())
    earlier = [each for each in campaign.known_values.split() if each not in latest]
    return replace(campaign, known_values=" ".join([*earlier, *latest][-MAX_DIGESTS:]))


def noting_file(replica: Replica[Campaign]) -> Replica[Campaign]:
    """Note that this content goes to the site. Every copy that grows from this one will know."""
    seen = {**replica.dots.seen, _name_of_file(replica.document): replica.document.revision}
    return replace(replica, dots=replace(replica.dots, seen=seen))


def grew_from(replica: Replica[Campaign], hosted: Campaign) -> bool:
    """Say whether the site's file was made from this copy, or from one that it has met."""
    return _name_of_file(hosted) in replica.dots.seen


def without_files_before(revision: int, seen: Mapping[str, int]) -> dict[str, int]:
    return {
        name: time for name, time in seen.items() if not name.startswith(_FILE) or time >= revision
    }


def _name_of_file(campaign: Campaign) -> str:
    part_at = layout_of(campaign).part_at
    public = (it for path, it in digests_of(campaign).items() if part_at(path).section == PUBLIC)
    return f"{_FILE}{zlib.crc32(' '.join(sorted(public)).encode()):x}"
