"""Saving each fight's undo steps, so that they survive a reload."""

from typing import Any

from tankards.app.history import Change, History, UndoStep
from tankards.model.character.state import Character
from tankards.model.encounter.state import Encounter
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.scene import Scene
from tankards.storage.errors import Unreadable
from tankards.storage.saves.repository import Repository
from tankards.storage.saves.store import Store
from tankards.storage.saves.undo_store import MAX_STEPS, SavedChange, SavedStep


class SavedUndo:
    """Saves fights' undo steps and loads them again, always between commands."""

    def __init__(self, store: Store, history: History) -> None:
        self._store = store
        self._history = history
        # What a fight's step may change, and still be saved.
        self._kinds: dict[str, tuple[Repository[Any], type]] = {
            "encounter": (store.encounters, Encounter),
            "character": (store.characters, Character),
            "handout": (store.handouts, Handout),
            "scene": (store.scenes, Scene),
        }
        self._earlier: dict[str, list[SavedStep]] = {}  # by fight: those not yet in the history
        self._saved: dict[UndoStep, SavedStep | None] = {}

    def restore_next(self, fight: str) -> None:
        """Load a fight's latest saved step into the history, if it still fits the documents.

        One at a time, since each costs as much as reading the whole fight.
        """
        earlier = self._earlier_of(fight)
        if not earlier:
            return
        saved = earlier.pop()
        try:
            changes = tuple(map(self._restored, saved.changes))
        except Unreadable:
            earlier.clear()
            return
        self._history.put_beneath(
            UndoStep(saved.label, changes, saved.entries, fight, saved.sets_value)
        )

    def characters_changed(self, fight: str) -> set[str]:
        """Return the ids of the saved characters that a fight's steps change, loaded or not."""
        loaded = (it for step in self._history.done if step.fight == fight for it in step.changes)
        saved = (it for step in self._earlier_of(fight) for it in step.changes)
        ids = {each.id for each in loaded if each.repository is self._store.characters}
        return ids | {each.id for each in saved if each.kind == "character"}

    def save(self) -> None:
        """Write the steps of each fight that was played since the last time."""
        done = self._history.done
        self._saved = {step: self._saved[step] for step in done if step in self._saved}
        while self._history.played and not self._store.unsaved:
            fight = self._history.played.pop()
            steps = self._steps_of(fight) if self._store.encounters.get(fight) else []
            self._store.undo.write(fight, steps)

    def _earlier_of(self, fight: str) -> list[SavedStep]:
        if fight not in self._earlier:
            self._earlier[fight] = list(self._store.undo.read(fight))
        return self._earlier[fight]

    def _steps_of(self, fight: str) -> list[SavedStep]:
        """List a fight's steps to save, oldest first. None before an unsavable one is kept."""
        steps = list(self._earlier_of(fight))
        for step in [each for each in self._history.done if each.fight == fight][-MAX_STEPS:]:
            if step not in self._saved:
                self._saved[step] = self._to_save(step)
            saved = self._saved[step]
            steps = [*steps, saved] if saved else []
        return steps

    def _to_save(self, step: UndoStep) -> SavedStep | None:
        kinds = {repository: kind for kind, (repository, _) in self._kinds.items()}
        if any(each.repository not in kinds for each in step.changes):
            return None
        changes = tuple(
            SavedChange.between(kinds[each.repository], each.id, each.before, each.after)
            for each in step.changes
        )
        return SavedStep(step.label, changes, step.entries, step.sets_value)

    def _restored(self, saved: SavedChange) -> Change:
        if saved.kind not in self._kinds:
            raise Unreadable("It is damaged.")
        repository, document_type = self._kinds[saved.kind]
        after = repository.reload(saved.id)
        return Change(repository, saved.id, saved.earlier(after, document_type), after)
