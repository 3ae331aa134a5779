"""Encodes a message as bytes: a header that no release may change, then packed JSON."""

import struct
import zlib
from dataclasses import dataclass
from typing import Any

from tankards.live.transport import MAX_PAYLOAD
from tankards.mechanics.errors import RulesError
from tankards.storage.converter import to_data, to_json
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.exports import parse_json

VERSION = 2
"""Raise it with any change to what a message holds. Only devices of one version play together."""

MAX_UNPACKED = 1_000_000
MAX_REVISION = 10**18 - 1
PER_EPOCH = 10**8  # the revisions that one connection can use

_HEADER = struct.Struct(">HQ")


class TooLarge(RulesError):
    """A message would not fit a broker's limit."""


@dataclass(frozen=True)
class Envelope:
    """A received message whose header has been read, and whose body is still packed."""

    version: int
    revision: int
    body: bytes

    def data(self) -> Any:
        """Unpack the body to plain data, or raise `Unreadable`."""
        stream = zlib.decompressobj()
        try:
            text = stream.decompress(self.body, MAX_UNPACKED)
        except zlib.error:
            raise Unreadable("It is damaged.") from None
        if not stream.eof:
            raise Unreadable(f"It is cut short, or unpacks to over {MAX_UNPACKED:,} bytes.")
        return parse_json(text)


def pack(message: object, revision: int) -> bytes:
    """Turn a message into bytes, or raise `TooLarge`."""
    text = to_json(to_data(message)).encode()
    payload = _HEADER.pack(VERSION, revision) + zlib.compress(text)
    if len(payload) > MAX_PAYLOAD or len(text) >= MAX_UNPACKED:
        raise TooLarge(f"A message can be at most {MAX_PAYLOAD:,} bytes, packed.")
    return payload


def envelope_of(payload: bytes) -> Envelope:
    """Read a message's header, or raise `Unreadable`."""
    if not _HEADER.size <= len(payload) <= MAX_PAYLOAD:
        raise Unreadable("It is no message of this app.")
    version, revision = _HEADER.unpack_from(payload)
    if revision > MAX_REVISION:
        raise Unreadable("It is damaged.")
    return Envelope(version, revision, payload[_HEADER.size :])
