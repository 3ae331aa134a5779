"""Asking for the faces of physical dice, one at a time."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call, with_input
from tankards.app.view import PendingDie
from tankards.mechanics.errors import IllegalMove, RulesError
from tankards.ui.screen import Dialog
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.dice import dice, die
from tankards.ui.widgets.layout import pair
from tankards.ui.wording.results import Face
from tankards.ui.wording.words import sentence

MOST_BUTTONS = 20


def dialog(pending_die: PendingDie) -> Dialog:
    """Draw the dialog that asks what one physical die shows."""
    given = tuple(Face(sides, face) for sides, face in pending_die.given)
    nothing = None if given else "No face has been entered yet."
    return Dialog(
        f"Roll a d{pending_die.sides}",
        [
            h.p(class_="asking", role="status")[
                h.b[": ".join(filter(None, (pending_die.whose, sentence(pending_die.why))))],
                dice(given),
            ],
            _faces(pending_die.sides) if pending_die.sides <= MOST_BUTTONS else _typed(len(given)),
            pair(
                button("Take one back", call(take_back_face), disabled_reason=nothing),
                button("Roll it for me", call(roll_face_for_me)),
            ),
        ],
    )


def _faces(sides: int) -> h.Node:
    return h.div(
        class_=f"pad faces d{sides}", role="group", aria_label="Faces", data_repeat="Faces"
    )[
        [
            button(die(Face(sides, face)), call(give_face, face), "bare", label=str(face))
            for face in range(1, sides + 1)
        ]
    ]


def _typed(given: int) -> h.Node:
    field = h.input(id=f"face-{given}", type="text", inputmode="numeric", autocomplete="off")
    return h.form(class_="entry", data_submit=tap_id(with_input(give_typed_face)))[
        h.label(class_="field")[h.span["Face"], field],
        h.button(type="submit", class_="btn")["Enter"],
    ]


def give_face(app: App, face: int) -> None:
    die = _pending_die(app)
    _try_again(app, die, (*die.given, (die.sides, face)))


def give_typed_face(app: App, text: str) -> None:
    sides = _pending_die(app).sides
    if not (text.strip().isdecimal() and len(text) < 10 and 1 <= int(text) <= sides):
        raise RulesError(f"A d{sides} shows a number from 1 to {sides}.")
    give_face(app, int(text))


def roll_face_for_me(app: App) -> None:
    give_face(app, app.dice.roll(_pending_die(app).sides))


def take_back_face(app: App) -> None:
    die = _pending_die(app)
    _try_again(app, die, die.given[:-1])


def _pending_die(app: App) -> PendingDie:
    if app.view.pending_die is None:
        raise IllegalMove("No roll is waiting for a die.")
    return app.view.pending_die


def _try_again(app: App, die: PendingDie, given: tuple[tuple[int, int], ...]) -> None:
    app.view.pending_die = None
    app.attempt(die.tap, given)
