"""What the platform can do, as far as screens need to know."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Device:
    """`erases` is an iPhone or iPad outside the home screen, where unvisited sites are wiped."""

    wide: bool = True  # enough for the log to stand beside every screen
    erases: bool = False
    can_share: bool = False
    can_stay_awake: bool = False
    update_ready: bool = False
