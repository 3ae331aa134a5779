"""Caching results by the identity of frozen arguments, which is far cheaper than hashing them."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")

SIZE = 256
_SCALARS = (str, int, bool)


def memo(
    function: Callable[[*Args], T],
    reads: Callable[[*Args], tuple[object, ...]] | None = None,
    size: int = SIZE,
) -> Callable[[*Args], T]:
    """Cache a pure function by the identity of its arguments, or of the parts that it `reads`.

    A document that a command did not touch is the same object, so what it gave is reused.
    """
    memory: dict[tuple[object, ...], tuple[object, T]] = {}

    @wraps(function)
    def remembered(*args: *Args) -> T:
        parts = reads(*args) if reads else args
        key = tuple([(each,) if type(each) in _SCALARS else id(each) for each in parts])
        # The arguments are kept with the result, so that their ids cannot be reused.
        entry = memory.pop(key, None) or (args, function(*args))
        memory[key] = entry
        if len(memory) > size:
            del memory[next(iter(memory))]
        return entry[1]

    return remembered
