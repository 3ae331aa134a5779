"""Reading the segments of a JPEG, without decoding its picture."""

import re

_START, _END = b"\xff\xd8", b"\xff\xd9"
_SCAN = 0xDA
_FRAMES = (0xC0, 0xC1, 0xC2)  # the markers of the segments that state its size
_TABLES = (0xC4, 0xDB, 0xDD)
_METADATA = (0xFE, *range(0xE0, 0xF0))  # comments, and camera data, thumbnails and the like
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def size_of(jpeg: bytes) -> tuple[int, int] | None:
    """Read a JPEG's height and width from its header. Return None for anything else."""
    if not (jpeg.startswith(_START) and jpeg.endswith(_END)):
        return None
    at = len(_START)
    while at + 9 < len(jpeg) and jpeg[at] == 0xFF:
        if jpeg[at + 1] in _FRAMES:
            return _number(jpeg, at + 5), _number(jpeg, at + 7)
        if jpeg[at + 1] not in (*_TABLES, *_METADATA):
            break
        at += 2 + _number(jpeg, at + 2)
    return None


def without_metadata(jpeg: bytes) -> bytes | None:
    """Keep only what draws a JPEG's picture. Return None for anything but a whole JPEG."""
    if not jpeg.startswith(_START):
        return None
    kept, at = [_START], len(_START)
    while at + 1 < len(jpeg) and jpeg[at] == 0xFF:
        if jpeg.startswith(_END, at):
            return b"".join([*kept, _END])
        marker, end = jpeg[at + 1], at + 2 + _number(jpeg, at + 2)
        if marker == _SCAN:
            following = _END_OF_SCAN.search(jpeg, end)
            end = following.start() if following else len(jpeg)
        if marker in (_SCAN, *_FRAMES, *_TABLES):
            kept.append(jpeg[at:end])
        elif marker not in _METADATA:
            break
        at = end
    return None


def _number(jpeg: bytes, at: int) -> int:
    return int.from_bytes(jpeg[at : at + 2])
