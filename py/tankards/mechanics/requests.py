"""Requests for rolls: what a button or a typed line asks for, before any die is rolled."""

from dataclasses import dataclass

from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.sums import Handful


@dataclass(frozen=True)
class PairRequest:
    """A request for a Standard or Weighted Roll."""

    modifiers: tuple[Modifier, ...] = ()
    weighted: bool = False
    break_point: int | None = None


@dataclass(frozen=True)
class OpposedRequest:
    """A request for both sides' rolls. `resisting` sets the Break Point and loses ties (T2)."""

    rolling: PairRequest
    resisting: PairRequest


@dataclass(frozen=True)
class ChanceRequest:
    """A request for a Chance Roll, which happens on `target` or more."""

    target: int


@dataclass(frozen=True)
class SumRequest:
    """A request for a plain sum of dice, which succeeds on `target` or more if there is one."""

    handfuls: tuple[Handful, ...]
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None


Request = PairRequest | OpposedRequest | ChanceRequest | SumRequest
