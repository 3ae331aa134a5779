"""Times our code and a rival's by turns, so that a busy machine slows both alike."""

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from time import process_time
from typing import TypeVar

T = TypeVar("T")

ROUNDS = 51


@dataclass(frozen=True)
class Comparison:
    """The same work done by our code and by a rival's.

    `reset` runs before every timing. Times are per call, over `calls` calls in a row.
    """

    name: str
    ours: Callable[[], object]
    theirs: Callable[[], object]
    reset: Callable[[], None] = lambda: None
    calls: int = 1


def report(rival: str, comparisons: Iterable[Comparison]) -> None:
    """Times each comparison, and prints a line for it."""
    print(f"{f'Median CPU time of {ROUNDS} rounds':<44}{'Ours':>14}{rival:>16}{'Ratio':>9}")
    for comparison in comparisons:
        rounds = [
            (_time(comparison, comparison.ours), _time(comparison, comparison.theirs))
            for _ in range(ROUNDS)
        ]
        ours, theirs = (median(times) * 1e6 for times in zip(*rounds, strict=True))
        print(f"{comparison.name:<44}{ours:>11,.1f} µs{theirs:>13,.1f} µs{theirs / ours:>8.1f}x")


def _time(comparison: Comparison, work: Callable[[], object]) -> float:
    comparison.reset()
    # As in timeit: neither side should pay for collecting what the other left behind.
    gc.disable()
    try:
        start = process_time()
        for _ in range(comparison.calls):
            work()
        return (process_time() - start) / comparison.calls
    finally:
        gc.enable()


def in_turn(sides: Sequence[T], round_number: int) -> Sequence[T]:
    """The sides in the order of one round. Every other is reversed, so that none always leads."""
    return sides[:: -1 if round_number % 2 else 1]
