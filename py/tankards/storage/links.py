"""A parcel as a link. It rides in the fragment, which a browser never sends to a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from tankards.storage.errors import Unreadable
from tankards.storage.formats import MAX_BYTES
from tankards.storage.parcels import Parcel, from_json, to_json

MAX_LENGTH = 2_000_000
CHAT_LENGTH = 2000  # where Discord cuts a message
QR_LENGTH = 850  # what still scans well from a phone's screen

_BASE64 = re.compile(r"[A-Za-z0-9_-]*")
_INCOMPLETE = "This link is incomplete or damaged. Copy all of it, or ask for the file."


def pack(parcel: Parcel) -> str:
    return urlsafe_b64encode(zlib.compress(to_json(parcel).encode(), 9)).decode().rstrip("=")


def unpack(payload: str) -> Parcel:
    """Line breaks in it and words after it, as mail and chats add, make no difference."""
    if len(payload) > MAX_LENGTH:
        raise Unreadable(f"A link can be at most {MAX_LENGTH:,} characters long.")
    letters = _BASE64.findall("".join(payload.split()))[0]
    # zlib knows where its data ends, and checks it; a last lone letter cannot be part of it.
    letters = letters[:-1] if len(letters) % 4 == 1 else letters
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(letters + "=="), MAX_BYTES + 1)
    except zlib.error:
        raise Unreadable(_INCOMPLETE) from None
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A link can unpack to at most {MAX_BYTES:,} bytes.")
    if not stream.eof:
        raise Unreadable(_INCOMPLETE)
    return from_json(data)
