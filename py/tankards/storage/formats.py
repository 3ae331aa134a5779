"""The version of everything stored, and the steps that bring older data up to it."""

from collections.abc import Callable
from typing import Any

from tankards.storage.errors import TooNew, Unreadable

FORMAT = 3
MAX_BYTES = 50_000_000  # of a file
MAX_LINK_BYTES = 12_000_000  # once it is unpacked


def _from_format_1(kind: str, data: Any) -> Any:
    from tankards.storage.from_format_1 import migrate  # few starts meet old data

    return migrate(kind, data)


def _from_format_2(kind: str, data: Any) -> Any:
    from tankards.storage.from_format_2 import migrate

    return migrate(kind, data)


# MIGRATIONS[n](kind, data) turns format n into format n + 1. `kind` is the first part of a
# storage key ("character", "log", ...); a file's or link's is the one that `exports` names.
MIGRATIONS: dict[int, Callable[[str, Any], Any]] = {1: _from_format_1, 2: _from_format_2}


def readable_format(version: object) -> int:
    """Return the number of a format that this app reads, or raise `Unreadable` or `TooNew`."""
    if type(version) is not int or version < 1:
        raise Unreadable(f"format: must be a version number, such as {FORMAT}.")
    if version > FORMAT:
        raise TooNew(
            f"It comes from a newer version of the app (format {version}; this one reads {FORMAT})."
        )
    return version


def upgraded(kind: str, data: Any, version: object) -> Any:
    """Bring data that was stored in format `version` up to today's."""
    first = readable_format(version)
    try:
        for step in range(first, FORMAT):
            data = MIGRATIONS[step](kind, data)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise Unreadable(f"It is damaged: it is not what format {version} stored.") from None
    return data
