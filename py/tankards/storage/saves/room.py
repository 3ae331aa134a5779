"""How much room the saves take, and whether it is running out."""

from collections import Counter

from tankards.storage.errors import NotSaved
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.undo_store import gives_way

SMALLEST_QUOTA = 2_600_000  # characters, as Safari allows
RESERVE = SMALLEST_QUOTA // 10  # with less than this free, the storage is nearly full

_TRIAL = "trial"


def sizes(backend: Backend) -> Counter[str]:
    """Count the characters that each save takes, with its key."""
    return Counter({key: _size(backend, key) for key in backend.names()})


def is_nearly_full(backend: Backend) -> bool:
    """Say whether less than `RESERVE` is free, counting as free what would give way to a save.

    No browser tells its quota, and other sites can share it, so a write of that size is tried.
    """
    spare = sum(_size(backend, key) for key in backend.names() if gives_way(key))
    return spare < RESERVE and not has_room(backend, RESERVE - spare)


def has_room(backend: Backend, characters: int) -> bool:
    try:
        backend.write(_TRIAL, " " * characters)
    except NotSaved:
        return False
    backend.remove(_TRIAL)
    return True


def _size(backend: Backend, key: str) -> int:
    return len(key) + len(backend.read(key) or "")
