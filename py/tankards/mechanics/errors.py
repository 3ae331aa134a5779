"""The errors that the rules raise, and the checks of arguments that raise them."""


class RulesError(ValueError):
    """Something the rules cannot do. The message is written for a player."""


class IllegalMove(RulesError):
    """A move that makes sense, but that the rules do not allow right now."""


class NotationError(RulesError):
    """A typed roll that cannot be read; `start` and `end` mark the place in the typed text."""

    def __init__(self, problem: str, start: int, end: int) -> None:
        super().__init__(problem)
        self.start = start
        self.end = end


class OutOfFaces(RulesError):
    """Scripted dice were asked for one face more than they were given."""

    def __init__(self, sides: int, why: str = "", whose: str = "") -> None:
        owner = f"{whose}'s " if whose else "a "
        super().__init__(f"No face is left for {owner}d{sides}{f' ({why})' if why else ''}.")
        self.sides = sides
        self.why = why
        self.whose = whose


def require_whole(
    name: str, value: object, least: int | None = None, most: int | None = None
) -> None:
    """Refuse anything but a whole number within the bounds; `True` and `3.0` are not."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise RulesError(f"{name} must be a whole number, not {value!r}.")
    if least is not None and value < least:
        raise RulesError(f"{name} must be at least {least:,}, not {value:,}.")
    if most is not None and value > most:
        raise RulesError(f"{name} must be at most {most:,}, not {value:,}.")


def require_switch(name: str, value: object) -> None:
    """Refuse anything but `True` or `False`, since a cache cannot tell `1` from `True`."""
    if not isinstance(value, bool):
        raise RulesError(f"{name} must be true or false, not {value!r}.")


def refuse(reason: str | None) -> None:
    """Raise `IllegalMove` if there is a reason, as a `why_not_…` function returns one."""
    if reason:
        raise IllegalMove(reason)
