"""A link as a QR code."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

QUIET_ZONE = 4


@lru_cache(maxsize=4)
def qr_code(link: str) -> Markup:
    import segno  # slow to import, and seldom needed

    # A fixed mask spares trying all eight, which is most of the work.
    rows = segno.make_qr(link, error="l", mask=2).matrix
    dark = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on
    )
    size = len(rows) + 2 * QUIET_ZONE
    box = f"-{QUIET_ZONE} -{QUIET_ZONE} {size} {size}"
    return Markup(
        h.svg(class_="qr", viewBox=box, role="img", aria_label="QR code of the link")[
            h.path(d=dark)
        ]
    )
