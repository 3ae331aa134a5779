"""T8 and T9: the order of a Tankards and Broadswords round, and movement within one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby

from tankards.mechanics.dice import Dice
from tankards.mechanics.modifiers import Modifier

MOVING = Modifier("moved over 6 m", -3)


class Movement(Enum):
    """How far a combatant moves in a round. Each value is the most metres that it allows."""

    WALK = 6
    DASH = 12
    SPRINT = 24


@dataclass(frozen=True)
class Reflexes:
    """One Reflexes roll: a combatant's own, or the one made for a group of foes."""

    name: str
    ids: tuple[str, ...]
    total: int
    value: int


def acting_order(rolls: Sequence[Reflexes], dice: Dice) -> list[Reflexes]:
    """Sort by the higher total, then the higher Reflexes value, then a coin."""

    def rank(roll: Reflexes) -> tuple[int, int]:
        return -roll.total, -roll.value

    ties = groupby(sorted(rolls, key=rank), key=rank)
    return [roll for _, tied in ties for roll in _by_coin(list(tied), dice)]


def _by_coin(tied: list[Reflexes], dice: Dice) -> list[Reflexes]:
    """Put tied rolls in a random order.

    Ruling: among three or more, a die with a side for each stands in for the coin.
    """
    order = []
    while len(tied) > 1:
        sides = ", ".join(f"{n} is {roll.name}" for n, roll in enumerate(tied, 1))
        order.append(tied.pop(dice.roll(len(tied), f"tie: {sides}") - 1))
    return order + tied


def why_not_roll(movement: Movement, *, defending: bool) -> str | None:
    """Say why this movement forbids a roll, or None if it allows one.

    `defending` is a Defense or Peril roll, which movement never hinders.
    """
    if movement is Movement.SPRINT and not defending:
        return "Moving over 12 m allows only Defense and Peril rolls this round."
    return None


def why_no_trick(movement: Movement) -> str | None:
    """S7: say why this movement forbids a Trick, or None if it allows one."""
    return "Moving over 12 m allows no Trick this round." if movement is Movement.SPRINT else None


def movement_modifiers(movement: Movement, *, defending: bool) -> tuple[Modifier, ...]:
    """Return the penalty that this movement puts on a roll, if there is one."""
    return (MOVING,) if movement is Movement.DASH and not defending else ()
