"""Making a stored picture of a file, and reading one out again. Both wait, so they run in a job."""

import re
from collections.abc import Generator, Sequence
from functools import partial

from tankards.app.app import App
from tankards.app.handlers.saving import pictures
from tankards.app.handlers.saving.archive_jobs import answer
from tankards.app.job import Progress
from tankards.app.shrinking import Unshrunk
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.pictures import MAX_IN_ALL, Picture, picture_of
from tankards.storage.saves.archive import Lacking
from tankards.ui.wording.words import size_text

MAX_FILE = 30_000_000  # bytes
MAX_PIXELS = 110_000_000  # a phone's largest photos have 108 million

NOT_STORED = (
    "The picture was not added, since the browser would not store it. Its storage may be full or "
    "blocked, as in a private window."
)

_RECENT_SECONDS = 600  # for which a picture counts as used, though nothing names it yet
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].*?)?<svg[\s>]", re.DOTALL)
_HEIC = re.compile(rb"....ftyp(?:hei|hev|mif1|msf1)", re.DOTALL)


def add(app: App, data: bytes) -> Generator[Progress, None, str]:
    """Shrink and store a picture's file, and return its id. Raise `IllegalMove` to refuse it."""
    picture = yield from _shrunk(app, data)
    _require_room(app, picture)
    if not (yield from _store(app, picture, Progress(text="Storing the picture"))):
        raise IllegalMove(NOT_STORED)
    return picture.id


def read(app: App, picture_id: str) -> Generator[Progress, None, bytes | Lacking]:
    """Return a picture as the bytes of a JPEG, which `add` gives the same id, or why it lacks."""
    [picture] = yield from fetch_all(app, [picture_id])
    return picture if isinstance(picture, Lacking) else picture.data


def fetch_all(app: App, ids: Sequence[str]) -> Generator[Progress, None, list[Picture | Lacking]]:
    """Read pictures. Once the archive has refused, it is not asked again: that can take seconds."""
    read: list[Picture | Lacking] = []
    for each in ids:
        progress = Progress(len(read), len(ids), "Reading the pictures")
        if Lacking.UNREACHABLE in read:
            read.append(app.store.pictures.in_memory.get(each, Lacking.UNREACHABLE))
        else:
            read.append((yield from answer(partial(app.store.pictures.fetch, each), progress)))
    return read


def add_all(app: App, pictures: Sequence[Picture]) -> Generator[Progress, None, int]:
    """Store another device's pictures, unless they are here. Return how many could not be."""
    left_out = 0
    for done, each in enumerate(pictures):
        progress = Progress(done, len(pictures), "Adding the pictures", can_stop=False)
        if app.store.archive.failing:
            left_out += not app.store.pictures.has(each.id)
            continue
        held = yield from answer(partial(app.store.pictures.fetch, each.id), progress)
        if held is Lacking.GONE:
            left_out += not (each.is_sound and (yield from _store(app, each, progress)))
    return left_out


def _store(app: App, picture: Picture, progress: Progress) -> Generator[Progress, None, bool]:
    """Store a sound picture, and return whether that was done."""
    stored = app.store.pictures
    stored.put(picture, int(app.clock()))
    yield from answer(lambda: stored.is_writing(picture.id) and Lacking.WAITING, progress)
    return stored.in_memory.pop(picture.id, None) is None


def _shrunk(app: App, data: bytes) -> Generator[Progress, None, Picture]:
    if not data:
        raise IllegalMove("The file is empty.")
    if len(data) > MAX_FILE:
        raise IllegalMove(
            f"That file is too large. A picture can be at most {MAX_FILE // 10**6} MB."
        )
    answers: list[bytes | Unshrunk] = []
    app.shrink(data, bool(_SVG.match(data[:10_000])), MAX_PIXELS, answers.append)
    progress = Progress(text="Shrinking the picture")
    shrunk = yield from answer(lambda: answers[0] if answers else Lacking.WAITING, progress)
    if shrunk is Unshrunk.TOO_MANY_PIXELS:
        most = MAX_PIXELS // 10**6
        raise IllegalMove(f"That picture is too large. It can have at most {most} million pixels.")
    if not (isinstance(shrunk, bytes) and (picture := picture_of(shrunk))):
        raise IllegalMove(_why_unreadable(data))
    as_it_is = picture_of(data)
    return as_it_is if as_it_is and as_it_is.data == data else picture


def _why_unreadable(data: bytes) -> str:
    if _HEIC.match(data):
        return "This browser cannot read a HEIC photo. Save it as a JPEG, or add it in Safari."
    if data.startswith(b"%PDF"):
        return "A PDF is not a picture. Take a screenshot of the page, and add that."
    return "That is not a picture that this browser can read. Try a JPEG, PNG, WebP, GIF or SVG."


def _require_room(app: App, picture: Picture) -> None:
    used, since = pictures.used(app), app.clock() - _RECENT_SECONDS
    others = (each for each in app.store.pictures.stubs.all() if each.id != picture.id)
    size = sum(each.size for each in others if each.id in used or each.at > since)
    if size + len(picture.jpeg) > MAX_IN_ALL:
        raise IllegalMove(
            f"The pictures on a device can take at most {size_text(MAX_IN_ALL)}, so that they fit "
            "in a backup. Remove some from the notebook, and from what was shown."
        )
