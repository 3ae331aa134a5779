"""Buttons. A disabled one stays focusable, and says why when it is tapped."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import htpy as h
from markupsafe import Markup

from tankards.app.handlers.controls import explain, open_dialog
from tankards.app.route import Route, to
from tankards.app.taps import Tap, call
from tankards.ui.tap_ids import tap_id
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.icons import icon

T = TypeVar("T")


def button(
    content: h.Node,
    tap: Tap,
    css_class: str = "",
    *,
    disabled_reason: str | None = None,
    label: str | None = None,
    pressed: bool | None = None,
) -> h.Element:
    """Draw a button that runs `tap`, or that shows its `disabled_reason` if it has one.

    `label` names a button whose content does not. `pressed` makes it a toggle button.
    """
    return h.button(
        type="button",
        class_=f"btn {css_class}",
        data_tap=tap_id(call(explain, disabled_reason) if disabled_reason else tap),
        aria_disabled="true" if disabled_reason else None,
        title=disabled_reason or None,
        aria_label=label or None,
        aria_pressed=None if pressed is None else "true" if pressed else "false",
    )[content]


def icon_button(name: str, label: str, tap: Tap, *, disabled_reason: str | None = None) -> Markup:
    return _icon_button(name, label, tap, disabled_reason)


@cached_by_value
def _icon_button(name: str, label: str, tap: Tap, disabled_reason: str | None) -> h.Node:
    return button(icon(name), tap, "bare", label=label, disabled_reason=disabled_reason)


def choice(
    title: h.Node,
    detail: h.Node,
    tap: Tap,
    *,
    disabled_reason: str | None = None,
    aside: h.Node = None,
    picture: h.Node = None,
    css_class: str = "",
    pressed: bool | None = None,
) -> h.Element:
    """Draw a wide button with a line of small print: `detail`, or why it is disabled.

    `picture` stands before the words, and `aside` after them.
    """
    small = [icon("lock"), disabled_reason] if disabled_reason else detail
    text = h.span(class_="words")[h.b[title], " ", small and h.small[small]]
    end = aside and [" ", h.span(class_="aside")[aside]]
    return button(
        [picture, text, end],
        tap,
        f"choice {css_class}",
        disabled_reason=disabled_reason,
        pressed=pressed,
    )


def toggle(text: h.Node, on: bool, tap: Callable[[bool], Tap]) -> h.Element:
    """Draw a checkbox with its text. `tap` is given the state that it would change to."""
    box = icon("square-check" if on else "square")
    return button([box, h.span[text]], tap(not on), "toggle", pressed=on)


def switch(label: str, on: bool, tap: Callable[[bool], Tap]) -> h.Element:
    """Draw an on-off switch with no text, for a row that already says what it switches."""
    return button(None, tap(not on), "switch", label=label, pressed=on)


def segmented(
    label: str,
    options: Iterable[tuple[T, h.Node]],
    chosen: T,
    tap: Callable[[T], Tap],
    disabled_reason: Callable[[T], str | None] = lambda _: None,
) -> h.Element:
    """Draw a row of buttons, one for each (value, text), with the `chosen` one pressed."""
    return h.div(class_="segmented", role="group", aria_label=label)[
        [
            button(
                text, tap(value), pressed=value == chosen, disabled_reason=disabled_reason(value)
            )
            for value, text in options
        ]
    ]


def link(content: h.Node, route: Route, css_class: str = "", label: str | None = None) -> h.Element:
    """Draw a link to a screen, styled as a button."""
    return h.a(href=str(route), class_=f"btn {css_class}", aria_label=label)[content]


def import_link(text: str = "Open a link or file") -> h.Element:
    """Draw the link to the screen that takes in a link or a file."""
    return link([icon("clipboard-paste"), text], to("open"))


def opens(dialog: Tap, *drafts: object) -> Tap:
    """Make a tap that opens a dialog, with its forms set to `drafts`."""
    return call(open_dialog, dialog, *drafts)


def choice_link(title: h.Node, detail: h.Node, route: Route, picture: h.Node = None) -> h.Element:
    """Draw a link to a screen, styled as a `choice`."""
    text = h.span(class_="words")[h.b[title], " ", detail and h.small[detail]]
    return link([picture, text, icon("chevron-right")], route, "choice")
