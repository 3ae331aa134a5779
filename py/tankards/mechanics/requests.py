"""A roll that is asked for and not yet made: what a button or a typed line stands for."""

from dataclasses import dataclass

from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.sums import Handful


@dataclass(frozen=True)
class PairRequest:
    """A Standard or Weighted Roll."""

    modifiers: tuple[Modifier, ...] = ()
    weighted: bool = False
    break_point: int | None = None


@dataclass(frozen=True)
class OpposedRequest:
    """`resisting` sets the Break Point, so `rolling` wins ties (T2)."""

    rolling: PairRequest
    resisting: PairRequest


@dataclass(frozen=True)
class ChanceRequest:
    target: int


@dataclass(frozen=True)
class SumRequest:
    handfuls: tuple[Handful, ...]
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None


Request = PairRequest | OpposedRequest | ChanceRequest | SumRequest
