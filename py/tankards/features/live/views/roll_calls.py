"""A call for a roll on a player's device: the button that answers it, and everyone's answers."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.features.live.devices import handlers
from tankards.features.live.devices.player import PlayerDevice
from tankards.mechanics.modifiers import total_of
from tankards.model.content.games import Game
from tankards.model.steps import StandardRoll
from tankards.model.turn.standard_rolls import request_for
from tankards.ui.answers import answer_rows, call_title
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.layout import card
from tankards.ui.widgets.odds import check_odds, pair_odds
from tankards.ui.wording.words import signed


def answer_button(app: App, player: PlayerDevice) -> h.Node:
    """The player's button for the roll that the GM asks of them, and one with any Focus."""
    called, character = player.call, player.character
    if not (called and character):
        return None
    sheet, skill = characters.sheet_of(app, character), called.skill_of(character.id)
    options = called.options_of(character.id)
    match character.game:
        case Game.AVATAR:
            bonus = sheet.check_bonus(skill) + options.modifier
            odds: h.Node = check_odds(bonus, called.number, sheet.campaign)
        case Game.TANKARDS:
            request = request_for(
                character.turn.movement, sheet, StandardRoll(skill, options=options)
            )
            bonus, odds = total_of(request.modifiers), pair_odds(request, sheet.campaign)
        case _:
            assert_never(character.game)
    against = f" against {called.number}" * (called.number is not None)
    roll = choice(
        f"Roll {sheet.skill_name(skill)}{against}",
        ["The GM asks for it. ", odds],
        call(handlers.answer_call, called.id, False),
        aside=signed(bonus),
        css_class="main",
    )
    focus = character.profile.focuses.get(skill)
    with_focus = focus and button(
        f"With {focus}", call(handlers.answer_call, called.id, True), "fixed"
    )
    return h.div(class_="cluster fill")[roll, with_focus]


def players_card(player: PlayerDevice) -> h.Node:
    """The open call and its answers, on a player's device."""
    called, campaign = player.state.call if player.state else None, player.campaign
    return card(call_title(called, campaign), answer_rows(called)) if called and campaign else None
