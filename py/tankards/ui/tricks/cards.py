"""A Trick before it is attempted: in brief on a sheet, and in full on the Tricks screen."""

import htpy as h

from tankards.app.taps import Tap
from tankards.app.terms import Term
from tankards.mechanics.actions import Action
from tankards.mechanics.effects import base_effect
from tankards.mechanics.tricks import Trick, Upgrade
from tankards.mechanics.turns import Turn
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction
from tankards.ui.tap_ids import tap_id
from tankards.ui.turn.limited_uses import uses_line
from tankards.ui.turn.status_chips import price
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.dice import pool
from tankards.ui.widgets.emblems import element_class, element_sign
from tankards.ui.widgets.layout import card, hint
from tankards.ui.widgets.odds import trick_odds
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.widgets.terms import marked, term, trick_words
from tankards.ui.wording.effects import effect_text, first_gain, limit_text
from tankards.ui.wording.words import counted, sentence


def _brief(action: FightAction, sheet: Sheet, turn: Turn, attempt: Tap) -> h.Node:
    trick = action.source
    assert isinstance(trick, Trick)
    size, paid = sheet.pool(trick.skill), _price(action, turn)
    does = sentence(base_text(trick, sheet))
    detail = [
        does,
        paid and f" · {paid}",
        wastes_buildup(trick, turn) and h.strong[" · uses up your Buildup"],
        uses_line(sheet, trick.limited),
        h.span(class_="line")[trick_odds(trick.dc, size, sheet.campaign)],
    ]
    element = sheet.element(trick.skill)
    card_button = choice(
        trick.name,
        detail,
        attempt,
        disabled_reason=action.why_closed,
        picture=element_sign(element),
        css_class=f"trick {element_class(element)}",
    )
    return [
        beside_dc(trick, card_button, counted(size, "die", "dice"), element_class(element)),
        trick_words(trick, sheet).asking_about(does),
    ]


brief = cached_by_identity(
    _brief, reads=lambda action, sheet, turn, attempt: (action, sheet, turn, tap_id(attempt))
)


def beside_dc(trick: Trick, attempt: h.Node, dice: str = "", css_class: str = "") -> h.Node:
    """Put a Trick's DC beside the button that attempts it, so that a tap on it rolls nothing."""
    dc: h.Node = [h.span(class_="dc")[f"DC {trick.dc}"], " ", dice and h.small[dice]]
    spoken = ", ".join(filter(None, (f"DC {trick.dc}", dice)))
    return h.div(class_=f"trick-row {css_class}")[attempt, term(Term.DC, spoken, dc)]


@cached_by_identity
def for_paper(trick: Trick, sheet: Sheet) -> h.Node:
    """Give a Trick's action and upgrades for a printed sheet, which has no turn or spender."""
    trick = sheet.as_played(trick)
    upgrades = "; ".join(_upgrade_text(each, trick, sheet) for each in trick.upgrades)
    parts = (sentence(_cost_text(trick, sheet)), upgrades and f"Upgrades: {upgrades}")
    return h.p(class_="print-only")[". ".join(filter(None, parts))]


def full(action: FightAction, sheet: Sheet, turn: Turn, attempt: Tap) -> h.Node:
    trick = action.source
    assert isinstance(trick, Trick)
    size, disabled_reason = sheet.pool(trick.skill), action.why_closed
    paid = _price(action, turn)
    return card(
        [element_sign(sheet.element(trick.skill)), trick.name, origin_mark(trick.origin)],
        description(trick, sheet),
        h.p[pool(size, sheet.settings.trick_die), h.br, trick_odds(trick.dc, size, sheet.campaign)],
        button(
            [f"Attempt {trick.name}", paid and h.small[f" {paid}"]],
            attempt,
            "main wide",
            disabled_reason=disabled_reason,
        ),
        hint(marked(disabled_reason))
        if disabled_reason
        else wastes_buildup(trick, turn) and hint(marked("It uses up your Buildup.")),
        aside=h.b(class_="dc")[term(Term.DC, f"DC {trick.dc}")],
        css_class=f"trick {element_class(sheet.element(trick.skill))}",
    )


def description(trick: Trick, sheet: Sheet) -> h.Node:
    trick = sheet.as_played(trick)
    in_words, cost = trick_words(trick, sheet).marked, _cost_text(trick, sheet)
    upgrades = [
        h.li[h.b[each.name], ": ", in_words(_upgrade_text(each, trick, sheet))]
        for each in trick.upgrades
    ]
    uses = f" · {trick.limited.how_often}" if trick.limited else ""
    return [
        hint(sheet.skill_name(trick.skill), cost and [" · ", marked(cost)], uses),
        h.p[in_words(trick.text), " ", h.b[in_words(sentence(base_text(trick, sheet)))]],
        upgrades and h.ul(class_="upgrades")[upgrades],
    ]


def wastes_buildup(trick: Trick, turn: Turn) -> bool:
    """C4: whether a Trick would use up the held Buildup with no check to add it to."""
    return bool(turn.buildup) and trick.action is Action.PRIMARY and not trick.attack


def base_text(trick: Trick, sheet: Sheet) -> str:
    trick = sheet.as_played(trick)
    bases = (base_effect(trick, form) for form in trick.forms or (None,))
    return ", or ".join(filter(None, (effect_text(base, sheet.skill_name) for base in bases)))


def _price(action: FightAction, turn: Turn) -> str:
    return price(turn, action.cost) if action.cost else ""


def _cost_text(trick: Trick, sheet: Sheet) -> str:
    facts = (
        f"{trick.action.label} action" * sheet.campaign.game.has.actions,
        "attacks" * bool(trick.attack),
        f"costs {trick.initiative_cost} initiative" * bool(trick.initiative_cost),
    )
    return " · ".join(filter(None, facts))


def _upgrade_text(upgrade: Upgrade, trick: Trick, sheet: Sheet) -> str:
    return f"{first_gain(upgrade, trick, sheet)} ({limit_text(upgrade, trick)})"
