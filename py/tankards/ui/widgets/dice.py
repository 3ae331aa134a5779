"""Drawn dice: pips on a d6, a number on the rest."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from tankards.app.terms import Term
from tankards.ui.widgets.terms import term
from tankards.ui.wording.results import Face, Fate
from tankards.ui.wording.words import counted

_CORNERS = "M12 12h0M28 28h0"
_FOUR = f"{_CORNERS}M28 12h0M12 28h0"
_CENTRE = "M20 20h0"
_PIPS = (
    _CENTRE,
    _CORNERS,
    _CORNERS + _CENTRE,
    _FOUR,
    _FOUR + _CENTRE,
    f"{_FOUR}M12 20h0M28 20h0",
)
_SQUARE = "M10 2h20a8 8 0 0 1 8 8v20a8 8 0 0 1-8 8H10a8 8 0 0 1-8-8V10a8 8 0 0 1 8-8z"
_KITE = "M20 1l18 15v10L20 39 2 26V16z"
_HEXAGON = "M20 1l17 9.5v19L20 39 3 29.5v-19z"
# The sides that are turned away from the light, for each outline.
_SHADES = {
    _SQUARE: "M38 27v3a8 8 0 0 1-8 8H10a8 8 0 0 1-8-8v-3a8 8 0 0 0 8 8h20a8 8 0 0 0 8-8z",
    _KITE: "M20 1L7 26l13 7 13-7L20 1l18 15v10L20 39 2 26V16z",
    _HEXAGON: "M3 29.5L20 34l17-4.5L20 39z",
}
_STRIKE = "M3 37L37 3"
_STRUCK_OUT = (Fate.DISCARDED, Fate.DROPPED, Fate.MISSED)
_BURST = "M33 0l2 5 5 2-5 2-2 5-2-5-5-2 5-2z"


@lru_cache(maxsize=512)
def die(face: Face) -> Markup:
    """Draw one die as SVG, marked with what became of it."""
    body = {6: _SQUARE, 10: _KITE}.get(face.sides, _HEXAGON)
    marks: h.Node = None
    if face.value and face.sides == len(_PIPS):
        marks = h.path(class_="pips", d=_PIPS[face.value - 1])
    elif face.value:
        squeezed = (
            {"textLength": "30", "lengthAdjust": "spacingAndGlyphs"} if face.value > 99 else {}
        )
        marks = h.text(squeezed, x=20, y=27)[str(face.value)]
    return Markup(
        h.svg(
            class_=f"die {face.fate.name.lower()}",
            viewBox="0 0 40 40",
            role="img",
            aria_label=_name(face),
        )[
            h.path(class_="body", d=body),
            h.path(class_="shade", d=_SHADES[body]),
            marks,
            face.fate in _STRUCK_OUT and h.path(class_="strike", d=_STRIKE),
            face.fate is Fate.EXPLODED and h.path(class_="burst", d=_BURST),
        ]
    )


def dice(faces: tuple[Face, ...], css_class: str = "") -> h.Element:
    """Draw dice in a row. Trick Dice are marked, since they fall one after another."""
    trick = any(face.fate in (Fate.MISSED, Fate.MET) for face in faces)
    return h.span(class_=["dice", css_class, trick and "one-by-one"])[[die(face) for face in faces]]


def explosions(faces: tuple[Face, ...]) -> h.Node:
    """Draw a badge if any of these dice exploded. A screen reader hears it from the die itself."""
    count = sum(face.fate is Fate.EXPLODED for face in faces)
    words = "Explodes!" if count == 1 else f"{count} explosions!"
    return count > 0 and h.span(class_="explosion", data_words=words, aria_hidden="true")


def pool(size: int, sides: int) -> h.Element:
    """Draw a pool before it is rolled: blank dice, and their number."""
    blanks = h.span(aria_hidden="true")[dice((Face(sides, 0, Fate.UNROLLED),) * size, "tiny")]
    words = term(Term.TRICK_DICE, counted(size, "Trick Die", "Trick Dice"))
    return h.span(class_="pool")[blanks, " ", words]


def _name(face: Face) -> str:
    shown = f"d{face.sides} showing {face.value}" if face.value else f"d{face.sides}"
    return f"{shown}, {face.fate.value}" if face.fate.value else shown
