"""S4: what is left of a budget, and the warnings for going over it."""

from collections.abc import Container
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import profiles
from tankards.app.taps import call
from tankards.features.characters.editing.binding import SheetBinding
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.model.character.edits import SetAllowance, SetNumber, numbers_of
from tankards.model.character.levels import worked_out
from tankards.model.character.tallies import TO_SPEND, Counted, Tally, tallies
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, opens, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, row, rule, warning
from tankards.ui.wording.words import counted

_NOUNS = {
    Counted.RANKS: ("rank", "ranks"),
    Counted.FEATS: ("feat", "feats"),
    Counted.ADVANTAGES: ("advantage", "advantages"),
    Counted.FOCUSES: ("Focus", "Focuses"),
    Counted.ABILITIES: ("special ability", "special abilities"),
}
_NUMBERS = {"health": "Full Health", "initiative": "The initiative modifier"}


def amount_text(kind: Counted, number: int, group: str = "") -> str:
    """Write an amount of something to spend, as in "3 ranks" or "1 rank in Perils"."""
    return counted(number, *_NOUNS[kind]) + (group and f" in {group}")


def left_text(tally: Tally) -> str:
    """Write what is left to spend, as in "3 ranks left" or "1 feat over"."""
    amount = amount_text(tally.counted, abs(tally.left), tally.name)
    return f"{amount} {'over' if tally.left < 0 else 'left'}"


def over_text(tally: Tally) -> str:
    """Write how a tally breaks the budget, as a sentence."""
    spent, most, name = tally.spent, tally.budgeted, tally.name
    match tally.counted:
        case Counted.RANK | Counted.ABILITY:
            return f"{name} is {spent}, and the budget stops at {most}."
        case Counted.SHORTFALL:
            return f"{name} is {counted(spent, 'rank')} below the least that the budget asks."
        case Counted.LEVEL:
            return f"The level is {spent}, and the budget stops at {most}."
        case (
            Counted.RANKS | Counted.FEATS | Counted.ADVANTAGES | Counted.FOCUSES | Counted.ABILITIES
        ):
            return f"{amount_text(tally.counted, spent, name)}, and the budget has {most}."
        case _:
            assert_never(tally.counted)


def summary(
    binding: SheetBinding, sheet: Sheet, shown: Container[Counted] = TO_SPEND, lacking: str = ""
) -> h.Node:
    """Draw a line for the bar with what is left, and any warning. It opens the full remarks.

    `lacking` names a choice that is still open, though no tally counts it.
    The warnings are not drawn among the controls, which would then move under a finger.
    """
    found = tallies(sheet)
    if not found:
        return None
    over = [each for each in found if each.left < 0]
    left = [each for each in found if each.counted in shown and each.left > 0]
    said = [left_text(each) for each in over if each.counted in TO_SPEND]
    said += [
        f"{it.name or 'Level'} is outside the budget" for it in over if it.counted not in _NOUNS
    ]
    said += map(left_text, left)
    text = " · ".join(filter(None, (*said, lacking))) or "Nothing left to choose here"
    return button(
        [bool(over) and icon("triangle-alert"), h.span(aria_live="polite")[text]],
        opens(call(_dialog, binding)),
        f"wide tally {'over' * bool(over)}",
    )


def remarks(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw what is over the budget, what is unspent, and numbers that do not match its formulas."""
    found = tallies(sheet)
    unspent = [left_text(each) for each in found if each.counted in TO_SPEND and each.left > 0]
    over = [_over(binding, each) for each in found if each.over]
    written = numbers_of(sheet.profile)
    numbers = [
        row(
            f"{_NUMBERS[field]} works out at {number}.",
            button(f"Make it {number}", binding.tap(SetNumber(field, number))),
            f"The sheet has {written[field]}.",
        )
        for field, number in worked_out(sheet).items()
        if written[field] != number
    ]
    return [
        over,
        h.p[", ".join(unspent), "."] if unspent else not over and h.p["The budget is all spent."],
        numbers,
        over and hint("Going over the ", rule("budget", "S4"), " is only a warning."),
    ]


def _over(binding: SheetBinding, tally: Tally) -> h.Node:
    allowed, text = tally.left >= 0, over_text(tally)
    extra = min(tally.over, MAX_COUNTER)
    allow = toggle(
        ["The GM allows it", h.span(class_="unseen")[f": {text}"]],
        allowed,
        lambda on: binding.tap(SetAllowance(tally.key, extra if on else 0)),
    )
    return [hint(text) if allowed else warning(text), allow]


def _dialog(app: App, binding: SheetBinding) -> Dialog:
    return Dialog("The budget", remarks(binding, profiles.sheet_at(app, binding.location)))
