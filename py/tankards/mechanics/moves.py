"""K7 and C10: a Trick, attack or check on its way from being declared to being accepted."""

from dataclasses import dataclass, replace
from enum import Enum

from tankards.mechanics.checks import Check
from tankards.mechanics.effects import TrickEffect, effect_of
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.spending import Spending

RETRY = "retry"


class Phase(Enum):
    SPENDING = "spending"  # the Trick has landed, and upgrades are being bought
    AIMING = "aiming"  # the target is choosing a defence
    DECIDING = "deciding"  # a check is made: accept it, or concentrate and retry


@dataclass(frozen=True)
class Move:
    """`modifiers` go to the check and to each retry; Trick Dice take none."""

    name: str
    skill: str
    phase: Phase
    modifiers: tuple[Modifier, ...] = ()
    attack: bool = False
    damage: str = ""
    retries: bool = False
    spending: Spending | None = None
    checks: tuple[Check, ...] = ()
    checked_this_turn: bool = False

    @property
    def effect(self) -> TrickEffect:
        return effect_of(self.spending) if self.spending else TrickEffect()

    @property
    def on_hit(self) -> TrickEffect | None:
        """What a Trick does to its target, without what went into the attempt."""
        if self.spending is None:
            return None
        return replace(self.effect, bonuses=(), follow_ups=(), initiative_cost=0)

    @property
    def best(self) -> Check:
        """Ruling: the best result so far is kept."""
        return max(self.checks, key=lambda check: check.total)

    @property
    def next_modifiers(self) -> tuple[Modifier, ...]:
        """C10: the first retry is at -1, the next at -2, and so on."""
        if not self.checks:
            return self.modifiers
        return (*self.modifiers, Modifier(RETRY, -len(self.checks)))


def with_check(move: Move, check: Check) -> Move:
    checks = (*move.checks, check)
    return replace(move, phase=Phase.DECIDING, checks=checks, checked_this_turn=True)
