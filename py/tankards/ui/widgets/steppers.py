"""Steppers: numbers set with minus and plus buttons, since phones often have no minus key."""

from collections.abc import Callable

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.mechanics.field_types import MAX_VALUE
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.words import signed


def stepper(
    label: str,
    value: int,
    tap: Callable[[int], Tap],
    least: int = -MAX_VALUE,
    most: int = MAX_VALUE,
    *,
    text: h.Node = None,
    caption: h.Node = None,
) -> h.Element:
    """Draw a number between a minus and a plus button. `tap` is given the new value.

    `text` replaces the bare number; `caption` stands in small type beneath it.
    """
    at_least = f"{label} goes no lower." if value <= least else None
    at_most = f"{label} goes no higher." if value >= most else None
    return frame(
        label,
        button(icon("minus"), tap(value - 1), label=f"Lower {label}", disabled_reason=at_least),
        [str(value) if text is None else text, caption and h.small[caption]],
        button(icon("plus"), tap(value + 1), label=f"Raise {label}", disabled_reason=at_most),
    )


def frame(label: str, lower: h.Node, value: h.Node, higher: h.Node) -> h.Element:
    """Lay out a stepper from its two buttons and what is shown between them."""
    shown = h.span(class_="value", aria_live="polite")[value]
    group = h.div(class_="stepper", role="group", aria_label=label, data_repeat=label)
    return group[lower, shown, higher]


def modifier_stepper(
    value: int, tap: Callable[[int], Tap], label: str = "Modifier", caption: str | None = None
) -> h.Element:
    """Draw a stepper whose number always shows its sign."""
    return stepper(label, value, tap, text=signed(value), caption=caption)


def optional_stepper(
    label: str,
    value: int | None,
    tap: Callable[[int | None], Tap],
    start: int,
    *,
    none: str = "none",
) -> h.Element:
    """Draw a stepper whose number may be left out. Its buttons then begin from `start`."""
    if value is not None:
        clear = button(icon("x"), tap(None), "bare", label=f"Clear {label}")
        return h.div(class_="optional")[clear, stepper(label, value, tap)]
    return h.div(class_="optional")[
        h.span,
        frame(
            label,
            button(icon("minus"), tap(start - 1), label=f"Lower {label}"),
            h.small[none],
            button(icon("plus"), tap(start), label=f"Raise {label}"),
        ),
    ]


def sets(draft: object) -> Tap:
    """Make the tap of a stepper, toggle or segmented control that changes a form to `draft`."""
    return call(App.set_draft, draft)
