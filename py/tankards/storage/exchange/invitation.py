"""The invitation to a live table: the DATA of `#/table/DATA`."""

import os
import re
import zlib
from base64 import urlsafe_b64encode
from dataclasses import dataclass

from tankards.storage.errors import TooNew, Unreadable

KEY = re.compile(r"[A-Za-z0-9_-]{43}")

_VERSION = "1"
_PARTS = re.compile(rf"{_VERSION}({KEY.pattern})({KEY.pattern})([0-9a-f]{{4}})")


@dataclass(frozen=True)
class Invitation:
    """The table's secret, and the public key of the GM's device."""

    secret: str
    gm_key: str

    def __str__(self) -> str:
        return f"{_VERSION}{self.secret}{self.gm_key}{self.checksum}"

    @property
    def checksum(self) -> str:
        """A checksum, by which a mistyped invitation is told from a table that is not open."""
        return f"{zlib.crc32((self.secret + self.gm_key).encode()) & 0xFFFF:04x}"


def read_invitation(text: str) -> Invitation:
    """Read an invitation, or raise `Unreadable`. Spaces in it and words after it do no harm."""
    text = "".join(text.split())
    if text[:1] in tuple("23456789"):
        raise TooNew("This invitation comes from a newer version of the app.")
    parts = _PARTS.match(text)
    invitation = parts and Invitation(parts[1], parts[2])
    if not (parts and invitation and invitation.checksum == parts[3]):
        raise Unreadable("This invitation is incomplete or damaged. Copy all of it, or scan it.")
    return invitation


def new_key() -> str:
    """Make a secret or a private key."""
    return urlsafe_b64encode(os.urandom(32)).decode().rstrip("=")
