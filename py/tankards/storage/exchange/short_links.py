"""A campaign's link that holds only its difference from a base.

It is two zlib streams. The first is like any link's, so that an older app can tell that it needs
an update. It names the base and holds any dots. The second is the delta, compressed with the base's
own words.
"""

from tankards.model.content.campaign import Campaign
from tankards.storage.converter import to_data
from tankards.storage.deltas import applied, delta_between
from tankards.storage.exchange import links
from tankards.storage.exchange.bases import Base, compact, plain_data
from tankards.storage.exchange.exports import Export, from_envelope
from tankards.storage.exchange.links import ShortLink
from tankards.storage.exchange.photos import without_photos
from tankards.storage.exchange.untrusted_json import parse_json
from tankards.storage.formats import FORMAT
from tankards.storage.merging.dots import Dots

# Links depend on these. zlib looks back no further than the window.
_BYTES_PER_KEY = 8000
_WINDOW = 32_768


def encode(campaign: Campaign, base: Base, dots: Dots | None = None) -> str:
    """Compress a campaign, less its photos, into DATA that only `base` can open."""
    beside = {"dots": to_data(dots)} if dots else {}
    head = compact({"format": FORMAT, "kind": links.SHORT, "data": base.name, **beside})
    delta = compact(delta_between(base.data, plain_data(without_photos(campaign))))
    return links.as_letters(links.packed(head) + links.packed(delta, _words(base)), len(delta))


def complete(link: ShortLink, base: Base) -> Export:
    """Return the whole campaign, migrated and validated like any other, or raise `Unreadable`."""
    delta, _ = links.unpacked(link.packed_delta, len(link.payload), _words(base))
    data = applied(base.data, parse_json(delta))
    kind = "campaign"
    if link.dots is not None:
        kind, data = "sent-campaign", {"campaign": data, "dots": link.dots}
    return from_envelope({"format": link.format, "kind": kind, "data": data})


def _words(base: Base) -> bytes:
    """Make a compression dictionary from the start of each of a base's lists and texts."""
    starts = (compact({key: base.data[key]})[:_BYTES_PER_KEY] for key in sorted(base.data))
    return b"".join(starts)[-_WINDOW:]
