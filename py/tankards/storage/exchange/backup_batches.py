"""Writing and reading a backup's JSON a few entries at a time, so that a page can pause between."""

import json
import re
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from tankards.mechanics.field_types import MAX_NAME
from tankards.model.basics.names import bracketed
from tankards.storage.conversion_problems import MAX_PROBLEMS
from tankards.storage.converter import MAX_LISTED, from_data, to_data, to_json
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.backup import Backup, DamagedPart
from tankards.storage.exchange.exports import Export, from_envelope, validate
from tankards.storage.formats import FORMAT, upgraded

T = TypeVar("T")
# Work that yields how many batches are done and how many there are, and returns its result.
Batched = Generator[tuple[int, int], None, T]

# A batch is one document, or about as much of the log.
LOG_BATCH = 25
_ENTRY_NAMES = {
    "characters": "A character",
    "encounters": "An encounter",
    "campaigns": "A campaign",
    "log": "A log entry",
    "pages": "A page",
    "scenes": "A scene",
    "handouts": "A handout",
    "evenings": "A recap",
    "finished": "A finished fight",
    "older_log": "Part of the log",
    "pictures": "A picture",
    "damaged": "A damaged save",
}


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
    """Read an export in steps. What cannot be read in a backup's lists goes among its `damaged`."""
    match envelope:
        case {"format": version, "kind": "backup", "data": dict(data)}:
            if backup := (yield from _valid_backup(data, version)):
                return backup
    return from_envelope(envelope)


def read_envelope_at_once(envelope: object) -> Export:
    return at_once(read_envelope(envelope))


def at_once(steps: Batched[T]) -> T:
    """Run all the steps, and return their result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)


def _valid_backup(data: dict[str, Any], version: object) -> Batched[Backup | None]:
    """Read and check each batch as a small backup of its own.

    If the backup as a whole is at fault it returns None, since only reading it whole can say why.
    """
    lists = {key: each for key, each in data.items() if isinstance(each, list) and each}
    if not lists.keys() <= _ENTRY_NAMES.keys() or any(
        len(it) > MAX_LISTED for it in lists.values()
    ):
        return None
    try:
        rest = _checked({key: each for key, each in data.items() if key not in lists}, version)
    except Unreadable:
        return None
    read: dict[str, Any] = {key: [] for key in (*lists, "damaged")}

    def take(key: str, entries: Sequence[Any]) -> None:
        read[key] += getattr(_checked({"made": rest.made, key: entries}, version), key)

    batches, faults = _batches(lists), 0
    for done, (key, batch) in enumerate(batches):
        yield done, len(batches)
        try:
            take(key, batch)
        except Unreadable:
            for entry in batch:
                try:
                    take(key, [entry])
                except Unreadable as error:
                    read["damaged"].append(_damaged(key, entry, error))
                    faults += 1
        if faults > MAX_PROBLEMS:
            return None
    named = (each for key, each in read.items() if key not in ("older_log", "damaged"))
    if any(len({entry.id for entry in each}) < len(each) for each in named):
        return None
    whole: dict[str, Any] = {key: tuple(each) for key, each in read.items()}
    return replace(rest, **whole)


def _damaged(key: str, entry: Any, error: Unreadable) -> DamagedPart:
    name = _ENTRY_NAMES[key]
    match entry:
        case {"profile": {"name": str(own)}} | {"name": str(own)} | {"who": str(own)} if own:
            name += bracketed(own[:MAX_NAME])
    # A problem begins with the entry's place in its batch of one, which would say nothing.
    problem = re.sub(rf"^{key} (?:entry 1|“.*?”)[,:] ", "", error.problems[0])
    return DamagedPart(name, problem, json.dumps(entry))


def _checked(data: dict[str, Any], version: object) -> Backup:
    backup = from_data(upgraded("backup", data, version), Backup)
    validate(backup)
    return backup


def _batches(lists: Mapping[str, Sequence[T]]) -> list[tuple[str, Sequence[T]]]:
    sizes = {key: LOG_BATCH if key == "log" else 1 for key in lists}
    return [
        (key, entries[start : start + sizes[key]])
        for key, entries in lists.items()
        for start in range(0, len(entries), sizes[key])
    ]
