"""Documents to plain data and back, strictly: no value is coerced and no key is ignored."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.errors import BaseValidationError

from tankards.storage.errors import Unreadable
from tankards.storage.problems import WrongValue, problems_in
from tankards.table.profile import Damage

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_converter = Converter(forbid_extra_keys=True, omit_if_default=True)


def to_data(document: object) -> Any:
    return _converter.unstructure(document)


def from_data(data: object, kind: type[T]) -> T:
    try:
        return _converter.structure(data, kind)
    except (BaseValidationError, WrongValue) as error:
        raise Unreadable(*problems_in(error, data)) from None


def _only(kinds: tuple[type, ...], expected: str, hook: Hook = lambda value, _: value) -> Hook:
    def structure(value: Any, target: Any) -> Any:
        if type(value) not in kinds:
            raise WrongValue(expected, value)
        return hook(value, target)

    return structure


def _one_of(choices: Mapping[Any, T], value: object) -> T:
    for name, choice in choices.items():
        if type(name) is type(value) and name == value:
            return choice
    raise WrongValue("one of " + ", ".join(f"“{name}”" for name in choices), value)


def _is_tuple(target: Any) -> bool:
    return get_origin(target) is tuple and get_args(target)[-1] is Ellipsis


def _is_mapping(target: Any) -> bool:
    return get_origin(target) is Mapping


def _is_tagged_union(target: Any) -> bool:
    """Its members each name themselves in a class variable `kind`, which is stored with them."""
    members = get_args(target)
    return len(members) > 1 and all(hasattr(member, "kind") for member in members)


def _structure_tagged(union: Any) -> Hook:
    members = {member.kind: member for member in get_args(union)}

    def structure(data: dict[str, Any], _: Any) -> Any:
        fields = dict(data)
        if "kind" not in fields:
            raise KeyError("kind")
        return _converter.structure(fields, _one_of(members, fields.pop("kind")))

    return _only((dict,), "a table", structure)


_converter.register_structure_hook(int, _only((int,), "a whole number"))
_converter.register_structure_hook(bool, _only((bool,), "true or false"))
_converter.register_structure_hook(str, _only((str,), "text in quotes"))
_converter.register_structure_hook_func(
    lambda target: target is Damage,
    _only((int, str), "a number or dice in quotes", lambda value, _: str(value)),
)
_converter.register_structure_hook_func(
    lambda target: isinstance(target, type) and issubclass(target, Enum),
    lambda value, enum: _one_of({member.value: member for member in enum}, value),
)
_converter.register_structure_hook_factory(
    _is_tuple,
    lambda target: _only(
        (list, tuple), "a list", homogenous_tuple_structure_factory(target, _converter)
    ),
)
_converter.register_structure_hook_factory(
    _is_mapping,
    lambda target: _only((dict,), "a table", mapping_structure_factory(target, _converter, dict)),
)
_converter.register_structure_hook_factory(
    is_dataclass,
    lambda target: _only((dict,), "a table", _converter.gen_structure_attrs_fromdict(target)),
)
_converter.register_structure_hook_factory(_is_tagged_union, _structure_tagged)
_converter.register_unstructure_hook_func(
    _is_tagged_union, lambda member: {"kind": member.kind, **to_data(member)}
)
