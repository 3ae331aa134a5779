"""Taking a document out of the reach of undo."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from tankards.app.history import DEPTH, Step
from tankards.app.loop import App
from tankards.storage.shelf import Shelf


def forget_steps(app: App, shelf: Shelf[Any], document_id: str) -> None:
    history = app.history
    history.done = deque(_without(reversed(history.done), shelf, document_id), maxlen=DEPTH)
    history.undone = _without(reversed(history.undone), shelf, document_id)


def _without(nearest_first: Iterable[Step], shelf: Shelf[Any], document_id: str) -> list[Step]:
    """A step that could only be reached through a forgotten one goes too."""
    fixed, kept = {(shelf, document_id)}, []
    for step in nearest_first:
        touched = {(change.shelf, change.id) for change in step.changes}
        if touched & fixed:
            fixed |= touched
        else:
            kept.append(step)
    return kept[::-1]
