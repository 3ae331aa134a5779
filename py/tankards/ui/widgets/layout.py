"""Cards, rows, folds and the other containers."""

from collections.abc import Callable

import htpy as h

from tankards.app.handlers.controls import toggle_fold
from tankards.app.route import to
from tankards.app.taps import call
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.icons import icon


def heading(title: h.Node, subtitle: h.Node = None, *tools: h.Node) -> h.Element:
    """Draw a screen's title, with any `tools` beside it."""
    return h.div(class_="heading")[
        h.h1(tabindex="-1")[title],
        h.div(class_="tools")[tools] if tools else None,
        subtitle and h.p(class_="muted")[subtitle],
    ]


def card(
    title: h.Node,
    *content: h.Node,
    css_class: str = "",
    aside: h.Node = None,
    element_id: str | None = None,
) -> h.Element:
    """Draw a boxed section. `aside` stands beside its title.

    With no `css_class` it is plain, and on a wide page its controls stand abreast.
    """
    head = title and h.div(class_="card-head")[h.h2[title], aside]
    return h.section(id=element_id, class_=f"card {css_class or 'plain'}")[head, content]


def row(label: h.Node, control: h.Node, detail: h.Node = None, picture: h.Node = None) -> h.Element:
    """Draw a label, with `detail` in small print, between any `picture` and its control."""
    words = h.span(class_="words")[label, detail and [" ", h.small[detail]]]
    return h.div(class_="row")[picture, words, control]


def stack(*content: h.Node) -> h.Element:
    """Lay things out one above the other."""
    return h.div(class_="stack")[content]


def pair(*content: h.Node) -> h.Element:
    """Lay controls side by side at equal widths, wrapping when they must."""
    return h.div(class_="pair")[content]


def fold(
    name: str,
    title: h.Node,
    folds: frozenset[str],
    content: Callable[[], h.Node],
    *,
    starts_open: bool = False,
) -> h.Element:
    """Draw a section that opens and shuts. `content` is called only while it is open.

    `folds` holds the names of those that were toggled from how they start.
    """
    is_open = starts_open != (name in folds)
    head = h.button(
        type="button",
        class_="fold-head",
        data_tap=tap_id(call(toggle_fold, name)),
        aria_expanded="true" if is_open else "false",
    )[h.span[title], icon("chevron-down")]
    return h.section(class_="fold")[head, stack(content()) if is_open else None]


def hint(*content: h.Node) -> h.Element:
    """Draw a paragraph of muted text."""
    return h.p(class_="muted")[content]


def warning(*content: h.Node) -> h.Element:
    return h.p(class_="warning")[icon("triangle-alert"), h.span[content]]


def empty(icon_name: str, *content: h.Node) -> h.Element:
    """Draw an icon and a line of text in place of a list with nothing in it."""
    return h.div(class_="empty")[icon(icon_name), h.p[content]]


def chip(*content: h.Node, css_class: str = "") -> h.Element:
    """Draw a short label in a pill."""
    return h.span(class_=f"chip {css_class}")[content, " "]


def chips(*content: h.Node) -> h.Element:
    """Lay chips or small controls out in a row that wraps."""
    return h.div(class_="chips")[content]


def rule(word: str, rule_id: str) -> h.Element:
    """Link a rule's word to its entry in the reference."""
    return h.a(href=str(to("rules", rule_id)), class_="rule")[word]


def columns(*content: h.Node) -> h.Element:
    """Lay things out in a column each, side by side as far as there is room. None is left empty."""
    return h.div(class_="columns")[[stack(each) for each in content if each]]


def figure(name: h.Node, value: object) -> h.Node:
    """Draw a number with its name, as in "2 Armor"."""
    return h.span(class_="figure")[h.b[str(value)], " ", h.small[name]]
