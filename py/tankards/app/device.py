"""What the platform can do, as far as screens need to know."""

from dataclasses import dataclass

WIDE = "(min-width: 720px)"  # as in 80-wide.css


@dataclass(frozen=True)
class Device:
    """What this browser can do.

    `erases_saves` is true of an iPhone or iPad outside the home screen, which deletes the storage
    of a site that is not visited.
    """

    name: str = "Another device"  # as its person's other devices list it
    wide: bool = True  # enough for the log to stand beside every screen
    erases_saves: bool = False
    can_share: bool = False
    can_share_files: bool = False
    can_stay_awake: bool = False
    update_ready: bool = False
    looking_for_update: bool = False
    printing: bool = False


@dataclass(frozen=True)
class RoomChecks:
    """Whether the storage is nearly full, when that was measured, and when room was last made."""

    nearly_full: bool = False
    measured_at: float = 0
    tried_at: float = 0
    pictures_cleared_at: float = 0
