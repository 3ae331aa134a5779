"""The one place where the tracker's views ask how a combatant is played."""

from typing import Protocol, assert_never

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.combat.acting import called_out, played_here
from tankards.features.combat.fight import TrackerHandle
from tankards.mechanics.turns import PlayMode
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog

CAPTIONS = {PlayMode.HERE: "", PlayMode.CALLED_OUT: "own device", PlayMode.LIVE: "live"}


class ModeControls(Protocol):
    """The controls that differ with the play mode. Each mode has a module of them."""

    ANNOUNCES: bool  # whether its totals are asked for, unless the GM says otherwise

    def attack_tap(self, handle: TrackerHandle) -> Tap: ...

    def other_dialog(self, app: App, handle: TrackerHandle) -> Dialog:
        """All else that an Avatar combatant can do on its turn."""

    def initiative_tap(self, handle: TrackerHandle, who: Combatant) -> Tap: ...


def controls_for(combatant: Combatant) -> ModeControls:
    match mode := combatant.turn.mode:
        case PlayMode.HERE | PlayMode.LIVE:
            return played_here
        case PlayMode.CALLED_OUT:
            return called_out
        case _:
            assert_never(mode)
