"""One stylesheet: the display face, then static/css in name order."""

import json
from itertools import product
from pathlib import Path

from tankards.site.build.assets import Assets
from tankards.site.sources import source

# The fonts of the two games' headings, and which of Unicode's first 256 characters each gives.
# Philosopher leaves the digits to Eczar, since its 3 is too like a 5.
LATIN_1 = "U+0000-00FF"
FONTS = {"Eczar": LATIN_1, "Philosopher": "U+0000-002F,U+003A-00FF"}
FONT_FACE = """\
@font-face {{
  font-family: "{family}";
  font-weight: 700;
  font-display: swap;
  src: url("./{file}") format("woff2");
  unicode-range: {characters};
}}
"""


def add_stylesheet(assets: Assets, modules: Path) -> None:
    """Adds the fonts to `assets`, and offers style.css."""
    parts = []
    for family, subset in product(FONTS, ("latin-ext", "latin")):
        package, name = modules / "@fontsource" / family.lower(), f"{family.lower()}-{subset}"
        ranges = json.loads((package / "unicode.json").read_bytes())
        assets.add(f"{name}.woff2", (package / f"files/{name}-700-normal.woff2").read_bytes())
        characters = ranges[subset].replace(LATIN_1, FONTS[family])
        parts.append(FONT_FACE.format(family=family, file=f"{name}.woff2", characters=characters))
    parts += (path.read_text("utf-8") for path in sorted(source("static/css").glob("*.css")))
    assets.offer("style.css", "\n".join(parts))
