"""The interface that carries the live table's bytes between devices.

Each device has named topics of its own, and a broker keeps the last message of each. The GM reads
every device's topics, and a player reads the GM's. Keys and secrets are 32 bytes in URL-safe Base64
without padding, which is 43 characters.
"""

from typing import Protocol

MAX_PAYLOAD = 60_000
"""The most bytes in one message. With its signature it fits a broker's limit of 64 KB."""


class Transport(Protocol):
    """A device's connection to a table. No method calls the listener before it returns."""

    def open(self, secret: str, private_key: str, gm_key: str) -> None:
        """Load the code and connect to every broker. An empty `gm_key` means that this is the GM.

        Calling it again, as with a new secret, sends what was queued and then drops the old
        connections. The new ones start with no topics.
        """

    def write(self, name: str, payload: bytes, to: str = "") -> None:
        """Set this device's topic `name` on every broker, now and again at each connect.

        A name is up to 100 letters, digits, `-` and `_`. Everyone with the secret can decrypt the
        payload, unless `to` is a public key: then only that device can. A bad name, or a payload
        past `MAX_PAYLOAD`, is a programming error.
        """

    def erase(self, name: str, owner: str = "") -> None:
        """Clear a topic of this device or, when the GM tidies up, of the device `owner`."""

    def close(self, *, erase: bool) -> None:
        """Send what was queued, and disconnect.

        With `erase`, first clear every topic of this device, and for the GM every topic that it has
        seen at this table.
        """


class Listener(Protocol):
    """What a transport reports to."""

    def opened(self, public_key: str) -> None:
        """The transport's code has loaded. It comes even if no broker answers."""

    def failed(self, reason: str) -> None:
        """The code could not be loaded, or the keys are not valid."""

    def connected(self, brokers: int) -> None:
        """This many brokers are connected.

        It comes at each change, and with 0 once every first attempt has failed.
        """

    def received(self, sender: str, name: str, payload: bytes, private: bool) -> None:
        """A message was verified and decrypted; it is `private` if only this device could read it.

        It is never the device's own, nor the same bytes twice in a row for one topic. It may be
        older than one that came before, so the payload must carry a revision.
        """

    def presence(self, sender: str, here: bool) -> None:
        """A device came or went. It is here if any connected broker says so."""
