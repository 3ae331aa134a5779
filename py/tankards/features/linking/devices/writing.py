"""Writing a device's manifests and transfers to the brokers, at a limited rate."""

from collections.abc import Mapping
from dataclasses import replace

from tankards.app.app import App
from tankards.app.job import Work
from tankards.features.linking.devices import sending
from tankards.features.linking.devices.channel import Channel
from tankards.features.linking.devices.channels import Channels
from tankards.features.linking.devices.inventory import Inventory
from tankards.features.linking.devices.messages import UNLINK_NOTICE, Manifest, Topic
from tankards.features.linking.devices.saves import Link
from tankards.live import wire

# Past a burst, a device's own changes go out at no more than this rate.
BURST_BYTES, BYTES_A_SECOND = 100_000, 200


class Writer:
    """Writes for one tab. Set `is_urgent` when the next round must hold nothing back.

    `too_large` has the peers for which a message did not fit.
    """

    def __init__(self, app: App, channels: Channels, epoch: int) -> None:
        self.is_urgent = True
        self.too_large: set[str] = set()
        self._app = app
        self._channels = channels
        self._revision = epoch * wire.PER_EPOCH
        self._allowance, self._allowed_at = float(BURST_BYTES), app.clock()
        self._is_holding_back = False
        self._turns: object = None

    @property
    def seconds_to_wait(self) -> float | None:
        """How long until what was held back may go, if anything was."""
        return 1 - min(0, self._allowance) / BYTES_A_SECOND if self._is_holding_back else None

    def write(self, link: Link, inventory: Inventory, manifests: Mapping[str, Manifest]) -> Work:
        """Publish what the peers need of holdings that have just been saved."""
        is_free = self._begin_round(inventory)
        channel, plans = self._channels[link.secret], []
        for peer in link.peers:
            if manifest := manifests.get(peer.key):
                wanted = sending.plans(self._app, inventory, peer.key, manifest)
                for topic in {*Topic} - {Topic.MANIFEST, *wanted}:
                    channel.withdraw(topic.of(peer.key))
                plans += [(topic, peer.key, plan) for topic, plan in wanted.items()]
        is_due = is_free or self._allowance > 0
        self._write_manifests(link, inventory, is_due, is_free)
        # The documents go first: a tap could change them while the archive is being read.
        for topic, to, plan in sorted(plans, key=lambda each: each[0] is not Topic.DOCUMENTS):
            if self._may_write(channel, topic.of(to), plan.contents, is_due or plan.backlog):
                transfer = yield from plan.make()
                if transfer and self._channels.get(link.secret) is channel:
                    size = self._publish(channel, topic, to, transfer, plan.contents)
                    self._allowance -= 0 if is_free or plan.backlog else size

    def _begin_round(self, inventory: Inventory) -> bool:
        """Add what has been earned, and say whether this round is urgent."""
        now = self._app.clock()
        earned = max(0, now - self._allowed_at) * BYTES_A_SECOND
        self._allowance, self._allowed_at = min(BURST_BYTES, self._allowance + earned), now
        turns = [(it.turn, it.device, it.is_on) for it in inventory.holdings.tables.values()]
        someone_came = any(each.someone_came for each in self._channels.values())
        is_urgent = self.is_urgent or someone_came or turns != self._turns
        for each in self._channels.values():
            each.someone_came = False
        self._turns, self.is_urgent, self._is_holding_back = turns, False, False
        return is_urgent

    def _write_manifests(
        self, link: Link, inventory: Inventory, is_due: bool, is_free: bool
    ) -> None:
        manifests = {each.key: inventory.manifest_for(each.key, link) for each in link.peers}
        # The one that stays on the brokers goes last, since a reader ignores a lower revision.
        for secret in (*link.former, link.secret):
            channel = self._channels[secret]
            topics = {*Topic} if secret == link.secret else {Topic.MANIFEST}
            wanted = {UNLINK_NOTICE, *(each.of(peer) for each in topics for peer in manifests)}
            for topic in set(channel.pieces) - wanted:
                channel.withdraw(topic)
            for to, manifest in manifests.items():
                if self._may_write(channel, Topic.MANIFEST.of(to), manifest, is_due):
                    dated = replace(manifest, at=int(self._app.clock()))
                    size = self._publish(channel, Topic.MANIFEST, to, dated, manifest)
                    self._allowance -= 0 if is_free else size

    def _may_write(self, channel: Channel, topic: str, made_from: object, is_due: bool) -> bool:
        is_new = channel.written.get(topic) != made_from
        self._is_holding_back |= is_new and not is_due
        return is_new and is_due

    def _publish(
        self, channel: Channel, topic: Topic, to: str, message: object, made_from: object
    ) -> int:
        """Write a message, and give its size."""
        self._revision += 1
        try:
            payloads = wire.pack_in_pieces(message, self._revision)
        except wire.TooLarge:
            self.too_large.add(to)
            channel.written[topic.of(to)] = made_from
            return 0
        channel.publish(topic.of(to), payloads, to, made_from)
        return sum(map(len, payloads))
