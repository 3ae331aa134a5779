"""The context in which an encounter's commands are applied."""

from collections.abc import Callable
from dataclasses import dataclass

from tankards.mechanics.settings import Settings
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.roller import Roller
from tankards.model.turn.runner import TurnRunner


@dataclass(frozen=True)
class EncounterContext:
    """The campaign, the dice and log, and a way to read this device's characters by id."""

    campaign: Campaign
    recorder: Recorder
    saved_character: Callable[[str], Character | None] = lambda _: None
    is_running: Callable[[str], bool] = lambda _: True  # whether the fight with this id is

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    def sheet(self, encounter: Encounter, combatant: Combatant) -> Sheet:
        return Sheet(
            combatant.profile,
            encounter.content_of(combatant),
            self.campaign,
            combatant.vitals.conditions,
            combatant.vitals.use_counts,
        )

    def roller(self, encounter: Encounter, combatant: Combatant) -> Roller:
        sheet = self.sheet(encounter, combatant)
        return Roller(sheet, self.recorder, combatant.id, combatant.foe, combatant.hidden)

    def runner(self, encounter: Encounter, combatant: Combatant) -> TurnRunner[Combatant]:
        return TurnRunner(combatant, self.roller(encounter, combatant))
