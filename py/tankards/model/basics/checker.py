"""Finds a document's problems, by its fields' marks and by rules for its types.

A check is put together once for each type, and leaves out every field with nothing to check. A
field that holds its default is taken to be sound.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from tankards.mechanics.field_types import MAX_TEXT
from tankards.mechanics.marks import (
    Between,
    Filled,
    Keyed,
    Length,
    RefersTo,
    Size,
    Strictness,
    Unchecked,
    field_types,
    marks_of,
    unmarked,
)
from tankards.model.basics.field_paths import Field, FieldPath, Item, Key
from tankards.model.basics.problems import Cause, Missing, Problem, quoted

T = TypeVar("T")


@dataclass(frozen=True)
class Scope:
    """What a check knows of a value's surroundings."""

    # The ids that exist, by a `RefersTo`'s noun. Where a noun is absent, any id passes.
    ids: Mapping[str, Container[str]] = field(default_factory=dict)
    holders: tuple[object, ...] = ()
    checked: Container[int] = ()  # the `id()` of each part that is known to be sound

    def inside(self, holder: object, ids: Mapping[str, Container[str]]) -> "Scope":
        return replace(self, ids={**self.ids, **ids}, holders=(holder, *self.holders))

    def holder(self, sort: type[T]) -> T | None:
        """Return the nearest value of this type that the scope is inside."""
        return next((each for each in self.holders if isinstance(each, sort)), None)


ALONE = Scope()

# What a rule finds: a field's name, or the names and positions that lead to one, and the cause.
Faults = Iterator[tuple[str | tuple[str | int, ...], Cause]]
Rule = Callable[[Any, Scope], Faults]
_Check = Callable[[Any, Scope], Sequence[Problem]]


class Checker:
    """Checks values against the marks that hold at one strictness, and the `rules` for their types.

    `scopes` give the scope in which a type's own fields are checked.
    """

    def __init__(
        self,
        strictness: Strictness,
        rules: Sequence[Mapping[Any, Rule]],
        scopes: Mapping[type, Callable[[Any, Scope], Scope]] | None = None,
    ) -> None:
        self._strictness, self._rules, self._scopes = strictness, rules, scopes or {}
        self._check_for: Callable[[Any], _Check | None] = cache(self._new_check)

    def problems(self, value: object, declared: Any = None, scope: Scope = ALONE) -> list[Problem]:
        """List a value's problems, each once. Only a dataclass needs no `declared` type."""
        declared = declared or type(value)
        check = self._check_for(declared)
        return list({str(each): each for each in check(value, scope)}.values()) if check else []

    def in_fields(self, holder: Any, names: Iterable[str], scope: Scope = ALONE) -> list[Problem]:
        """List the problems in only these fields of a dataclass."""
        owner: type = type(holder)
        return [
            problem.under(Field(owner, name))
            for name in names
            for problem in self.problems(getattr(holder, name), field_types(owner)[name], scope)
        ]

    def _new_check(self, declared: Any) -> _Check | None:
        if marks_of(declared, Unchecked):
            return None
        plain = unmarked(declared)
        checks = [*map(_reference, marks_of(declared, RefersTo))]
        checks += (
            _keys(each) for each in marks_of(declared, Keyed) if each.strictness <= self._strictness
        )
        checks += filter(None, [self._parts(declared)])
        checks += (_following(each[plain]) for each in self._rules if plain in each)
        sorts: tuple[type[Any], ...] = (Filled, Length, Between, Size)
        marks = (mark for sort in sorts for mark in marks_of(declared, sort))
        strictest_first = sorted(marks, key=lambda mark: -mark.strictness)
        bounds = [mark.why_not for mark in strictest_first if mark.strictness <= self._strictness]
        if not bounds and len(checks) < 2:
            return next(iter(checks), None)

        def check(value: Any, scope: Scope) -> Sequence[Problem]:
            for why_not in bounds:
                if cause := why_not(value):
                    return [Problem((), cause)]  # an outsize list is not gone through
            found: list[Problem] = []
            for each in checks:
                found += each(value, scope)
            return found

        return check

    def _parts(self, declared: Any) -> _Check | None:
        plain = unmarked(declared)
        origin, arguments = get_origin(plain), get_args(plain)
        if origin in (Union, UnionType):
            return self._members(arguments)
        if origin is tuple:
            return self._items(arguments[0], declared)
        if origin is Mapping:
            return self._pairs(*arguments)
        return self._fields(plain) if isinstance(plain, type) and is_dataclass(plain) else None

    def _fields(self, owner: type) -> _Check | None:
        every = ((each.name, each.default, self._check_for(each.type)) for each in fields(owner))
        checks = [(name, default, check) for name, default, check in every if check]
        enter = self._scopes.get(owner)

        def check(value: Any, scope: Scope) -> Sequence[Problem]:
            if id(value) in scope.checked:
                return ()
            scope = enter(value, scope) if enter else scope
            found: list[Problem] = []
            for name, default, check_field in checks:
                held = getattr(value, name)
                if held is not default and (problems := check_field(held, scope)):
                    found += (each.under(Field(owner, name)) for each in problems)
            return found

        return check if checks else None

    def _members(self, members: tuple[Any, ...]) -> _Check | None:
        checks = {get_origin(unmarked(it)) or unmarked(it): self._check_for(it) for it in members}

        def check(value: Any, scope: Scope) -> Sequence[Problem]:
            check_member = checks.get(type(value))
            return check_member(value, scope) if check_member else ()

        return check if any(checks.values()) else None

    def _items(self, item_type: Any, declared: Any) -> _Check | None:
        if (check_item := self._check_for(item_type)) is None:
            return None

        def check(items: Sequence[Any], scope: Scope) -> Sequence[Problem]:
            found: list[Problem] = []
            for position, item in enumerate(items):
                if problems := check_item(item, scope):
                    steps = () if isinstance(item, str) else (_item(items, position, declared),)
                    found += (each.under(*steps) for each in problems)
            return found

        return check

    def _pairs(self, key_type: Any, value_type: Any) -> _Check | None:
        check_key, check_value = self._check_for(key_type), self._check_for(value_type)

        def check(table: Mapping[str, Any], scope: Scope) -> Sequence[Problem]:
            found: list[Problem] = []
            for key, value in table.items():
                if check_key:
                    found += check_key(key, scope)
                if check_value and (problems := check_value(value, scope)):
                    found += (each.under(Key(key)) for each in problems)
            return found

        return check if check_key or check_value else None


def path_in(holder: Any, *steps: str | int) -> FieldPath:
    """Make the path that these names of fields, and positions in lists, take from a value."""
    path: list[Field | Item] = []
    declared = None
    for step in steps:
        if isinstance(step, str):
            owner: type = type(holder)
            path.append(Field(owner, step))
            holder, declared = getattr(holder, step), field_types(owner).get(step)
        else:
            path.append(_item(holder, step, declared))
            holder = holder[step]
    return tuple(path)


def _item(items: Sequence[Any], position: int, declared: Any) -> Item:
    keys = (getattr(items[position], each.by) for each in marks_of(declared, Keyed))
    return Item(items[position], next(keys, position + 1))


def _following(rule: Rule) -> _Check:
    def check(value: Any, scope: Scope) -> Sequence[Problem]:
        return [
            Problem(path_in(value, *((where,) if isinstance(where, str) else where)), cause)
            for where, cause in rule(value, scope)
        ]

    return check


def _reference(mark: RefersTo) -> _Check:
    def check(named: str, scope: Scope) -> Sequence[Problem]:
        known = scope.ids.get(mark.noun)
        lacking = named and known is not None and named not in known
        return [Problem((), Missing(mark.noun, named))] if lacking else ()

    return check


def _keys(mark: Keyed) -> _Check:
    def repeats(items: Sequence[str], _: Scope) -> Sequence[Problem]:
        counts = Counter(items).items() if len(items) > 1 else ()
        return [Problem((), f"lists {quoted(each)} {n} times.") for each, n in counts if n > 1]

    def bad_keys(items: Sequence[Any], _: Scope) -> Sequence[Problem]:
        keys = [getattr(each, mark.by) for each in items]
        # Saves are read at every start, so plain keys are passed together and not one by one.
        if (
            len(set(keys)) == len(keys)
            and all(map(str.strip, keys))
            and "".join(keys).isprintable()
        ):
            return ()
        times, found = Counter(keys), []
        for key, item in zip(keys, items, strict=True):
            repeated = f"is used {times[key]} times." if times[key] > 1 else None
            if cause := Filled().why_not(key) or Length(MAX_TEXT).why_not(key) or repeated:
                found.append(Problem((Item(item, key), Field(type(item), mark.by)), cause))
        return found

    return bad_keys if mark.by else repeats
