"""The ways in which a simulated side picks whom to attack, and which fight uses which."""

from enum import Enum
from typing import assert_never

from tankards.model.encounter.state import Combatant
from tankards.model.simulation.worth import Figures


class Targeting(Enum):
    """Whom a side attacks first. Each value follows "attacks" in a sentence."""

    MOST_WOUNDED = "the most wounded"
    WEAKEST = "the one with least Health"
    MOST_DANGEROUS = "the most dangerous"
    ANYONE = "anyone, at random"

    def rank(self, opponent: Combatant, figures: Figures) -> float:
        """Return an opponent's place among the targets. The lowest is attacked first."""
        match self:
            case Targeting.MOST_WOUNDED:
                return -opponent.vitals.wounds
            case Targeting.WEAKEST:
                return opponent.health
            case Targeting.MOST_DANGEROUS:
                return -figures.threat
            case Targeting.ANYONE:
                return 0
            case _:
                assert_never(self)


def targeting_in(fight: int, *, foes: bool) -> Targeting:
    """Return the party's way, or else that of the `foes`, in the fight with this number.

    Counting from 0, every 4 fights have each way on each side, and every 16 have each pair.
    """
    ways = list(Targeting)
    lap, place = divmod(fight, len(ways))
    return ways[(place + lap) % len(ways) if foes else place]
