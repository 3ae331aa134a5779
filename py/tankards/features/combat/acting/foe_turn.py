"""A foe's turn in few taps: the suggested turn, a button for each move, and the best purchase.

All of it tells of the foe's sheet, so none is drawn on a screen that players can see.
"""

from typing import TYPE_CHECKING

import htpy as h

from tankards.app.taps import Tap, call
from tankards.features.combat import encounters
from tankards.features.combat.acting import attacking, choices
from tankards.features.combat.fight import Fight
from tankards.mechanics.spending import Spending
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.content.profile import Attack
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction, Group
from tankards.model.encounter.state import Combatant
from tankards.ui.tricks.last_purchase import purchase_text, remembering, steps_to
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.words import counted, signed

if TYPE_CHECKING:
    from tankards.model.simulation.suggestion import Advice


def suggested_turn(fight: Fight, actor: Combatant) -> h.Node:
    """Draw the button that plays the whole turn, if the simulator has a move for it."""
    if not _is_helped(fight, actor):
        return None
    if fight.encounter.plan and not (actor.turn.move or fight.encounter.open_attack):
        go_on = call(encounters.go_on, fight.encounter.id)
        return button([icon("play"), "Go on with the turn"], go_on, "main suggested")
    advice = _advice(fight)
    if advice.plan is None:
        return None
    attacks = any(each.target for each in advice.plan.moves)
    line = advice.line + ", out of hiding" * (actor.hidden and attacks)
    return button(
        [icon("sparkles"), h.span(class_="two-lines")[line]],
        call(encounters.take_plan, fight.encounter.id, advice.plan),
        "main suggested",
        label=f"Suggested turn: {line}",
    )


def move_buttons(fight: Fight, actor: Combatant) -> h.Node:
    """Draw a button for each of a foe's attacks and Tricks: the best first, the closed last."""
    if not _is_helped(fight, actor):
        return None
    sheet, handle = fight.sheet(actor), fight.handle(actor)
    places = {(type(it), it.id): place for place, it in enumerate(_advice(fight).ranked)}

    def place(action: FightAction) -> tuple[bool, int]:
        source = action.source
        key = (type(source), source.id) if isinstance(source, Attack | Trick) else None
        return bool(action.why_closed), places.get(key, len(places)) if key else len(places)

    def tap(action: FightAction) -> Tap:
        if action.source and action.group is Group.ATTACKS:
            assert isinstance(action.step, attacking.Aimed)
            return attacking.opener(handle, action.step, plays_out=True)
        return choices.tap_for(handle, actor, action)

    moves = sorted(
        (each for each in fight.actions(actor) if each.group is not Group.OTHER), key=place
    )
    return h.div(class_="foe-moves", role="group", aria_label=f"{actor.name}'s attacks and Tricks")[
        [
            _move_button(it.name, numbers_of(sheet, it.source), tap(it), it.why_closed)
            for it in moves
        ]
    ]


def best_purchase(fight: Fight, actor: Combatant, spending: Spending) -> h.Node:
    """Draw the button that buys what the simulator would, and confirms it."""
    if not _is_helped(fight, actor):
        return None
    from tankards.model.simulation import suggestion

    best = suggestion.best_purchase(fight.encounter, fight.campaign)
    if best is None or not (words := purchase_text(best)):
        return None
    confirm = fight.handle(actor).take(*steps_to(best, spending), steps.Confirm())
    return choice(
        "Take the best",
        f"{words}, and confirm",
        remembering(best, confirm),
        picture=icon("sparkles"),
        css_class="main",
    )


@cached_by_value
def _move_button(name: str, numbers: str, tap: Tap, why_closed: str | None) -> h.Node:
    return choice(name, numbers, tap, disabled_reason=why_closed)


def _is_helped(fight: Fight, actor: Combatant) -> bool:
    return actor.foe and actor.turn.mode is PlayMode.HERE and fight.is_whole


def _advice(fight: Fight) -> "Advice":
    from tankards.model.simulation import suggestion  # which a player's device never needs

    return suggestion.advice_for(fight.encounter, fight.campaign)


def numbers_of(sheet: Sheet, source: object) -> str:
    """Word a weapon's bonus and damage, or a Trick's DC and dice."""
    match source:
        case Attack():
            damage = source.damage.strip()
            return signed(sheet.weapon_bonus(source)) + (damage and f" · {damage} damage")
        case Trick():
            return f"DC {source.dc} · {counted(sheet.pool(source.skill), 'die', 'dice')}"
    return ""
