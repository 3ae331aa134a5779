"""C7 and C8: who acts now, and who acts next."""

from collections.abc import Sequence
from dataclasses import dataclass

from tankards.mechanics.field_types import Count


@dataclass(frozen=True)
class Place:
    """One combatant's entry in the initiative order. A list's own order breaks the last ties."""

    id: str
    count: int
    modifier: int


@dataclass(frozen=True)
class Round:
    """Who has had a turn in this round, and whose turns are under way.

    `open_turns` have started and not ended: the last is acting, and the others are interrupted.
    """

    number: Count = 0
    had_turn: tuple[str, ...] = ()
    open_turns: tuple[str, ...] = ()

    @property
    def acting(self) -> str | None:
        return self.open_turns[-1] if self.open_turns else None


def in_order(places: Sequence[Place]) -> list[Place]:
    """Sort by the higher count, then the higher modifier, then the order given."""
    return sorted(places, key=lambda place: (-place.count, -place.modifier))


def next_to_start(round_: Round, places: Sequence[Place]) -> str | None:
    """Return the id with the highest count that has not yet had a turn this round."""
    waiting = in_order([place for place in places if place.id not in round_.had_turn])
    return waiting[0].id if waiting else None


def open_turn(round_: Round, combatant: str) -> Round:
    """Start a combatant's turn. Ruling: from then on they count as having had it."""
    had_turn, open_turns = (*round_.had_turn, combatant), (*round_.open_turns, combatant)
    return Round(round_.number, had_turn, open_turns)


def close_turn(round_: Round, combatant: str) -> Round:
    """End a combatant's turn, which resumes any turn that it interrupted."""
    open_turns = tuple(each for each in round_.open_turns if each != combatant)
    return Round(round_.number, round_.had_turn, open_turns)


def interrupts(round_: Round, place: Place, acting: Place) -> bool:
    """C8: whether a combatant with a new count interrupts the one who is acting.

    They do if their count is higher, and they have had no turn this round.
    """
    return place.id not in round_.had_turn and place.count > acting.count
