"""Distributions of bounded dice totals, as whole-number weights."""

from fractions import Fraction
from itertools import accumulate

_NEVER = Fraction(0)
_ALWAYS = Fraction(1)


class Spread:
    """How likely each total is: `ways[i]` of `out_of` give the total `lowest + i`.

    Any ways left over are fumbles, which meet no number.
    """

    __slots__ = ("_highest", "_or_more", "lowest", "out_of", "ways")

    def __init__(self, lowest: int, ways: list[int], out_of: int) -> None:
        self.lowest = lowest
        self.ways = ways
        self.out_of = out_of
        self._highest = lowest + len(ways) - 1
        self._or_more = list(accumulate(reversed(ways)))  # from the highest total down

    def plus(self, other: "Spread") -> "Spread":
        """The spread of the sum of two independent totals."""
        sums = [0] * (len(self.ways) + len(other.ways) - 1)
        for start, other_ways in enumerate(other.ways):
            for index, ways in enumerate(self.ways, start):
                sums[index] += ways * other_ways
        return Spread(self.lowest + other.lowest, sums, self.out_of * other.out_of)

    def negated(self) -> "Spread":
        """The spread of the total with its sign changed, for subtracting it."""
        return Spread(1 - self.lowest - len(self.ways), self.ways[::-1], self.out_of)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or a higher one."""
        if total > self._highest:
            return _NEVER
        ways = self._or_more[self._highest - total if total > self.lowest else -1]
        return _ALWAYS if ways == self.out_of else Fraction(ways, self.out_of)
