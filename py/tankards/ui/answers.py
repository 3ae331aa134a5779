"""A call for a roll and its answers, as the GM's device and the players' both draw them."""

from collections.abc import Callable

import htpy as h

from tankards.app.handlers.profiles import blank_sheet
from tankards.model.asking.call import RollCall
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.results import total_rolled
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, row


def call_title(called: RollCall, campaign: Campaign) -> str:
    name = blank_sheet(campaign).skill_name
    against = name(called.resisting_skill) if called.resisting_skill else called.number
    return name(called.skill) + f" against {against}" * (against is not None)


def answer_rows(called: RollCall, waiting: Callable[[str], h.Node] | None = None) -> h.Node:
    """Draw a row for each character. `waiting` draws the controls for one who has yet to roll."""
    verdicts = ("Loses", "Wins") if called.resisting_skill else ("Fails", "Succeeds")

    def said(character: str) -> h.Node:
        result, success = called.result_of(character), called.succeeded(character)
        if called.waits_for(character):
            return waiting(character) if waiting else chip("Waiting", css_class="faint")
        if result is None:
            why = "For the GM only" if called.answer_of(character) else "Did not roll"
            return chip(why, css_class="faint")
        verdict = success is not None and chip(
            icon("check" if success else "x"),
            verdicts[success],
            css_class="not-beaten" if success else "beaten",
        )
        return h.span(class_="cluster")[verdict, h.b[str(total_rolled(result))]]

    rows = [row(f"{called.names.get(it, 'Someone')} ", said(it)) for it in called.characters]
    return h.div(class_="answers", role="status")[rows]
