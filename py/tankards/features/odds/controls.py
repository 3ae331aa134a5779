"""The controls that set the lab's inputs."""

from collections.abc import Callable

import htpy as h

from tankards.app.taps import Tap, call
from tankards.features.odds.lab import Input, Inputs, set_input
from tankards.ui.widgets.buttons import toggle
from tankards.ui.widgets.layout import row
from tankards.ui.widgets.steppers import stepper


def sets_input(which: Input) -> Callable[[int], Tap]:
    """Give the function that makes a control's tap from the input's new value."""
    return lambda new: call(set_input, which, int(new))


def input_stepper(inputs: Inputs, label: str, which: Input, text: str | None = None) -> h.Node:
    control = stepper(label, inputs[which], sets_input(which), which.least, which.most, text=text)
    return row(label, control)


def input_toggle(inputs: Inputs, label: str, which: Input) -> h.Node:
    return toggle(label, bool(inputs[which]), sets_input(which))
