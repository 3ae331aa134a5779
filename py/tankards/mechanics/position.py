"""C9: the map's 10 ft squares, distances, and a Trick's reach."""

from dataclasses import dataclass, replace

from tankards.mechanics.effects import effect_of
from tankards.mechanics.spending import Spending, buy, why_not_buy


@dataclass(frozen=True)
class Square:
    """One square of the battle map."""

    column: int
    row: int


def distance(one: Square, other: Square) -> int:
    """Count the squares from one to the other; close combat is 0. Ruling: diagonals count as 1."""
    return max(abs(one.column - other.column), abs(one.row - other.row))


def reach_of(spending: Spending) -> int:
    """Return the attack's reach in squares with what is bought so far; 0 if there is no attack."""
    attack = effect_of(spending).attack
    return attack.reach if attack else 0


def upgrades_to_reach(spending: Spending, squares: int) -> int | None:
    """Count the fewest upgrades that reach so far, or return None if this attempt cannot."""
    spending = replace(spending, bought=())
    while (reach := reach_of(spending)) < squares:
        # Each purchase costs one die and limits do not overlap, so the longest step is never wrong.
        allowed = [u.id for u in spending.trick.upgrades if why_not_buy(spending, u.id) is None]
        spending = max((buy(spending, each) for each in allowed), key=reach_of, default=spending)
        if reach_of(spending) <= reach:
            return None
    return len(spending.bought)
