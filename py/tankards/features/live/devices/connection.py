"""What the GM's device and a player's have in common: one tab's connection to the brokers."""

from contextlib import suppress

from tankards.app.app import App, new_id
from tankards.app.handlers import publishing
from tankards.app.live_table import Brokers, LiveTable
from tankards.live import wire
from tankards.live.saves import GmTable, PlayerTable
from tankards.live.transport import ConnectionStatus
from tankards.model.rolls.log import LogEntry
from tankards.storage.errors import NotSaved, Unreadable
from tankards.storage.saves.store import LIVE_TAB

_MOST_WAITING = 1000  # messages that are kept during a pause


class InAnotherTab(LiveTable):
    """A tab that has left the table to a newer one, since two would contradict each other."""

    is_on = True

    def __init__(self, app: App) -> None:
        self._app = app

    def sync(self) -> None:
        if self._app.store.live_tab is None:
            self._app.live = LiveTable()


class Connection(LiveTable):
    """A tab that is at a live table, and the transport's listener.

    `brokers` is None until the first attempt to connect has ended. `versions` has the version of
    the last message from each device.

    A linked device may have slept through a move of the table. So each time that it connects, it
    pauses: it publishes nothing and takes no message. Once connected it `awaits_link`, which knows.
    """

    is_on = True

    def __init__(self, app: App, brokers: Brokers, last_epoch: int) -> None:
        self.app = app
        self.key = ""
        self.brokers: int | None = None
        self.report = ConnectionStatus()
        self.problem = ""
        self.versions: dict[str, int] = {}
        self.here: set[str] = set()
        # The clock covers an epoch that could not be saved.
        self.epoch = max(last_epoch + 1, int(app.clock()))
        self._revision = self.epoch * wire.PER_EPOCH
        self._published: dict[str, object] = {}
        self.pieces = wire.Pieces()
        self.is_paused = self.awaits_link = False
        self._waiting: dict[tuple[str, str], tuple[bytes, bool]] = {}  # what came during a pause
        self._piece_counts: dict[str, int] = {}  # of what each topic holds
        self._tab: str | None = new_id()
        try:
            app.store.backend.write(LIVE_TAB, self._tab)
        except NotSaved:
            self._tab = app.store.live_tab
        self.transport = brokers.connect(self)
        app.live = self

    @property
    def is_current(self) -> bool:
        """Whether this is still the device's connection. It gives way to another tab's."""
        if self.app.live is self and self.app.store.live_tab != self._tab:
            self.transport.close(erase=False)
            self.app.live = InAnotherTab(self.app)
            self.app.live.sync()
        return self.app.live is self

    @property
    def newer(self) -> bool:
        """Whether another device has a later version of the app."""
        return any(each > wire.VERSION for each in self.versions.values())

    @property
    def older(self) -> set[str]:
        """The devices that have an earlier version of the app."""
        return {device for device, version in self.versions.items() if version < wire.VERSION}

    def open(self, table: GmTable | PlayerTable, *, only_listens: bool = False) -> None:
        """Connect afresh, with no topics."""
        self._published, self.versions, self.here, self.brokers = {}, {}, set(), None
        self.report = ConnectionStatus()
        gm_key = table.gm_key if isinstance(table, PlayerTable) else ""
        self.transport.resume()  # an earlier connection has its last words to send
        self.transport.open(
            table.secret,
            table.private_key,
            gm_key,
            table.own_broker,
            only_listens=only_listens,
            limits_floods=not gm_key,
        )
        self.is_paused, self._waiting = False, {}
        self.caught_up(False)

    def resume(self) -> None:
        """End any pause: take the messages that have waited, and publish again."""
        was_paused, waiting = self.is_paused, self._waiting
        self.is_paused, self.awaits_link, self._waiting = False, False, {}
        if was_paused and self.is_current:
            self.transport.resume()
            for (sender, name), (payload, private) in waiting.items():
                self.received(sender, name, payload, private)
            self.app.live.sync()

    def end(self, *, erase: bool, keep: str = "") -> None:
        """Be at no table. With `erase`, first clear this device's messages from the brokers."""
        self.transport.resume()
        self.transport.close(erase=erase, keep=keep)
        self.app.store.backend.remove(LIVE_TAB)
        self.app.live = LiveTable()

    def publish(
        self, topic: str, message: object, to: str = "", *, in_pieces: bool = False
    ) -> None:
        """Write a message unless the topic holds it already, or raise `TooLarge`."""
        if self._published.get(topic) == message:
            return
        self._revision += 1
        if in_pieces:
            payloads = wire.pack_in_pieces(message, self._revision)
        else:
            payloads = [wire.pack(message, self._revision)]
        self._erase_pieces(topic, len(payloads))
        for name, payload in zip(wire.piece_topics(topic, len(payloads)), payloads, strict=True):
            self.transport.write(name, payload, to)
        self._published[topic], self._piece_counts[topic] = message, len(payloads)

    def withdraw(self, topic: str) -> None:
        if self._published.pop(topic, None) is not None:
            self._erase_pieces(topic, 0)

    def _erase_pieces(self, topic: str, keep: int) -> None:
        for name in wire.piece_topics(topic, self._piece_counts.pop(topic, 1))[keep:]:
            self.transport.erase(name)

    def latest_entries(self) -> list[LogEntry]:
        """List the end of this device's log, the newest first."""
        return publishing.latest_entries(self.app)

    def take(self, sender: str, topic: str, envelope: wire.Envelope, private: bool) -> None:
        """Act on a message, or raise `Unreadable`."""
        raise NotImplementedError

    def opened(self, public_key: str) -> None:
        self.key, self.problem = public_key, ""

    def failed(self, reason: str) -> None:
        self.problem, self.brokers = reason, 0

    def connected(self, brokers: int) -> None:
        self.brokers = brokers

    def caught_up(self, is_caught_up: bool) -> None:
        if not self.app.store.is_linked:
            self.resume()
        elif not is_caught_up:
            self.is_paused, self.awaits_link = True, False
            self.transport.pause()
        elif self.is_paused:
            self.awaits_link = True
            self.app.linking.catch_up()

    def reported(self, report: ConnectionStatus) -> None:
        self.report = report

    def presence(self, sender: str, here: bool) -> None:
        self.here = self.here | {sender} if here else self.here - {sender}

    def received(self, sender: str, name: str, payload: bytes, private: bool) -> None:
        if self.is_paused:
            if len(self._waiting) < _MOST_WAITING:
                self._waiting[sender, name] = payload, private
        elif self.is_current:
            with suppress(Unreadable):  # what is damaged is dropped, and play goes on
                if whole := self.pieces.add(sender, name, private, wire.envelope_of(payload)):
                    self.take(sender, *whole, private)
