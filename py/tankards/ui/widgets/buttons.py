"""Buttons. A closed one stays focusable, and says why when it is tapped."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import htpy as h
from markupsafe import Markup

from tankards.app.controls import explain, open_dialog
from tankards.app.route import Route
from tankards.app.taps import Tap, call
from tankards.ui.fragments import snippet
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.tokens import token

T = TypeVar("T")


def button(
    content: h.Node,
    tap: Tap,
    look: str = "",
    *,
    closed: str | None = None,
    label: str | None = None,
    pressed: bool | None = None,
) -> h.Element:
    """`look` holds CSS classes; `label` names a button whose content does not."""
    attributes = {"type": "button", "class": f"btn {look}"}
    attributes["data-tap"] = token(call(explain, closed) if closed else tap)
    if closed:
        attributes |= {"aria-disabled": "true", "title": closed}
    if label:
        attributes["aria-label"] = label
    if pressed is not None:
        attributes["aria-pressed"] = "true" if pressed else "false"
    return h.button(attributes)[content]


def icon_button(name: str, label: str, tap: Tap, *, closed: str | None = None) -> Markup:
    return _icon_button(name, label, tap, closed)


@snippet
def _icon_button(name: str, label: str, tap: Tap, closed: str | None) -> h.Node:
    return button(icon(name), tap, "bare", label=label, closed=closed)


def choice(
    title: h.Node,
    detail: h.Node,
    tap: Tap,
    *,
    closed: str | None = None,
    aside: h.Node = None,
    look: str = "",
    pressed: bool | None = None,
) -> h.Element:
    """A wide button with a line of small print, which gives the reason when it is closed."""
    small = [icon("lock"), closed] if closed else detail
    text = h.span(class_="words")[h.b[title], " ", small and h.small[small]]
    end = aside and [" ", h.span(class_="aside")[aside]]
    return button([text, end], tap, f"choice {look}", closed=closed, pressed=pressed)


def toggle(text: h.Node, on: bool, tap: Callable[[bool], Tap], look: str = "") -> h.Element:
    box = icon("square-check" if on else "square")
    return button([box, h.span[text]], tap(not on), f"toggle {look}", pressed=on)


def switch(label: str, on: bool, tap: Callable[[bool], Tap]) -> h.Element:
    """For a row that already says what it switches."""
    return button(None, tap(not on), "switch", label=label, pressed=on)


def segmented(
    label: str,
    options: Iterable[tuple[T, h.Node]],
    chosen: T,
    tap: Callable[[T], Tap],
    closed: Callable[[T], str | None] = lambda _: None,
) -> h.Element:
    return h.div(class_="segmented", role="group", aria_label=label)[
        [
            button(text, tap(value), pressed=value == chosen, closed=closed(value))
            for value, text in options
        ]
    ]


def link(content: h.Node, route: Route, look: str = "", label: str | None = None) -> h.Element:
    return h.a(href=str(route), class_=f"btn {look}", aria_label=label)[content]


def opens(dialog: Tap, *drafts: object) -> Tap:
    """A tap that opens a dialog, with its forms as given."""
    return call(open_dialog, dialog, *drafts)


def choice_link(title: h.Node, detail: h.Node, route: Route) -> h.Element:
    text = h.span(class_="words")[h.b[title], " ", detail and h.small[detail]]
    return link([text, icon("chevron-right")], route, "choice")
