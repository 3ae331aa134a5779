"""Remembering results by the identity of frozen arguments, which is far cheaper than hashing."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple, cast

Args = TypeVarTuple("Args")
T = TypeVar("T")

SIZE = 256
_SCALARS = (str, int, bool)
_forgetters: list[Callable[[], None]] = []


def memo(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """A document that a command did not touch is the same object, so its views are reused."""
    memory: dict[tuple[object, ...], tuple[object, T]] = {}
    _forgetters.append(memory.clear)

    @wraps(function)
    def remembered(*args: *Args) -> T:
        key = tuple((arg,) if type(arg) in _SCALARS else id(arg) for arg in args)
        # The arguments are kept with the result, so that their ids cannot be reused.
        entry = memory.pop(key, None) or (args, function(*args))
        memory[key] = entry
        if len(memory) > SIZE:
            del memory[next(iter(memory))]
        return entry[1]

    return remembered


def memo_by_value(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """For small hashable arguments, which are made anew each time but seldom differ."""
    cached = lru_cache(SIZE)(function)
    _forgetters.append(cached.cache_clear)
    return cast(Callable[[*Args], T], cached)


def forget_all() -> None:
    for forget in _forgetters:
        forget()
