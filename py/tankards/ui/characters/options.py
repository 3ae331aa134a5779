"""The bar of a T&B sheet: what applies to the next roll, and to that roll only."""

from dataclasses import replace
from typing import Any

import htpy as h

from tankards.app.loop import App
from tankards.app.taps import with_input
from tankards.table.rolling import Options
from tankards.ui.fragments import fragment
from tankards.ui.number_pad import ask_number
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.steppers import modifier_stepper, sets


@fragment
def options_bar(options: Options, has_focus: bool) -> h.Node:
    return h.div(class_="cluster fill options")[
        modifier_stepper(options.modifier, sets(options, "modifier"), caption="modifier"),
        toggle("Weighted", options.weighted, sets(options, "weighted")),
        has_focus and toggle("Focus", options.focus, sets(options, "focus")),
        target_button("Break Point", options, "break_point"),
    ]


def target_button(name: str, options: Any, field: str) -> h.Node:
    number = getattr(options, field)
    clear = None if number is None else sets(options, field)(None)
    ask = ask_number(name, with_input(_set_number, options, field), clear)
    if number is None:
        return button(name, ask, "toggle")
    return button(f"vs {number}", ask, "toggle on", label=f"{name}: vs {number}")


def _set_number(app: App, options: Any, field: str, number: int) -> None:
    app.set_draft(replace(options, **{field: number}))
