"""Parses JSON from outside the device, within bounds of size and depth."""

import json
from typing import Any

from tankards.storage.errors import Unreadable
from tankards.storage.formats import MAX_BYTES

MAX_NESTING = 40

_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS_OR_QUOTES = bytes(set(range(256)) - set(b'[]{}"'))


def parse_json(data: bytes) -> Any:
    """Parse untrusted JSON of a bounded size and depth, or raise `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A file can be at most {MAX_BYTES:,} bytes.")
    if _is_too_deep(data):
        raise Unreadable(f"Data can be nested at most {MAX_NESTING} deep.")
    try:
        return json.loads(data.decode("utf-8-sig"))
    except ValueError:
        raise Unreadable("It is damaged or cut short. Ask for it again.") from None


def _is_too_deep(data: bytes) -> bool:
    """Say whether JSON nests deeper than `MAX_NESTING`, without parsing it.

    It removes the innermost brackets once for each level allowed. A few that stay open mean a text
    that was cut short, which the parser reports.
    """
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_AS_SQUARE, _NOT_BRACKETS_OR_QUOTES).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])  # those outside strings
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return b"[]" in brackets or brackets.count(b"[") > MAX_NESTING
