"""Where a tab was on its screens, kept only so that a reload comes back to the same place."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tankards.storage.backend import Backend
from tankards.storage.shelf import Shelf

_KIND, _ID = "place", "tab"


@dataclass(frozen=True)
class Place:
    folds: tuple[str, ...] = ()
    scrolled: Mapping[str, int] = field(default_factory=dict)


def read_place(backend: Backend) -> Place:
    return Shelf(backend, _KIND, Place).get(_ID) or Place()


def write_place(backend: Backend, place: Place) -> None:
    Shelf(backend, _KIND, Place).put(_ID, place)
