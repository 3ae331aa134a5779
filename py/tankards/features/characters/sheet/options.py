"""The bar of a T&B sheet: what applies to the next roll, and to that roll only."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters, controls
from tankards.app.handlers.controls import then_close, type_into
from tankards.app.taps import Tap, call, with_input
from tankards.model.character.state import Character
from tankards.model.steps import Options, Resisting, SetMovement, StandardRoll
from tankards.ui.screen import Dialog
from tankards.ui.turn.movement import movement_bands, movement_chip
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, choice, opens, toggle
from tankards.ui.widgets.layout import chip, chips, hint, row
from tankards.ui.widgets.number_pad import ask_number
from tankards.ui.widgets.steppers import modifier_stepper, sets
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.words import signed


@cached_by_identity
def options_bar(character: Character, options: Options, extras: StandardRoll) -> h.Node:
    """The usual options, with a line for any of the rarer ones that are set."""
    has_focus = bool(character.profile.focuses)
    rare = [
        movement_chip(character.turn.movement),
        extras.token and chip("Spends a Token"),
        extras.resisting is not None and chip(f"Opposed by {signed(extras.resisting.bonus)}"),
    ]
    usual = h.div(class_="cluster fill options")[
        modifier_stepper(
            options.modifier, lambda new: sets(replace(options, modifier=new)), caption="modifier"
        ),
        toggle("Weighted", options.weighted, lambda new: sets(replace(options, weighted=new))),
        has_focus and toggle("Focus", options.focus, lambda new: sets(replace(options, focus=new))),
        extras.resisting is None  # else their roll is the Break Point
        and target_button(
            "Break Point", options.break_point, with_input(type_into, options.against)
        ),
    ]
    return [any(rare) and chips(rare), usual]


def more_options(character: Character) -> h.Node:
    return button("More roll options", opens(call(_more, character.id)), "toggle screen-only")


def _more(app: App, character_id: str) -> Dialog:
    character, extras = characters.required(app, character_id), app.draft(StandardRoll)
    tokens, other = character.profile.tokens, extras.resisting

    def resisted_by(new: Resisting | None) -> Tap:
        return sets(replace(extras, resisting=new))

    token = choice(
        "Spend a Character Token",
        f"The next roll is Weighted. You have {tokens}.",
        call(then_close, sets(replace(extras, token=not extras.token))),
        disabled_reason=None if tokens else "No Character Token is left.",
        pressed=extras.token,
    )
    return Dialog(
        "The next roll",
        [
            not character.profile.short and token,
            toggle(
                "An opposed roll",
                other is not None,
                lambda on: resisted_by(Resisting() if on else None),
            ),
            other is not None
            and [
                row(
                    "Their bonus",
                    modifier_stepper(
                        other.bonus, lambda n: resisted_by(replace(other, bonus=n)), "Their bonus"
                    ),
                    marked("Their total is your Break Point, so you win ties."),
                ),
                toggle(
                    "Their roll is Weighted",
                    other.weighted,
                    lambda on: resisted_by(replace(other, weighted=on)),
                ),
            ],
            movement_bands(
                character.turn.movement,
                lambda band: call(characters.command, character_id, SetMovement(band)),
            ),
            hint("The distance stays set until you change it."),
            button("Done", call(controls.close_dialog), "main"),
        ],
    )


def target_button(name: str, number: int | None, set_number: Tap) -> h.Node:
    """A button that asks for the number to meet. `set_number` is given it, or None."""
    clear = None if number is None else set_number.given(None)
    ask = ask_number(name, set_number, clear)
    if number is None:
        return button(name, ask, "toggle")
    return button(f"vs {number}", ask, "toggle on", label=f"{name}: vs {number}")
