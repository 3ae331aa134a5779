"""C7 and C8: who acts now, and who acts next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Place:
    """A standing combatant's place in the order. Lists of these are in the GM's order for ties."""

    id: str
    count: int
    modifier: int


@dataclass(frozen=True)
class Round:
    """Who has had a turn in this round, and whose turns are under way.

    `open_turns` have started and not ended: the last is acting, and the others are interrupted.
    """

    number: int = 0
    had_turn: tuple[str, ...] = ()
    open_turns: tuple[str, ...] = ()

    @property
    def acting(self) -> str | None:
        return self.open_turns[-1] if self.open_turns else None


def in_order(places: Sequence[Place]) -> list[Place]:
    """Sort by the higher count, then the higher modifier, then the order given."""
    return sorted(places, key=lambda place: (-place.count, -place.modifier))


def next_to_start(round_: Round, places: Sequence[Place]) -> str | None:
    """Give the id with the highest count that has not yet had a turn this round."""
    return next((place.id for place in in_order(places) if place.id not in round_.had_turn), None)


def open_turn(round_: Round, combatant: str) -> Round:
    """Start a combatant's turn. Ruling: a turn is had once it starts."""
    had_turn, open_turns = (*round_.had_turn, combatant), (*round_.open_turns, combatant)
    return Round(round_.number, had_turn, open_turns)


def close_turn(round_: Round, combatant: str) -> Round:
    """End a combatant's turn, which resumes any turn that it interrupted."""
    return replace(
        round_, open_turns=tuple(each for each in round_.open_turns if each != combatant)
    )


def interrupts(round_: Round, place: Place, acting: Place) -> bool:
    """C8: a new count takes its turn at once if it has had none and beats the acting count."""
    return place.id not in round_.had_turn and place.count > acting.count
