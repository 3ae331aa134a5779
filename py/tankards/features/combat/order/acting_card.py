"""The acting combatant, large, for a screen with room for it beside the order and the map."""

import htpy as h

from tankards.features.combat.numbers import defences_text
from tankards.model.content.profile import Attack, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant
from tankards.ui.view_cache import cached_element
from tankards.ui.widgets.emblems import element_sign, health_bar, profile_emblem
from tankards.ui.widgets.layout import hint
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.words import counted, dotted, health_text, signed


@cached_element
def acting_card(who: Combatant, sheet: Sheet) -> h.Element:
    """Draw who acts and what they can do. Of a foe whose numbers are hidden, only the name."""
    profile = who.profile
    health: h.Node = [
        health_bar(who.health, profile.health),
        hint(dotted(f"Health {health_text(who)}", defences_text(sheet))),
    ]
    name = h.div(class_="words")[
        h.small["Acting now"], h.h2[who.name], not sheet.redacted and health
    ]
    return h.section(id="acting-card", class_="card", aria_label="Acting now")[
        h.div(class_="signed")[profile_emblem(profile, who.foe), name],
        not sheet.redacted and _abilities(sheet),
    ]


def _abilities(sheet: Sheet) -> h.Node:
    profile = sheet.profile
    lines = [
        *(_line(named(each.name), _attack_text(sheet, each)) for each in profile.attacks),
        *(_line(named(each.name), signed(each.value)) for each in profile.abilities),
        *(
            _line(
                [element_sign(sheet.element(each.skill)), each.name],
                f"DC {each.dc} · {counted(sheet.pool(each.skill), 'die', 'dice')}",
            )
            for each in sheet.tricks
        ),
    ]
    return lines and h.ul(class_="ledger")[lines]


def _attack_text(sheet: Sheet, attack: Attack) -> str:
    damage = attack.damage.strip()
    return signed(sheet.weapon_bonus(attack)) + (damage and f" · {damage} damage")


def _line(name: h.Node, numbers: str) -> h.Node:
    return h.li[h.b[name], " ", h.span[marked(numbers)]]
