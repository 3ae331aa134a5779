"""The control that picks a picture, and a stored picture as a page draws it."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import jobs
from tankards.app.job import Work
from tankards.app.taps import Tap, with_input
from tankards.model.basics.pictures import Picture
from tankards.ui.tap_ids import tap_id
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.icons import icon

NOT_HERE = "This picture has not reached this device yet."


def picker(label: str, tap: Tap) -> h.Element:
    """Draw a button that picks a picture. `tap` is given its id, once it is shrunk and stored."""
    field = h.input(type="file", accept="image/*", data_file=tap_id(with_input(_picked, tap)))
    return h.label(class_="btn picture-picker")[h.span[icon("image"), label], field]


def image(app: App, picture_id: str, alt: str) -> h.Node:
    """Draw a picture. The HTML only names its entry of the archive, which `pictures.js` reads."""
    pictures = app.store.pictures
    if stub := pictures.stubs.get(picture_id):
        drawn = h.stored_picture(
            entry=stub.entry, width=stub.width, height=stub.height, alt=alt or "A picture"
        )[
            _missing("The browser has erased this picture. Restore a backup to mend that.", "gone"),
            _missing("The browser will not open the archive with this picture.", "unreachable"),
        ]
    elif (unstored := pictures.in_memory.get(picture_id)) and pictures.was_refused(picture_id):
        return _from_memory(unstored, alt or "A picture")
    else:
        drawn = _missing(NOT_HERE)
    return h.span(class_="picture")[drawn]


@cached_by_identity
def _from_memory(picture: Picture, alt: str) -> h.Node:
    return h.span(class_="picture")[h.img(src=f"data:image/jpeg;base64,{picture.jpeg}", alt=alt)]


def _missing(why: str, slot: str | None = None) -> h.Element:
    return h.span(class_="picture-missing", slot=slot)[icon("image"), h.span[why]]


def _picked(app: App, tap: Tap, data: bytes) -> None:
    jobs.start(app, "Adding the picture", _add(app, tap, data))


def _add(app: App, tap: Tap, data: bytes) -> Work:
    from tankards.features.pictures import files  # a player who only looks does not need it

    picture_id = yield from files.add(app, data)
    tap.given(picture_id)(app)
