"""Entering a number at once: a button for each usual one, and a field for any other."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import then_close, type_into
from tankards.app.taps import Tap, call, with_input
from tankards.mechanics.errors import RulesError
from tankards.mechanics.field_types import MAX_COUNTER, MAX_VALUE
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.fields import entry_form

USUAL = range(1, 21)
MOST_BUTTONS = 30
LOWEST_BUTTON = -9  # which leaves room for 20, and ends a row at 0
MOST_TYPED = 12  # characters

# As a stepper may show it: "d20", "+3" or "50%".
_WHOLE_NUMBER = re.compile(r"d?([+-]?[0-9]+)%?")


@dataclass(frozen=True)
class NumberInput:
    """A number that can be entered, and the `tap` that each one leads to.

    A view makes a new `tap` function whenever it is drawn. So two inputs are compared by the
    `sample` of taps that it gave, and a control keeps its id from one drawing to the next.
    """

    name: str
    least: int
    most: int
    sample: tuple[Tap, ...]
    tap: Callable[[int], Tap] = field(compare=False)

    def read(self, typed: str) -> int:
        """Return the number that was typed, or raise a `RulesError` that says what is wanted."""
        wanted = f"Type a whole number from {self.least} to {self.most}."
        plain = "".join(typed.lower().split()).replace("−", "-").replace("–", "-")
        found = _WHOLE_NUMBER.fullmatch(plain) if len(plain) <= MOST_TYPED else None
        if found is None:
            raise RulesError(wanted)
        number = int(found[1])
        if not self.least <= number <= self.most:
            raise RulesError(
                f"{number} is too {'low' if number < self.least else 'high'}. {wanted}"
            )
        return number


@dataclass(frozen=True)
class _Typed:
    """What has been typed so far, and the name of the number that it is for."""

    name: str = ""
    text: str = ""

    def with_text(self, text: str) -> "_Typed":
        return _Typed(self.name, text)


def ask_number(name: str, then: Tap, clear: Tap | None = None) -> Tap:
    """Make the tap that opens the pad as a dialog.

    `then` is made by `with_input`, and gets the number. `clear` adds a button "Not known yet".
    """
    return opens(call(_dialog, name, then, clear), _Typed())


def number_pad(app: App, name: str, tap: Callable[[int], Tap]) -> h.Node:
    """Draw a button for each usual total or amount, and a field for any other."""
    number = NumberInput(name, -MAX_VALUE, MAX_COUNTER, (tap(USUAL[0]), tap(USUAL[-1])), tap)
    return _pad(app, number, USUAL)


def open_picker(app: App, number: NumberInput, now: int | None, step: int) -> None:
    """Open the pad for a stepper's number, above any dialog that the stepper is in."""
    app.clear_draft(_Typed)
    app.view.picker = call(_picker, number, now, step)


def usual_numbers(least: int, most: int, now: int, step: int = 1) -> range:
    """Choose the multiples of `step` that get a button: from the lowest up, or around `now`."""
    lowest, highest = -(-least // step), most // step
    first = max(lowest, min(LOWEST_BUTTON, highest - MOST_BUTTONS + 1))
    if not first <= now // step < first + MOST_BUTTONS:
        around = now // step - MOST_BUTTONS // 2
        first = max(lowest, min(around, highest - MOST_BUTTONS + 1))
    return range(first * step, min(highest + 1, first + MOST_BUTTONS) * step, step)


def _dialog(app: App, name: str, then: Tap, clear: Tap | None) -> Dialog:
    pad = number_pad(app, name, lambda n: call(then_close, then.given(n)))
    return Dialog(
        name, [pad, button("Not known yet", call(then_close, clear), "wide") if clear else None]
    )


def _picker(app: App, number: NumberInput, now: int | None, step: int) -> Dialog:
    def picks(new: int) -> Tap:
        return call(_close_picker, None if new == now else number.tap(new))

    closing = replace(
        number, sample=tuple(call(_close_picker, it) for it in number.sample), tap=picks
    )
    usual = usual_numbers(number.least, number.most, now or 0, step)
    return Dialog(number.name, _pad(app, closing, usual, now))


def _close_picker(app: App, then: Tap | None) -> None:
    app.view.picker = None
    if then:
        then(app)


def _pad(app: App, number: NumberInput, usual: Sequence[int], now: int | None = None) -> h.Node:
    draft = app.draft(_Typed)
    typed = draft if draft.name == number.name else _Typed(number.name)
    buttons = [button(str(n), number.tap(n), pressed=n == now or None) for n in usual]
    return [
        h.div(class_="pad", role="group", aria_label=number.name)[buttons],
        entry_form(
            "Another number",
            typed.text,
            with_input(type_into, typed.with_text),
            with_input(_use_typed, number),
            "Use it",
        ),
    ]


def _use_typed(app: App, number: NumberInput, typed: str) -> None:
    tap = number.tap(number.read(typed))
    app.clear_draft(_Typed)
    tap(app)
