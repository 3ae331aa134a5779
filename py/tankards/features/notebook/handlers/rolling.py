"""Rolling on a numbered list."""

from dataclasses import dataclass

from tankards.app.app import App
from tankards.features.notebook.markdown.parts import NumberedList
from tankards.mechanics.modifiers import unless_zero
from tankards.mechanics.sums import roll_sum
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Noted, Summed


@dataclass(frozen=True)
class RolledRow:
    """The row that was last rolled on this screen."""

    page: str = ""
    list_number: int = -1
    number: int = 0


def roll_on(app: App, page_id: str, listed: NumberedList) -> None:
    """Roll and log the dice like any others. The row goes into the log for the GM alone."""
    modifiers = unless_zero("First row", listed.modifier)
    rolled = roll_sum(app.recorder.dice(), (listed.dice,), modifiers)
    row = listed.rows[rolled.total - listed.first]
    app.recorder.record("The GM", "A list", Summed(rolled, by_itself=True))
    app.recorder.records.append(Record("", "", Noted(f"{rolled.total}. {row}"), hidden=True))
    app.commit("Roll on a list")
    app.set_draft(RolledRow(page_id, listed.list_number, rolled.total))
