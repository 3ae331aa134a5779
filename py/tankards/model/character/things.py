"""Things that are carried. Each is numbered, to detect one that was handed over twice.

The things of one gift are numbered from 0, and keep their numbers from hand to hand. If copies that
were apart leave one number in two places, it stays where it has been handed over most often.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from tankards.mechanics.field_types import Count, DocumentId, Phrase, Word
from tankards.mechanics.marks import Between
from tankards.model.content.loot import MOST_OF_A_KIND


@dataclass(frozen=True)
class Thing:
    """Some things of one kind that came together.

    More of that kind are another entry, so that a gift never conflicts with one being used up.
    """

    id: DocumentId
    name: Phrase
    count: Annotated[int, Between(1, MOST_OF_A_KIND)] = 1
    split_from: Word = ""  # the id that they had as a gift, if this is another entry
    first: Count = 0  # the lowest of their numbers
    times_handed: Count = 0

    @property
    def gift(self) -> str:
        """The id that they had when they were first given."""
        return self.split_from or self.id

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.count)

    def handed(self, count: int, new_id: str) -> "Thing":
        """Make the entry that someone gets who is handed the first `count` of them."""
        return Thing(new_id, self.name, count, self.gift, self.first, self.times_handed + 1)

    def without(self, numbers: range) -> list["Thing"]:
        """Return what is left once those with these numbers are gone."""
        start, stop = max(numbers.start, self.first), min(numbers.stop, self.numbers.stop)
        if start >= stop:
            return [self]
        below = replace(
            self, id=f"{self.gift}-{self.first}", count=start - self.first, split_from=self.gift
        )
        above = replace(self, first=stop, count=self.numbers.stop - stop)
        return [each for each in (below, above) if each.count]


def without_numbers(things: Iterable[Thing], gift: str, numbers: range) -> tuple[Thing, ...]:
    """Take out those of one gift that have these numbers."""
    return _distinct(
        left for it in things for left in (it.without(numbers) if it.gift == gift else [it])
    )


def without_doubles(carried: Mapping[str, tuple[Thing, ...]]) -> dict[str, tuple[Thing, ...]]:
    """Leave each thing that was handed over in one place. Both are by a character's id."""
    entries = [(owner, each) for owner, things in carried.items() for each in things]
    entries.sort(key=lambda it: (-it[1].times_handed, it[0], it[1].id))
    placed: dict[str, list[range]] = defaultdict(list)  # by gift
    left: dict[tuple[str, str], list[Thing]] = {}
    for owner, thing in entries:
        parts = [thing]
        for numbers in placed[thing.gift]:
            parts = [each for part in parts for each in part.without(numbers)]
        left[owner, thing.id] = parts
        if thing.times_handed:
            placed[thing.gift].append(thing.numbers)
    return {
        owner: _distinct(part for each in things for part in left[owner, each.id])
        for owner, things in carried.items()
    }


def _distinct(things: Iterable[Thing]) -> tuple[Thing, ...]:
    return tuple({each.id: each for each in things}.values())
