"""Undo and redo, by keeping documents as they were before and after each step."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from tankards.mechanics.errors import IllegalMove
from tankards.storage.merging.documents import layout_of
from tankards.storage.merging.replica import Replica
from tankards.storage.merging.undoing import with_later_writes
from tankards.storage.saves.replicas import Replicas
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

    @property
    def is_noticeable(self) -> bool:
        return bool(self.before != self.after)

    def save(self) -> None:
        if self.after is not self.before:
            self.repository.put(self.id, self.after)

    def reversed(self) -> "Change":
        return replace(self, before=self.after, after=self.before)

    def fitted(self) -> "Change | None":
        """The same change to the document as it now is. None if its paths have changed since."""
        now = self.repository.reload(self.id)
        if self._would_drop_an_offer():
            return None
        if now == self.before:
            return self
        if not isinstance(self.repository, Replicas) or None in (now, self.before, self.after):
            return None
        layout = layout_of(now)
        own = layout.changes(self.before, self.after, local_too=True)
        since = layout.changes(self.before, now, local_too=True)
        orders = {path for path in own if layout.is_order(path)}
        if (own.keys() - orders) & since.keys():
            return None
        return Change(self.repository, self.id, now, layout.changed(now, own))

    def _would_drop_an_offer(self) -> bool:
        """Say whether another copy's value has come to be on offer where this would write."""
        offers = self.repository.conflicts(self.id) if isinstance(self.repository, Replicas) else ()
        if not offers or self.before is None or self.after is None:
            return False
        own = layout_of(self.before).changes(self.before, self.after)
        return any(each.path in own for each in offers)


@dataclass(frozen=True)
class Merge(Change):
    """A change that another copy brought, or that resolves a conflict. It sets the dots too.

    Undoing it leaves the document as if the copies had not met, and takes nothing from the other.
    """

    replica_before: Replica[Any] | None
    replica_after: Replica[Any] | None

    @property
    def is_noticeable(self) -> bool:
        old, new = (each and each.conflicts for each in (self.replica_before, self.replica_after))
        return self.before != self.after or old != new

    def save(self) -> None:
        if isinstance(self.repository, Replicas) and self.replica_after:
            self.repository.keep(self.id, self.replica_after)
        else:
            self.repository.put(self.id, None)

    def reversed(self) -> "Merge":
        return Merge(
            self.repository,
            self.id,
            self.after,
            self.before,
            self.replica_after,
            self.replica_before,
        )

    def fitted(self) -> "Merge | None":
        if self.repository.reload(self.id) != self.before:
            return None
        now = self.repository.replica(self.id) if isinstance(self.repository, Replicas) else None
        if not (now and self.replica_before and self.replica_after):
            return self
        kept = with_later_writes(self.replica_after, self.replica_before, now)
        return replace(self, replica_after=kept)


def merge_change(repository: Replicas[Any], after: Replica[Any]) -> Merge:
    """Make the change that puts a replica in place of the one on this device."""
    document_id = after.document.id
    before = repository.replica(document_id)
    return Merge(repository, document_id, before and before.document, after.document, before, after)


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

    def join_last_two(self, fight: str) -> None:
        """Make one step of a fight's last two, if they share a label and one follows the other."""
        pair = [each for each in self.done if each.fight == fight][-2:]
        if len(pair) < 2 or pair[0].label != pair[1].label:
            return
        first, second = pair
        changes = {(each.repository, each.id): each for each in first.changes}
        for change in second.changes:
            earlier = changes.get((change.repository, change.id))
            if earlier and earlier.after != change.before:
                return
            joined = replace(earlier, after=change.after) if earlier else change
            changes[change.repository, change.id] = joined
        step = replace(
            second, changes=tuple(changes.values()), entries=first.entries + second.entries
        )
        self.done = [step if each is second else each for each in self.done if each is not first]
        self.end_burst()

    def put_beneath(self, step: UndoStep) -> None:
        """Add a step that was saved before a reload, as the oldest."""
        self.done.insert(0, replace(step, restored=True))

    def next_undo(self, fight: str = "") -> UndoStep | None:
        return _latest(self.done, fight)

    def next_redo(self, fight: str = "") -> UndoStep | None:
        return _latest(self.undone, fight)

    def undo(self, fight: str = "") -> UndoStep:
        step = self._take(self.done, fight, "undo")
        _save(step, [change.reversed() for change in step.changes])
        self.undone.append(replace(step, restored=False))
        return step

    def redo(self, fight: str = "") -> UndoStep:
        step = self._take(self.undone, fight, "redo")
        _save(step, step.changes)
        self.done.append(step)
        return step

    def forget(self, repository: Repository[Any], document_id: str) -> None:
        """Drop every step that changed a document, so that undo and redo leave it as it is."""
        self.done = _without(reversed(self.done), repository, document_id)
        self.undone = _without(reversed(self.undone), repository, document_id)
        self.end_burst()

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


def _save(step: UndoStep, changes: Iterable[Change]) -> None:
    fitted = [change.fitted() for change in changes]
    if None in fitted:
        raise IllegalMove(f"“{step.label}” was changed elsewhere since, so it stays as it is.")
    for change in filter(None, fitted):
        change.save()
