"""How the views of a turn reach a combatant, whether it is on a sheet or in the tracker."""

from dataclasses import dataclass, field
from typing import Protocol

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.rolling import checks
from tankards.app.taps import Tap, call
from tankards.mechanics.checks import passive_defence
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.settings import Settings
from tankards.mechanics.turns import Turn
from tankards.model.content.sheet import Sheet
from tankards.model.preferences import Preferences
from tankards.model.steps import Step
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.vitals_commands import VitalsCommand


@dataclass(frozen=True)
class Foe:
    """The opponent that odds assume. `attack` is a bonus, and `defence` a passive total.

    `upgrades` are those of the attack under way, some of which count against one defence alone.
    """

    attack: int
    defence: int
    name: str = ""
    upgrades: TrickEffect = field(default_factory=TrickEffect)

    def attack_against(self, defence_skill: str) -> int:
        return self.attack + (self.upgrades.bonus_against(defence_skill) if defence_skill else 0)


def assumed_foe(preferences: Preferences, settings: Settings) -> Foe:
    """Return the foe that a sheet works odds out against, since it knows no real one."""
    return Foe(preferences.foe_attack, passive_defence(preferences.foe_defence_bonus, settings))


class TakesSteps(Protocol):
    """Whatever can turn a step into a tap."""

    def take(self, *steps: Step) -> Tap: ...


class CombatantHandle(TakesSteps, Protocol):
    """A reference to a combatant. It is hashable, so that a dialog can be opened with one."""

    @property
    def in_tracker(self) -> bool:
        """Whether it is in the GM's tracker, where totals are called and foes are defeated."""

    def read(self, app: App) -> tuple[Sheet, Turn]: ...

    def fighter(self, app: App) -> Fighter: ...

    def others(self, app: App) -> list[Fighter]:
        """List the other combatants in its fight, with whoever is acting first."""

    def change(self, command: VitalsCommand, *, defeats: bool = True) -> Tap:
        """A tap that changes Health or conditions. Only the tracker can have it not defeat."""

    def foe(self, app: App) -> Foe | None: ...

    def modifier(self, app: App) -> int:
        """The modifier that was set beforehand for the next roll."""


@dataclass(frozen=True)
class SheetHandle:
    """A character on its player's own device."""

    character: str
    in_tracker: bool = False

    def read(self, app: App) -> tuple[Sheet, Turn]:
        character = characters.required(app, self.character)
        return characters.sheet_of(app, character), character.turn

    def fighter(self, app: App) -> Fighter:
        return characters.required(app, self.character)

    def others(self, app: App) -> list[Fighter]:
        return []

    def change(self, command: VitalsCommand, *, defeats: bool = True) -> Tap:
        return call(characters.command, self.character, command)

    def foe(self, app: App) -> Foe:
        return assumed_foe(app.store.preferences, self.read(app)[0].settings)

    def modifier(self, app: App) -> int:
        return checks.options_of(app, self.character).modifier

    def take(self, *steps: Step) -> Tap:
        return call(checks.take, self.character, *steps)
