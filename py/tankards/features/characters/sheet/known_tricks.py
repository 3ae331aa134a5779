"""The Tricks and feats on a sheet of either game."""

import htpy as h

from tankards.app.handlers.rolling import checks
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.characters.editing.feats import taken_chains
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction
from tankards.ui.tricks import cards
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.layout import card, warning
from tankards.ui.wording.words import needs_text


def trick_rows(
    character_id: str, sheet: Sheet, turn: Turn, actions: list[FightAction]
) -> list[h.Node]:
    """Draw the button that attempts each Trick, and its upgrades for a printed sheet."""
    return [
        [
            cards.brief(each, sheet, turn, call(checks.begin, character_id, each.step)),
            cards.for_paper(each.source, sheet),
        ]
        for each in actions
        if isinstance(each.step, steps.AttemptTrick) and isinstance(each.source, Trick)
    ]


def tricks_card(character_id: str, rows: list[h.Node]) -> h.Node:
    """Draw the Tricks, or else the way to the feats that grant them."""
    feats = to("characters", character_id, "edit", "feats")
    learn = ["Feats grant Tricks. ", link("Choose feats", feats)]
    return card("Tricks", rows or h.p(class_="cluster fill")[learn])


def feat_cards(sheet: Sheet) -> h.Node:
    advantages = ", ".join(sheet.profile.advantages)
    return [
        bool(sheet.feats) and card("Feats", taken_chains(sheet)),
        advantages and card("Advantages", h.p[advantages]),
    ]


def unearned_feats(sheet: Sheet) -> h.Node:
    """Warn of each feat whose needs the sheet does not meet."""
    return [
        warning(f"{feat.name} needs {needs_text(sheet.missing_for(feat), sheet)}.")
        for feat in sheet.unearned
    ]
