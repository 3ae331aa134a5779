"""Writing on a sheet: the commands that change a profile."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, TypeVar, assert_never

from tankards.mechanics.errors import refuse, require_whole
from tankards.mechanics.feats import Skill
from tankards.mechanics.lexer import MAX_LENGTH
from tankards.model.basics.emblems import Sign, why_not_photo
from tankards.model.basics.limits import (
    MAX_COUNTER,
    MAX_NAME,
    MAX_TEXT,
    MAX_VALUE,
    require_length,
    require_room,
)
from tankards.model.content.profile import Ability, Attack, Profile

T = TypeVar("T")

TextField = Literal["name", "concept", "archetype", "gear", "notes"]
NumberField = Literal["health", "armor", "tokens", "level", "initiative"]
TableField = Literal["ranks", "defence_modifiers"]
ListField = Literal["feats", "overruled", "tricks", "advantages"]
ItemField = Literal["attacks", "abilities", "skills"]
Item = Attack | Ability | Skill
AnItem = TypeVar("AnItem", bound=Item)

MAX_TALLY_KEY = 2 * MAX_NAME  # a kind of tally, and an id

BOUNDS: Mapping[NumberField, tuple[int, int]] = {
    "health": (0, MAX_COUNTER),
    "armor": (0, MAX_VALUE),
    "tokens": (0, MAX_COUNTER),
    "level": (1, MAX_VALUE),
    "initiative": (-MAX_VALUE, MAX_VALUE),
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
            require_length(label, text, MAX_TEXT if field in ("gear", "notes") else MAX_NAME)
            return _with_text(profile, field, text)
        case SetNumber(field, number):
            require_whole(field.title(), number, *BOUNDS[field])
            return _with_number(profile, field, number)
        case SetForSkill(field, skill, number):
            require_whole("A value", number or 0, -MAX_VALUE, MAX_VALUE)
            if field == "ranks":
                return replace(profile, ranks=_set(profile.ranks, skill, number))
            return replace(
                profile, defence_modifiers=_set(profile.defence_modifiers, skill, number)
            )
        case SetFocus(skill, text):
            require_length("A Focus", text, MAX_NAME)
            return replace(profile, focuses=_set(profile.focuses, skill, text or None))
        case SetListed():
            return _with_listed(profile, edit)
        case SetAllowance(tally, extra):
            require_length("A tally's key", tally, MAX_TALLY_KEY)
            require_whole("An allowance", extra, 0, MAX_COUNTER)
            allowances = _set(profile.allowances, tally, extra or None)
            require_room("allowances", len(allowances))
            return replace(profile, allowances=allowances)
        case PutAttack(attack):
            require_length("Damage", attack.damage, MAX_LENGTH)
            require_whole("A modifier", attack.modifier, -MAX_VALUE, MAX_VALUE)
            return replace(profile, attacks=_put("attacks", profile.attacks, attack))
        case PutAbility(ability):
            require_whole("A value", ability.value, -MAX_VALUE, MAX_VALUE)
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
    """Give each of the numbers that `SetNumber` can set."""
    return {
        "health": profile.health,
        "armor": profile.armor,
        "tokens": profile.tokens,
        "level": profile.level,
        "initiative": profile.initiative,
    }


def put_item(item: Item) -> PutItem:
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


def _with_text(profile: Profile, field: TextField, text: str) -> Profile:
    match field:
        case "name":
            return replace(profile, name=text)
        case "concept":
            return replace(profile, concept=text)
        case "archetype":
            return replace(profile, archetype=text)
        case "gear":
            return replace(profile, gear=text)
        case "notes":
            return replace(profile, notes=text)
        case _:
            assert_never(field)


def _with_number(profile: Profile, field: NumberField, number: int) -> Profile:
    match field:
        case "health":
            return replace(profile, health=number)
        case "armor":
            return replace(profile, armor=number)
        case "tokens":
            return replace(profile, tokens=number)
        case "level":
            return replace(profile, level=number)
        case "initiative":
            return replace(profile, initiative=number)
        case _:
            assert_never(field)


def _with_listed(profile: Profile, edit: SetListed) -> Profile:
    def changed(names: tuple[str, ...]) -> tuple[str, ...]:
        others = tuple(each for each in names if each != edit.name)
        require_room(edit.field, len(others) + edit.listed)
        return (*others, edit.name) if edit.listed else others

    require_length("A name", edit.name, MAX_NAME)
    match edit.field:
        case "feats":
            return replace(profile, feats=changed(profile.feats))
        case "overruled":
            return replace(profile, overruled=changed(profile.overruled))
        case "tricks":
            return replace(profile, tricks=changed(profile.tricks))
        case "advantages":
            return replace(profile, advantages=changed(profile.advantages))
        case _:
            assert_never(edit.field)


def _put(what: str, items: tuple[AnItem, ...], item: AnItem) -> tuple[AnItem, ...]:
    require_length("A name", item.name, MAX_NAME)
    by_id = {each.id: each for each in items} | {item.id: item}
    require_room(what, len(by_id))
    return tuple(by_id.values())


def _without(profile: Profile, field: ItemField, item_id: str) -> Profile:
    def rest(items: tuple[AnItem, ...]) -> tuple[AnItem, ...]:
        return tuple(each for each in items if each.id != item_id)

    match field:
        case "attacks":
            return replace(profile, attacks=rest(profile.attacks))
        case "abilities":
            return replace(profile, abilities=rest(profile.abilities))
        case "skills":
            gone = next((each for each in profile.skills if each.id == item_id), None)
            return without_skill(profile, gone) if gone else profile
        case _:
            assert_never(field)


def _set(table: Mapping[str, T], key: str, value: T | None) -> Mapping[str, T]:
    if value is None:
        return {each: old for each, old in table.items() if each != key}
    return {**table, key: value}
