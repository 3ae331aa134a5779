"""The games, and which parts of the rules each one has.

Code never compares a game with `is`. It asks a trait where a part is present or absent, and uses a
`match` that ends in `assert_never` where each game has its own way. So mypy names every place that
a new game must fill in.
"""

from dataclasses import dataclass
from enum import Enum
from typing import assert_never


@dataclass(frozen=True, kw_only=True)
class Traits:
    """Which optional parts of the rules a game has.

    A false trait means only that the part is absent. It never implies another game's rules.
    """

    always_tricks: bool  # K1. Otherwise each campaign has feats and Tricks or not (S7)
    always_levels: bool  # S4. Otherwise a campaign has them if its budget says what they bring
    elements: bool  # a colour and a sign for a skill
    actions: bool  # C2-C10: three actions a turn, Buildup, held Defense rolls, lasting counts
    passives: bool  # C1: a passive value for each skill
    balance: bool  # T3: a roll's Balance, and T4: Weighted Rolls
    monsters: bool  # T7: the short sheet
    archetypes: bool  # T7: archetypes, and skills grouped by archetype or as Perils
    focuses: bool  # T7: Focuses and special abilities
    tokens: bool  # Character Tokens


_TANKARDS = Traits(
    always_tricks=False,
    always_levels=False,
    elements=False,
    actions=False,
    passives=False,
    balance=True,
    monsters=True,
    archetypes=True,
    focuses=True,
    tokens=True,
)
_AVATAR = Traits(
    always_tricks=True,
    always_levels=True,
    elements=True,
    actions=True,
    passives=True,
    balance=False,
    monsters=False,
    archetypes=False,
    focuses=False,
    tokens=False,
)


class Game(Enum):
    """One of the two sets of rules."""

    TANKARDS = "tankards"
    AVATAR = "avatar"  # d20 Rethought, which is stored under the name of its starter

    @property
    def has(self) -> Traits:
        match self:
            case Game.TANKARDS:
                return _TANKARDS
            case Game.AVATAR:
                return _AVATAR
            case _:
                assert_never(self)


def game_name(game: Game) -> str:
    match game:
        case Game.TANKARDS:
            return "Tankards and Broadswords"
        case Game.AVATAR:
            return "d20 Rethought"
        case _:
            assert_never(game)
