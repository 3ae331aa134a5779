"""What a control does, as plain data: a handler and its arguments, run later with the app."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVarTuple

if TYPE_CHECKING:
    from tankards.app.loop import App

Args = TypeVarTuple("Args")


@dataclass(frozen=True)
class Tap:
    """Its arguments must be hashable: equal taps share one token in the page."""

    handler: Callable[..., Any]
    args: tuple[Any, ...] = ()

    def __call__(self, app: App) -> Any:
        return self.handler(app, *self.args)

    def given(self, value: str | int | bytes) -> Tap:
        """Completes a tap made by `with_input`."""
        return Tap(self.handler, (*self.args, value))


def call(handler: Callable[[App, *Args], object], *args: *Args) -> Tap:
    return Tap(handler, args)


def lazily(module: str, handler: str, *args: Hashable) -> Tap:
    """For a seldom used handler, whose module then need not be imported at start-up."""
    return Tap(_import_and_run, (module, handler, *args))


def _import_and_run(app: App, module: str, handler: str, *args: Any) -> None:
    getattr(import_module(module), handler)(app, *args)


def with_input(handler: Callable[[App, *Args, Any], object], *args: *Args) -> Tap:
    """For a field or the number pad: the handler's last argument is what was entered."""
    return Tap(handler, args)
