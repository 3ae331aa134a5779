"""An export as a link. The data is in the fragment, which a browser never sends to a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass

from tankards.storage.errors import Unreadable
from tankards.storage.exchange import bases
from tankards.storage.exchange.backup_batches import read_envelope_at_once
from tankards.storage.exchange.exports import Export, ParsedJson, to_json
from tankards.storage.exchange.photos import without_photos
from tankards.storage.exchange.untrusted_json import parse_json
from tankards.storage.formats import MAX_LINK_BYTES, readable_format

MAX_LENGTH = 2_000_000
# A short link must not unpack to megabytes, which take seconds to go through.
ANY_LINK_BYTES = 250_000
BYTES_PER_CHARACTER = 100
CHAT_LENGTH = 2000  # where Discord cuts a message
QR_LENGTH = 850  # what still scans well from a phone's screen
SHORT = "campaign-delta"  # the kind of a short link

# Words that most exports hold, which zlib then need not spell out. Links depend on every byte.
_DICTIONARY = (
    b'"kind":"campaign","quantities":[{"text":"{n} ft","base":"upgrades":[{"effects":[{"kind":'
    b'"add","quantity":"damage","amount":"limit":"needs":{"grants":["chain":"tricks":[{"dc":'
    b'"kept":{"short":true,"outline":{"revision":"based_on":"avatar","settings":{"wounds":'
    b'"notes":""level":"initiative":"advantages":["feats":["archetype":"Warrior","focuses":{'
    b'"abilities":[{"value":"weighted":true}],"tokens":"dodge":"block":"stance":"acrobatics":'
    b'"manipulation":"perception":"athletics":"defense":"melee":"ranged":"reflexes":"detection":'
    b'"stealth":"avoid":"endure":"resist":"infamy":"wealth":"attacks":[{"id":"name":"skill":'
    b'"melee","damage":"1d6"}],"gear":"origin":"sample","as_of":"hosted":["concept":"health":'
    b'"armor":"ranks":{{"format":1,"kind":"sent-character","data":{"character":{"id":"campaign":'
    b'"tankards","game":"tankards","profile":{"id":"'
)
_BASE64 = re.compile(r"[A-Za-z0-9_-]*")
_INCOMPLETE = "This link is incomplete or damaged. Copy all of it, or ask for the file."


@dataclass(frozen=True)
class ShortLink:
    """A campaign's link that holds only its changes from a base. See `short_links.complete`."""

    payload: str
    format: int
    base: str
    packed_delta: bytes
    dots: object = None  # as plain data


def encode(export: Export) -> str:
    """Compress an export, less its photos, into the DATA of `#/open/DATA`."""
    return encode_json(to_json(without_photos(export)))


def encode_json(written: str) -> str:
    text = written.encode()
    return as_letters(packed(text), len(text))


def decode(payload: str) -> Export | ShortLink:
    """Read the DATA of a link, or raise `Unreadable`."""
    found = parse(payload)
    return read_envelope_at_once(found.envelope) if isinstance(found, ParsedJson) else found


def parse(payload: str) -> ParsedJson | ShortLink:
    """Unpack the DATA of a link as far as its JSON, or raise `Unreadable`.

    Line breaks in it and words after it, as mail and chats add, make no difference.
    """
    if len(payload) > MAX_LENGTH:
        raise Unreadable(f"A link can be at most {MAX_LENGTH:,} characters long.")
    letters = _BASE64.findall("".join(payload.split()))[0]
    text, rest = unpacked(from_letters(letters), len(payload))
    match envelope := parse_json(text):
        case {"format": version, "kind": kind, "data": str(base)} if kind == SHORT:
            readable_format(version)  # refuses a newer format before any base is fetched
            if bases.NAME.fullmatch(base):
                return ShortLink(letters, version, base, rest, envelope.get("dots"))
    return ParsedJson(envelope)


def packed(text: bytes, dictionary: bytes = _DICTIONARY) -> bytes:
    stream = zlib.compressobj(9, zdict=dictionary)
    return stream.compress(text) + stream.flush()


def as_letters(data: bytes, unpacked_size: int) -> str:
    """Encode packed data as URL-safe Base64, padded so that `unpacked` accepts its size."""
    payload = urlsafe_b64encode(data).decode().rstrip("=")
    return payload.ljust((unpacked_size - ANY_LINK_BYTES) // BYTES_PER_CHARACTER + 1, "A")


def from_letters(letters: str) -> bytes:
    """Decode URL-safe Base64, or raise `ValueError`."""
    # zlib knows where its data ends, and checks it; a last lone letter cannot be part of it.
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    return urlsafe_b64decode(whole + "==")


def unpacked(data: bytes, link_length: int, dictionary: bytes = _DICTIONARY) -> tuple[bytes, bytes]:
    """Return the text of one zlib stream and the data that follows it, or raise `Unreadable`."""
    most = min(MAX_LINK_BYTES, ANY_LINK_BYTES + BYTES_PER_CHARACTER * link_length)
    stream = zlib.decompressobj(zdict=dictionary)
    try:
        text = stream.decompress(data, most + 1)
    except zlib.error:
        raise Unreadable(_INCOMPLETE) from None
    if len(text) > most:
        raise Unreadable(f"A link of this length can unpack to at most {most:,} bytes.")
    if not stream.eof:
        raise Unreadable(_INCOMPLETE)
    return text, stream.unused_data
