"""Writing and reading a backup's JSON a few entries at a time, so that a page can pause between."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tankards.storage.converter import MAX_LISTED, from_data, to_data, to_json
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.exports import Backup, Export, from_envelope, validate
from tankards.storage.formats import FORMAT, upgraded

T = TypeVar("T")
# Work that yields how many batches are done and how many there are, and returns its result.
Batched = Generator[tuple[int, int], None, T]

# A batch is one document, or about as much of the log.
LOG_BATCH = 25


def write_backup(backup: Backup) -> Batched[str]:
    """Write a backup's JSON in steps. It is that of `exports.to_json`, but for key order."""
    lists = {key: each for key, each in vars(backup).items() if isinstance(each, tuple) and each}
    emptied: dict[str, Any] = dict.fromkeys(lists, ())
    texts: dict[str, list[str]] = {key: [] for key in lists}
    batches = _batches(lists)
    for done, (key, batch) in enumerate(batches):
        yield done, len(batches)
        texts[key] += (to_json(to_data(each)) for each in batch)
    rest = to_json(to_data(replace(backup, **emptied)))[1:-1]
    fields = [rest, *(f'"{key}":[{",".join(each)}]' for key, each in texts.items())]
    return f'{{"format":{FORMAT},"kind":"backup","data":{{{",".join(fields)}}}}}'


def read_envelope(envelope: object) -> Batched[Export]:
    """Read an export in steps, with the same result or error as `exports.from_envelope`."""
    match envelope:
        case {"format": version, "kind": "backup", "data": dict(data)}:
            if backup := (yield from _valid_backup(upgraded("backup", data, version))):
                return backup
    return from_envelope(envelope)


def _valid_backup(data: dict[str, Any]) -> Batched[Backup | None]:
    """Read and check each batch as a small backup of its own.

    At any problem it returns None, since only reading the whole can say where the problem is.
    """
    lists = {key: each for key, each in data.items() if isinstance(each, list) and each}
    if any(len(each) > MAX_LISTED for each in lists.values()):
        return None
    read: dict[str, Any] = {key: [] for key in lists}
    batches = _batches(lists)
    try:
        rest = _checked({key: each for key, each in data.items() if key not in lists})
        for done, (key, batch) in enumerate(batches):
            yield done, len(batches)
            read[key] += getattr(_checked({"made": rest.made, key: batch}), key)
    except Unreadable:
        return None
    named = (each for key, each in read.items() if key != "older_log")
    if any(len({entry.id for entry in each}) < len(each) for each in named):
        return None
    whole: dict[str, Any] = {key: tuple(each) for key, each in read.items()}
    return replace(rest, **whole)


def _checked(data: dict[str, Any]) -> Backup:
    backup = from_data(data, Backup)
    validate(backup)
    return backup


def _batches(lists: Mapping[str, Sequence[T]]) -> list[tuple[str, Sequence[T]]]:
    sizes = {key: LOG_BATCH if key == "log" else 1 for key in lists}
    return [
        (key, entries[start : start + sizes[key]])
        for key, entries in lists.items()
        for start in range(0, len(entries), sizes[key])
    ]
