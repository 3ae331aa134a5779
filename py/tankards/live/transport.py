"""The interface that carries the live table's bytes between devices.

Each device has named topics of its own, and a broker keeps the last message of each. The GM reads
every device's topics, and a player reads the GM's. Keys and secrets are 32 bytes in URL-safe Base64
without padding, which is 43 characters.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from tankards.storage.exchange.own_broker import OwnBroker

MAX_PAYLOAD = 60_000
"""The most bytes in one message. With its signature it fits a broker's limit of 64 KB."""

MAX_NAME = 51
"""The most characters in a topic's name. The whole topic then fits a broker's limit of 128."""

FLOOD_MESSAGES, FLOOD_SECONDS, IGNORED_SECONDS = 200, 10, 60
"""A device that sends more messages than this within so many seconds is ignored for so long."""


class BrokerState(Enum):
    """How a broker is doing. Only `Transport.check` finds the last two."""

    CONNECTING = "connecting"
    UP = "up"  # it has sent one of this device's messages back
    UNREACHABLE = "unreachable"
    LOGIN_REFUSED = "login-refused"
    NO_ECHO = "no-echo"  # it lets the device in, but not publish or not subscribe
    NOT_RETAINING = "not-retaining"
    TOO_SMALL = "too-small"  # it does not carry the largest message


@dataclass(frozen=True)
class ConnectionStatus:
    """What a transport knows of its connection."""

    brokers: tuple[tuple[str, BrokerState], ...] = ()  # each with its address
    ignored: frozenset[str] = frozenset()  # the devices that are flooding the table
    is_vacant: bool = False  # for a player: the brokers that are up hold nothing of the GM's


class Transport(Protocol):
    """A device's connection to a table. No method calls the listener before it returns."""

    def open(
        self,
        secret: str,
        private_key: str,
        gm_key: str,
        own: OwnBroker | None = None,
        *,
        only_listens: bool = False,
        limits_floods: bool = False,
    ) -> None:
        """Load the code and connect to every broker. An empty `gm_key` means that this is the GM.

        Calling it again, as with a new secret, sends what was queued and then drops the old
        connections. The new ones start with no topics.

        The brokers are the site's and `own`. A device that `only_listens` sends nothing, not even
        that it is here. One that `limits_floods` ignores a sender past `FLOOD_MESSAGES`.
        """

    def check(self, own: OwnBroker | None = None) -> None:
        """Try each broker once, in place of `open`. The listener is told what is found."""

    def write(self, name: str, payload: bytes, to: str = "") -> None:
        """Set this device's topic `name` on every broker, and again whenever one lacks it.

        A name is up to `MAX_NAME` letters, digits, `-` and `_`. Everyone with the secret can
        decrypt the payload, unless `to` is a public key: then only that device can. A bad name, or
        a payload past `MAX_PAYLOAD`, is a programming error.

        A name that begins like `1-` is a later piece of a large message. Those are sent one at a
        time, and every other message goes ahead of them. A player's messages go only to a broker
        that holds something of the GM's.
        """

    def erase(self, name: str, owner: str = "") -> None:
        """Clear a topic of this device or, when the GM tidies up, of the device `owner`."""

    def pause(self) -> None:
        """Keep this device's topics off the brokers until `resume`, even if it closes.

        Called on hearing that it is not `caught_up`, it is in time for a new connection.
        """

    def resume(self) -> None:
        """Send the topics as they now are. What was written and then erased is never sent."""

    def catch_up(self) -> None:
        """Connect afresh, since a connection can be dead and not know it. `caught_up` follows."""

    def close(self, *, erase: bool, keep: str = "") -> None:
        """Send what was queued, and disconnect.

        With `erase`, first clear every topic of this device, and for the GM every topic that it has
        seen at this table, except its own topic `keep`.
        """


class Listener(Protocol):
    """What a transport reports to."""

    def opened(self, public_key: str) -> None:
        """The transport's code has loaded. It comes even if no broker answers."""

    def failed(self, reason: str) -> None:
        """The code could not be loaded, or the keys are not valid."""

    def connected(self, brokers: int) -> None:
        """This many brokers are up.

        It comes at each change, and with 0 once every first attempt has failed.
        """

    def caught_up(self, is_caught_up: bool) -> None:
        """Whether all that the brokers held has been received, from those that can be reached.

        It comes with False whenever the device connects or comes into view.
        """

    def reported(self, report: ConnectionStatus) -> None:
        """Something in the report has changed."""

    def received(self, sender: str, name: str, payload: bytes, private: bool) -> None:
        """A message was verified and decrypted; it is `private` if only this device could read it.

        It is never the device's own, nor the same bytes twice in a row for one topic. It may be
        older than one that came before, so the payload must carry a revision.
        """

    def presence(self, sender: str, here: bool) -> None:
        """A device came or went. It is here if any connected broker says so."""
