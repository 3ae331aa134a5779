"""A connection to the brokers under one secret, which only collects what arrives."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from tankards.app.live_table import Brokers
from tankards.live import wire
from tankards.live.transport import ConnectionStatus
from tankards.storage.errors import Unreadable

_MOST_WAITING = 64


@dataclass(frozen=True)
class Received:
    """A whole message that has not been acted on yet."""

    envelope: wire.Envelope
    private: bool
    needs_archive: bool = False  # it was taken in as far as the archive allowed

    @property
    def revision(self) -> int:
        return self.envelope.revision


class Channel:
    """A transport and its listener.

    `inbox` has the latest message by sender and topic. `pieces` counts what this device has on the
    brokers, by topic. `brokers` is None until the first attempt to connect has ended.

    Its transport pauses each time that it connects, since a peer may have been unlinked meanwhile.
    """

    def __init__(
        self, brokers: Brokers, secret: str, private_key: str, pieces: Mapping[str, int]
    ) -> None:
        self.key = ""
        self.problem = ""
        self.brokers: int | None = None
        self.is_caught_up = False
        self.someone_came = self.has_new_messages = False  # until these are reset
        self.inbox: dict[tuple[str, str], Received] = {}
        self.pieces = dict(pieces)
        self.written: dict[str, object] = {}  # what each topic's message was made from
        self._collected = wire.Pieces()
        self.transport = brokers.connect(self)
        self.transport.open(secret, private_key, "")
        self.transport.pause()

    def publish(self, topic: str, payloads: list[bytes], to: str, made_from: object) -> None:
        self._erase(topic, keep=len(payloads))
        for name, payload in zip(wire.piece_topics(topic, len(payloads)), payloads, strict=True):
            self.transport.write(name, payload, to)
        self.pieces[topic], self.written[topic] = len(payloads), made_from

    def withdraw(self, topic: str) -> None:
        self._erase(topic, keep=0)
        self.written.pop(topic, None)

    def _erase(self, topic: str, keep: int) -> None:
        if topic in self.pieces:
            for name in wire.piece_topics(topic, self.pieces.pop(topic))[keep:]:
                self.transport.erase(name)

    def opened(self, public_key: str) -> None:
        self.key, self.problem = public_key, ""

    def failed(self, reason: str) -> None:
        self.problem, self.brokers, self.is_caught_up = reason, 0, True

    def connected(self, brokers: int) -> None:
        self.brokers = brokers

    def caught_up(self, is_caught_up: bool) -> None:
        self.is_caught_up = is_caught_up
        if is_caught_up:
            self.has_new_messages = True
        else:
            self.transport.pause()

    def reported(self, report: ConnectionStatus) -> None:
        """Do nothing, since only the live table shows the state of each broker."""

    def presence(self, sender: str, here: bool) -> None:
        self.someone_came |= here

    def received(self, sender: str, name: str, payload: bytes, private: bool) -> None:
        with suppress(Unreadable):
            if whole := self._collected.add(sender, name, private, wire.envelope_of(payload)):
                topic, envelope = whole
                last = self.inbox.get((sender, topic))
                if last.revision <= envelope.revision if last else self._has_room:
                    self.inbox[sender, topic] = Received(envelope, private)
                    self.has_new_messages = True

    @property
    def _has_room(self) -> bool:
        return len(self.inbox) < _MOST_WAITING
