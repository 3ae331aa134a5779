"""The app's interface to the browser's picture decoder."""

from collections.abc import Callable, Sequence
from enum import Enum


class Unshrunk(Enum):
    """Why a file gave no JPEG. The values are those of `shrink.js`."""

    UNREADABLE = "unreadable"
    TOO_MANY_PIXELS = "too-many-pixels"


Answer = Callable[[bytes | Unshrunk], None]

# Takes a file, whether it is an SVG, and the most pixels that it may have. It answers exactly once,
# at once or later, with a JPEG within a picture's limits.
Shrink = Callable[[bytes, bool, int, Answer], None]

# Takes a JPEG, how many rows of its pixels to keep, and boxes to paint over as fog, each a left,
# top, right and bottom. It answers as `Shrink` does.
Cover = Callable[[bytes, int, Sequence[tuple[int, int, int, int]], Answer], None]


def leave_as_it_is(data: bytes, _is_svg: bool, _most_pixels: int, then: Answer) -> None:
    """Replace the decoder outside a browser, where only a small JPEG can become a picture."""
    then(data)


def cannot_cover(_jpeg: bytes, _height: int, _boxes: object, then: Answer) -> None:
    """Replace the canvas outside a browser, where nothing can be painted."""
    then(Unshrunk.UNREADABLE)
