"""Text fields and lists to pick from. Each sends what it holds at every change."""

from collections.abc import Iterable

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import add_forms
from tankards.app.taps import Tap, with_input
from tankards.mechanics.field_types import MAX_NAME, MAX_TEXT
from tankards.ui.tap_ids import tap_id


def text_field(
    label: str,
    value: str,
    tap: Tap,
    *,
    most: int | None = MAX_NAME,
    hint: str | None = None,
    problem: str = "",
    exact: bool = False,
) -> h.Element:
    """Draw a one-line field of at most `most` characters. Its tap must accept that many.

    `hint` shows while it is empty, and `problem` below it. A phone's keyboard neither corrects
    nor capitalises an `exact` one.
    """
    field = h.input(
        type="text",
        value=value,
        data_input=tap_id(tap),
        maxlength=most,
        placeholder=hint,
        autocomplete="off",
        autocapitalize=exact and "off",
        autocorrect=exact and "off",
        spellcheck=exact and "false",
        aria_invalid=problem and "true",
    )
    return h.div(class_="text-field")[
        _labelled(label, field), _below(problem or _limit_notice(label, value, most))
    ]


def text_area(label: str, value: str, tap: Tap, rows: int = 4) -> h.Element:
    # HTML drops one newline after the opening tag: this one, and so not the player's.
    field = h.textarea(rows=rows, maxlength=MAX_TEXT, data_input=tap_id(tap))["\n", value]
    return h.div[_labelled(label, field), _below(_limit_notice(label, value, MAX_TEXT))]


def select(label: str, options: Iterable[tuple[str, str]], chosen: str, tap: Tap) -> h.Element:
    """Draw a list to pick from. Each option is a value and its text."""
    listed = [h.option(value=value, selected=value == chosen)[text] for value, text in options]
    return _labelled(label, h.select(data_input=tap_id(tap), aria_label=label)[listed])


def with_missing(options: Iterable[tuple[str, str]], chosen: str) -> list[tuple[str, str]]:
    """Return the options, with the chosen value added in front if it is not among them."""
    listed = dict(options)
    return [*([] if chosen in listed else [(chosen, f"{chosen} (missing)")]), *listed.items()]


def entry_form(
    label: str, value: str, typed: Tap, submit: Tap, verb: str, most: int | None = None
) -> h.Element:
    """Draw a form of one field and a button; Enter submits."""
    return h.form(class_="entry", data_submit=tap_id(submit))[
        text_field(label, value, typed, most=most), h.button(type="submit", class_="btn")[verb]
    ]


def add_form(app: App, label: str, add: Tap) -> h.Element:
    """Draw a form that gives a name to `add`: on Enter, on its button, or on the screen's Done."""
    typed = with_input(add_forms.type_name, label, add)
    submit = with_input(add_forms.submit, label, add)
    text = app.draft(add_forms.TypedNames).text(label)
    return entry_form(label, text, typed, submit, "Add", MAX_NAME)


def file_field(label: str, tap: Tap) -> h.Element:
    """Draw a file picker, whose tap is given the file's bytes."""
    return _labelled(label, h.input(type="file", data_file=tap_id(tap)))


def photo_field(label: str, tap: Tap) -> h.Element:
    """Draw a picture picker, whose tap is given the shrunken photo, or "" for any other file."""
    return _labelled(label, h.input(type="file", accept="image/*", data_photo=tap_id(tap)))


def _limit_notice(label: str, value: str, most: int | None) -> str:
    """Say that a field is full, since a browser silently drops what does not fit."""
    length = len(value.encode("utf-16-le", "surrogatepass")) // 2  # as `maxlength` counts
    if most is None or length < most:
        return ""
    return f"“{label}” is full at {most:,} characters. Anything more is left out."


def _below(problem: str) -> h.Node:
    return problem and h.p(class_="problem", role="status")[problem]


def _labelled(label: str, field: h.Node) -> h.Element:
    return h.label(class_="field")[h.span[label], field]
