"""The photos that a page's emblems refer to, each put into the page once."""

import re
from collections.abc import Container, Iterable

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import photos
from tankards.ui.view_cache import cached_by_value

_REFERENCE = re.compile(r'<use href="#photo-(\w+)"')


def photos_for(app: App, regions: Iterable[str], only: Container[str] | None = None) -> str:
    """Draw a hidden image for each photo that this HTML refers to and the device has."""
    wanted = sorted({each for html in regions for each in _REFERENCE.findall(html)})
    wanted = [each for each in wanted if only is None or each in only]
    kept = photos.by_id(app) if wanted else {}
    return str(_images(tuple((each, kept[each]) for each in wanted if each in kept)))


@cached_by_value
def _images(found: tuple[tuple[str, str], ...]) -> h.Node:
    images = [
        h.image(
            id=f"photo-{photo_id}",
            href=f"data:image/jpeg;base64,{photo}",
            width="100%",
            height="100%",
            preserveAspectRatio="xMidYMid slice",
        )
        for photo_id, photo in found
    ]
    return images and h.svg[h.defs[images]]
