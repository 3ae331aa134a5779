"""Steppers: a number between a minus and a plus button. A tap on the number picks any other."""

from collections.abc import Callable

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.mechanics.field_types import MAX_VALUE
from tankards.ui.markup import to_html
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.number_pad import NumberInput, open_picker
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
    step: int = 1,
    control: h.Node = None,
) -> h.Element:
    """Draw a number between a minus and a plus button. `tap` is given the new value.

    `text` replaces the bare number; `caption` stands in small type beneath it. The buttons go to
    the next multiple of `step`. A `control` stands in place of the number and its picker.
    """
    at_least = f"{label} goes no lower." if value <= least else None
    at_most = f"{label} goes no higher." if value >= most else None
    lower = tap(max(least, (value - 1) // step * step) if step > 1 else value - 1)
    higher = tap(min(most, (value // step + 1) * step) if step > 1 else value + 1)
    number = NumberInput(label, least, most, (lower, higher), tap)
    shown = str(value) if text is None else text
    if caption:
        shown = [shown, " ", h.small[caption]]
    return frame(
        label,
        button(icon("minus"), lower, label=f"Lower {label}", disabled_reason=at_least),
        control or pickable(number, value, shown, step),
        button(icon("plus"), higher, label=f"Raise {label}", disabled_reason=at_most),
    )


def pickable(number: NumberInput, now: int | None, shown: h.Node, step: int = 1) -> h.Element:
    """Draw a stepper's number as the button that opens its picker."""
    words = shown if isinstance(shown, str) else to_html(shown).striptags()
    return h.button(
        type="button",
        class_="number",
        data_tap=tap_id(call(open_picker, number, now, step)),
        aria_label=f"Set {number.name}, now {words}",
    )[shown]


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
    number = NumberInput(label, -MAX_VALUE, MAX_VALUE, (tap(start - 1), tap(start)), tap)
    return h.div(class_="optional")[
        h.span,
        frame(
            label,
            button(icon("minus"), tap(start - 1), label=f"Lower {label}"),
            pickable(number, None, h.small[none]),
            button(icon("plus"), tap(start), label=f"Raise {label}"),
        ),
    ]


def sets(draft: object) -> Tap:
    """Make the tap of a stepper, toggle or segmented control that changes a form to `draft`."""
    return call(App.set_draft, draft)
