"""The acting combatant, large, for a screen with room for it beside the order and the map."""

import htpy as h
from markupsafe import Markup

from tankards.features.combat.acting.foe_turn import numbers_of
from tankards.features.combat.numbers import defences_text
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant
from tankards.ui.view_cache import cached_element
from tankards.ui.widgets.emblems import element_sign, health_bar, profile_emblem
from tankards.ui.widgets.layout import hint
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.words import dotted, health_text, signed


@cached_element
def acting_card(who: Combatant, sheet: Sheet, buttons: str = "") -> h.Element:
    """Draw who acts and what they can do. Of a foe whose numbers are hidden, only the name.

    A foe's `buttons` stand in place of the list of its attacks and Tricks.
    """
    profile = who.profile
    health: h.Node = [
        health_bar(who.health, profile.health),
        hint(dotted(f"Health {health_text(who)}", defences_text(sheet))),
    ]
    name = h.div(class_="words")[
        h.small["Acting now"], h.h2[who.name], not sheet.redacted and health
    ]
    return h.section(
        id="acting-card", class_=["card", buttons and "playable"], aria_label="Acting now"
    )[
        h.div(class_="signed")[profile_emblem(profile, who.foe), name],
        Markup(buttons),
        not sheet.redacted and _abilities(sheet, with_moves=not buttons),
    ]


def _abilities(sheet: Sheet, *, with_moves: bool) -> h.Node:
    profile = sheet.profile
    lines = [
        *(
            _line(named(each.name), numbers_of(sheet, each))
            for each in profile.attacks
            if with_moves
        ),
        *(_line(named(each.name), signed(each.value)) for each in profile.abilities),
        *(
            _line(
                [element_sign(sheet.element(each.skill)), each.name],
                numbers_of(sheet, each),
            )
            for each in sheet.tricks
            if with_moves
        ),
    ]
    return lines and h.ul(class_="ledger")[lines]


def _line(name: h.Node, numbers: str) -> h.Node:
    return h.li[h.b[name], " ", h.span[marked(numbers)]]
