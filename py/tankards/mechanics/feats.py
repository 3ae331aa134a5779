"""K1, K2 and K8: skills, their feats, and the pools of Trick Dice that feats give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated

from tankards.mechanics.field_types import (
    MAX_ITEMS,
    Distinct,
    FeatId,
    FromZero,
    Id,
    Name,
    SkillId,
    SkillIdOrBlank,
    Text,
    TrickId,
    Value,
    Word,
)
from tankards.mechanics.marks import Size
from tankards.mechanics.origin import Origin
from tankards.mechanics.settings import Settings


class Element(Enum):
    """The element whose colour and sign a skill's feats and Tricks carry. No rule reads it."""

    NONE = "none"
    AIR = "air"
    WATER = "water"
    EARTH = "earth"
    FIRE = "fire"


@dataclass(frozen=True)
class Skill:
    """A skill, subskill, Peril or Status.

    `group` is the heading it stands under, `defence` marks a usual defence against attacks, and
    `retries` a skill whose poor checks can be retried (C10).
    """

    id: Id
    name: Name
    group: Word = ""
    parent: SkillIdOrBlank = ""
    defence: bool = False
    retries: bool = False
    origin: Origin = Origin.OWN
    element: Element = Element.NONE


@dataclass(frozen=True)
class Needs:
    """What a character must have before taking a feat."""

    feats: Distinct[FeatId] = ()
    ranks: Annotated[Mapping[SkillId, Value], Size(MAX_ITEMS)] = field(default_factory=dict)
    level: FromZero = 0
    advantages: Distinct[Id] = ()


@dataclass(frozen=True)
class Feat:
    """A feat, which adds a die to its skill's pool and `grants` Tricks, by their ids."""

    id: Id
    name: Name
    skill: SkillId
    chain: Word = ""
    text: Text = ""
    needs: Needs = field(default_factory=Needs)
    grants: Distinct[TrickId] = ()
    origin: Origin = Origin.OWN


def lineage(skill_id: str, skills: Mapping[str, Skill]) -> list[str]:
    """List the ids of a skill, its parent, and so on up."""
    line: list[str] = []
    while skill_id and skill_id not in line:
        line.append(skill_id)
        skill_id = skills[skill_id].parent if skill_id in skills else ""
    return line


def element_of(skill_id: str, skills: Mapping[str, Skill]) -> Element:
    """Return a skill's element, or else that of its nearest parent that has one."""
    line = (skills[each].element for each in lineage(skill_id, skills) if each in skills)
    return next((each for each in line if each is not Element.NONE), Element.NONE)


def rank_in(skill_id: str, ranks: Mapping[str, int], skills: Mapping[str, Skill]) -> int:
    """Return the rank at which a skill is rolled.

    Ruling: a subskill with no ranks of its own is rolled at its parent's.
    """
    for each in lineage(skill_id, skills):
        if each in ranks:
            return ranks[each]
    return 0


def pool_size(
    skill_id: str, feats: Iterable[Feat], skills: Mapping[str, Skill], settings: Settings
) -> int:
    """K2: one die, and one for each feat in the skill or a parent of it, up to the cap."""
    line = lineage(skill_id, skills)
    return min(1 + sum(feat.skill in line for feat in feats), settings.pool_cap)


def with_earlier(feat: Feat, feats: Mapping[str, Feat]) -> list[Feat]:
    """List a feat and all that must be taken before it."""
    found, waiting = {feat.id: feat}, list(feat.needs.feats)
    while waiting:
        earlier = feats.get(waiting.pop())
        if earlier and earlier.id not in found:
            found[earlier.id] = earlier
            waiting += earlier.needs.feats
    return list(found.values())


def unmet(needs: Needs, has: Needs, skills: Mapping[str, Skill]) -> Needs:
    """Return the part of `needs` that is not covered by what a character `has`."""
    advantages = {letters_of(name) for name in has.advantages}
    return Needs(
        feats=tuple(feat for feat in needs.feats if feat not in has.feats),
        ranks={s: n for s, n in needs.ranks.items() if rank_in(s, has.ranks, skills) < n},
        level=needs.level if has.level < needs.level else 0,
        advantages=tuple(name for name in needs.advantages if letters_of(name) not in advantages),
    )


def letters_of(name: str) -> str:
    """Reduce a typed name to its letters and digits, in lower case, for comparing."""
    return "".join(filter(str.isalnum, name.casefold()))
