"""The JSON that one storage key holds: a format version, a revision and one document."""

import json
from collections.abc import Mapping
from typing import Any

from tankards.storage.converter import to_json
from tankards.storage.errors import Unreadable
from tankards.storage.formats import FORMAT, readable_format, upgraded


def encode(data: object, revision: int, beside: Mapping[str, object] | None = None) -> str:
    """Wrap a document's data in today's format version and its revision, with any keys `beside`."""
    return (
        to_json({"format": FORMAT, "revision": revision, **(beside or {})})[:-1]
        + f',"data":{to_json(data)}}}'
    )


def decode(kind: str, text: str) -> tuple[Any, int, Mapping[Any, Any]]:
    """Get a stored text's data, brought up to today's format, its revision and its other keys."""
    try:
        envelope = json.loads(text)
    except (ValueError, RecursionError):
        envelope = None
    match envelope:
        case {"format": version, "revision": int(revision), "data": data, **beside}:
            return upgraded(kind, data, version), revision, beside
        case {"format": version}:
            readable_format(version)  # a newer format may have another envelope
    raise Unreadable("It is damaged.")
