"""What every encounter command needs at hand besides the encounter."""

from dataclasses import dataclass

from tankards.mechanics.settings import Settings
from tankards.table.campaign import Campaign
from tankards.table.encounter.state import Combatant
from tankards.table.library import Library
from tankards.table.play import Player
from tankards.table.records import Scribe
from tankards.table.sheet import Sheet

GM = "GM"


@dataclass(frozen=True)
class Scene:
    campaign: Campaign
    kept: Library
    scribe: Scribe

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    def sheet(self, combatant: Combatant) -> Sheet:
        return Sheet(combatant.profile, combatant.kept or self.kept, self.campaign)

    def player(self, combatant: Combatant) -> Player:
        return Player(self.sheet(combatant), self.scribe)
