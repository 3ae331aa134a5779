"""The archive: a large, slow storage for what no longer changes. In a browser it is IndexedDB."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol


class Lacking(Enum):
    """Why an archived text is not at hand."""

    WAITING = auto()  # it has been asked for
    UNREACHABLE = auto()  # the archive is blocked or did not answer, and may do so later
    GONE = auto()  # the archive answered, and does not have it


class Archive(Protocol):
    """A store of text by key. Each method calls `then` exactly once, at once or later.

    `write` and `remove` tell it whether the change was committed.
    """

    def read(self, key: str, then: Callable[[str | Lacking], None]) -> None: ...

    def write(self, key: str, text: str, then: Callable[[bool], None]) -> None: ...

    def remove(self, key: str, then: Callable[[bool], None]) -> None: ...


class NoArchive:
    """An archive that refuses everything, for an app that runs outside a browser."""

    def read(self, key: str, then: Callable[[str | Lacking], None]) -> None:
        then(Lacking.UNREACHABLE)

    def write(self, key: str, text: str, then: Callable[[bool], None]) -> None:
        then(False)

    def remove(self, key: str, then: Callable[[bool], None]) -> None:
        then(False)
