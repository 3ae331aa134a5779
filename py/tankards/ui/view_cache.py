"""Decorators that cache a view's HTML while its arguments stay the same."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVarTuple

import htpy as h
from markupsafe import Markup

from tankards.model.basics.memo import SIZE, memo
from tankards.ui.markup import to_html
from tankards.ui.tap_ids import current_table

Args = TypeVarTuple("Args")

_EDGE = "<!--part-->"
_ROOT = re.compile(r'<(\w+) id="[^"]+"')


def cached_by_identity(
    view: Callable[[*Args], h.Node], reads: Callable[[*Args], tuple[object, ...]] | None = None
) -> Callable[[*Args], Markup]:
    """Cache a view by the identity of its arguments, or of the parts that `reads` picks."""
    return _for_each_app(lambda: memo(_as_markup(view), reads))


def cached_by_value(view: Callable[[*Args], h.Node]) -> Callable[[*Args], Markup]:
    """Draw a small view once for each value of its hashable arguments."""
    return _for_each_app(lambda: lru_cache(SIZE)(_as_markup(view)))


def cached_element(
    view: Callable[[*Args], h.Element], reads: Callable[[*Args], tuple[object, ...]] | None = None
) -> Callable[[*Args], Markup]:
    """Cache a view by identity, and send the page only a stub while it is unchanged.

    It must be one element, with `id` as its first attribute and no cached element inside it.
    """

    def drawn(*args: *Args) -> Markup:
        return Markup(f"{_EDGE}{to_html(view(*args))}{_EDGE}")

    return _for_each_app(lambda: memo(drawn, reads))


def abridged(html: str, painted: str) -> str:
    """Replace with a stub each cached element of `html` that is already in `painted`."""
    pieces, present = html.split(_EDGE), set(painted.split(_EDGE)[1::2])
    for index in range(1, len(pieces), 2):
        if pieces[index] in present and (root := _ROOT.match(pieces[index])):
            pieces[index] = f"{root[0]} data-same></{root[1]}>"
    return "".join(pieces)


def _for_each_app(new_cache: Callable[[], Callable[..., Markup]]) -> Callable[[*Args], Markup]:
    """Give each app a cache of its own, since the HTML holds the ids of that app's taps."""

    def cached(*args: *Args) -> Markup:
        views = current_table().views
        view: Callable[..., Markup] = views.get(cached) or views.setdefault(cached, new_cache())
        return view(*args)

    return cached


def _as_markup(view: Callable[[*Args], h.Node]) -> Callable[[*Args], Markup]:
    def drawn(*args: *Args) -> Markup:
        return to_html(view(*args))

    return drawn
