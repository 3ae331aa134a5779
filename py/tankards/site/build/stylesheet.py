"""One stylesheet: the display face, then static/css in name order."""

import json
from pathlib import Path

from tankards.site.build.assets import Assets
from tankards.site.sources import source

FONT_FACE = """\
@font-face {{
  font-family: "Eczar";
  font-weight: 700;
  font-display: swap;
  src: url("./eczar-{subset}.woff2") format("woff2");
  unicode-range: {characters};
}}
"""


def add_stylesheet(assets: Assets, modules: Path) -> None:
    """Adds the fonts to `assets`, and offers style.css."""
    font = modules / "@fontsource/eczar"
    ranges = json.loads((font / "unicode.json").read_bytes())
    parts = []
    for subset in ("latin-ext", "latin"):
        file = font / f"files/eczar-{subset}-700-normal.woff2"
        assets.add(f"eczar-{subset}.woff2", file.read_bytes())
        parts.append(FONT_FACE.format(subset=subset, characters=ranges[subset]))
    parts += (path.read_text("utf-8") for path in sorted(source("static/css").glob("*.css")))
    assets.offer("style.css", "\n".join(parts))
