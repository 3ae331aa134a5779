"""Views that are not drawn again, and not even sent to the page again, while nothing changes."""

import re
from collections.abc import Callable
from typing import TypeVarTuple

import htpy as h
from markupsafe import Markup

from tankards.app.memo import memo, memo_by_value

Args = TypeVarTuple("Args")

_EDGE = "<!--part-->"
_ROOT = re.compile(r'<(\w+) id="[^"]+"')


def fragment(view: Callable[[*Args], h.Node]) -> Callable[[*Args], Markup]:
    """A view that is drawn again only when one of its arguments is another object."""
    return memo(_as_markup(view))


def snippet(view: Callable[[*Args], h.Node]) -> Callable[[*Args], Markup]:
    """A small view that is drawn once for each value of its hashable arguments."""
    return memo_by_value(_as_markup(view))


def part(view: Callable[[*Args], h.Element]) -> Callable[[*Args], Markup]:
    """A fragment that is one element, with `id` as its first attribute and no part inside it."""

    def drawn(*args: *Args) -> Markup:
        return Markup(f"{_EDGE}{view(*args)}{_EDGE}")

    return memo(drawn)


def abridged(html: str, painted: str) -> str:
    """`html` with a mere stub for each part that the page has had since `painted`."""
    pieces, present = html.split(_EDGE), set(painted.split(_EDGE)[1::2])
    for index in range(1, len(pieces), 2):
        if pieces[index] in present and (root := _ROOT.match(pieces[index])):
            pieces[index] = f"{root[0]} data-same></{root[1]}>"
    return "".join(pieces)


def _as_markup(view: Callable[[*Args], h.Node]) -> Callable[[*Args], Markup]:
    def drawn(*args: *Args) -> Markup:
        return Markup(h.fragment[view(*args)])

    return drawn
