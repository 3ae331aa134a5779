"""The pictures on a device. Each is an entry of the archive, with a stub under its id."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from tankards.mechanics.field_types import Count
from tankards.model.basics import jpegs
from tankards.model.basics.pictures import Picture, ids_in
from tankards.storage.errors import NotSaved
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archive_client import ArchiveClient
from tankards.storage.saves.backend import Backend
from tankards.storage.saves.stubs import Stub, Stubs

UNUSED_DAYS = 30  # for which a picture that nothing names is kept

_KIND = "picture"
_UNUSED = "unused-picture/"  # with the time at which it was first found so
_TEXT = "jpeg"  # its key within an entry, as in pictures.js


@dataclass(frozen=True, kw_only=True)
class PictureStub(Stub):
    """What a page must know of a picture to leave room for it."""

    width: Count
    height: Count


class Pictures:
    """Stores pictures, reads them, and clears those that nothing names any more.

    `in_memory` has the pictures that the archive has not yet taken, or has refused.
    """

    def __init__(self, backend: Backend, client: ArchiveClient) -> None:
        self._backend = backend
        self._client = client
        self.stubs = Stubs(backend, client, _KIND, PictureStub)
        self.in_memory: dict[str, Picture] = {}
        self._writing: set[str] = set()
        self._refused: set[str] = set()

    def has(self, picture_id: str) -> bool:
        return picture_id in self.in_memory or self.stubs.get(picture_id) is not None

    def is_writing(self, picture_id: str) -> bool:
        return picture_id in self._writing

    def was_refused(self, picture_id: str) -> bool:
        return picture_id in self._refused

    def put(self, picture: Picture, now: int) -> None:
        """Begin to store a picture. It is written anew, since the browser may have erased it."""

        def written(is_stored: bool) -> None:
            self._writing.discard(picture.id)
            if is_stored:
                self.in_memory.pop(picture.id, None)
                self._backend.remove(_UNUSED + picture.id)
            else:
                self._refused.add(picture.id)

        if picture.id not in self._writing:
            self._writing.add(picture.id)
            self.in_memory[picture.id] = picture
            height, width = jpegs.size_of(picture.data) or (0, 0)
            stub = PictureStub(id=picture.id, at=now, width=width, height=height)
            self.stubs.put({_TEXT: picture.jpeg}, stub, written)

    def put_refused_again(self, now: int) -> None:
        for picture in list(self.in_memory.values()):
            self.put(picture, now)

    def fetch(self, picture_id: str) -> Picture | Lacking:
        """Return a picture, or why it is lacking. Call it until the answer is not `WAITING`.

        The answer is given once and not kept, so that pictures do not fill the memory.
        """
        if picture := self.in_memory.get(picture_id):
            return picture
        if (stub := self.stubs.get(picture_id)) is None:
            return Lacking.GONE
        texts = self._client.fetch(stub.entry)
        if texts is not Lacking.WAITING:
            self._client.release(stub.entry)
        if isinstance(texts, Lacking):
            return texts
        picture = Picture(picture_id, texts.get(_TEXT, ""))
        return picture if picture.is_sound else Lacking.GONE

    def newest_within(self, ids: Collection[str], most: int) -> list[str]:
        """Pick as many of these pictures, the newest first, as take at most so many characters."""
        sizes = {key: len(each.jpeg) for key, each in self.in_memory.items() if key in ids}
        sizes |= {each.id: each.size for each in self.stubs.all() if each.id in ids}
        totals = zip(sizes, accumulate(sizes.values()), strict=True)
        return [picture_id for picture_id, total in totals if total <= most]

    def named_by_saves(self) -> set[str]:
        """Find the pictures that any stored text names, whether or not this device has them.

        That takes in conflicts, deleted and damaged saves, a fight's undo, and by their stubs the
        archive's entries.
        """
        keys = (it for it in self._backend.names() if not it.startswith((f"{_KIND}/", _UNUSED)))
        return {each for key in keys for each in ids_in(self._backend.read(key) or "")}

    def clear_unused(self, used: Iterable[str], now: int) -> None:
        """Note which pictures are not `used`, and remove those that have long been so."""
        self.stubs.refresh()
        unused = set(self.stubs.ids()).difference(used)
        for key in self._backend.names():
            if key.startswith(_UNUSED) and key.removeprefix(_UNUSED) not in unused:
                self._backend.remove(key)
        for picture_id in unused:
            since = self._backend.read(_UNUSED + picture_id) or ""
            if not since.isdecimal():
                with suppress(NotSaved):
                    self._backend.write(_UNUSED + picture_id, str(now))
            elif now - int(since) > UNUSED_DAYS * 24 * 60 * 60:
                self.stubs.remove(picture_id)
                self._backend.remove(_UNUSED + picture_id)
