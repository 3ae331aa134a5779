"""A device that is linked or linking: one of its tabs reads the peers' messages and answers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from tankards.app.app import App, new_id
from tankards.app.handlers.saving import backup_reminders
from tankards.app.job import Work, with_progress
from tankards.app.linking import Linking
from tankards.app.live_table import Brokers
from tankards.app.taps import Tap, call
from tankards.features.linking.devices import members, tables
from tankards.features.linking.devices.channel import Channel
from tankards.features.linking.devices.channels import Channels
from tankards.features.linking.devices.inventory import Inventory
from tankards.features.linking.devices.messages import (
    UNLINK_NOTICE,
    Manifest,
    OtherVersion,
    Topic,
    UnlinkNotice,
    read_manifest,
    read_transfer,
)
from tankards.features.linking.devices.saves import Holdings, Link, Peer, SavedLink
from tankards.features.linking.devices.writing import Writer
from tankards.features.live.devices.connection import Connection
from tankards.storage.converter import from_data
from tankards.storage.errors import NotSaved, Unreadable

UNLINKED = "This device has been unlinked. All that it had stays on it."

_TAB = "link/tab"
_ARCHIVE_SECONDS = 0.05
_TAKING_OVER = {
    tables.GM: ("Your table is open on another device", "Run the table here"),
    tables.PLAYER: ("You are at a table on another device", "Take my seat here"),
}


class LinkedDevice(Linking):
    """This tab's part in a link. It has channels and a writer only while it does the work."""

    is_on = True

    def __init__(self, app: App, brokers: Brokers, link: Link) -> None:
        self.app, self.link = app, link
        self.channels = Channels(brokers)
        self.manifests: dict[str, Manifest] = {}
        self.inventory = Inventory(app)
        self._of_other_version: set[str] = set()
        self._saved = SavedLink(app.store, Link)
        self._tab: str | None = None
        self._writer: Writer | None = None
        self._work: Work | None = None
        app.linking = self

    @property
    def secret(self) -> str:
        return self.link.secret

    @property
    def has_new_messages(self) -> bool:
        must_claim = bool(self._waiting_table) and not self._writer
        return must_claim or any(each.has_new_messages for each in self.channels.values())

    def sync(self, *, in_use: bool = True, leaving: bool = False) -> float | None:
        app, before, wait = self.app, self._on_screen, None
        # A tab that has just opened claims it too, since the last one may have crashed.
        is_unclaimed = not self._tab or not app.store.backend.read(_TAB)
        must_claim = in_use or is_unclaimed or self._waiting_table
        is_working = self.claim() if must_claim else self._has_claim()
        if is_working and self._writer and not (app.job and not app.job.progress.can_stop):
            self._writer.is_urgent |= leaving
            wait = self._work_a_slice(self._writer, to_the_end=leaving)
        if table := self._waiting_table:
            self._resume_or_give_up(table)
        self.has_news |= before != self._on_screen
        return wait

    def catch_up(self) -> None:
        self.channels.catch_up()

    @property
    def runs_table_elsewhere(self) -> bool:
        return self._peer_at(tables.GM) is not None

    def tables_elsewhere(self) -> list[tuple[str, str, Tap]]:
        return [
            (f"{where}: {peer.name}.", label, call(tables.take_over, kind))
            for kind, (where, label) in _TAKING_OVER.items()
            if (peer := self._peer_at(kind))
        ]

    def _peer_at(self, kind: str) -> Peer | None:
        """Return the other device that is at this kind of table, if one is."""
        version = self.inventory.holdings.tables.get(kind)
        return self.link.peer(version.device) if version and version.is_on else None

    @property
    def troubles(self) -> dict[str, str]:
        """By peer, what stops the two from getting in step."""
        too_large = self._writer.too_large if self._writer else ()
        return {
            **dict.fromkeys(too_large, "It lacks too much to send. Restore a backup there first."),
            **dict.fromkeys(self._of_other_version, "It has another version. Update both apps."),
        }

    def is_in_step(self, peer: str) -> bool:
        return peer in self.manifests and self.inventory.is_in_step(peer, self.manifests[peer])

    def claim(self) -> bool:
        """Take the work over from any other tab, and say whether the device is still linked."""
        if not self._has_claim() and self.app.linking is self:
            self._tab, backend = new_id(), self.app.store.backend
            try:
                backend.write(_TAB, self._tab)
            except NotSaved:
                self._tab = backend.read(_TAB)
            # The clock covers an epoch that could not be saved.
            self.link = replace(self.link, epoch=max(self.link.epoch + 1, int(self.app.clock())))
            self._saved.write(self.link)
            self._writer = Writer(self.app, self.channels, self.link.epoch)
            self.channels.follow(self.link)
        return self.app.linking is self

    def stop_round(self) -> None:
        """Drop the work under way, before a tap changes the link. The next round does it again."""
        self._work = None

    def release(self) -> None:
        if self._has_claim():
            self.app.store.backend.remove(_TAB)

    def change(self, link: Link) -> None:
        """Save a changed link, or raise `NotSaved`. Unlinking also changes the tables' keys."""
        old, lasts = self.link, bool(link.peers or link.offer)
        if link == old:
            return
        if lasts and not self._saved.write(link):
            raise NotSaved
        self.link = link
        if self._writer:
            self._writer.is_urgent |= _membership(link) != _membership(old)
        if any(link.peer(each.key) is None for each in old.peers):
            self.inventory.renew_tables(link.key)
            self.inventory.save()
        self.channels.follow(link)
        if not lasts:
            self.end()

    def end(self, *, others_stay: bool = True) -> None:
        """Be linked to nothing, and forget the keys."""
        self.channels.leave(others_stay=others_stay)
        self._saved.write(None)
        SavedLink(self.app.store, Holdings).write(None)
        self.app.store.backend.remove(_TAB)
        self.app.linking, self.has_news = Linking(), True
        if table := self._waiting_table:
            table.resume()

    @property
    def _waiting_table(self) -> Connection | None:
        """This tab's live table, if it waits to hear whether a peer has taken it."""
        live = self.app.live
        return live if isinstance(live, Connection) and live.awaits_link else None

    @property
    def _on_screen(self) -> object:
        in_step = [self.is_in_step(each.key) for each in self.link.peers]
        return self.link.peers, self.link.offer, self.link.key, self.troubles, in_step

    def _resume_or_give_up(self, table: Connection) -> None:
        """Once the peers' news is read, give a paused table up to one of them, or resume it."""
        if self._work or not self.channels.are_read:
            return
        for manifest in self.manifests.values():
            self.inventory.look(self.link.key)
            tables.give_way_to(self.app, manifest.tables, self.inventory.holdings.tables)
        table.resume()
        self.has_news = True

    def _has_claim(self) -> bool:
        """Say whether this tab does the work. If not, it follows what the one that does saves."""
        if self._writer and self.app.store.backend.read(_TAB) == self._tab:
            return True
        self.channels.disconnect()
        self.manifests, self._work, self._writer = {}, None, None
        self.inventory = Inventory(self.app)
        if link := self._saved.read():
            self.link = link
        else:
            self.app.linking, self.has_news = Linking(), True
        return False

    def _work_a_slice(self, writer: Writer, *, to_the_end: bool) -> float | None:
        app, is_going_on = self.app, self._work is not None
        work, self._work = self._work or self._round(writer), None
        until = app.clock() + app.slice_seconds
        with suppress(NotSaved):  # it is tried again after the next tap
            for progress in work:
                is_over = not 0 < until - app.clock() <= 2 * app.slice_seconds
                if progress.waiting or (is_over and not to_the_end):
                    self._work = work
                    return _ARCHIVE_SECONDS * progress.waiting
        if is_going_on and self.has_new_messages:
            return 0
        waits = (writer.seconds_to_wait, members.seconds_left(self.link, app.clock()))
        return min(filter(None, waits), default=None)

    def _round(self, writer: Writer) -> Work:
        """Act on all that has arrived, and then tell the peers."""
        yield from with_progress("", self.app.store.read_all(log=False))
        if writer.is_urgent:
            self.channels.disconnect(only_failed=True)  # its code may download this time
        self.channels.follow(self.link)
        link = members.without_stale_offer(self.link, self.app.clock())
        self.change(replace(link, key=self.channels.key or link.key))
        self._read_manifests(writer)
        if self.app.linking is not self or not (self.link.key and self.link.peers):
            return
        self.inventory.look(self.link.key)
        yield from self._read_transfers(writer)
        if self.inventory.save():
            self._note_who_is_in_step()
            yield from writer.write(self.link, self.inventory, self.manifests)
            self.channels.resume()
            self.change(replace(self.link, pieces=dict(self.channels[self.link.secret].pieces)))

    def _read_manifests(self, writer: Writer) -> None:
        known = None
        while self.link.key and known != _membership(self.link):
            known = _membership(self.link)  # one peer's manifest can make another known
            for secret, channel, sender, topic in self._messages():
                if topic == UNLINK_NOTICE and self.link.peer(sender):
                    self._read_unlink_notice(channel, sender)
                elif topic == Topic.MANIFEST.of(self.link.key):
                    writer.is_urgent |= self._read_manifest(secret, channel, sender)
        link = self.link
        secrets = {it.secret if (it := self.manifests.get(each.key)) else "" for each in link.peers}
        if self.app.linking is self and secrets == {link.secret}:
            self.change(replace(link, former=(), to_tell=()))

    def _messages(self) -> Iterator[tuple[str, Channel, str, str]]:
        """Yield each waiting message's place, for as long as its channel is open."""
        for secret, channel in list(self.channels.items()):
            channel.has_new_messages = False
            for sender, topic in list(channel.inbox):
                if self.channels.get(secret) is channel:
                    yield secret, channel, sender, topic

    def _read_manifest(self, secret: str, channel: Channel, sender: str) -> bool:
        """Read a peer's manifest, or that of the device which used the offer. Say if it is new."""
        link, place = self.link, (sender, Topic.MANIFEST.of(self.link.key))
        peer, message = link.peer(sender), channel.inbox[place]
        is_offered = link.offer and link.offer.secret == secret and sender not in link.unlinked
        if not (peer or is_offered):
            return False  # a peer may yet vouch for it
        was_known = sender in self.manifests
        try:
            if message.private and message.revision >= (peer.revision if peer else 0):
                manifest = read_manifest(message.envelope)
                link = link if peer else members.admitted(link, sender)
                self.manifests[sender] = manifest
                self.change(members.following(link, sender, manifest, message.revision))
                self._of_other_version.discard(sender)
        except OtherVersion:
            self._of_other_version.add(sender)
        except Unreadable:
            pass
        del channel.inbox[place]
        return not was_known

    def _read_unlink_notice(self, channel: Channel, sender: str) -> None:
        envelope = channel.inbox.pop((sender, UNLINK_NOTICE)).envelope
        with suppress(Unreadable):
            if self.link.key in from_data(envelope.data(), UnlinkNotice).unlinked:
                channel.transport.erase(UNLINK_NOTICE, sender)
                self.end(others_stay=len(self.link.peers) > 1)
                self.app.refuse(UNLINKED)

    def _read_transfers(self, writer: Writer) -> Work:
        store, key, channel = self.app.store, self.link.key, self.channels[self.link.secret]
        if self.link.is_waiting or store.unsaved:
            return
        before = self.inventory.holdings
        peers = [each.key for each in self.link.peers if each.key in self.manifests]
        for peer in peers:
            self.inventory.follow(self.manifests[peer].documents)
        for topic, peer in product((it for it in Topic if it is not Topic.MANIFEST), peers):
            message = channel.inbox.get(place := (peer, topic.of(key)))
            if not message or store.unsaved or (message.needs_archive and store.archive.failing):
                continue
            is_done = True
            with suppress(Unreadable):
                transfer = yield from read_transfer(message.envelope)
                is_done = not message.private or (
                    yield from self.inventory.take(transfer, peer, key)
                )
                self.has_news = True
            self.inventory.look(key)  # a tap may have come meanwhile
            if channel.inbox[place] is message:
                channel.inbox[place] = replace(message, needs_archive=True)
                if is_done:
                    del channel.inbox[place]
        if self.inventory.holdings != before:
            backup_reminders.start(self.app)
            writer.is_urgent = self.has_news = True

    def _note_who_is_in_step(self) -> None:
        """Note the time of each manifest that confirms everything. It counts as a backup."""
        for peer in self.link.peers:
            if self.is_in_step(peer.key):
                at = min(self.manifests[peer.key].at, int(self.app.clock()))
                if at > peer.in_step_at:
                    self.change(members.with_peer(self.link, replace(peer, in_step_at=at)))
                    backup_reminders.note_copy(self.app, at)


def _membership(link: Link) -> object:
    return link.secret, link.former, [each.key for each in link.peers]
