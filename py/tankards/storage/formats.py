"""The version of everything stored, and the steps that bring older data up to it."""

from collections.abc import Callable
from typing import Any

from tankards.storage.errors import Unreadable

FORMAT = 1

# MIGRATIONS[n](kind, data) turns format n into format n + 1. `kind` is the first part of a
# storage key ("character", "log", ...); a campaign file's is "campaign".
MIGRATIONS: dict[int, Callable[[str, Any], Any]] = {}


def upgraded(kind: str, data: Any, version: object) -> Any:
    if type(version) is not int or version < 1:
        raise Unreadable(f"format: must be a version number, such as {FORMAT}.")
    if version > FORMAT:
        raise Unreadable(
            f"It comes from a newer version of the app (format {version}; this one reads {FORMAT})."
        )
    for step in range(version, FORMAT):
        data = MIGRATIONS[step](kind, data)
    return data
