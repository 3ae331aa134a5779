"""What the GM's device does to a player's character, as changes for the player's to apply."""

from dataclasses import dataclass, replace

from tankards.mechanics.conditions import ActiveCondition
from tankards.model.basics.limits import MAX_COUNTER, MAX_VALUE, clamped
from tankards.model.character.edits import BOUNDS
from tankards.model.character.state import Character
from tankards.model.turn.vitals import MAX_CONDITIONS, Vitals


@dataclass(frozen=True)
class SharedValues:
    """The values of a character that both its player and the GM can change."""

    vitals: Vitals
    full_health: int
    tokens: int
    levels_waiting: int


@dataclass(frozen=True)
class SheetChange:
    """A difference, so that what the player changed meanwhile counts too.

    In a fight the GM's wounds and conditions are the true ones, and come whole, as `vitals`.
    """

    number: int
    vitals: Vitals | None = None
    wounds: int = 0
    gained: tuple[ActiveCondition, ...] = ()
    lost: tuple[ActiveCondition, ...] = ()
    full_health: int = 0
    tokens: int = 0
    levels: int = 0

    @property
    def is_only_vitals(self) -> bool:
        return not (self.full_health or self.tokens or self.levels)


def shared_values(character: Character) -> SharedValues:
    profile = character.profile
    return SharedValues(character.vitals, profile.health, profile.tokens, character.levels_waiting)


def change_between(
    number: int, before: SharedValues, after: SharedValues, *, in_fight: bool
) -> SheetChange:
    change = SheetChange(
        number,
        full_health=after.full_health - before.full_health,
        tokens=after.tokens - before.tokens,
        levels=after.levels_waiting - before.levels_waiting,
    )
    if in_fight:
        return replace(change, vitals=after.vitals)
    old, new = before.vitals.conditions, after.vitals.conditions
    return replace(
        change,
        wounds=after.vitals.wounds - before.vitals.wounds,
        gained=tuple(each for each in new if each not in old),
        lost=tuple(each for each in old if each not in new),
    )


def changed(character: Character, change: SheetChange) -> Character:
    """The character after a change, with every value kept within its bounds."""
    old = character.profile
    profile = replace(
        old,
        health=clamped(old.health + change.full_health, *BOUNDS["health"]),
        tokens=clamped(old.tokens + change.tokens, *BOUNDS["tokens"]),
    )
    return replace(
        character,
        profile=old if change.is_only_vitals else profile,
        vitals=change.vitals or _vitals(character.vitals, change, profile.health),
        levels_waiting=clamped(character.levels_waiting + change.levels, 0, MAX_VALUE),
    )


def _vitals(vitals: Vitals, change: SheetChange, full_health: int) -> Vitals:
    lost = {each.key for each in change.lost}
    kept = (each for each in vitals.conditions if each.key not in lost)
    held = {each.key: each for each in (*kept, *change.gained)}
    wounds = clamped(
        vitals.wounds + change.wounds, min(0, vitals.wounds), full_health + MAX_COUNTER
    )
    return Vitals(wounds, tuple(held.values())[:MAX_CONDITIONS])
