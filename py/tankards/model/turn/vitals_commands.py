"""The commands that change Health, conditions and uses, on a sheet and in the tracker alike."""

from dataclasses import dataclass
from typing import ClassVar

from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.limited_uses import UseCount


@dataclass(frozen=True)
class TakeHit:
    """Be hit by an attack. `damage` is as it was dealt, before Armor."""

    kind: ClassVar[str] = "take-hit"
    damage: int = 0
    same_square: bool = False
    solid: bool = False


@dataclass(frozen=True)
class TakeDamage:
    """Take damage that is no hit and that Armor does not stop, as from a fall."""

    kind: ClassVar[str] = "take-damage"
    damage: int


@dataclass(frozen=True)
class Heal:
    kind: ClassVar[str] = "heal"
    amount: int


@dataclass(frozen=True)
class AddCondition:
    kind: ClassVar[str] = "add-condition"
    condition: ActiveCondition


@dataclass(frozen=True)
class RemoveCondition:
    """End the condition with this id and source: for free, or by the action that it names."""

    kind: ClassVar[str] = "remove-condition"
    condition: str
    source: str = ""
    by_action: bool = False


@dataclass(frozen=True)
class ReturnUse:
    """S5: take one use off this count, since the GM allows it."""

    kind: ClassVar[str] = "return-use"
    count: UseCount


VitalsCommand = TakeHit | TakeDamage | Heal | AddCondition | RemoveCondition | ReturnUse
