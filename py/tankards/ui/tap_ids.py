"""Gives a view the id of a tap, from the tap table of the app that is being drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tankards.app.taps import Tap, TapTable

_table: ContextVar[TapTable] = ContextVar("tap table")
current_table = _table.get


@contextmanager
def drawing_with(table: TapTable) -> Iterator[None]:
    """Make `table` the current tap table inside a `with` block."""
    earlier = _table.set(table)
    try:
        yield
    finally:
        _table.reset(earlier)


def tap_id(tap: Tap) -> str:
    return current_table().id_of(tap)
