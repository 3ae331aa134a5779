"""The die of static/favicon.svg as PNG files, which home screens need."""

import math
import struct
import zlib
from functools import cache

SIZES = (180, 192, 512)
GROUND, DIE = (0x22, 0x1A, 0x13), (0xC8, 0x80, 0x1E)
SHADES = 16

# In the favicon's units, from its centre.
HALF_SIDE, CORNER, PIP, PIP_OFFSET, TILT = 21, 9, 4.2, 10.5, math.radians(10)
# Wider than the favicon, so that the die stays inside the circle that Android may crop to.
WIDTH = 72


@cache
def app_icons() -> dict[str, bytes]:
    """The icon at each size, by file name."""
    return {f"icon-{size}.png": _png(size) for size in SIZES}


def _depth(x: float, y: float) -> float:
    """How far a point is inside the die's colour; negative outside it, and in a pip."""
    x, y = (
        abs(x * math.cos(TILT) - y * math.sin(TILT)),
        abs(x * math.sin(TILT) + y * math.cos(TILT)),
    )
    straight = HALF_SIDE - CORNER
    from_edge = CORNER - math.hypot(max(x - straight, 0), max(y - straight, 0))
    from_pip = min(math.hypot(x, y), math.hypot(x - PIP_OFFSET, y - PIP_OFFSET)) - PIP
    return min(from_edge, from_pip)


def _row(y: float, size: int) -> bytes:
    pixel = WIDTH / size
    shades = bytearray()
    while len(shades) < size:
        depth = _depth((len(shades) + 0.5) * pixel - WIDTH / 2, y) / pixel
        shade = round(min(max(depth + 0.5, 0), 1) * (SHADES - 1))
        # No edge is nearer than `depth`, so that many pixels are alike.
        shades += bytes([shade]) * max(int(abs(depth)), 1)
    return bytes(shades[:size])


def _png(size: int) -> bytes:
    rows = (_row((row + 0.5) * WIDTH / size - WIDTH / 2, size) for row in range(size))
    palette = bytes(
        ground + (die - ground) * shade // (SHADES - 1)
        for shade in range(SHADES)
        for ground, die in zip(GROUND, DIE, strict=True)
    )
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),  # 8 bits into a palette
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
