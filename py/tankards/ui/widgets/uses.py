"""The controls that set how often a Trick, ability or rest works (S5)."""

from collections.abc import Callable
from dataclasses import replace

import htpy as h

from tankards.app.taps import Tap
from tankards.mechanics.limited_uses import Per, Uses, how_often
from tankards.ui.widgets.buttons import segmented, switch
from tankards.ui.widgets.layout import row, rule, stack
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import sentence


def uses_controls(
    name: str, uses: Uses | None, put: Callable[[Uses | None], Tap], *, of_rest: bool = False
) -> h.Node:
    """Draw the switch for limited uses of the thing called `name`, and the limit if it is on."""
    on = switch(f"Limited uses of {name}", bool(uses), lambda on: put(Uses() if on else None))
    said = sentence(how_often(uses, of_rest=of_rest)) if uses else None
    return stack(
        row(rule("Limited uses", "S5"), on, said),
        _limit(name, uses, put, of_rest) if uses else None,
    )


def _limit(name: str, uses: Uses, put: Callable[[Uses], Tap], of_rest: bool) -> h.Node:
    times = stepper(f"Uses of {name}", uses.times, lambda new: put(replace(uses, times=new)), 1)
    stretches = [
        (Per.FIGHT, "Between fights" if of_rest else "In a fight"),
        (Per.REST, "Between rests"),
    ]
    each_target = switch(
        f"For each target of {name}",
        uses.each_target,
        lambda on: put(replace(uses, each_target=on)),
    )
    return [
        row("Uses", times),
        segmented(
            f"When {name} is counted", stretches, uses.per, lambda new: put(replace(uses, per=new))
        ),
        (uses.each_target or not of_rest) and row("For each target", each_target),
    ]
