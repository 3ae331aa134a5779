"""Reads what was pasted or picked, whether it is a link, a JSON file or a campaign file."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.campaign_file import read_file
from tankards.storage.exchange.exports import Export, ParsedJson
from tankards.storage.exchange.untrusted_json import parse_json

_LINK = re.compile(r"#/(?:open/(?P<payload>.*)|(?P<route>[\w%/?&=.~+-]*[\w%=]))", re.DOTALL)
# A mail's quote marks, and the invisible characters that chats put into long words.
_NOISE = re.compile(r"(?m)^[> ]+|[\u00ad\u200b-\u200d\u2060\ufeff]")
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")
_EXPORT = re.compile(rb'\{\s*"format"\s*:')  # how each of the app's JSON files begins
_LINK_FILE = re.compile(rb"(?:\xef\xbb\xbf)?\s*https?://")


@dataclass(frozen=True)
class Address:
    """A link that is opened at its own address: an invitation, or one that needs a base."""

    route: str


def read_pasted(text: str) -> ParsedJson | Address:
    """Read pasted text: an export's JSON, or a link anywhere in a message."""
    if text.lstrip().startswith("{"):
        return ParsedJson(parse_json(text.encode(errors="replace")))
    # A link that went through a redirect has been percent-encoded.
    link = _LINK.search(_NOISE.sub("", text if "#/" in text else unquote(text)))
    if link is None:
        raise Unreadable(
            "That is not a link of this app. Its links have “#/” in them: copy the whole link."
        )
    if link["route"]:
        return Address(link["route"])
    found = links.parse(link["payload"])
    return Address(f"open/{found.payload}") if isinstance(found, links.ShortLink) else found


def read_picked(data: bytes) -> Export | ParsedJson | Address:
    """Read a picked file by its contents, whatever its name."""
    if not data.strip():
        raise Unreadable("The file is empty.")
    if _LINK_FILE.match(data):
        return read_pasted(data.decode(errors="replace"))
    if _JSON.match(data):
        return ParsedJson(parse_json(data))
    try:
        return read_file(data)
    except Unreadable:
        if start := _EXPORT.search(data):
            line = data.count(b"\n", 0, start.start()) + 1
            problem = (
                f"This JSON file has stray text before the “{{” on line {line}. Delete that text."
            )
            raise Unreadable(problem) from None
        raise
