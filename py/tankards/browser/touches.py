"""Reading the touch behind a click, for `DoubleTaps` to judge."""

from typing import Any

from tankards.app.double_taps import DoubleTaps, Touch

CONTROLS = "a, button, input, label, select"


class Touches:
    """Follows the page's pointer. A mouse and a keyboard never double-tap."""

    def __init__(self) -> None:
        self._double_taps = DoubleTaps()
        self._lifted_at: float | None = None

    def on_pointer_up(self, event: Any) -> None:
        """Record when a finger lifted, since not every browser marks a click as a touch."""
        self._lifted_at = None if event.pointerType == "mouse" else event.timeStamp

    def is_double(self, click: Any) -> bool:
        """Say whether a click is the second half of a double tap."""
        target = click.target
        if self._lifted_at is None or not click.detail:
            return False
        if not (target.closest(CONTROLS) or target.tagName == "DIALOG"):
            return False
        group = target.closest("[data-repeat]")
        # On a busy page a click may be stamped late, or come after the next touch has ended.
        at = min(click.timeStamp, self._lifted_at)
        name = group.getAttribute("data-repeat") if group else ""
        return self._double_taps.is_second(Touch(at, (click.clientX, click.clientY), name))
