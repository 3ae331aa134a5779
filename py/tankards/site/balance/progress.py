"""A progress bar for the terminal."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

BAR_WIDTH = 20


class ProgressBar:
    """One line on standard error, wiped on leaving the `with`. A pipe or a file gets nothing."""

    def __init__(self) -> None:
        self._shown = ""

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def over(self, steps: Sequence[T], label: str) -> Iterator[T]:
        """Yield each of the steps, and show how many of them are done."""
        for done, step in enumerate(steps):
            filled = "#" * (BAR_WIDTH * done // len(steps))
            self._show(f"[{filled:.<{BAR_WIDTH}}] {100 * done // len(steps):3}% {label}")
            yield step

    def _show(self, line: str) -> None:
        if line != self._shown and sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1  # a line that wraps cannot be redrawn
            wipe = " " * min(len(self._shown) + len("^C"), width)
            print(f"\r{wipe}\r{line[:width]}", end="", file=sys.stderr, flush=True)
            self._shown = line
