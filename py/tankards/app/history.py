"""Undo and redo, by keeping documents as they were before and after each step."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from tankards.mechanics.errors import IllegalMove
from tankards.storage.saves.repository import Repository

DEPTH = 100
BURST_SECONDS = 3


@dataclass(frozen=True)
class Change:
    """One document before and after a step. None is a document that does not exist."""

    repository: Repository[Any]
    id: str
    before: Any
    after: Any


@dataclass(frozen=True, eq=False)
class UndoStep:
    """The documents that one tap changed and the log entries that it made.

    A burst of quick changes to one stepper or field is one step, with `sets_value`. `fight` is the
    id of its encounter. A `restored` step was saved before a reload, and only its own fight offers
    it.
    """

    label: str
    changes: tuple[Change, ...]
    entries: tuple[str, ...] = ()
    fight: str = ""
    sets_value: bool = False
    restored: bool = False

    @property
    def documents(self) -> set[tuple[Repository[Any], str]]:
        return {(change.repository, change.id) for change in self.changes}


class History:
    """The undo and redo stacks, oldest first. A method given a `fight` sees only its steps."""

    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self.played: set[str] = set()  # the fights whose steps have changed, until they are saved
        self._burst: tuple[Hashable, float] | None = None  # its merge key, and its latest time

    def continued_by(
        self, merge_key: Hashable, changes: tuple[Change, ...], now: float
    ) -> UndoStep | None:
        """Return the last step if these changes continue its burst, and else None."""
        if self._burst is None:
            return None
        (key, then), last = self._burst, self.done[-1]
        if key != merge_key or now - then > BURST_SECONDS:
            return None
        return last if [c.after for c in last.changes] == [c.before for c in changes] else None

    def end_burst(self) -> None:
        self._burst = None

    def push(self, step: UndoStep, merge_key: Hashable, now: float) -> None:
        """Add a step, or merge it into its burst. A burst that changes nothing is dropped."""
        last = self.continued_by(merge_key, step.changes, now)
        self._burst = None if merge_key is None else (merge_key, now)
        self.undone.clear()
        if last:
            self.done.pop()
            pairs = zip(last.changes, step.changes, strict=True)
            step = replace(step, changes=tuple(replace(old, after=new.after) for old, new in pairs))
        if last and not step.entries and all(each.before == each.after for each in step.changes):
            self.end_burst()
        else:
            self.done = [*self.done, step][-DEPTH:]
        self._note_played(step)

    def put_beneath(self, step: UndoStep) -> None:
        """Add a step that was saved before a reload, as the oldest."""
        self.done.insert(0, replace(step, restored=True))

    def next_undo(self, fight: str = "") -> UndoStep | None:
        return _latest(self.done, fight)

    def next_redo(self, fight: str = "") -> UndoStep | None:
        return _latest(self.undone, fight)

    def undo(self, fight: str = "") -> UndoStep:
        step = self._take(self.done, fight, "undo")
        _swap(step, [(change, change.after, change.before) for change in step.changes])
        self.undone.append(replace(step, restored=False))
        return step

    def redo(self, fight: str = "") -> UndoStep:
        step = self._take(self.undone, fight, "redo")
        _swap(step, [(change, change.before, change.after) for change in step.changes])
        self.done.append(step)
        return step

    def forget(self, repository: Repository[Any], document_id: str) -> None:
        """Drop every step that changed a document, so that undo and redo leave it as it is."""
        self.done = _without(reversed(self.done), repository, document_id)
        self.undone = _without(reversed(self.undone), repository, document_id)
        self.end_burst()

    def amend(
        self, repository: Repository[Any], document_id: str, amended: Callable[[Any], Any]
    ) -> None:
        """Apply `amended` to every version of a document in the history, so undo keeps it."""

        def fitted(change: Change) -> Change:
            if (change.repository, change.id) != (repository, document_id):
                return change
            before, after = (each and amended(each) for each in (change.before, change.after))
            return replace(change, before=before, after=after)

        for steps in (self.done, self.undone):
            for at, step in enumerate(steps):
                if (repository, document_id) in step.documents:
                    steps[at] = replace(step, changes=tuple(map(fitted, step.changes)))
                    self._note_played(step)

    def _take(self, steps: list[UndoStep], fight: str, verb: str) -> UndoStep:
        """Pop the latest step. Refuse if a later one outside the fight changed its documents."""
        step = _latest(steps, fight)
        if step is None:
            raise IllegalMove(f"There is nothing to {verb}.")
        for later in reversed(steps[steps.index(step) + 1 :]):
            if later.documents & step.documents and not later.restored:
                raise IllegalMove(f"First {verb} “{later.label}”, from outside this fight.")
        steps.remove(step)
        self.end_burst()
        self._note_played(step)
        return step

    def _note_played(self, step: UndoStep) -> None:
        if step.fight:
            self.played.add(step.fight)


def _latest(steps: list[UndoStep], fight: str) -> UndoStep | None:
    offered = (s for s in reversed(steps) if (s.fight == fight if fight else not s.restored))
    return next(offered, None)


def _without(
    nearest_first: Iterable[UndoStep], repository: Repository[Any], document_id: str
) -> list[UndoStep]:
    """Return the steps that do not touch a document, in reverse order.

    A step is dropped too if it shares a document with a nearer one that was dropped.
    """
    fixed, kept = {(repository, document_id)}, []
    for step in nearest_first:
        if step.documents & fixed:
            fixed |= step.documents
        else:
            kept.append(step)
    return kept[::-1]


def _swap(step: UndoStep, swaps: list[tuple[Change, Any, Any]]) -> None:
    if any(change.repository.reload(change.id) != expected for change, expected, _ in swaps):
        raise IllegalMove(f"“{step.label}” was changed in another tab since, so it stays as it is.")
    for change, _, wanted in swaps:
        change.repository.put(change.id, wanted)
