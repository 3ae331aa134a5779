"""K7: the sheet's screen that announces an attack, so that its target can pick a defence."""

import htpy as h

from tankards.app.handlers.controls import ask_platform
from tankards.app.taps import call
from tankards.mechanics import turns
from tankards.mechanics.checks import passive_defence
from tankards.mechanics.moves import Move
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.model.preferences import USUAL_FOE_BONUS
from tankards.ui.chat import chat_copy
from tankards.ui.turn.handle import TakesSteps
from tankards.ui.turn.prompts import modifier_row
from tankards.ui.widgets.buttons import button, choice, icon_button
from tankards.ui.widgets.layout import card, heading, row, rule
from tankards.ui.widgets.odds import check_odds
from tankards.ui.widgets.steppers import optional_stepper
from tankards.ui.widgets.terms import trick_words
from tankards.ui.wording.effects import effect_text
from tankards.ui.wording.words import signed


def attack_line(sheet: Sheet, move: Move) -> str:
    """Say what an attack would do, for its target to choose a defence by."""
    effect = effect_text(turns.as_charged(move.effect, sheet.settings), sheet.skill_name)
    return f"{sheet.name} attacks with {move.name}{f': {effect}' * bool(effect)}."


def marked_line(sheet: Sheet, move: Move, line: str) -> h.Node:
    """Draw a line about an attack, in which its Trick's conditions can be tapped."""
    return trick_words(move.spending.trick, sheet).marked(line) if move.spending else line


def read_aloud(sheet: Sheet, move: Move) -> h.Node:
    asks = "How do you defend?" if sheet.campaign.game.has.passives else "Roll Defense."
    line = f"{attack_line(sheet, move)} {asks}"
    copy = icon_button("copy", "Copy this line", call(ask_platform, chat_copy(line)))
    return h.div(class_="aloud")[
        h.blockquote[h.small["Read aloud "], marked_line(sheet, move, line)], copy
    ]


def aiming(handle: TakesSteps, sheet: Sheet, move: Move, people: h.Node = None) -> h.Node:
    """Draw the screen. `people` offers the check at those who are in the scene."""
    named = [each.id for each in sheet.defences if each.defence]
    named += [each.against for each in move.effect.bonuses if each.against not in ("", *named)]

    def option(skill: str) -> h.Node:
        bonus = sheet.move_bonus(move) + (move.effect.bonus_against(skill) if skill else 0)
        odds = check_odds(bonus, move.to_meet, sheet.campaign, "to hit")
        name = sheet.skill_name(skill) if skill else "another defence, or several targets"
        mine = [signed(bonus), " ", h.small["to my roll"]]
        return choice(f"Against {name}", odds, handle.take(steps.RollCheck(skill)), aside=mine)

    target = optional_stepper(
        "Their defence",
        move.to_meet,
        lambda new: handle.take(steps.SetToMeet(new)),
        passive_defence(USUAL_FOE_BONUS, sheet.settings),
        none="not known",
    )
    return [
        heading(move.name, ["The target ", rule("chooses a defence", "K7"), " before you roll."]),
        people,
        read_aloud(sheet, move),
        card(
            "Roll to hit",
            row("Their defence", target),
            modifier_row(handle, move),
            [*map(option, named), option("")],
        ),
        button("Cancel the attack, and lose its action", handle.take(steps.GiveUp()), "quiet"),
    ]
