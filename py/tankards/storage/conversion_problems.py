"""A failed conversion put into sentences that name the entry, the field and the cause."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

from tankards.model.basics.field_paths import key_of

MAX_DIGITS = 18
MAX_PROBLEMS = 50
_LONGEST_SHOWN = 80


class WrongValue(ValueError):
    """A value that is not what its field takes.

    `field` is for a key that the converter reads by itself, and so does not put in the path.
    """

    def __init__(self, expected: str, value: object, field: str = "") -> None:
        super().__init__(
            "is missing."
            if field and value is None
            else f"must be {expected}, not {_shown(value)}."
        )
        self.field = field


def problems_in(error: BaseException, data: Any, path: tuple[str, ...] = ()) -> list[str]:
    """Describe each problem in a cattrs error, given the part of the input that it is about."""
    if not isinstance(error, ClassValidationError | IterableValidationError):
        if isinstance(error, WrongValue) and error.field:
            path = (*path, error.field)
        return [f"{', '.join(path)}: {cause}" if path else cause for cause in _causes(error)]
    placed, unplaced = error.group_exceptions()
    found = [problem for each in unplaced for problem in problems_in(each, data, path)]
    for inner, note in placed:
        if len(found) > MAX_PROBLEMS:
            break
        key = note.name if hasattr(note, "name") else note.index
        if isinstance(data, dict):
            key = _stored_keys(error.cl).get(key, key)
            found += problems_in(inner, data.get(key), (*path, _cut(str(key))))
        elif isinstance(key, int):
            label = _label(data[key], key)
            place = (*path[:-1], f"{path[-1]} {label}" if path else label)
            found += problems_in(inner, data[key], place)
        else:
            found += problems_in(inner, None, path)
    return found


def first_of(problems: list[str]) -> list[str]:
    """Cut a list of problems to as many as a person will read, and say if there are more."""
    if len(problems) <= MAX_PROBLEMS:
        return problems
    return [
        *problems[:MAX_PROBLEMS],
        f"These are the first {MAX_PROBLEMS} problems; there are more.",
    ]


def _stored_keys(kind: type) -> dict[Any, str]:
    return {each.name: key_of(each) for each in fields(kind)} if is_dataclass(kind) else {}


def _label(entry: object, index: int) -> str:
    match entry:
        case {"id": str(name)} | {"name": str(name)} if name.strip():
            return f"“{_cut(name)}”"
    return f"entry {index + 1}"


def _causes(error: BaseException) -> list[str]:
    match error:
        case ForbiddenExtraKeysError():
            keys = list(_stored_keys(error.cl).values())
            return [
                _unknown_key(key, keys) for key in sorted(error.extra_fields)[: MAX_PROBLEMS + 1]
            ]
        case KeyError():
            return ["is missing."]
        case _:
            return [str(error)]


def _unknown_key(key: str, keys: list[str]) -> str:
    from difflib import get_close_matches  # slow to import, and only an unknown key needs it

    guesses = get_close_matches(_cut(key).lower(), keys, n=1)
    return f"there is no key “{_cut(key)}”" + (f"; is it “{guesses[0]}”?" if guesses else ".")


def _shown(value: object) -> str:
    """Write a value as it would stand in the file."""
    match value:
        case dict():
            return "a table"
        case list() | tuple():
            return "a list"
        case int() if abs(value) >= 10**MAX_DIGITS:
            return f"a number of over {MAX_DIGITS} digits"
        case str():
            return json.dumps(_cut(value), ensure_ascii=False)
        case bool() | None:
            return json.dumps(value)
        case _:
            return str(value)


def _cut(words: str) -> str:
    return words if len(words) <= _LONGEST_SHOWN else f"{words[:_LONGEST_SHOWN]}…"
