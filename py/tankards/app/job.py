"""Long work that is done a slice at a time, so that the page answers taps meanwhile."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """How far a job has come. A `total` of 0 means that it is not known yet.

    While a job must not be left half done, as when it writes saves, `can_stop` is false. One that
    is `waiting` for the platform's answer ends its slice.
    """

    done: int = 0
    total: int = 0
    text: str = ""
    can_stop: bool = True
    waiting: bool = False


# A job's work, which yields every few milliseconds. It may do whatever a handler does.
Work = Generator[Progress, None, None]


@dataclass(frozen=True)
class Job:
    """Work under way. A `modal` job covers the page; any other is drawn by its own screen."""

    title: str
    work: Work
    modal: bool
    progress: Progress


def with_progress(
    text: str, steps: Generator[tuple[int, int], None, T]
) -> Generator[Progress, None, T]:
    """Run `steps` within a job, turning each (done, total) into a `Progress`. Return its result."""
    while True:
        try:
            done, total = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield Progress(done, total, text)
