"""Draws each SVG in static/adventures as the JPEG beside it: `make adventures`.

The site sends the JPEGs, so a picture has the same lettering, and the same id, on every device.
"""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Page

from support.browser import chromium
from tankards.model.basics.emblems import PHOTO_PIXELS
from tankards.model.basics.pictures import picture_of
from tankards.site.node import node_modules

FOLDER = Path(__file__).parents[1] / "static" / "adventures"
PICTURE_WIDTH, PICTURE_QUALITY, PORTRAIT_QUALITY = 1200, 72, 92
FONTS = [
    ("Eczar", 400, "normal"),
    ("Eczar", 700, "normal"),
    ("Philosopher", 400, "italic"),
    ("Philosopher", 700, "normal"),
]


def main() -> None:
    with chromium() as browser:
        page, fonts = browser.new_page(), "".join(_font_face(*each) for each in FONTS)
        for path in sorted(FOLDER.rglob("*.svg")):
            path.with_suffix(".jpg").write_bytes(_drawn(page, path, fonts))


def _drawn(page: Page, path: Path, fonts: str) -> bytes:
    is_portrait = path.parent.name == "portraits"
    width = PHOTO_PIXELS if is_portrait else PICTURE_WIDTH
    style = f"<style>{fonts} body {{ margin: 0 }} svg {{ width: {width}px }}</style>"
    page.set_content(style + path.read_text("utf-8"))
    page.evaluate("Promise.all([...document.fonts].map(each => each.load()))")
    quality = PORTRAIT_QUALITY if is_portrait else PICTURE_QUALITY
    picture = picture_of(page.locator("svg").screenshot(type="jpeg", quality=quality))
    if picture is None:
        raise SystemExit(f"{path} is over the limits of a picture.")
    return picture.data


def _font_face(family: str, weight: int, style: str) -> str:
    name = family.lower()
    file = node_modules() / f"@fontsource/{name}/files/{name}-latin-{weight}-{style}.woff2"
    return (
        f"@font-face {{ font-family: {family}; font-weight: {weight}; font-style: {style};"
        f" src: url(data:font/woff2;base64,{b64encode(file.read_bytes()).decode()}) }}"
    )


if __name__ == "__main__":
    main()
