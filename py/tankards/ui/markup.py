"""Making htpy's elements and turning them into HTML, more quickly than htpy does.

htpy checks and escapes each attribute anew, tests each child against a protocol, and passes each
chunk up through a generator for each level of nesting. Importing this replaces the first two, and
`to_html` the third. All use an element's three private fields, and give the text that htpy would.
"""

from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup, escape

_CACHE_SIZE = 2048
_LONGEST_CACHED = 200  # or typing a long page would keep every version of it

_htpy_with_attributes = h.BaseElement.__call__
_escape_cached = lru_cache(_CACHE_SIZE)(escape)


def to_html(node: h.Node) -> Markup:
    """Return the same text as `Markup(h.fragment[node])`."""
    chunks: list[str] = []
    _write(node, chunks)
    return Markup("".join(chunks))


def _write(node: h.Node, chunks: list[str]) -> None:
    if type(node) is h.Element:
        chunks.append(f"<{node._name}{node._attrs}>")
        _write(node._children, chunks)
        chunks.append(f"</{node._name}>")
    elif isinstance(node, str):
        chunks.append(node if type(node) is Markup else _escape(node))
    elif isinstance(node, (tuple, list, map)):
        for child in node:
            _write(child, chunks)
    elif type(node) is h.VoidElement:
        chunks.append(f"<{node._name}{node._attrs}>")
    elif node is not None and node is not False:
        chunks.extend(h.fragment[node].iter_chunks())


def _escape(text: str) -> Markup:
    return escape(text) if len(text) > _LONGEST_CACHED else _escape_cached(text)


@lru_cache(_CACHE_SIZE, typed=True)
def _attribute(name: str, value: Any) -> str:
    """One attribute, as htpy writes it."""
    return _htpy_with_attributes(h.div, **{name: value})._attrs


def _with_attributes(element: h.BaseElement, /, *tables: Any, **attributes: Any) -> h.BaseElement:
    if tables:
        return _htpy_with_attributes(element, *tables, **attributes)
    written = [
        _attribute(name, tuple(filter(None, value)) if type(value) is list else value)
        for name, value in attributes.items()
        if value is not None
    ]
    return type(element)(element._name, "".join(written), element._children)


def _with_children(element: h.Element, children: h.Node) -> h.Element:
    return type(element)(element._name, element._attrs, children)


h.BaseElement.__call__ = _with_attributes  # type: ignore[assignment, method-assign]
h.Element.__getitem__ = _with_children  # type: ignore[assignment, method-assign]
