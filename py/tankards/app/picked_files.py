"""The files of a picker that takes several at once."""

from dataclasses import dataclass

MAX_PICKED_FILES = 500
MAX_PICKED_BYTES = 100_000_000  # of all the files together


@dataclass(frozen=True)
class PickedFile:
    """A file's name, with any folders, and its content. It has None if it was not read."""

    name: str
    data: bytes | None
