"""Asking for the faces of physical dice, one at a time."""

import htpy as h

from tankards.app import controls
from tankards.app.taps import call, with_input
from tankards.app.view import Asking
from tankards.ui.readings import Face
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.dice import dice, die
from tankards.ui.widgets.layout import pair
from tankards.ui.widgets.tokens import token
from tankards.ui.words import sentence

MOST_BUTTONS = 20


def dialog(asking: Asking) -> Dialog:
    given = tuple(Face(sides, face) for sides, face in asking.given)
    nothing = None if given else "No face has been entered yet."
    return Dialog(
        f"Roll a d{asking.sides}",
        [
            h.p(class_="asking", role="status")[
                h.b[": ".join(filter(None, (asking.whose, sentence(asking.why))))], dice(given)
            ],
            _faces(asking.sides) if asking.sides <= MOST_BUTTONS else _typed(len(given)),
            pair(
                button("Take one back", call(controls.take_back_face), closed=nothing),
                button("Roll it for me", call(controls.roll_face_for_me)),
            ),
        ],
    )


def _faces(sides: int) -> h.Node:
    return h.div(class_=f"pad faces d{sides}", role="group", aria_label="Faces")[
        [
            button(die(Face(sides, face)), call(controls.give_face, face), "bare", label=str(face))
            for face in range(1, sides + 1)
        ]
    ]


def _typed(given: int) -> h.Node:
    field = h.input(id=f"face-{given}", type="text", inputmode="numeric", autocomplete="off")
    return h.form(class_="entry", data_submit=token(with_input(controls.give_typed_face)))[
        h.label(class_="field")[h.span["Face"], field],
        h.button(type="submit", class_="btn")["Enter"],
    ]
