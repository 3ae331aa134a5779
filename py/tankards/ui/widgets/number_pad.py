"""A dialog for entering a number, with a button for each usual one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import then_close
from tankards.app.taps import Tap, call
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.layout import pair
from tankards.ui.widgets.steppers import sets, stepper

USUAL = range(1, 21)


@dataclass(frozen=True)
class _Other:
    """The pad's form: the stepper for a number that has no button."""

    number: int = USUAL.stop


def ask_number(name: str, then: Tap, clear: Tap | None = None) -> Tap:
    """Make the tap that opens the pad as a dialog.

    `then` is made by `with_input`, and gets the number. `clear` adds a button "Not known yet".
    """
    return opens(call(_dialog, name, then, clear), _Other())


def number_pad(app: App, name: str, tap: Callable[[int], Tap]) -> h.Node:
    """Draw a button for each usual number, and a stepper for any other."""
    other = app.draft(_Other)
    return [
        h.div(class_="pad", role="group", aria_label=name)[[button(str(n), tap(n)) for n in USUAL]],
        pair(
            stepper(
                "Another number",
                other.number,
                lambda new: sets(replace(other, number=new)),
                most=MAX_COUNTER,
            ),
            button(f"Use {other.number}", tap(other.number)),
        ),
    ]


def _dialog(app: App, name: str, then: Tap, clear: Tap | None) -> Dialog:
    pad = number_pad(app, name, lambda n: call(then_close, then.given(n)))
    return Dialog(
        name, [pad, button("Not known yet", call(then_close, clear), "wide") if clear else None]
    )
