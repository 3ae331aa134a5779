"""The icons that the app names, as one inline SVG of symbols."""

import re
from collections.abc import Iterable
from pathlib import Path

from tankards.site.errors import SiteError


def sprite(names: Iterable[str], modules: Path) -> str:
    """Hidden HTML with a `<symbol>` for each of these Lucide icons."""
    symbols = "".join(_symbol(name, modules) for name in names)
    # The `hidden` attribute means nothing on an SVG element, so a div carries it.
    return f"<div hidden><svg>{symbols}</svg></div>"


def _symbol(name: str, modules: Path) -> str:
    path = modules / "lucide-static/icons" / f"{name}.svg"
    if not path.is_file():
        raise SiteError(f'Lucide has no icon named "{name}". See https://lucide.dev/icons.')
    shapes = re.sub(r"<!--.*?-->|</?svg[^>]*>", "", path.read_text("utf-8"))
    return f'<symbol id="icon-{name}" viewBox="0 0 24 24">{" ".join(shapes.split())}</symbol>'
