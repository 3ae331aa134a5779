"""Commands applied to an encounter and to its saved characters, and saved as one step of undo."""

from collections.abc import Hashable, Iterable

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change
from tankards.model.basics.participants import GM, Issued, Participant
from tankards.model.character.state import Character
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.automatic import next_automatic
from tankards.model.encounter.labels import encounter_label
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.saved_characters import (
    changed_characters,
    departed_characters,
    with_characters,
)
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.recorder import Recorder

# These lead up to a later command, which names the step.
_LEAD_UP = commands.ChooseDefence | commands.CallDamage | commands.CallTotal


class Play:
    """One step in a fight that is being put together. Nothing is saved until `commit`."""

    def __init__(self, app: App, stored: Encounter) -> None:
        self._app = app
        self._stored = stored
        self._characters: dict[str, Character] = {}
        self._commands: list[commands.EncounterCommand] = []
        self.before = self.encounter = with_characters(stored, app.store.characters.reload)

    def give(
        self, by: Participant, given: Iterable[commands.EncounterCommand], recorder: Recorder
    ) -> None:
        """Apply commands, or raise a `RulesError` at the first that cannot be."""
        for command in given:
            before = self.encounter
            self.encounter = reducer.apply(before, Issued(by, command), self._context(recorder))
            touched = (
                *changed_characters(self.encounter, self._find),
                *departed_characters(before, self.encounter, self._find),
            )
            self._characters |= {character.id: character for character in touched}
            self._commands.append(command)

    def follow(self, recorder: Recorder) -> None:
        """Give the commands that follow by themselves from those so far."""
        while command := self.next_automatic(recorder):
            apart = recorder.aside()  # a command that runs out of faces must log nothing
            self.give(GM, [command], apart)
            recorder.records += apart.records

    def next_automatic(self, recorder: Recorder) -> commands.EncounterCommand | None:
        """Give the command that follows by itself now, if any."""
        return next_automatic(self.encounter, self._commands[-1], self._context(recorder))

    @property
    def character_changes(self) -> list[Change]:
        saved = self._app.store.characters
        return [Change(saved, it.id, saved.get(it.id), it) for it in self._characters.values()]

    def commit(self, id_prefix: str = "") -> None:
        """Save the step, and log the app's records. `App.log` explains `id_prefix`."""
        first, fight = self._commands[0], self._stored.id
        named = next((each for each in self._commands if not isinstance(each, _LEAD_UP)), first)
        merge_key = _merge_key_of(first, self.before)
        self._app.commit(
            encounter_label(self.before, named),
            # Undo must put back the very document that the step before this one left.
            Change(self._app.store.encounters, fight, self._stored, self.encounter),
            *self.character_changes,
            merge_key=merge_key and (fight, merge_key),
            id_prefix=id_prefix,
        )

    def _find(self, character_id: str) -> Character | None:
        return self._characters.get(character_id) or self._app.store.characters.reload(character_id)

    def _context(self, recorder: Recorder) -> EncounterContext:
        campaign = campaigns.of(self._app, self.encounter)
        return EncounterContext(campaign, recorder, self._find, self._is_running)

    def _is_running(self, encounter_id: str) -> bool:
        other = self._app.store.encounters.get(encounter_id)
        return other is not None and other.started


def _merge_key_of(command: commands.EncounterCommand, encounter: Encounter) -> Hashable:
    """The key that makes keystrokes in one field, or taps on one stepper, one step of undo."""
    if isinstance(
        command,
        commands.Rename
        | commands.SetNotes
        | commands.SetLoot
        | commands.SetMapSize
        | commands.SetRound
        | commands.AdjustDamage,
    ):
        return command.kind
    if isinstance(command, commands.SetValue):
        return command.kind, command.who, command.value
    if isinstance(command, commands.EditProfile | commands.Act):
        inner = command.edit if isinstance(command, commands.EditProfile) else command.step
        key = characters.merge_key_of(inner, encounter.get(command.who).profile)
        return key and (command.who, key)
    return None
