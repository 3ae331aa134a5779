"""What a tap can ask the browser to do. Each is done while the tap still counts as a gesture."""

from dataclasses import dataclass

from tankards.app.taps import Tap

MEDIA_TYPES = {"json": "application/json", "md": "text/markdown", "toml": "application/toml"}


@dataclass(frozen=True)
class Copy:
    """Put text on the clipboard."""

    text: str


@dataclass(frozen=True)
class Download:
    """Save text as a file of this name."""

    name: str
    text: str

    @property
    def media_type(self) -> str:
        """The file's type. Without one, a phone takes it for plain text and adds `.txt`."""
        return MEDIA_TYPES[self.name.rpartition(".")[2]]


@dataclass(frozen=True)
class DownloadZip:
    """Save a zip of several files under this name."""

    name: str
    data: bytes


@dataclass(frozen=True)
class OpenWindow:
    """Open the app at this address in a window of its own."""

    route: str


@dataclass(frozen=True)
class Print:
    """Open the browser's print dialog."""


@dataclass(frozen=True)
class Share:
    """Offer a link through the phone's share sheet."""

    title: str
    link: str


@dataclass(frozen=True)
class ShareFile:
    """Offer text through the share sheet, as a file of this name with `.txt` added.

    `failed` is run if the device refuses, but not if the player closes the sheet.
    """

    name: str
    text: str
    failed: Tap


@dataclass(frozen=True)
class Persist:
    """Ask the browser not to clear the site's storage when it runs short of room."""


@dataclass(frozen=True)
class LookForUpdate:
    """Ask the site whether it has a newer version, and download that."""


@dataclass(frozen=True)
class Update:
    """Restart in the newest version of the app."""


@dataclass(frozen=True)
class Fetch:
    """Read one of the site's own files.

    `then` is given its bytes, `b""` if the site has no such file, or None if the site did not
    answer.
    """

    path: str
    then: Tap


@dataclass(frozen=True)
class LoadPart:
    """Download the modules of a part. `then` is given whether they can now be imported."""

    part: str
    then: Tap


@dataclass(frozen=True)
class ReadSelection:
    """Give `then` the start and end of what is selected in the screen's text area.

    It is given None if nobody has been in that field.
    """

    then: Tap


@dataclass(frozen=True)
class Select:
    """Put the focus in the screen's text area, and select from `start` to `end`."""

    start: int
    end: int


@dataclass(frozen=True)
class Vibrate:
    """Buzz a phone that can, to tell its player that the table is waiting for them."""


PlatformRequest = (
    Vibrate
    | Copy
    | Download
    | Fetch
    | DownloadZip
    | LoadPart
    | ReadSelection
    | Select
    | OpenWindow
    | Print
    | Share
    | ShareFile
    | Persist
    | LookForUpdate
    | Update
)
