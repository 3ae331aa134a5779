"""Undo and redo, by keeping documents as they were before and after each step."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from tankards.mechanics.errors import IllegalMove
from tankards.storage.shelf import Shelf

DEPTH = 100


@dataclass(frozen=True)
class Change:
    """None is a document that does not exist."""

    shelf: Shelf[Any]
    id: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Step:
    """Steps that follow each other with the same `run`, such as keystrokes, undo as one."""

    label: str
    changes: tuple[Change, ...]
    entries: tuple[str, ...] = ()
    run: Hashable = None


class History:
    def __init__(self) -> None:
        self.done: deque[Step] = deque(maxlen=DEPTH)
        self.undone: list[Step] = []

    def continued_by(self, run: Hashable, changes: tuple[Change, ...]) -> Step | None:
        if run is None or not self.done or self.undone or self.done[-1].run != run:
            return None
        last = self.done[-1]
        follows = [c.after for c in last.changes] == [c.before for c in changes]
        return last if follows else None

    def push(self, step: Step) -> None:
        if last := self.continued_by(step.run, step.changes):
            self.done.pop()
            pairs = zip(last.changes, step.changes, strict=True)
            step = replace(step, changes=tuple(replace(old, after=new.after) for old, new in pairs))
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> Step:
        if not self.done:
            raise IllegalMove("There is nothing to undo.")
        step = self.done.pop()
        _swap(step, [(change, change.after, change.before) for change in step.changes])
        self.undone.append(step)
        return step

    def redo(self) -> Step:
        if not self.undone:
            raise IllegalMove("There is nothing to redo.")
        step = self.undone.pop()
        _swap(step, [(change, change.before, change.after) for change in step.changes])
        self.done.append(step)
        return step


def _swap(step: Step, swaps: list[tuple[Change, Any, Any]]) -> None:
    if any(change.shelf.latest(change.id) != expected for change, expected, _ in swaps):
        raise IllegalMove(f"“{step.label}” was changed in another tab since, so it stays as it is.")
    for change, _, wanted in swaps:
        change.shelf.put(change.id, wanted)
