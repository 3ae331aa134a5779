"""The app's interface to the browser's picture decoder."""

from collections.abc import Callable
from enum import Enum


class Unshrunk(Enum):
    """Why a file gave no JPEG. The values are those of `shrink.js`."""

    UNREADABLE = "unreadable"
    TOO_MANY_PIXELS = "too-many-pixels"


Answer = Callable[[bytes | Unshrunk], None]

# Takes a file, whether it is an SVG, and the most pixels that it may have. It answers exactly once,
# at once or later, with a JPEG within a picture's limits.
Shrink = Callable[[bytes, bool, int, Answer], None]


def leave_as_it_is(data: bytes, _is_svg: bool, _most_pixels: int, then: Answer) -> None:
    """Stand for the decoder outside a browser, where only a small JPEG can become a picture."""
    then(data)
