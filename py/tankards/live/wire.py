"""Encodes a message as bytes: a header that no release may change, then packed JSON."""

import re
import struct
import zlib
from dataclasses import dataclass, replace
from typing import Any

from tankards.live.transport import MAX_PAYLOAD
from tankards.mechanics.errors import RulesError
from tankards.storage.converter import to_data, to_json
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.untrusted_json import parse_json

VERSION = 2
"""Raise it with any change to what a message holds. Only devices of one version play together."""

MAX_UNPACKED = 1_000_000  # for each piece
MAX_PIECES = 40
MAX_REVISION = 10**18 - 1
PER_EPOCH = 10**8  # the revisions that one connection can use

_HEADER = struct.Struct(">HQ")
# A body in pieces begins with this byte, which zlib never does, and with how many pieces it has.
_IN_PIECES = b"\0"
_PIECE_BYTES = MAX_PAYLOAD - _HEADER.size
_PIECE_TOPIC = re.compile(r"([1-9][0-9]?)-(.+)")
_MOST_INCOMPLETE = 64  # topics whose pieces are being collected


class TooLarge(RulesError):
    """A message would not fit a broker's limit."""


@dataclass(frozen=True)
class Envelope:
    """A received message whose header has been read, and whose body is still packed."""

    version: int
    revision: int
    body: bytes
    pieces: int = 1

    def topics(self, topic: str) -> list[str]:
        """Name the topics that hold this message."""
        return piece_topics(topic, self.pieces)

    @property
    def digest(self) -> int:
        """A number by which two devices can tell that they mean the same content."""
        return zlib.crc32(self.body)

    def data(self) -> Any:
        """Unpack the body to plain data, or raise `Unreadable`."""
        stream = zlib.decompressobj()
        try:
            text = stream.decompress(self.body, self.pieces * MAX_UNPACKED)
        except zlib.error:
            raise Unreadable("It is damaged.") from None
        if not stream.eof:
            raise Unreadable(
                f"It is cut short, or unpacks to over {self.pieces * MAX_UNPACKED:,} bytes."
            )
        return parse_json(text)


def pack(message: object, revision: int) -> bytes:
    """Turn a message into one payload, or raise `TooLarge`."""
    body, unpacked = _compressed(message)
    payload = _HEADER.pack(VERSION, revision) + body
    if len(payload) > MAX_PAYLOAD or unpacked >= MAX_UNPACKED:
        raise TooLarge(f"A message can be at most {MAX_PAYLOAD:,} bytes, packed.")
    return payload


def pack_in_pieces(message: object, revision: int) -> list[bytes]:
    """Turn a message into as many payloads as it needs, or raise `TooLarge`."""
    body, unpacked = _compressed(message)
    header = _HEADER.pack(VERSION, revision)
    if len(body) <= _PIECE_BYTES and unpacked < MAX_UNPACKED:
        return [header + body]
    count = max((len(body) + 1) // _PIECE_BYTES, unpacked // MAX_UNPACKED) + 1
    if count > MAX_PIECES:
        raise TooLarge(f"It can be at most {MAX_PIECES * _PIECE_BYTES:,} bytes, packed.")
    body = _IN_PIECES + bytes([count]) + body
    return [header + body[n * _PIECE_BYTES : (n + 1) * _PIECE_BYTES] for n in range(count)]


def _compressed(message: object) -> tuple[bytes, int]:
    """Return a message's compressed JSON, and its length before compression."""
    text = to_json(to_data(message)).encode()
    return zlib.compress(text), len(text)


def digest_of(pieces: list[bytes]) -> int:
    """Return the `Envelope.digest` that these pieces will have, once they are joined."""
    return zlib.crc32(b"".join(each[_HEADER.size :] for each in pieces)[2:])


def piece_topics(topic: str, count: int) -> list[str]:
    """Name the topic of each piece: the message's own for the first, as in `sheet`, `1-sheet`."""
    return [topic, *(f"{n}-{topic}" for n in range(1, count))]


class Pieces:
    """Collects the pieces of messages, which come in any order."""

    def __init__(self) -> None:
        self._held: dict[tuple[str, str, bool], dict[int, Envelope]] = {}

    def add(
        self, sender: str, name: str, private: bool, piece: Envelope
    ) -> tuple[str, Envelope] | None:
        """Take one payload, and give its message with its topic if that is now whole."""
        found = _PIECE_TOPIC.fullmatch(name)
        number, topic = (int(found[1]), found[2]) if found else (0, name)
        if not (number or piece.body.startswith(_IN_PIECES)):
            return topic, piece
        held = self._held.setdefault((sender, topic, private), {})
        if number < MAX_PIECES and piece.revision >= held.get(number, piece).revision:
            held[number] = piece
        while len(self._held) > _MOST_INCOMPLETE:
            del self._held[next(iter(self._held))]
        parts, count = _of_one_message(held)
        if not parts or len(parts) < count:
            return None
        self._held.pop((sender, topic, private), None)
        return topic, replace(
            parts[0], body=b"".join(each.body for each in parts)[2:], pieces=count
        )

    def progress(self, sender: str, topic: str) -> tuple[int, int]:
        """Count the pieces of a public message that have come, and all that it has, if known."""
        parts, count = _of_one_message(self._held.get((sender, topic, False), {}))
        return len(parts), count


def _of_one_message(held: dict[int, Envelope]) -> tuple[list[Envelope], int]:
    """Return the first piece with those that belong to it, and how many there should be."""
    if (first := held.get(0)) is None:
        return [], 0
    count = int.from_bytes(first.body[1:2])
    return [
        it for n in range(count) if (it := held.get(n)) and it.revision == first.revision
    ], count


def envelope_of(payload: bytes) -> Envelope:
    """Read a message's header, or raise `Unreadable`."""
    if not _HEADER.size <= len(payload) <= MAX_PAYLOAD:
        raise Unreadable("It is no message of this app.")
    version, revision = _HEADER.unpack_from(payload)
    if revision > MAX_REVISION:
        raise Unreadable("It is damaged.")
    return Envelope(version, revision, payload[_HEADER.size :])
