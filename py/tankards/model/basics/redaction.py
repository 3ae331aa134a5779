"""Taking out of a value every field that is not marked for the players to see."""

from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast, get_args

from tankards.mechanics.marks import View, field_types, marks_of, unmarked

T = TypeVar("T")


def redacted(value: T, view: View, /, **given: object) -> T:
    """Give a dataclass with each field that the view lacks at its default, and so on inside it.

    The `given` fields get those values instead. An inner class that marks no field at all, such
    as a roll or a Trick, counts as one value, which is kept or dropped whole.
    """
    owner: type = type(value)
    blanks, nested = _plan(owner, view)
    changes = {name: blank for name, blank in blanks.items() if getattr(value, name) != blank}
    for name in nested:
        old = getattr(value, name)
        if name not in given and (new := _inside(old, view)) is not old:
            changes[name] = new
    return replace(cast(Any, value), **changes | given) if changes or given else value


def _inside(value: Any, view: View) -> Any:
    if isinstance(value, tuple):
        return tuple([_inside(each, view) for each in value])
    if isinstance(value, dict):
        return {key: _inside(each, view) for key, each in value.items()}
    owner: type = type(value)
    return redacted(value, view) if _has_marks(owner) else value


@cache
def _plan(owner: type, view: View) -> tuple[dict[str, object], list[str]]:
    """Give the blank for each field that the view lacks, and the fields to look inside."""
    seen = [it for it in fields(owner) if any(view in mark for mark in marks_of(it.type, View))]
    blanks = {each.name: _blank(each) for each in fields(owner) if each not in seen}
    return blanks, [each.name for each in seen if _has_marks(field_types(owner)[each.name])]


@cache
def _has_marks(declared: Any) -> bool:
    """Say whether a type is, or is a collection or union of, a class that marks what is seen."""
    plain = unmarked(declared)
    if isinstance(plain, type) and is_dataclass(plain):
        return any(marks_of(each.type, View) for each in fields(plain))
    return any(map(_has_marks, get_args(plain)))


def _blank(field: Field[Any]) -> object:
    if field.default is not MISSING:
        return field.default
    return (unmarked(field.type) if field.default_factory is MISSING else field.default_factory)()
