"""Every stored field with its type and default, and every tag, as lines of text."""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from tankards.features.linking.devices.messages import Manifest, Transfer, UnlinkNotice
from tankards.features.linking.devices.saves import Holdings, Link
from tankards.live.saves import GmTable, PlayerTable
from tankards.model.basics.field_paths import key_of
from tankards.storage.converter import to_data
from tankards.storage.exchange.exports import Export
from tankards.storage.saves.archived_fights import FightStub
from tankards.storage.saves.finished_fights import MovedFights
from tankards.storage.saves.log_store import VolumeStub
from tankards.storage.saves.pictures import PictureStub
from tankards.storage.saves.undo_store import SavedStep

# Linked devices talk only within one format, so their messages change with it too.
LINKED = Link | Holdings | Manifest | Transfer | UnlinkNotice
ARCHIVED = FightStub | VolumeStub | PictureStub | MovedFights


def stored_fields(root=Export | GmTable | PlayerTable | SavedStep | ARCHIVED | LINKED):
    """The lines for `root` and for every type that it holds."""
    lines, seen, waiting = set(), set(), [root]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if not isinstance(kind, type) or kind in seen:
            continue
        seen.add(kind)
        if issubclass(kind, Enum):
            lines |= {f"{kind.__name__} can be {each.value}" for each in kind}
        elif is_dataclass(kind):
            hints = get_type_hints(kind)
            waiting += [hints[each.name] for each in fields(kind)]
            name = f"{kind.__name__}:{kind.kind}" if hasattr(kind, "kind") else kind.__name__
            lines |= {
                f"{name}.{key_of(each)}: {_type_name(hints[each.name])}{_default(each)}"
                for each in fields(kind)
            }
    return lines


def _type_name(kind):
    """A type as it is written, without module names, and alike in every version of Python."""
    origin, parts = get_origin(kind), [_type_name(each) for each in get_args(kind)]
    if origin in (Union, UnionType):
        return " | ".join(sorted(parts, key=lambda part: (part == "None", part)))
    if origin:
        return f"{origin.__name__}[{', '.join(parts)}]"
    return {NoneType: "None", ...: "..."}.get(kind) or getattr(kind, "__name__", repr(kind))


def _default(field):
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return "" if default is MISSING else f" = {to_data(default)!r}"
