"""Shrinking a picked picture to a small photo on the device, which also strips its camera data."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window

from tankards.model.basics.emblems import MAX_PHOTO, PHOTO_PIXELS

QUALITIES = (0.85, 0.7, 0.5, 0.3, 0.1)


def shrink(file: Any, then: Callable[[str], None]) -> None:
    """Give `then` the middle of a picture as a small JPEG in Base64, or "" if it is no picture."""
    window.createImageBitmap(file).then(lambda bitmap: then(_photo(bitmap)), lambda _: then(""))


def _photo(bitmap: Any) -> str:
    canvas = document.createElement("canvas")
    canvas.width = canvas.height = PHOTO_PIXELS
    square = (0, 0, PHOTO_PIXELS, PHOTO_PIXELS)
    side = min(bitmap.width, bitmap.height)
    middle = ((bitmap.width - side) / 2, (bitmap.height - side) / 2, side, side)
    context = canvas.getContext("2d")
    context.fillStyle = "white"  # a JPEG would make transparent parts black
    context.fillRect(*square)
    context.imageSmoothingQuality = "high"
    context.drawImage(bitmap, *middle, *square)
    bitmap.close()
    tries = (canvas.toDataURL("image/jpeg", each).partition(",")[2] for each in QUALITIES)
    return next((str(each) for each in tries if len(each) <= MAX_PHOTO), "")
