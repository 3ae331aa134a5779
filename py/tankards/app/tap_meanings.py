"""A digest of what a tap does. Unlike the tap's id, it is the same at every start."""

import zlib
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from types import FunctionType

from tankards.app.taps import TapTable


def meaning_of(taps: TapTable, tap_id: str) -> str:
    """Digest a tap's handler and arguments. It is "" if they cannot all be named."""
    known: dict[str, str] = taps.views.setdefault(meaning_of, {})
    if tap_id not in known:
        tap = taps.get(tap_id)
        try:
            known[tap_id] = f"{zlib.crc32(ascii(_plain(tap)).encode()):x}" if tap else ""
        except TypeError:
            known[tap_id] = ""
    return known[tap_id]


def _plain(value: object) -> object:
    """Convert a value to data whose `repr` is stable: no memory addresses, and a fixed order."""
    match value:
        case None | str() | int() | float() | bytes() | Fraction() | Enum() | range():
            return value
        case tuple():
            return [_plain(each) for each in value]
        case frozenset():
            return sorted(repr(_plain(each)) for each in value)
        # The name of a lambda or an inner function does not say what it has captured.
        case FunctionType() | type() if "<" not in value.__qualname__:
            return value.__module__, value.__qualname__
        case _ if is_dataclass(value):
            return _plain(type(value)), [_plain(getattr(value, it.name)) for it in fields(value)]
    raise TypeError(value)
