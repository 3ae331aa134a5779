"""Shrinking a picture's file with the browser's decoders, which `shrink.js` drives."""

from typing import Any

from pyodide.ffi import create_once_callable, to_js
from pyscript import window

from tankards.app.shrinking import Answer, Unshrunk
from tankards.model.basics.pictures import MAX_JPEG, MAX_SIDE


def shrink(data: bytes, is_svg: bool, most_pixels: int, then: Answer) -> None:
    def answered(given: Any) -> None:
        then(Unshrunk(given) if isinstance(given, str) else given.to_bytes())

    window.tankardsShrink(
        to_js(data), is_svg, most_pixels, MAX_SIDE, MAX_JPEG, create_once_callable(answered)
    )
