"""Each game's way of playing a turn, which the simulator and the suggested turn share."""

from collections.abc import Iterable
from typing import Protocol, assert_never

from tankards.model.content.games import Game
from tankards.model.simulation import avatar_turn, tankards_turn
from tankards.model.simulation.choosing import Choice, Option
from tankards.model.simulation.playout import Playout


class Tactics(Protocol):
    """How a fighter spends its turn. Each game has a module of these."""

    def take_turn(self, playout: Playout, who: str) -> None:
        """Get ready, and then choose and play each move."""

    def get_ready(self, playout: Playout, who: str) -> None:
        """Do what comes before any move, such as getting up."""

    def look_ahead(self, playout: Playout, who: str) -> tuple[Iterable[Choice], list[Choice]]:
        """Weigh every open weapon and Trick, and list those that the turn would use, in order."""

    def begin(self, playout: Playout, who: str, option: Option, target: str) -> None:
        """Start a move."""

    def finish(self, playout: Playout, who: str, *, chooses: bool) -> None:
        """Play the open move on, until it is over or waits for somebody's choice.

        Unless it `chooses`, upgrades, further targets and recipients are such choices too.
        """


def tactics_of(game: Game) -> Tactics:
    match game:
        case Game.TANKARDS:
            return tankards_turn
        case Game.AVATAR:
            return avatar_turn
        case _:
            assert_never(game)
