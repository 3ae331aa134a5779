"""Shrinking and painting over pictures with the browser's decoders, which `shrink.js` drives."""

from collections.abc import Sequence
from typing import Any

from pyodide.ffi import create_once_callable, to_js
from pyscript import window

from tankards.app.shrinking import Answer, Unshrunk
from tankards.model.basics.pictures import MAX_JPEG, MAX_SIDE


def shrink(data: bytes, is_svg: bool, most_pixels: int, then: Answer) -> None:
    window.tankardsShrink(to_js(data), is_svg, most_pixels, MAX_SIDE, MAX_JPEG, _answering(then))


def cover(jpeg: bytes, height: int, boxes: Sequence[Sequence[int]], then: Answer) -> None:
    plain = to_js([list(each) for each in boxes])
    window.tankardsCover(to_js(jpeg), height, plain, MAX_JPEG, _answering(then))


def _answering(then: Answer) -> Any:
    def answered(given: Any) -> None:
        then(Unshrunk(given) if isinstance(given, str) else given.to_bytes())

    return create_once_callable(answered)
