"""Connects the live table's transport to the page, which is painted after each event."""

from collections.abc import Callable

from tankards.browser.live_transport import BrokerTransport
from tankards.live.transport import ConnectionStatus, Listener, Transport

# Runs what a message from the table does, and then shows the outcome.
RunEvent = Callable[[Callable[[], None]], None]


def connect(run: RunEvent, listener: Listener) -> Transport:
    return BrokerTransport(_Painting(run, listener))


class _Painting:
    def __init__(self, run: RunEvent, listener: Listener) -> None:
        self._run, self._listener = run, listener

    def opened(self, public_key: str) -> None:
        self._run(lambda: self._listener.opened(public_key))

    def failed(self, reason: str) -> None:
        self._run(lambda: self._listener.failed(reason))

    def connected(self, brokers: int) -> None:
        self._run(lambda: self._listener.connected(brokers))

    def caught_up(self, is_caught_up: bool) -> None:
        self._run(lambda: self._listener.caught_up(is_caught_up))

    def reported(self, report: ConnectionStatus) -> None:
        self._run(lambda: self._listener.reported(report))

    def received(self, sender: str, name: str, payload: bytes, private: bool) -> None:
        self._run(lambda: self._listener.received(sender, name, payload, private))

    def presence(self, sender: str, here: bool) -> None:
        self._run(lambda: self._listener.presence(sender, here))
