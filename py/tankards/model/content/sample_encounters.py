"""A sample encounter: a fight that a campaign holds ready, naming its foes and party by id."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Annotated

from tankards.mechanics.field_types import About, Distinct, Id, Items, Name, Text
from tankards.mechanics.marks import Between, RefersTo, Size
from tankards.mechanics.origin import Origin
from tankards.mechanics.position import Square
from tankards.model.content.battle_map import LARGEST, BattleMap

Squares = Annotated[tuple[Square, ...], Size(LARGEST * LARGEST)]


@dataclass(frozen=True)
class FoeGroup:
    """Some foes of one kind. `id` is the foe's, and they take the `squares` in order."""

    id: Annotated[Id, RefersTo("foe")]
    count: Annotated[int, Between(1, 50)] = 1
    squares: Squares = ()


@dataclass(frozen=True)
class SampleEncounter:
    """A prepared fight in a campaign, which players do not get.

    `party` holds the ids of the ready characters that it is meant for. Whoever plays it takes the
    `party_squares` in order.
    """

    id: Id
    name: Name
    about: About = ""
    notes: Text = ""
    foes: Items[FoeGroup] = ()
    party: Distinct[Annotated[Id, RefersTo("ready character")]] = ()
    party_squares: Squares = ()
    map: BattleMap = field(default_factory=BattleMap)
    origin: Origin = Origin.OWN
    loot: Text = ""  # as `read_loot` reads it

    @property
    def mapped(self) -> bool:
        return bool(self.party_squares or self.map.markings or any(f.squares for f in self.foes))


def with_only(
    sample: SampleEncounter, foes: Container[str], characters: Container[str]
) -> SampleEncounter:
    """The sample without any foe or ready character whose id is not among these."""
    return replace(
        sample,
        foes=tuple(each for each in sample.foes if each.id in foes),
        party=tuple(each for each in sample.party if each in characters),
    )


def without_map(sample: SampleEncounter) -> SampleEncounter:
    foes = tuple(replace(each, squares=()) for each in sample.foes)
    return replace(sample, foes=foes, party_squares=(), map=BattleMap())
