"""Picking whom a move is aimed at, or who gets its effect."""

from collections.abc import Callable, Collection, Container

import htpy as h

from tankards.app.taps import Tap
from tankards.features.combat.fight import Fight
from tankards.model.encounter.state import Combatant
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, row, rule
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import dotted, sentence, squares


def target_picker(
    fight: Fight,
    actor: Combatant,
    ids: Container[str] | None,
    tap: Callable[[Combatant], Tap],
    *,
    label: str = "Target",
    detail: Callable[[Combatant], h.Node] = lambda _: None,
    why_not: Callable[[Combatant], str | None] = lambda _: None,
    picked: Container[str] | None = None,
    for_allies: bool = False,
) -> h.Node:
    """Draw a button for each combatant who can be picked.

    Opponents come first, or allies if it is `for_allies`, and each side from near to far.
    With `picked`, several can be switched on.
    """

    def is_likely(each: Combatant) -> bool:
        return (each.foe == actor.foe) == for_allies

    def option(each: Combatant) -> h.Node:
        hurt, distance = fight.seen.hurt.get(each.id), fight.encounter.distance(actor, each)
        where = "in the fog" * each.in_fog if distance is None else squares(distance)
        facts = dotted(hurt.value if hurt else "", where)
        pressed, more = None if picked is None else each.id in picked, detail(each)
        drawn = choice(
            [picked is not None and icon("check" if pressed else "crosshair"), each.name],
            [facts, facts and " · ", more] if more else facts,
            tap(each),
            disabled_reason=why_not(each),
            picture=profile_emblem(each.profile, each.foe),
            css_class="main" * (is_likely(each) and picked is None),
            pressed=pressed,
        )
        return h.div(class_="target-choice", data_target=each.id)[drawn]  # for a tap on its token

    offered = sorted(fight.nearest_first(actor, ids or ()), key=lambda each: not is_likely(each))
    if not offered:
        return hint("Nobody else is standing.")
    return h.div(class_="values", role="group", aria_label=label)[map(option, offered)]


def distance_row(
    fight: Fight, actor: Combatant, ids: Collection[str], distance: int, tap: Callable[[int], Tap]
) -> h.Node:
    """Ask how far away the target is, unless the map says that of each of these combatants."""
    involved = (actor, *map(fight.encounter.get, ids))
    if not ids or (fight.encounter.mapped and all(it.square or it.in_fog for it in involved)):
        return None
    control = stepper("Squares away", distance, tap, 0)
    return row(
        rule("Same square, or how many away?", fight.words.reach_rule),
        control,
        sentence(squares(distance)),
    )
