"""What a paper sheet would hold. Characters, ready-made characters and foes all have one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, NewType, TypeVar

from tankards.mechanics.feats import Skill
from tankards.mechanics.field_types import (
    MAX_ENTRIES,
    MAX_ITEMS,
    MAX_NAME,
    MAX_TEXT,
    PHOTO,
    WRITING,
    ConditionIdOrBlank,
    Distinct,
    FeatId,
    FromOne,
    FromZero,
    Id,
    Items,
    Name,
    PartyOnly,
    PartyOrScreen,
    Points,
    Public,
    SkillId,
    SkillIdOrBlank,
    Text,
    TrickId,
    Value,
    Word,
)
from tankards.mechanics.limited_uses import Limited, Sort, Uses
from tankards.mechanics.marks import Length, RefersTo, Size
from tankards.mechanics.origin import Origin
from tankards.model.basics.emblems import Emblem, Sign, photo_id

# A number or a dice expression, kept as it was typed.
Damage = NewType("Damage", str)
NO_DAMAGE = Damage("")
TypedDamage = Annotated[Damage, Length(MAX_TEXT)]

T = TypeVar("T")
BySkill = Annotated[Mapping[SkillId, T], Size(MAX_ENTRIES)]
TallyKey = Annotated[str, Length(2 * MAX_NAME)]  # a kind of tally, and an id
Allowances = Annotated[Mapping[TallyKey, Points], Size(MAX_ITEMS)]

# T7 fixes these names, and T8 and T9 refer to them.
ARCHETYPES = ("Warrior", "Rogue", "Scholar")
PERILS = "Perils"
ATTACK = "attack"
DEFENSE = "defense"
REFLEXES = "reflexes"
NOTICING = ("perception", "detection")  # the starters' skills that a GM calls for most
SHORT_SHEET = (
    Skill(ATTACK, "Attack", "Values"),
    Skill(DEFENSE, "Defense", "Values", defence=True),
    Skill(REFLEXES, "Reflexes", "Values"),
    Skill("athletics", "Athletics", "Values"),
    Skill("detection", "Detection", "Values"),
    Skill("stealth", "Stealth", "Values"),
    Skill("avoid", "Avoid", PERILS),
    Skill("endure", "Endure", PERILS),
    Skill("resist", "Resist", PERILS),
)


@dataclass(frozen=True)
class Ability:
    """A Tankards and Broadswords character's own ability, rolled at its value."""

    id: PartyOrScreen[Id]
    name: PartyOrScreen[Name]
    value: PartyOnly[Value] = 0
    weighted: PartyOnly[bool] = False
    condition: PartyOnly[ConditionIdOrBlank] = ""  # the id of one that it can put on someone
    uses: PartyOrScreen[Uses | None] = None  # S5

    @property
    def limited(self) -> Limited | None:
        return Limited(Sort.ABILITY, self.id, named(self.name), self.uses) if self.uses else None


@dataclass(frozen=True)
class Attack:
    """A weapon or other plain attack on a sheet, rolled with `skill` plus `modifier`."""

    id: PartyOrScreen[Id]
    name: PartyOrScreen[Name]
    skill: PartyOrScreen[SkillIdOrBlank]
    damage: PartyOnly[TypedDamage] = NO_DAMAGE
    modifier: PartyOnly[Value] = 0
    condition: PartyOnly[ConditionIdOrBlank] = ""  # the id of one that a hit puts on its target


@dataclass(frozen=True)
class Profile:
    """All that is written on a sheet, for either game. `health` is its full Health."""

    id: PartyOrScreen[Name]
    name: Public[Name]
    concept: Word = ""
    health: PartyOnly[Points] = 10
    armor: PartyOnly[FromZero] = 0
    ranks: PartyOnly[BySkill[Value]] = field(default_factory=dict)
    skills: PartyOrScreen[Items[Skill]] = ()  # the player's own, beside the campaign's
    attacks: PartyOrScreen[Items[Attack]] = ()
    gear: Text = ""
    notes: Annotated[Text, WRITING] = ""
    origin: PartyOnly[Origin] = Origin.OWN
    emblem: Public[Sign] = Sign.NONE
    # a small JPEG in Base64, or only the id of one that is kept elsewhere
    photo: Public[Annotated[str, PHOTO]] = ""
    # S4: how far over the budget the GM lets it go, by the key of each tally.
    allowances: PartyOnly[Allowances] = field(default_factory=dict)

    # Tankards and Broadswords
    short: PartyOrScreen[bool] = False  # the sheet of a monster or quick NPC
    archetype: PartyOnly[Annotated[Word, RefersTo("archetype")]] = ""
    focuses: PartyOrScreen[BySkill[Word]] = field(default_factory=dict)
    abilities: PartyOrScreen[Items[Ability]] = ()
    tokens: PartyOnly[Points] = 0

    # Avatar
    level: PartyOnly[FromOne] = 1
    initiative: PartyOnly[Value] = 0
    defence_modifiers: PartyOnly[BySkill[Value]] = field(default_factory=dict)
    advantages: PartyOnly[Distinct[Id]] = ()
    feats: PartyOrScreen[Distinct[FeatId]] = ()
    overruled: PartyOnly[Distinct[FeatId]] = ()  # feats that the GM allows despite what they need
    tricks: PartyOrScreen[Distinct[TrickId]] = ()  # given by the GM, so they add no dice

    @property
    def conditions_given(self) -> tuple[str, ...]:
        """The ids of the conditions that its attacks and abilities give."""
        items: tuple[Attack | Ability, ...] = (*self.attacks, *self.abilities)
        return tuple(each.condition for each in items if each.condition)


def blank_monster() -> Profile:
    """Make a short sheet with no name or values, and one attack."""
    return Profile("", "", short=True, attacks=(Attack(ATTACK, "Attack", ATTACK),))


def emblem_of(profile: Profile) -> Emblem:
    return Emblem(profile.emblem, photo_id(profile.photo))


def without_photo(profile: Profile) -> Profile:
    """Replace a profile's photo with its id, by which a device that has the photo finds it."""
    named_only = photo_id(profile.photo)
    return profile if named_only == profile.photo else replace(profile, photo=named_only)


def named(name: str) -> str:
    """Return a name for showing. Names are saved as they are typed, and so can be blank."""
    return name.strip() or "Unnamed"
