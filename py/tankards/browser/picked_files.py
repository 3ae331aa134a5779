"""Reading the files of a picker that takes several at once."""

from collections.abc import Callable, Sequence
from typing import Any

from tankards.app.picked_files import MAX_PICKED_BYTES, MAX_PICKED_FILES, PickedFile


def read_all(files: Sequence[Any], then: Callable[[tuple[PickedFile, ...]], None]) -> None:
    """Give `then` the files. None is read if they are over the limits, or if one cannot be."""
    read: list[PickedFile] = []

    def read_next() -> None:
        if len(read) < len(files):
            files[len(read)].arrayBuffer().then(on_read, give_up)
        else:
            then(tuple(read))

    def on_read(content: Any) -> None:
        read.append(PickedFile(files[len(read)].name, content.to_bytes()))
        read_next()

    def give_up(*_: object) -> None:
        then(tuple(PickedFile(file.name, None) for file in files))

    if len(files) > MAX_PICKED_FILES or sum(file.size for file in files) > MAX_PICKED_BYTES:
        give_up()
    else:
        read_next()
