"""Writing on a sheet: the commands that change a profile."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, TypeVar, assert_never, get_args

from tankards.mechanics.errors import refuse, require_whole
from tankards.mechanics.feats import Skill
from tankards.mechanics.field_types import Id, Name
from tankards.mechanics.lexer import MAX_LENGTH
from tankards.mechanics.marks import field_types, length_of, range_of, value_type
from tankards.model.basics.emblems import Sign, why_not_photo
from tankards.model.basics.limits import require_length, require_room
from tankards.model.content.profile import Ability, Attack, Profile, TallyKey

T = TypeVar("T")

TextField = Literal["name", "concept", "archetype", "gear", "notes"]
NumberField = Literal["health", "armor", "tokens", "level", "initiative"]
TableField = Literal["ranks", "defence_modifiers"]
ListField = Literal["feats", "overruled", "tricks", "advantages"]
ItemField = Literal["attacks", "abilities", "skills"]
ProfileEntry = Attack | Ability | Skill
AnItem = TypeVar("AnItem", bound=ProfileEntry)

_FIELDS = field_types(Profile)
BOUNDS: Mapping[NumberField, tuple[int, int]] = {
    field: range_of(_FIELDS[field]) for field in get_args(NumberField)
}


@dataclass(frozen=True)
class SetText:
    """Write one of a profile's texts."""

    kind: ClassVar[str] = "set-text"
    field: TextField
    text: str


@dataclass(frozen=True)
class SetNumber:
    """Set one of a profile's numbers."""

    kind: ClassVar[str] = "set-number"
    field: NumberField
    number: int


@dataclass(frozen=True)
class SetForSkill:
    """Set a skill's rank or defence modifier. With None, a subskill follows its parent again."""

    kind: ClassVar[str] = "set-for-skill"
    field: TableField
    skill: str
    number: int | None


@dataclass(frozen=True)
class SetFocus:
    """Name a skill's Focus. An empty text removes it."""

    kind: ClassVar[str] = "set-focus"
    skill: str
    text: str


@dataclass(frozen=True)
class SetListed:
    """Take or drop a feat, a GM's overruling of one, a given Trick or an advantage."""

    kind: ClassVar[str] = "set-listed"
    field: ListField
    name: str
    listed: bool


@dataclass(frozen=True)
class SetAllowance:
    """S4: let one tally go `extra` over the budget. With 0, the allowance is withdrawn."""

    kind: ClassVar[str] = "set-allowance"
    tally: str
    extra: int


@dataclass(frozen=True)
class PutAttack:
    """Add an attack, or replace the one with its id."""

    kind: ClassVar[str] = "put-attack"
    item: Attack


@dataclass(frozen=True)
class PutAbility:
    """Add a special ability, or replace the one with its id."""

    kind: ClassVar[str] = "put-ability"
    item: Ability


@dataclass(frozen=True)
class PutSkill:
    """Add a skill of the sheet's own, or replace the one with its id."""

    kind: ClassVar[str] = "put-skill"
    item: Skill


@dataclass(frozen=True)
class RemoveItem:
    """Remove an attack, a special ability or an own skill."""

    kind: ClassVar[str] = "remove-item"
    field: ItemField
    id: str


@dataclass(frozen=True)
class SetEmblem:
    """Choose an emblem: a sign, and any photo that is shown in its place."""

    kind: ClassVar[str] = "set-emblem"
    sign: Sign
    photo: str = ""


PutItem = PutAttack | PutAbility | PutSkill
Edit = (
    SetText
    | SetNumber
    | SetForSkill
    | SetFocus
    | SetListed
    | SetAllowance
    | PutItem
    | RemoveItem
    | SetEmblem
)


def edited(profile: Profile, edit: Edit) -> Profile:
    """Apply one edit, or raise a `RulesError` that names the limit which it passes."""
    match edit:
        case SetText(field, text):
            label = "“Who they are”" if field == "concept" else field.title()
            require_length(label, text, length_of(_FIELDS[field]))
            return _with(profile, field, text)
        case SetNumber(field, number):
            require_whole(field.title(), number, *BOUNDS[field])
            return _with(profile, field, number)
        case SetForSkill(field, skill, number):
            require_whole("A value", number or 0, *range_of(value_type(_FIELDS[field])))
            return _with(profile, field, _set(getattr(profile, field), skill, number))
        case SetFocus(skill, text):
            require_length("A Focus", text, length_of(value_type(_FIELDS["focuses"])))
            return replace(profile, focuses=_set(profile.focuses, skill, text or None))
        case SetListed(field, name, listed):
            others = tuple(each for each in getattr(profile, field) if each != name)
            require_length("A name", name, length_of(Id))
            require_room(field, len(others) + listed)
            return _with(profile, field, (*others, name) if listed else others)
        case SetAllowance(tally, extra):
            require_length("A tally's key", tally, length_of(TallyKey))
            require_whole("An allowance", extra, *range_of(value_type(_FIELDS["allowances"])))
            allowances = _set(profile.allowances, tally, extra or None)
            require_room("allowances", len(allowances))
            return replace(profile, allowances=allowances)
        case PutAttack(attack):
            require_length("Damage", attack.damage, MAX_LENGTH)
            require_whole("A modifier", attack.modifier, *range_of(field_types(Attack)["modifier"]))
            return replace(profile, attacks=_put("attacks", profile.attacks, attack))
        case PutAbility(ability):
            require_whole("A value", ability.value, *range_of(field_types(Ability)["value"]))
            return replace(profile, abilities=_put("abilities", profile.abilities, ability))
        case PutSkill(own):
            return replace(profile, skills=_put("skills", profile.skills, own))
        case RemoveItem(field, item_id):
            return _without(profile, field, item_id)
        case SetEmblem(sign, photo):
            refuse(why_not_photo(photo))
            return replace(profile, emblem=sign, photo=photo)
        case _:
            assert_never(edit)


def numbers_of(profile: Profile) -> Mapping[NumberField, int]:
    """Return each of the numbers that `SetNumber` can set."""
    return {field: getattr(profile, field) for field in BOUNDS}


def put_item(item: ProfileEntry) -> PutItem:
    """The edit that adds or replaces an item of any kind."""
    match item:
        case Attack():
            return PutAttack(item)
        case Ability():
            return PutAbility(item)
        case Skill():
            return PutSkill(item)
        case _:
            assert_never(item)


def without_skill(profile: Profile, gone: Skill, others: Iterable[Skill] = ()) -> Profile:
    """Take a skill off a profile. Its attacks and subskills move up to its parent, if it has one.

    A subskill that followed its rank keeps that rank, whether it is the profile's own or is among
    `others`, the campaign's skills.
    """
    subskills = (each.id for each in (*profile.skills, *others) if each.parent == gone.id)
    followed = dict.fromkeys(subskills, profile.ranks[gone.id]) if gone.id in profile.ranks else {}
    return replace(
        profile,
        ranks=_set({**followed, **profile.ranks}, gone.id, None),
        focuses=_set(profile.focuses, gone.id, None),
        defence_modifiers=_set(profile.defence_modifiers, gone.id, None),
        attacks=tuple(
            replace(each, skill=gone.parent) if each.skill == gone.id else each
            for each in profile.attacks
        ),
        skills=tuple(
            replace(each, parent=gone.parent) if each.parent == gone.id else each
            for each in profile.skills
            if each != gone
        ),
    )


def _with(profile: Profile, field: str, value: Any) -> Profile:
    return replace(profile, **{field: value})


def _put(what: str, items: tuple[AnItem, ...], item: AnItem) -> tuple[AnItem, ...]:
    require_length("A name", item.name, length_of(Name))
    by_id = {each.id: each for each in items} | {item.id: item}
    require_room(what, len(by_id))
    return tuple(by_id.values())


def _without(profile: Profile, field: ItemField, item_id: str) -> Profile:
    if field == "skills":
        gone = next((each for each in profile.skills if each.id == item_id), None)
        return without_skill(profile, gone) if gone else profile
    return _with(profile, field, tuple(it for it in getattr(profile, field) if it.id != item_id))


def _set(table: Mapping[str, T], key: str, value: T | None) -> Mapping[str, T]:
    if value is None:
        return {each: old for each, old in table.items() if each != key}
    return {**table, key: value}
