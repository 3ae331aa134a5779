"""What an Avatar character's screens show while a move is under way, and in their bar."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.rolling import checks, targets
from tankards.app.taps import Tap, call, with_input
from tankards.app.view import CheckOptions
from tankards.features.characters.sheet.cards import assigning
from tankards.features.characters.sheet.options import target_button
from tankards.features.characters.sheet.turn_panel import turn_bar
from tankards.mechanics import turns
from tankards.mechanics.moves import Phase
from tankards.model.character.state import Character
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Screen
from tankards.ui.tricks.aiming import aiming
from tankards.ui.tricks.last_purchase import repeat_button
from tankards.ui.tricks.spender import confirm_bar, spender
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.prompts import accept_or_retry, follow_ups, modifier_row
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import toggle
from tankards.ui.widgets.steppers import modifier_stepper
from tankards.ui.wording.words import TO_MEET


def mid_action(app: App, character: Character, sheet: Sheet) -> Screen | None:
    """The screen for a Trick that is being spent or aimed, when nothing else can be done."""
    handle, move = SheetHandle(character.id), character.turn.move
    if move and move.phase is Phase.SPENDING and move.spending:
        again = repeat_button(app, handle, move.spending)
        body = [spender(handle, sheet, move.spending, again), modifier_row(handle, move)]
        bar = confirm_bar(handle, sheet, move.spending)
        return Screen(move.name, body, bar, stage="spending", draws_result=True)
    if move and move.phase is Phase.AIMING:
        body = [aiming(handle, sheet, move, _attack_targets(app, character, sheet))]
        return Screen(move.name, body, stage="aiming", draws_result=True)
    return None


def bar(app: App, character: Character, sheet: Sheet) -> h.Node:
    """Draw the sheet's bottom bar: any waiting choice, and in a fight the turn's row below it."""
    return [
        _waiting(app, character, sheet),
        character.turn.fighting and turn_bar(character.id, character.turn),
    ]


def _attack_targets(app: App, character: Character, sheet: Sheet) -> h.Node:
    if people := targets.people(app, character):
        from tankards.features.characters.sheet.scene_targets import (
            attack_targets,  # a start never needs it
        )

        return attack_targets(character, sheet, people)
    return None


def _waiting(app: App, character: Character, sheet: Sheet) -> h.Node:
    """Draw the choice that waits after a roll, or else the options for the next one."""
    handle, turn = SheetHandle(character.id), character.turn
    if (turn.move or turn.follow_ups) and (people := targets.people(app, character)):
        from tankards.features.characters.sheet.scene_targets import (
            waiting_at_someone,  # a start never needs it
        )

        if aimed := waiting_at_someone(app, character, sheet, people):
            return aimed
    if turn.move and turns.why_not_accept(turn) is None:
        return accept_or_retry(handle, sheet, turn, turn.move)
    if turn.follow_ups and not turn.move:
        return follow_ups(handle, turn)
    if turn.unassigned:
        return assigning(app, character, sheet)
    can_choose = turn.fighting and not checks.checks_are_free(turn, checks.NO_OPTIONS)
    return _options(handle.character, can_choose, checks.options_of(app, handle.character))


@cached_by_value
def _options(character_id: str, can_choose: bool, options: CheckOptions) -> h.Node:
    def set_to(new: CheckOptions) -> Tap:
        return call(checks.set_options, character_id, new)

    return h.div(class_="cluster fill options")[
        modifier_stepper(
            options.modifier, lambda n: set_to(replace(options, modifier=n)), caption="modifier"
        ),
        target_button(TO_MEET, options.to_meet, with_input(checks.set_to_meet, character_id)),
        can_choose
        and toggle("Free check", options.free, lambda on: set_to(replace(options, free=on))),
    ]
