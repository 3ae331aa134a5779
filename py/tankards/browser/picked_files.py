"""Reading the files of a picker that takes several at once."""

from collections.abc import Callable, Sequence
from typing import Any

from pyscript import window

from tankards.app.picked_files import MAX_PICKED_BYTES, MAX_PICKED_FILES, PickedFile


def read_all(files: Sequence[Any], then: Callable[[tuple[PickedFile, ...]], None]) -> None:
    """Give `then` the files. None is read if they are over the limits, or if one cannot be."""

    def read(contents: Any) -> None:
        pairs = zip(files, contents, strict=True)
        then(tuple(PickedFile(file.name, content.to_bytes()) for file, content in pairs))

    def unread(*_: object) -> None:
        then(tuple(PickedFile(file.name, None) for file in files))

    if len(files) > MAX_PICKED_FILES or sum(file.size for file in files) > MAX_PICKED_BYTES:
        window.Promise.resolve().then(unread)
    else:
        reading = window.Array.of(*(file.arrayBuffer() for file in files))
        window.Promise.all(reading).then(read, unread)
