"""The turn panel: a player's own part of a fight that the GM runs somewhere else.

What can be done now comes first. On the player's turn that is the attacks and Tricks, so the panel
follows them; at any other time it leads.
"""

from functools import partial

import htpy as h

from tankards.app.handlers import characters, preferences
from tankards.app.handlers.rolling import checks
from tankards.app.taps import Tap, call
from tankards.app.terms import Term
from tankards.mechanics.turns import Turn
from tankards.model.character import commands
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction, Group, actions_of
from tankards.model.preferences import Preferences
from tankards.ui.turn import conditions, health
from tankards.ui.turn.actions import action_choice, tap_for
from tankards.ui.turn.handle import Foe, SheetHandle, assumed_foe
from tankards.ui.turn.status_chips import action_pips, status_chips
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import card, chips, fold, pair, row
from tankards.ui.widgets.steppers import modifier_stepper, stepper
from tankards.ui.widgets.terms import marked, term
from tankards.ui.wording.words import signed

_MY_TURN_ID, _NOT_MY_TURN_ID = "turn-status", "not-my-turn"


def leading_id(turn: Turn) -> str:
    """Return the id of the element to scroll to when the player's turn starts or ends."""
    return _MY_TURN_ID if turn.acting else _NOT_MY_TURN_ID if turn.fighting else ""


def turn_bar(character_id: str, turn: Turn) -> h.Node:
    """Draw the row that stays in view: the actions left, and the turn's start or end."""
    end = button("End turn", _does(character_id, commands.EndTurn()), "main")
    return h.div(class_="turn-bar")[
        action_pips(turn.actions), end if turn.acting else _start(character_id, "main")
    ]


@cached_by_identity
def before_moves(
    character_id: str,
    sheet: Sheet,
    turn: Turn,
    modifier: int,
    preferences: Preferences,
    folds: frozenset[str],
) -> h.Node:
    """Draw what stands above the attacks and Tricks. `modifier` is set for the next roll."""
    handle, foe = SheetHandle(character_id), assumed_foe(preferences, sheet.settings)
    actions, drawn = actions_of(sheet, turn), partial(_choice, handle, sheet, turn, foe, modifier)
    if turn.acting:
        held = [*status_chips(turn, sheet), *conditions.condition_chips(sheet.conditions)]
        urgent = [
            drawn(it, "main" * (turn.must_roll and not it.why_closed))
            for it in actions
            if it.urgent
        ]
        return h.div(id=_MY_TURN_ID, class_="stack")[held and chips(held), urgent]
    held = status_chips(turn, sheet)
    immediate = [each for each in actions if each.is_immediate]
    waiting = card(
        "Not my turn",
        [drawn(each, "main" * (each is immediate[0])) for each in immediate],
        held and chips(held),
        _attacked(handle, turn),
        _foot(character_id, sheet, turn, foe, folds),
        css_class="turn",
        aside=_count(turn),
    )
    return h.div(id=_NOT_MY_TURN_ID)[waiting]


@cached_by_identity
def after_moves(
    character_id: str,
    sheet: Sheet,
    turn: Turn,
    modifier: int,
    preferences: Preferences,
    folds: frozenset[str],
) -> h.Node:
    """Draw the rest of what a turn can be spent on."""
    if not turn.acting:
        return None
    handle, foe = SheetHandle(character_id), assumed_foe(preferences, sheet.settings)
    others = (it for it in actions_of(sheet, turn) if it.group is Group.OTHER and not it.urgent)
    return card(
        "Other actions",
        h.div(class_="values")[[_choice(handle, sheet, turn, foe, modifier, it) for it in others]],
        h.p(class_="muted")[marked("What is Buildup, or a Defense check?")],
        _attacked(handle, turn),
        pair(conditions.panel_button(handle, sheet), _start(character_id)),
        _foot(character_id, sheet, turn, foe, folds),
        css_class="turn",
        aside=_count(turn),
    )


@cached_by_identity
def openings(character_id: str, sheet: Sheet, modifier: int, at_table: bool) -> h.Node:
    """Draw the ways into a fight. A live table starts it, so only rolling ahead is left there."""
    bonus = signed(sheet.initiative_bonus + modifier)
    roll = button(f"Roll initiative {bonus}", call(checks.enter_fight, character_id))
    if at_table:
        return roll
    surprised = button("Surprised", _does(character_id, commands.EnterFight(surprised=True)))
    return card(
        "When a fight starts", pair(roll, surprised, _start(character_id)), css_class="turn idle"
    )


def _does(character_id: str, command: commands.FightCommand) -> Tap:
    return call(characters.command, character_id, command)


def _start(character_id: str, css_class: str = "") -> h.Node:
    return button("My turn starts", call(checks.start_turn, character_id), css_class)


def _count(turn: Turn) -> h.Node:
    return h.b[term(Term.INITIATIVE), f" {turn.count}"]


def _attacked(handle: SheetHandle, turn: Turn) -> h.Node:
    use = button("Use Defense roll", _does(handle.character, commands.UseDefense()))
    can_use = turn.defense is not None and not turn.must_roll
    return pair(button("I was hit", health.opener(handle)), can_use and use)


def _choice(
    handle: SheetHandle,
    sheet: Sheet,
    turn: Turn,
    foe: Foe,
    modifier: int,
    action: FightAction,
    css_class: str = "",
) -> h.Node:
    tap = tap_for(handle, action)
    return action_choice(sheet, turn, action, tap, foe, css_class, modifier=modifier)


def _foot(character_id: str, sheet: Sheet, turn: Turn, foe: Foe, folds: frozenset[str]) -> h.Node:
    leave = _does(character_id, commands.LeaveFight())
    return [
        sheet.campaign.show_odds and _foe(foe, sheet.settings.passive_base, folds),
        button("The fight is over", leave, "quiet"),
    ]


def _foe(foe: Foe, passive_base: int, folds: frozenset[str]) -> h.Node:
    def numbers() -> h.Node:
        attack = modifier_stepper(
            foe.attack, lambda n: call(preferences.set_foe_attack, n), "Foe's attack"
        )
        defence = stepper(
            "Foe's defence",
            foe.defence,
            lambda n: call(preferences.set_foe_defence, n - passive_base),
        )
        return [row("Their attack", attack), row(marked("Their passive defence"), defence)]

    title = f"The odds assume a foe with attack {signed(foe.attack)} and defence {foe.defence}"
    return fold("foe", h.small[title], folds, numbers)
