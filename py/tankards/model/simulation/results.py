"""How simulated fights came out, and how far those figures can be trusted."""

from dataclasses import dataclass
from enum import Enum
from math import sqrt

from tankards.model.simulation.targeting import Targeting, targeting_in

Z = 1.96  # so many standard errors either way hold the true figure 19 times in 20


class Winner(Enum):
    PARTY = "party"
    FOES = "foes"
    NOBODY = "nobody"  # both sides still stood when the rounds ran out


@dataclass(frozen=True)
class FightOutcome:
    """How one fight ended. `fallen` holds the ids of all who fell, even if they got up again."""

    winner: Winner
    rounds: int
    fallen: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Proportion:
    """How often something happened: so many `times` in so many `fights`."""

    times: int
    fights: int

    @property
    def interval(self) -> tuple[float, float]:
        """The range that holds the true chance 19 times in 20.

        It is Wilson's, which does not shrink to nothing when every fight goes the same way.
        """
        times, fights = self.times, self.fights
        centre = times + Z**2 / 2
        spread = Z * sqrt(times * (fights - times) / fights + Z**2 / 4)
        scale = fights + Z**2
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)

    @property
    def margin(self) -> float:
        """The margin of error: how far the interval reaches from the observed proportion."""
        return max(abs(end - self.times / self.fights) for end in self.interval)


@dataclass(frozen=True)
class Results:
    """The outcomes so far, in the order of the fights' numbers. Its figures need at least two."""

    outcomes: tuple[FightOutcome, ...] = ()

    @property
    def fights(self) -> int:
        return len(self.outcomes)

    def plus(self, outcome: FightOutcome) -> "Results":
        return Results((*self.outcomes, outcome))

    def wins_by_targeting(self, *, foes: bool) -> dict[Targeting, Proportion]:
        """Count the party's wins for each way in which it, or else the `foes`, picked targets."""
        played: dict[Targeting, list[FightOutcome]] = {each: [] for each in Targeting}
        for number, outcome in enumerate(self.outcomes):
            played[targeting_in(number, foes=foes)].append(outcome)
        return {way: Results(tuple(its)).won_by(Winner.PARTY) for way, its in played.items()}

    def won_by(self, winner: Winner) -> Proportion:
        return Proportion(sum(each.winner is winner for each in self.outcomes), self.fights)

    def falls(self, *ids: str) -> Proportion:
        """Count the fights in which any of these combatants was defeated."""
        return Proportion(
            sum(not each.fallen.isdisjoint(ids) for each in self.outcomes), self.fights
        )

    @property
    def mean_rounds(self) -> float:
        return sum(each.rounds for each in self.outcomes) / self.fights

    @property
    def rounds_margin(self) -> float:
        mean = self.mean_rounds
        variance = sum((each.rounds - mean) ** 2 for each in self.outcomes) / (self.fights - 1)
        return Z * sqrt(variance / self.fights)

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """The fewest and most rounds, once the shortest and longest tenth are left out."""
        rounds, tenth = sorted(each.rounds for each in self.outcomes), self.fights // 10
        return rounds[tenth], rounds[-1 - tenth]
