"""The invitation to a live table: the DATA of `#/table/DATA`.

It is a version digit, the secret, the GM's key and a checksum. Version 2 has the GM's own broker
before the checksum, as three hexadecimal digits of length and then that much Base64.
"""

import os
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass

from tankards.storage.errors import TooNew, Unreadable
from tankards.storage.exchange.own_broker import OwnBroker, own_broker

KEY = re.compile(r"[A-Za-z0-9_-]{43}")

_START = re.compile(rf"([12])({KEY.pattern})({KEY.pattern})([0-9a-f]{{3}})")
_DAMAGED = "This invitation is incomplete or damaged. Copy all of it, or scan it."


@dataclass(frozen=True)
class Invitation:
    """The table's secret, the public key of the GM's device, and any broker of the GM's own."""

    secret: str
    gm_key: str
    broker: OwnBroker | None = None

    def __str__(self) -> str:
        body = self.secret + self.gm_key + (_written(self.broker) if self.broker else "")
        # By the checksum, a mistyped invitation is told from a table that is not open.
        return f"{2 if self.broker else 1}{body}{zlib.crc32(body.encode()) & 0xFFFF:04x}"


def read_invitation(text: str) -> Invitation:
    """Read an invitation, or raise `Unreadable`. Spaces in it and words after it do no harm."""
    text = "".join(text.split())
    if text[:1] in tuple("3456789"):
        raise TooNew("This invitation comes from a newer version of the app.")
    if not (start := _START.match(text)):
        raise Unreadable(_DAMAGED)
    version, secret, gm_key, length = start.groups()
    broker = _read_broker(text[start.end() :][: int(length, 16)]) if version == "2" else None
    invitation = Invitation(secret, gm_key, broker)
    if not text.startswith(str(invitation)):
        raise Unreadable(_DAMAGED)
    return invitation


def new_key() -> str:
    """Make a secret or a private key."""
    return _base64(os.urandom(32))


def _written(broker: OwnBroker) -> str:
    address = broker.url.removeprefix("wss://")
    lines = (address, broker.username, broker.password, "1" if broker.alone else "")
    text = _base64("\n".join(lines).encode())
    return f"{len(text):03x}{text}"


def _read_broker(text: str) -> OwnBroker:
    try:
        address, username, password, alone = urlsafe_b64decode(text + "==").decode().split("\n")
        return own_broker(address, username, password, bool(alone))
    except (ValueError, Unreadable):
        raise Unreadable(_DAMAGED) from None


def _base64(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
