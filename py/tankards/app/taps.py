"""What a control does, as plain data: a handler and its arguments, run later with the app."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
# The app that a handler takes first. `App` runs taps, so it cannot be imported here.
AnyApp = TypeVar("AnyApp")

MOST_TAPS = 1000


@dataclass(frozen=True)
class Tap:
    """A handler with its arguments, which must be hashable: equal taps share one id in a page."""

    handler: Callable[..., Any]
    args: tuple[Any, ...] = ()

    def __call__(self, app: object) -> Any:
        return self.handler(app, *self.args)

    def given(self, value: Hashable) -> "Tap":
        """Completes a tap made by `with_input`."""
        return Tap(self.handler, (*self.args, value))


def call(handler: Callable[[AnyApp, *Args], object], *args: *Args) -> Tap:
    """A tap that runs `handler` with the app and these arguments."""
    return Tap(handler, args)


def with_input(handler: Callable[[AnyApp, *Args, Any], object], *args: *Args) -> Tap:
    """A tap for a field or the number pad, whose handler also gets what was entered."""
    return Tap(handler, args)


class TapTable:
    """The taps on one app's page. They stay in Python, and the page holds a short id for each.

    `views` are the app's cached views. Their HTML holds these ids, so both are dropped together.
    """

    def __init__(self) -> None:
        self._ids: dict[Tap, str] = {}
        self._taps: dict[str, Tap] = {}
        self._issued = 0
        self.views: dict[Hashable, Any] = {}

    def id_of(self, tap: Tap) -> str:
        tap_id = self._ids.get(tap)
        if tap_id is None:
            self._issued += 1
            tap_id = self._ids[tap] = str(self._issued)
            self._taps[tap_id] = tap
        return tap_id

    def get(self, tap_id: str) -> Tap | None:
        return self._taps.get(tap_id)

    def clear_if_full(self) -> None:
        """Drop everything if there is too much. The next render issues what is still needed."""
        if len(self._taps) > MOST_TAPS:
            self._ids.clear()
            self._taps.clear()
            self.views.clear()
