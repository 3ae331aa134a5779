"""Which devices are linked, and under which secret."""

from dataclasses import replace

from tankards.features.linking.devices.messages import Manifest
from tankards.features.linking.devices.saves import OFFER_MINUTES, Link, Peer
from tankards.storage.exchange.invitation import new_key

_MOST_FORMER = 4


def without_stale_offer(link: Link, now: float) -> Link:
    """Drop an offer whose time is up, or that the clock has been put back behind."""
    return link if 0 < seconds_left(link, now) <= OFFER_MINUTES * 60 else replace(link, offer=None)


def seconds_left(link: Link, now: float) -> float:
    """Say how long a link's offer still holds."""
    return max(0, link.offer.at + OFFER_MINUTES * 60 - now) if link.offer else 0


def admitted(link: Link, key: str) -> Link:
    """Let in the device that used the offer. It is told the lasting secret under the offer's."""
    assert link.offer
    former = (*link.former, link.offer.secret)[-_MOST_FORMER:]
    return replace(link, peers=(*link.peers, Peer(key)), offer=None, former=former)


def unlinked(link: Link, key: str) -> Link:
    """Remove a device, and move to a secret that it is not told."""
    return _moved(_without(link, {key}), link.generation + 1, new_key())


def following(link: Link, sender: str, manifest: Manifest, revision: int) -> Link:
    """Take in what a peer knows of the devices. Of two secrets, the later generation's stands."""
    link = _without(link, set(manifest.unlinked) - set(link.unlinked))
    peers = {each.key: each for each in link.peers}
    for key, name in manifest.peers.items():
        if key not in (link.key, *link.unlinked):
            peers.setdefault(key, Peer(key, name))
    if sender in peers:
        peers[sender] = replace(peers[sender], name=manifest.name, revision=revision)
    link = replace(link, peers=tuple(peers.values()))
    if (manifest.generation, manifest.secret) > (link.generation, link.secret):
        return _moved(link, manifest.generation, manifest.secret)
    return link


def with_peer(link: Link, peer: Peer) -> Link:
    return replace(link, peers=tuple(peer if it.key == peer.key else it for it in link.peers))


def _without(link: Link, keys: set[str]) -> Link:
    return replace(
        link,
        peers=tuple(each for each in link.peers if each.key not in keys),
        unlinked=tuple(sorted({*link.unlinked, *keys})),
        to_tell=(*link.to_tell, *(each.key for each in link.peers if each.key in keys)),
    )


def _moved(link: Link, generation: int, secret: str) -> Link:
    former = () if link.is_waiting else (*link.former, link.secret)[-_MOST_FORMER:]
    return replace(link, generation=generation, secret=secret, former=former, pieces={})
