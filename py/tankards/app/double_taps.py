"""Detecting accidental double taps."""

from dataclasses import dataclass
from math import dist

DOUBLE_TAP_MS = 350
SAME_SPOT_PX = 30  # less than lies between the middles of two neighbouring controls


@dataclass(frozen=True)
class Touch:
    """A touch on a control. `at` is when the finger lifted, in milliseconds.

    `repeat_group` names the control if it is made for quick repeats, as a stepper is.
    """

    at: float
    spot: tuple[float, float]
    repeat_group: str = ""


class DoubleTaps:
    """Remembers a page's last touch, to compare the next one with it."""

    def __init__(self) -> None:
        self._last: Touch | None = None

    def is_second(self, touch: Touch) -> bool:
        """Record a touch, and say whether it is the second half of a double tap.

        It compares positions and not controls, since the first touch may have changed the screen.
        """
        last, self._last = self._last, touch
        if last is None or (touch.repeat_group and touch.repeat_group == last.repeat_group):
            return False
        # With no time between them they are one touch, which a label has passed on to its field.
        soon = 0 < touch.at - last.at < DOUBLE_TAP_MS
        return soon and dist(touch.spot, last.spot) < SAME_SPOT_PX
