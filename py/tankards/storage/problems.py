"""A failed conversion put into sentences that name the entry, the field and the cause."""

import reprlib
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError


class WrongValue(ValueError):
    def __init__(self, expected: str, value: object) -> None:
        super().__init__(f"must be {expected}, not {reprlib.repr(value)}.")


def problems_in(error: BaseException, data: Any, path: tuple[str, ...] = ()) -> list[str]:
    """`data` is the part of the input that `error` is about."""
    if not isinstance(error, ClassValidationError | IterableValidationError):
        return [f"{', '.join(path)}: {_cause(error)}" if path else _cause(error)]
    placed, unplaced = error.group_exceptions()
    found = [problem for each in unplaced for problem in problems_in(each, data, path)]
    for inner, note in placed:
        key = note.name if hasattr(note, "name") else note.index
        if isinstance(data, dict):
            found += problems_in(inner, data.get(key), (*path, str(key)))
        elif isinstance(key, int):
            entry = data[key]
            named = isinstance(entry, dict) and "id" in entry
            label = f"“{entry['id']}”" if named else f"entry {key + 1}"
            found += problems_in(inner, entry, (*path[:-1], f"{path[-1] if path else ''} {label}"))
        else:
            found += problems_in(inner, None, path)
    return found


def _cause(error: BaseException) -> str:
    match error:
        case ForbiddenExtraKeysError():
            keys = [field.name for field in fields(error.cl)]
            return " ".join(_unknown_key(key, keys) for key in sorted(error.extra_fields))
        case KeyError():
            return f"“{error.args[0]}” is missing."
        case _:
            return str(error)


def _unknown_key(key: str, keys: list[str]) -> str:
    guesses = get_close_matches(key, keys, n=1)
    return f"there is no key “{key}”" + (f"; is it “{guesses[0]}”?" if guesses else ".")
