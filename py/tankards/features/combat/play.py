"""Commands applied to an encounter and to its saved characters, and saved as one step of undo."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import partial

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.participants import GM, Issued, Participant
from tankards.model.character.state import Character
from tankards.model.encounter import commands, plans, reducer
from tankards.model.encounter.automatic import next_automatic
from tankards.model.encounter.labels import encounter_label
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.saved_characters import (
    changed_characters,
    departed_characters,
    with_characters,
)
from tankards.model.encounter.state import Encounter, TurnPlan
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
        self._taken: TurnPlan | None = None
        self.followed_plan = False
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
            if self.encounter.plan and not plans.still_holds(self.encounter, command):
                self.set_plan(None)

    def set_plan(self, plan: TurnPlan | None) -> None:
        if plan != self.encounter.plan:
            self.encounter = replace(self.encounter, plan=plan)

    def take_plan(self, plan: TurnPlan, recorder: Recorder) -> None:
        """Start a suggested turn, which `follow` then plays."""
        from tankards.model.simulation import suggestion

        if (plan.who, plan.round) != (self.encounter.round.acting, self.encounter.round.number):
            raise IllegalMove("That turn is over.")
        campaign = campaigns.of(self._app, self.encounter)
        suggestion.get_ready(self.encounter, campaign, plan, partial(self._give_apart, recorder))
        self._taken = plan
        self.set_plan(plan)

    def follow(self, recorder: Recorder) -> None:
        """Give the commands that follow by themselves from those so far, and those of a plan."""
        while True:
            while command := self.next_automatic(recorder):
                self._give_apart(recorder, command)
            given = len(self._commands)
            self._follow_plan(recorder)
            if given == len(self._commands):
                return

    def _follow_plan(self, recorder: Recorder) -> None:
        if (plan := self.encounter.plan) is None:
            return
        from tankards.model.simulation import suggestion  # only the GM's device ever has a plan

        self.followed_plan = True
        campaign = campaigns.of(self._app, self.encounter)
        give = partial(self._give_apart, recorder)
        try:
            left = suggestion.play_on(self.encounter, campaign, plan, give)
        except IllegalMove:  # which must not refuse the tap of a player who has only defended
            left = None
        self.set_plan(left if self.encounter.plan else None)

    def _give_apart(self, recorder: Recorder, command: commands.EncounterCommand) -> Encounter:
        """Give a command of the GM's, which logs nothing if it runs out of faces."""
        apart = recorder.aside()
        if isinstance(command, commands.Begin | commands.RollAttack):
            apart.new_move_id = new_id()  # a plan can make several moves in one tap
        self.give(GM, [command], apart)
        recorder.records += apart.records
        recorder.gave_dice |= apart.gave_dice
        return self.encounter

    def next_automatic(self, recorder: Recorder) -> commands.EncounterCommand | None:
        """Return the command that follows by itself now, if any."""
        return next_automatic(
            self.encounter,
            self._commands[-1] if self._commands else None,
            self._context(recorder),
            foes_defend_unasked=self._app.store.preferences.foes_defend_unasked,
        )

    @property
    def character_changes(self) -> list[Change]:
        saved = self._app.store.characters
        return [Change(saved, it.id, saved.get(it.id), it) for it in self._characters.values()]

    def commit(self, id_prefix: str = "") -> None:
        """Save the step, and log the app's records. `App.log` explains `id_prefix`."""
        fight, first = self._stored.id, next(iter(self._commands), None)
        merge_key = first and _merge_key_of(first, self.before)
        turn = self._whole_turn_label()
        self._app.commit(
            turn or self._label(),
            # Undo must put back the very document that the step before this one left.
            Change(self._app.store.encounters, fight, self._stored, self.encounter),
            *self.character_changes,
            merge_key=merge_key and (fight, merge_key),
            id_prefix=id_prefix,
        )
        if turn and self.before.plan:
            self._app.history.join_last_two(fight)

    def _label(self) -> str:
        if not self._commands:  # a plan has ended, with nothing more to do
            return "The turn is the GM's again"
        naming = (each for each in self._commands if not isinstance(each, _LEAD_UP))
        return encounter_label(self.before, next(naming, self._commands[0]))

    def _whole_turn_label(self) -> str:
        """Name the suggested turn that this step starts or carries on, if it does."""
        plan = self._taken or self.before.plan
        if not (plan and plan.whole_turn):
            return ""
        if self._taken or not self._commands or plans.carries_on(self.before, self._commands[0]):
            return f"{self.before.get(plan.who).name}'s turn"
        return ""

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
