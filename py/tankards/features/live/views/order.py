"""The order as the players see it: nothing to tap, and of a foe's Health only how hurt it looks."""

import htpy as h

from tankards.features.combat.fight import Fight
from tankards.features.combat.numbers import defences_text
from tankards.features.combat.order.rows import turn_status
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.visibility import Hurt
from tankards.ui.turn.conditions import condition_chips
from tankards.ui.turn.status_chips import status_chips
from tankards.ui.view_cache import cached_element
from tankards.ui.widgets.emblems import health_bar, portrait, profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, chips
from tankards.ui.wording.words import health_text


def order(fight: Fight) -> h.Node:
    encounter, seen = fight.encounter, fight.seen
    rows = [
        _row(
            each,
            fight.sheet(each),
            turn_status(encounter, each, seen.next_up),
            seen.hurt.get(each.id),
        )
        for each in fight.order
    ]
    return h.ol(class_="order seen", aria_label="Order")[rows]


@cached_element
def _row(who: Combatant, sheet: Sheet, status: str, hurt: Hurt | None) -> h.Element:
    count = icon("skull") if who.defeated else str(who.turn.count) if who.turn.fighting else "–"
    health = hurt.value.capitalize() if hurt else health_text(who)
    bar = not hurt and health_bar(who.health, who.profile.health)
    numbers = who.foe and not (hurt or who.defeated) and h.small[defences_text(sheet)]
    marks = [status_chips(who.turn, sheet), *condition_chips(who.vitals.conditions)]
    mark = status and who.turn.fighting and chip(status.title(), css_class=status)
    return h.li(
        id=f"combatant-{who.id}",
        class_=f"{status} {'foe' if who.foe else 'player'}",
        aria_current="true" if status == "acting" else None,
    )[
        h.div(class_="summary")[
            portrait(profile_emblem(who.profile, who.foe), count),
            " ",
            h.span(class_="words")[h.b[who.name], " ", mark, " ", numbers],
            " ",
            h.span(class_="looks")[icon("heart"), " ", health, bar],
        ],
        any(marks) and chips(marks),
    ]
