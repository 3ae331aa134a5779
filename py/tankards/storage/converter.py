"""Documents to plain data and back, strictly: no value is coerced and no key is ignored."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, cached_property, partial
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin
from weakref import ref

from cattrs import Converter
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.errors import BaseValidationError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.settings import RANGES, Settings
from tankards.mechanics.tricks import Trick
from tankards.model.basics.field_paths import key_of
from tankards.model.basics.memo import memo
from tankards.model.character.journal import JournalEntry
from tankards.model.content.budget import Armor, Budget, Rest, Weapon
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Damage, Profile
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.encounter.state import Combatant, Preparation
from tankards.model.rolls.log import LogEntry
from tankards.storage.conversion_problems import MAX_DIGITS, WrongValue, first_of, problems_in
from tankards.storage.errors import Unreadable

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

MAX_LISTED = 10_000
_LISTS_KEPT = 4
_TOO_LARGE = 10**MAX_DIGITS

_SHARED = (
    Skill,
    Feat,
    Trick,
    Condition,
    Content,
    Profile,
    Combatant,
    Preparation,
    LogEntry,
    JournalEntry,
    Budget,
    Rest,
    Weapon,
    Armor,
    SampleEncounter,
)

_converter = Converter(forbid_extra_keys=True, omit_if_default=True)
_data_by_id: dict[int, tuple[Any, ref[object]]] = {}
_encode = json.JSONEncoder(separators=(",", ":")).encode


class _SharedData(dict[str, Any]):
    """The plain data of a part that many saves have in common, which is written as JSON once."""

    @cached_property
    def text(self) -> str:
        return _encode(self)


class _SharedTuple(tuple[_SharedData, ...]):
    """A list of such parts, which is likewise written once."""

    @cached_property
    def text(self) -> str:
        return f"[{','.join([each.text for each in self])}]"


def to_data(document: object, kind: Any = None) -> Any:
    """Turn a document into plain dicts, lists and scalars.

    The parts of the result may be shared with other results, and must not be changed.
    """
    return _converter.unstructure(document, kind)


def to_json(data: object) -> str:
    """Write what `to_data` gave as compact JSON, reusing the text of its unchanged parts."""
    if not isinstance(data, dict):
        return _part_as_json(data)
    fields = (f"{_encode(key)}:{_part_as_json(value)}" for key, value in data.items())
    return f"{{{','.join(fields)}}}"


def _part_as_json(data: object) -> str:
    return data.text if isinstance(data, _SharedData | _SharedTuple) else _encode(data)


def from_data(data: object, kind: type[T]) -> T:
    """Build a `kind` from plain data, or raise `Unreadable` with the problems found."""
    try:
        return _converter.structure(data, kind)
    except (BaseValidationError, ValueError) as error:
        raise Unreadable(*first_of(problems_in(error, data))) from None


def prepare(kind: type) -> None:
    """Compile the code for a type now, which cattrs would otherwise do on first meeting it."""
    _converter.get_structure_hook(kind)
    _converter.get_unstructure_hook(kind)


def _only(kinds: tuple[type, ...], expected: str, hook: Hook = lambda value, _: value) -> Hook:
    """Make a hook that refuses a value of any other type than `kinds`."""

    def structure(value: Any, target: Any) -> Any:
        if type(value) not in kinds:
            raise WrongValue(expected, value)
        return hook(value, target)

    return structure


def _short(hook: Hook) -> Hook:
    """Make a hook that refuses an outsize list or table without going through it."""

    def structure(value: Any, target: Any) -> Any:
        if len(value) > MAX_LISTED:
            raise ValueError(f"has {len(value):,} entries; no list can have over {MAX_LISTED:,}.")
        return hook(value, target)

    return structure


def _whole(value: Any, _: Any) -> int:
    if type(value) is not int or not -_TOO_LARGE < value < _TOO_LARGE:
        raise WrongValue("a whole number", value)
    return value


def _between(least: int, most: int) -> Hook:
    def structure(value: Any, target: Any) -> Any:
        if not least <= _whole(value, target) <= most:
            raise WrongValue(f"from {least} to {most}", value)
        return value

    return structure


def _damage(value: int | str, target: Any) -> str:
    return value if isinstance(value, str) else str(_whole(value, target))


def _renamed(kind: type) -> dict[str, Any]:
    """cattrs' overrides for the fields that are stored under another name."""
    renamed = (each for each in fields(kind) if key_of(each) != each.name)
    return {each.name: override(rename=key_of(each)) for each in renamed}


def _structure_dataclass(kind: type) -> Hook:
    return _only((dict,), "a table", make_dict_structure_fn(kind, _converter, **_renamed(kind)))


def _unstructure_dataclass(kind: type) -> Callable[[Any], Any]:
    return make_dict_unstructure_fn(
        kind, _converter, _cattrs_omit_if_default=True, **_renamed(kind)
    )


def _structure_settings(_: Any) -> Hook:
    """Make the hook that reports every setting out of range; `Settings` stops at the first."""
    ranged: dict[str, Any] = {
        name: override(struct_hook=_between(*bounds)) for name, bounds in RANGES.items()
    }
    return _only((dict,), "a table", make_dict_structure_fn(Settings, _converter, **ranged))


def _one_of(choices: Mapping[Any, T], value: object, field: str = "") -> T:
    """Return the choice that `value` names. A word may be in any letter case."""
    if type(value) is str and value in choices:
        return choices[value]
    for name, choice in choices.items():
        if type(name) is type(value) and str(name).casefold() == str(value).casefold():
            return choice
    raise WrongValue("one of " + ", ".join(f"“{name}”" for name in choices), value, field)


@cache
def _members_by_value(enum: type[Enum]) -> dict[Any, Enum]:
    return {member.value: member for member in enum}


def _is_tuple(target: Any) -> bool:
    return get_origin(target) is tuple and get_args(target)[-1] is Ellipsis


def _is_mapping(target: Any) -> bool:
    return get_origin(target) is Mapping


def _is_tagged_union(target: Any) -> bool:
    """Say whether each member of a union names itself in a `kind`, which is stored with it."""
    members = _members(target)
    return len(members) > 1 and all(hasattr(member, "kind") for member in members)


def _structure_tagged(union: Any) -> Hook:
    members = {member.kind: member for member in _members(union)}

    def structure(data: dict[str, Any], _: Any) -> Any:
        rest = dict(data)
        return _converter.structure(rest, _one_of(members, rest.pop("kind", None), "kind"))

    table = _only((dict,), "a table", structure)
    if NoneType in get_args(union):
        return lambda data, target: None if data is None else table(data, target)
    return table


def _members(union: Any) -> list[Any]:
    return [each for each in get_args(union) if each is not NoneType]


def _unstructure_once(kind: type) -> Callable[[object], Any]:
    """A hook that turns each frozen object into data once, and reuses that while the object lives.

    Most of a document is the same objects as at its last save.
    """
    unstructure: Callable[[object], Any] = _unstructure_dataclass(kind)

    def cached(part: object) -> Any:
        key = id(part)
        if key not in _data_by_id:
            # The entry goes with its object, before another object can be given the same id.
            _data_by_id[key] = (
                _SharedData(unstructure(part)),
                ref(part, partial(_data_by_id.pop, key)),
            )
        return _data_by_id[key][0]

    return cached


def _unstructure_tuple_once(kind: Any) -> Callable[[tuple[object, ...]], _SharedTuple]:
    """A hook that reuses the data of the last few lists of such objects."""
    unstructure = _converter.get_unstructure_hook(get_args(kind)[0])
    return memo(lambda parts: _SharedTuple(map(unstructure, parts)), size=_LISTS_KEPT)


_converter.register_unstructure_hook_factory(is_dataclass, _unstructure_dataclass)
_converter.register_unstructure_hook_factory(lambda target: target in _SHARED, _unstructure_once)
_converter.register_unstructure_hook_factory(
    lambda target: _is_tuple(target) and get_args(target)[0] in _SHARED, _unstructure_tuple_once
)
_converter.register_structure_hook(int, _whole)
_converter.register_structure_hook(bool, _only((bool,), "true or false"))
_converter.register_structure_hook(str, _only((str,), "text in quotes"))
_converter.register_structure_hook_func(
    lambda target: target is Damage,
    _only((int, str), "a number or dice in quotes", _damage),
)
_converter.register_structure_hook_func(
    lambda target: isinstance(target, type) and issubclass(target, Enum),
    lambda value, enum: _one_of(_members_by_value(enum), value),
)
_converter.register_structure_hook_factory(
    _is_tuple,
    lambda target: _only(
        (list, tuple), "a list", _short(homogenous_tuple_structure_factory(target, _converter))
    ),
)
_converter.register_structure_hook_factory(
    _is_mapping,
    lambda target: _only(
        (dict,), "a table", _short(mapping_structure_factory(target, _converter, dict))
    ),
)
_converter.register_structure_hook_factory(is_dataclass, _structure_dataclass)
_converter.register_structure_hook_factory(lambda target: target is Settings, _structure_settings)
_converter.register_structure_hook_factory(_is_tagged_union, _structure_tagged)
_converter.register_unstructure_hook_func(
    _is_tagged_union, lambda member: member and {"kind": member.kind, **to_data(member)}
)
