"""S4: a campaign's optional rules for making characters, levels, rests, weapons and armor."""

from dataclasses import dataclass
from typing import Annotated

from tankards.mechanics.field_types import (
    Distinct,
    FromOne,
    FromZero,
    Id,
    Listed,
    Name,
    Phrase,
    Points,
    SkillId,
    SkillIdOrBlank,
)
from tankards.mechanics.limited_uses import Limited, Sort, Uses
from tankards.mechanics.marks import Between, Keyed, RefersTo, Strictness
from tankards.mechanics.origin import Origin
from tankards.model.content.profile import NO_DAMAGE, Attack, TypedDamage, named


@dataclass(frozen=True)
class GroupBudget:
    """Ranks that are set aside for the skills of one group, such as the Perils."""

    group: Annotated[Id, RefersTo("group of skills")]
    ranks: Points = 0
    least: FromZero = 0  # in each skill of the group
    most: FromZero = 3


@dataclass(frozen=True)
class RankLimit:
    """From `level` on, a skill can reach the rank `most`."""

    level: FromOne
    most: FromZero


@dataclass(frozen=True, kw_only=True)
class Levels:
    """What each level above the starting one brings."""

    highest: FromOne = 10
    ranks: FromZero = 0
    feats: FromZero = 0
    limits: Listed[RankLimit] = ()


@dataclass(frozen=True, kw_only=True)
class Budget:
    """What a new character has to spend, and how its Health and initiative are worked out."""

    ranks: Points = 0  # for the skills whose group has no budget of its own
    most: FromZero = 3  # in one skill
    groups: Annotated[Listed[GroupBudget], Keyed("group", Strictness.FINISHED)] = ()
    health: Points = 10
    health_per_level: FromZero = 0
    health_skill: SkillIdOrBlank = ""
    health_per_rank: FromZero = 0  # in `health_skill`
    origin: Origin = Origin.OWN

    # Tankards and Broadswords
    favoured_extra: FromZero = 0  # added to `most` for the skills of the archetype's list
    focuses: FromZero = 0
    abilities: FromZero = 0
    ability_value: FromZero = 3
    weighted_value: FromZero = 2  # of an ability that is weighted
    tokens: FromZero = 0

    # With levels, or with feats and Tricks
    level: FromOne = 1
    feats: FromZero = 0
    advantages: FromZero = 0
    initiative_skills: Distinct[SkillId] = ()  # Avatar: the best is the initiative modifier
    levels: Levels | None = None

    def value_of_ability(self, *, weighted: bool) -> int:
        return self.weighted_value if weighted else self.ability_value


@dataclass(frozen=True)
class Rest:
    """A kind of rest. It brings Health up to `percent` of full, and then `restores` some more."""

    id: Id
    name: Name
    percent: Annotated[int, Between(0, 100)] = 0
    restores: TypedDamage = NO_DAMAGE
    text: Phrase = ""
    origin: Origin = Origin.OWN
    uses: Uses | None = None  # S5

    @property
    def limited(self) -> Limited | None:
        return Limited(Sort.REST, self.id, named(self.name), self.uses) if self.uses else None


@dataclass(frozen=True)
class Weapon:
    """A weapon on the campaign's list. Taking it writes an attack on the sheet."""

    id: Id
    name: Name
    skill: SkillIdOrBlank
    damage: TypedDamage = NO_DAMAGE
    origin: Origin = Origin.OWN

    @property
    def attack(self) -> Attack:
        return Attack(self.id, self.name, self.skill, self.damage)


@dataclass(frozen=True)
class Armor:
    """A kind of armor on the campaign's list. Wearing it sets the sheet's Armor to `value`."""

    id: Id
    name: Name
    value: FromZero = 1
    origin: Origin = Origin.OWN
