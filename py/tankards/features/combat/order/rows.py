"""The combatants in order, each with all that it holds."""

import htpy as h
from markupsafe import Markup

from tankards.app.handlers.controls import toggle_fold
from tankards.app.taps import call
from tankards.features.combat.acting import choices
from tankards.features.combat.acting.live import CAPTIONS
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.features.combat.numbers import defences_text, health_button
from tankards.features.combat.order import combatant
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import actions_of
from tankards.model.encounter.state import Combatant, Encounter
from tankards.ui.tap_ids import tap_id
from tankards.ui.turn.actions import icon_of
from tankards.ui.turn.conditions import condition_chips
from tankards.ui.turn.movement import movement_chip
from tankards.ui.turn.status_chips import action_pips, status_chips
from tankards.ui.view_cache import cached_by_value, cached_element
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.emblems import portrait, profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, chips
from tankards.ui.wording.words import dotted

WINDOW = 12
STRIDE = 8  # the window moves on by this many, so that it seldom moves
WHOLE = "whole-order"


def order(fight: Fight, folds: frozenset[str], buttons: str = "") -> h.Node:
    """List the combatants: of a crowd, a window around whoever acts, until all are asked for.

    `buttons` go on the card of whoever acts.
    """
    encounter, everyone, whole = fight.encounter, fight.order, WHOLE in folds
    following, crowded = fight.seen.next_up, len(everyone) > WINDOW
    at = next((n for n, each in enumerate(everyone) if each.id == encounter.round.acting), 0)
    start = max(0, min(at - at % STRIDE, len(everyone) - WINDOW))
    cards = [
        _card(
            encounter.id,
            each,
            fight.sheet(each),
            turn_status(encounter, each, following),
            buttons if each.id == encounter.round.acting else "",
        )
        for each in (everyone if whole else everyone[start : start + WINDOW])
    ]
    more = f"Show only {WINDOW}" if whole else f"Show all {len(everyone)} combatants"
    return [
        h.ol(class_="order", aria_label="Order")[cards],
        crowded and button(more, call(toggle_fold, WHOLE)),
    ]


def turn_status(encounter: Encounter, who: Combatant, following: str) -> str:
    round_ = encounter.round
    if who.defeated:
        return "defeated"
    if who.id in round_.open_turns:
        return "acting" if who.id == round_.acting else "interrupted"
    if who.id == following:
        return "next"
    return "done" if who.id in round_.had_turn else ""


@cached_element
def _card(encounter_id: str, who: Combatant, sheet: Sheet, status: str, buttons: str) -> h.Element:
    handle, turn = TrackerHandle(encounter_id, who.id), who.turn
    marks = [
        status_chips(turn, sheet),
        movement_chip(who.turn.movement),
        who.hidden and chip("Hidden", css_class="faint"),
        *condition_chips(sheet.conditions),
    ]
    numbers = "" if sheet.redacted or who.defeated else defences_text(sheet)
    count = icon("skull") if who.defeated else str(turn.count)
    summary = _summary(
        handle,
        profile_emblem(who.profile, who.foe),
        count,
        who.name,
        status,
        numbers,
        CAPTIONS[turn.mode],
    )
    standing = not who.defeated
    return h.li(
        id=f"combatant-{who.id}",
        class_=f"{status} {'foe' if who.foe else 'player'}",
        aria_current="true" if status == "acting" else None,
    )[
        h.div(class_="cluster")[
            summary,
            health_button(handle, who, sheet),
            standing and _immediate(handle, who, sheet),
        ],
        standing
        and sheet.campaign.game.has.actions
        and turn.counts_actions
        and action_pips(turn.actions),
        any(marks) and chips(marks),
        Markup(buttons),
    ]


@cached_by_value
def _summary(
    handle: TrackerHandle,
    emblem: Markup,
    count: str,
    name: str,
    status: str,
    numbers: str,
    caption: str,
) -> h.Node:
    mark = status and chip(status.title(), css_class=status)
    small = h.small[dotted(numbers, caption)]
    return h.button(type="button", class_="summary", data_tap=tap_id(combatant.opener(handle)))[
        portrait(emblem, count),
        " ",
        h.span(class_="words")[h.b[name], " ", mark, " ", small],
    ]


def _immediate(handle: TrackerHandle, who: Combatant, sheet: Sheet) -> h.Node:
    return [
        icon_button(
            icon_of(each),
            f"{each.name} for {who.name}",
            choices.tap_for(handle, who, each),
            disabled_reason=each.why_closed,
        )
        for each in actions_of(sheet, who.turn)
        if each.is_immediate
    ]
