"""Taking out of a value every field that is not marked for the players to see."""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args

from tankards.mechanics.marks import View, field_types, marks_of, unmarked

T = TypeVar("T")


def redacted(value: T, view: View, /, **given: object) -> T:
    """Return a dataclass with each field that the view lacks at its default, and so on inside it.

    The `given` fields get those values instead. An inner class that marks no field at all, such
    as a roll or a Trick, counts as one value, which is kept or dropped whole.
    """
    owner: type = type(value)
    plan = _plan(owner, view)
    if plan.keeps_all and not given:
        return value
    kept = {name: getattr(value, name) for name in plan.seen}
    for name in plan.nested:
        if kept[name] and name not in given:
            kept[name] = _inside(kept[name], view)
    return cast(T, owner(**plan.blanks | kept | given))


def _inside(value: Any, view: View) -> Any:
    if isinstance(value, tuple):
        return tuple([_inside(each, view) for each in value])
    if isinstance(value, dict):
        return {key: _inside(each, view) for key, each in value.items()}
    owner: type = type(value)
    return redacted(value, view) if _has_marks(owner) else value


@dataclass(frozen=True)
class _Plan:
    seen: list[str]
    nested: list[str]  # those of the seen fields that hold marked classes
    blanks: dict[str, object]  # for the unseen fields that have no default
    keeps_all: bool


@cache
def _plan(owner: type, view: View) -> _Plan:
    types = field_types(owner)
    seen = [name for name in types if any(view in mark for mark in marks_of(types[name], View))]
    nested = [name for name in seen if _has_marks(types[name])]
    required = (it.name for it in fields(owner) if it.default is it.default_factory is MISSING)
    blanks = {name: unmarked(types[name])() for name in required if name not in seen}
    return _Plan(seen, nested, blanks, len(seen) == len(types) and not nested)


@cache
def _has_marks(declared: Any) -> bool:
    """Say whether a type is, or is a collection or union of, a class that marks what is seen."""
    plain = unmarked(declared)
    if isinstance(plain, type) and is_dataclass(plain):
        return any(marks_of(each.type, View) for each in fields(plain))
    return any(map(_has_marks, get_args(plain)))
