"""S4: a campaign's optional rules for making characters, levels, rests, weapons and armour."""

from dataclasses import dataclass

from tankards.mechanics.origin import Origin
from tankards.model.content.profile import NO_DAMAGE, Attack, Damage


@dataclass(frozen=True)
class GroupBudget:
    """Ranks that are set aside for the skills of one group, such as the Perils."""

    group: str
    ranks: int = 0
    least: int = 0  # in each skill of the group
    most: int = 3


@dataclass(frozen=True)
class RankLimit:
    """From `level` on, a skill can reach the rank `most`."""

    level: int
    most: int


@dataclass(frozen=True, kw_only=True)
class Levels:
    """What each level above the starting one brings."""

    highest: int = 10
    ranks: int = 0
    feats: int = 0
    limits: tuple[RankLimit, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Budget:
    """What a new character has to spend, and how its Health and initiative are worked out."""

    ranks: int = 0  # for the skills whose group has no budget of its own
    most: int = 3  # in one skill
    groups: tuple[GroupBudget, ...] = ()
    health: int = 10
    health_per_level: int = 0
    health_skill: str = ""
    health_per_rank: int = 0  # in `health_skill`
    origin: Origin = Origin.OWN

    # Tankards and Broadswords
    favoured_extra: int = 0  # added to `most` for the skills of the archetype's list
    focuses: int = 0
    abilities: int = 0
    ability_value: int = 3
    weighted_value: int = 2  # of an ability that is weighted
    tokens: int = 0

    # Avatar
    level: int = 1
    feats: int = 0
    advantages: int = 0
    initiative_skills: tuple[str, ...] = ()  # the best of them is the initiative modifier
    levels: Levels | None = None

    def value_of_ability(self, *, weighted: bool) -> int:
        return self.weighted_value if weighted else self.ability_value


@dataclass(frozen=True)
class Rest:
    """A kind of rest. It brings Health up to `percent` of full, and then `restores` some more."""

    id: str
    name: str
    percent: int = 0
    restores: Damage = NO_DAMAGE
    text: str = ""
    origin: Origin = Origin.OWN


@dataclass(frozen=True)
class Weapon:
    """A weapon on the campaign's list. Taking it writes an attack on the sheet."""

    id: str
    name: str
    skill: str
    damage: Damage = NO_DAMAGE
    origin: Origin = Origin.OWN

    @property
    def attack(self) -> Attack:
        return Attack(self.id, self.name, self.skill, self.damage)


@dataclass(frozen=True)
class Armor:
    """A kind of armour on the campaign's list. Wearing it sets the sheet's Armor to `value`."""

    id: str
    name: str
    value: int = 1
    origin: Origin = Origin.OWN
