"""S2 and S3: what a condition changes, and how it ends."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Annotated, assert_never

from tankards.mechanics.actions import Action
from tankards.mechanics.field_types import (
    MAX_VALUE,
    Count,
    Id,
    Name,
    SkillIdOrBlank,
    Text,
    Total,
    Word,
)
from tankards.mechanics.marks import Between, Size, Strictness
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.origin import Origin

MAX_CHANGES = 20


class Stat(Enum):
    """What a condition can change."""

    ARMOR = "armor"
    CHECKS = "checks"  # every check or roll
    SKILL = "skill"  # one skill and its subskills, rolled or passive
    DEFENCE = "defence"  # one defence, or all of them
    DAMAGE = "damage"  # dealt at the start of each of the bearer's turns, past Armor


OF_A_SKILL = (Stat.SKILL, Stat.DEFENCE)


@dataclass(frozen=True)
class StatChange:
    """One number that a condition changes. A defence with no `skill` is every defence."""

    stat: Stat
    amount: Annotated[Total, Between(-MAX_VALUE, MAX_VALUE, Strictness.FINISHED)]
    skill: SkillIdOrBlank = ""


class When(Enum):
    """The ways in which a condition can end."""

    TURN_START = "turn-start"
    TURN_END = "turn-end"
    USE = "use"  # when its modifier is first used
    ACTION = "action"  # when the bearer spends an action on it
    FIGHT = "fight"
    REMOVAL = "removal"


class Whose(Enum):
    """Whose turns are counted."""

    SOURCE = "source"
    BEARER = "bearer"


@dataclass(frozen=True)
class Ending:
    """How a condition ends.

    A timed one ends at the start or end of the `turns`th next turn of its source or bearer. One
    that ends by an action takes `action`, on a button called `name`.
    """

    when: When = When.REMOVAL
    whose: Whose = Whose.SOURCE
    turns: Annotated[Count, Between(1, MAX_VALUE, Strictness.FINISHED)] = 1
    action: Action = Action.SECONDARY
    name: Word = ""

    @property
    def action_name(self) -> str:
        return self.name.strip() or "Shake it off"

    @property
    def is_timed(self) -> bool:
        return self.when in (When.TURN_START, When.TURN_END)

    @property
    def with_the_fight(self) -> bool:
        """S3: whether the condition ends when the fight does."""
        return self.is_timed or self.when is When.FIGHT


@dataclass(frozen=True)
class Condition:
    """A lasting effect, as a campaign defines it. `text` is a reminder in words.

    A `common` one is offered first wherever a condition is added by hand.
    """

    id: Id
    name: Name
    text: Text = ""
    changes: Annotated[tuple[StatChange, ...], Size(MAX_CHANGES)] = ()
    ends: Ending = field(default_factory=Ending)
    common: bool = False
    origin: Origin = Origin.OWN


@dataclass(frozen=True)
class ActiveCondition:
    """A condition that someone has. `ends.turns` counts the turns that have yet to start.

    `source` identifies who gave it, and `counted` whose turns time it. Both are empty for one that
    was added by hand, which its bearer's turns time.
    """

    condition: Condition
    source: str = ""
    source_name: str = ""
    counted: str = ""
    fight: str = ""  # the id of the one that counts its turns, where its bearer can be in several

    def belongs_to(self, fight: str) -> bool:
        """Say whether a fight counts its turns and ends it. A sheet's own fight has no id."""
        return not fight or self.fight in ("", fight)

    def ends_with(self, fight: str) -> bool:
        """S3: say whether it ends when that fight does, or when its bearer leaves it."""
        return self.ends.with_the_fight and self.belongs_to(fight)

    @property
    def key(self) -> tuple[str, str]:
        """The condition's id and source. S2: a new one with the same key replaces the old."""
        return self.condition.id, self.source

    @property
    def ends(self) -> Ending:
        return self.condition.ends

    def one_turn_on(self) -> "ActiveCondition":
        ends = replace(self.ends, turns=max(0, self.ends.turns - 1))
        return replace(self, condition=replace(self.condition, ends=ends))


@dataclass(frozen=True)
class Use:
    """An occasion that conditions can modify: a roll, a passive defence, or Armor taking a hit.

    `skills` are the skill that is used and its parents.
    """

    skills: Collection[str] = ()
    rolled: bool = False
    defending: bool = False
    armor: bool = False


ARMOR = Use(armor=True)


def at_strength(condition: Condition, strength: int = 1, turns: int | None = None) -> Condition:
    """Multiply a condition's amounts by `strength`, and set its `turns` if they are given.

    `{n}` in its reminder becomes the strength.
    """
    return replace(
        condition,
        text=condition.text.replace("{n}", str(strength)),
        changes=tuple(replace(each, amount=each.amount * strength) for each in condition.changes),
        ends=condition.ends if turns is None else replace(condition.ends, turns=turns),
    )


def given_by(condition: Condition, source: str, source_name: str) -> ActiveCondition:
    counted = source if condition.ends.whose is Whose.SOURCE else ""
    return ActiveCondition(condition, source, source_name, counted)


def modifier_for(condition: Condition, use: Use) -> int:
    """Return what a condition adds to this use."""
    return sum(each.amount for each in condition.changes if _counts(each, use))


def modifiers_of(held: Iterable[ActiveCondition], use: Use) -> tuple[Modifier, ...]:
    """Return what these conditions add to this use, as modifiers named after them."""
    added = [(each.condition.name, modifier_for(each.condition, use)) for each in held]
    return tuple([Modifier(name, value) for name, value in added if value])


def is_used_up(condition: Condition, use: Use) -> bool:
    """S3: whether this use ends a condition that lasts until its modifier is first used."""
    return condition.ends.when is When.USE and bool(modifier_for(condition, use))


def damage_each_turn(condition: Condition) -> int:
    return sum(each.amount for each in condition.changes if each.stat is Stat.DAMAGE)


def _counts(change: StatChange, use: Use) -> bool:
    match change.stat:
        case Stat.ARMOR:
            return use.armor
        case Stat.CHECKS:
            return use.rolled
        case Stat.SKILL:
            return change.skill in use.skills
        case Stat.DEFENCE:
            return use.defending and (not change.skill or change.skill in use.skills)
        case Stat.DAMAGE:
            return False
        case _:
            assert_never(change.stat)
