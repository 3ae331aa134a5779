"""Waiting for the archive within a job."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import TypeVar

from tankards.app.app import App
from tankards.app.job import Progress, Work
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archive_client import ArchiveClient

T = TypeVar("T")


def answer(ask: Callable[[], T], progress: Progress) -> Generator[Progress, None, T]:
    """Call `ask` until it gives anything but `Lacking.WAITING`, and return that."""
    yield progress
    while (given := ask()) is Lacking.WAITING:
        yield replace(progress, waiting=True)
    return given


def read_once(
    archive: ArchiveClient, entry: str, ask: Callable[[], T], progress: Progress
) -> Generator[Progress, None, T | Lacking]:
    """Fetch an entry with `ask`, without keeping it in memory.

    An archive that has refused is not asked, since each refusal can take seconds.
    """
    if archive.failing:
        return Lacking.UNREACHABLE
    try:
        return (yield from answer(ask, progress))
    finally:
        archive.release(entry)


def moved(app: App, progress: Progress) -> Work:
    """Wait until all that is moving to the archive has arrived, or has been refused."""
    yield progress
    while app.store.archive.is_moving:
        yield replace(progress, waiting=True)
