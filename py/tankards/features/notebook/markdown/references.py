"""Finding the links and pictures in a page's text, without parsing the rest.

It is quick enough for every keystroke, and says where each one stands.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

PAGE_ENDINGS = (".md", ".markdown", ".txt")
PICTURE_ENDINGS = (".avif", ".bmp", ".gif", ".heic", ".jpeg", ".jpg", ".png", ".svg", ".webp")
# `[[name]]`, `[[name|label]]` or `![[name]]`. In a table the bar has a backslash before it.
WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_ENDING = "|".join(map(re.escape, PICTURE_ENDINGS))
# Typora writes a picture's name with its spaces, which CommonMark does not allow.
_WITH_SPACES = rf"(?:[^()<>\[\]\n]|\(\d+\)){{1,300}}?(?i:{_ENDING})(?=\))"
_ADDRESS = rf"(<[^<>\n]++>|{_WITH_SPACES}|(?:[^\s()]++|\([^\s()]*+\))++)"
# What follows a label: `](address)`, or `]: address` in a definition.
_AFTER_LABEL = re.compile(rf"\](?:\( *|: +){_ADDRESS}")
_SCHEME = re.compile(r"//|[a-z][a-z0-9+.-]+:(?! )", re.IGNORECASE)


@dataclass(frozen=True)
class Reference:
    """A name or address that a text refers to, and where it stands in the text."""

    address: str
    start: int
    end: int


def references(text: str) -> Iterator[Reference]:
    """Yield what a text links to or shows, other than on the web."""
    for found in WIKI_LINK.finditer(text):
        yield Reference(found[2].strip(), *found.span(2))
    for found in _AFTER_LABEL.finditer(text):
        address = found[1].strip("<>")
        if address.startswith(("data:image/", "file:")) or not has_scheme(address):
            yield Reference(address, *found.span(1))


def with_addresses(text: str, new_address: Callable[[str], str | None]) -> str:
    """Replace each address for which `new_address` gives another."""
    pieces, done = [], 0
    for each in sorted(references(text), key=lambda each: each.start):
        if each.start >= done and (address := new_address(each.address)):
            pieces += [text[done : each.start], address]
            done = each.end
    return "".join([*pieces, text[done:]])


def has_scheme(address: str) -> bool:
    return bool(_SCHEME.match(address))


def is_picture(address: str) -> bool:
    return address.startswith("data:image/") or key_of(address).endswith(PICTURE_ENDINGS)


def key_of(address: str) -> str:
    """Reduce an address to what it names: `The%20Mill.md#Cellar` gives `the mill`."""
    return plain(unquote(address.partition("#")[0]))


def plain(name: str) -> str:
    """Put a name or path in the form in which two are compared, without a page's file ending."""
    name = unicodedata.normalize("NFC", name).replace("\\", "/").replace("’", "'").casefold()
    name = " ".join(name.split())
    return name.rpartition(".")[0] if name.endswith(PAGE_ENDINGS) else name


def last_part(path: str) -> str:
    return path.rpartition("/")[2]
