"""Named numbers that are added to a roll."""

from collections.abc import Iterable
from dataclasses import dataclass

from tankards.mechanics.errors import require_whole
from tankards.mechanics.field_types import Total


@dataclass(frozen=True)
class Modifier:
    """A named number added to a roll, such as `Modifier("Melee", 3)`.

    A result keeps each one, so that its sum can be spelled out.
    """

    name: str
    value: Total

    def __post_init__(self) -> None:
        require_whole("A modifier", self.value)


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


def unless_zero(name: str, value: int) -> tuple[Modifier, ...]:
    """Return one modifier in a tuple, or an empty tuple if its value is 0."""
    require_whole("A modifier", value)
    return (Modifier(name, value),) if value else ()
