"""The parts of the app's code that are downloaded on first use, and waiting for one.

Importing a module of a part that is not here raises `PartMissing`. Whatever raised it is run again
once the part has come, so a handler imports before it changes anything.
"""

from dataclasses import dataclass, field

from tankards.app.device import Device
from tankards.app.taps import Tap

DOWNLOADING = "Downloading…"
NO_SIGNAL = "This part of the app did not download. It needs a signal the first time."
OUTDATED = "This part of the app did not download. Update the app, and try again."


class PartMissing(Exception):
    """The part that holds a module has not been downloaded."""

    def __init__(self, part: str) -> None:
        super().__init__(f"The part {part} has not been downloaded.")
        self.part = part


@dataclass
class PartDownloads:
    """What the page is waiting for."""

    lacking: dict[str, bool] = field(default_factory=dict)
    """Each part that a screen has asked for and still lacks, and whether its download failed."""
    tap: Tap | None = None
    """The latest tap that has to wait for a part."""


def why_not_downloaded(device: Device) -> str:
    """Word a failed download. A site that has a newer version has dropped this one's parts."""
    return OUTDATED if device.update_ready else NO_SIGNAL
