"""Differences between two versions of a sheet or its content, in words.

A field that the tables here do not mention is called by its own name, and its values are printed.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from typing import assert_never

from tankards.mechanics.conditions import Condition, Ending, StatChange
from tankards.mechanics.feats import Element, Feat, Needs, Skill
from tankards.mechanics.limited_uses import Uses, how_often
from tankards.mechanics.settings import Settings
from tankards.mechanics.tricks import (
    Add,
    AttackBonus,
    Effect,
    Form,
    GiveCondition,
    GrantCheck,
    PlainText,
    Quantity,
    RestoreHealth,
    SharedLimit,
    Trick,
    Upgrade,
)
from tankards.model.basics.differences import Added, Changed, Difference, Removed, Reordered
from tankards.model.basics.field_paths import Field, FieldPath, Item, Key, field_of
from tankards.model.character.journal import JournalEntry
from tankards.model.character.state import Character
from tankards.model.content.budget import Armor, Budget, GroupBudget, Rest, Weapon
from tankards.model.content.campaign import Campaign, News
from tankards.model.content.profile import Ability, Attack, Profile, named
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Encounter
from tankards.storage.deltas import shared_length
from tankards.ui.wording.conditions import change_text
from tankards.ui.wording.effects import first_gain
from tankards.ui.wording.elements import ELEMENT_NAMES
from tankards.ui.wording.settings import EVERY_SETTING
from tankards.ui.wording.words import day, sentence

SHORT_TEXT = 40  # characters that are shown whole and without quotes
EXCERPT = 240
CONTEXT = 20

# What a field is called on screen. One that only groups other fields is called nothing.
_LABELS = {
    **{field_of(Settings, setting.read): setting.name for setting in EVERY_SETTING},
    field_of(Campaign, lambda campaign: campaign.settings): "",
    field_of(Campaign, lambda campaign: campaign.name): "campaign's name",
    field_of(Campaign, lambda campaign: campaign.about): "about the campaign",
    field_of(Campaign, lambda campaign: campaign.with_tricks): "feats and Tricks",
    field_of(Campaign, lambda campaign: campaign.note): "table note",
    field_of(Campaign, lambda campaign: campaign.characters): "ready characters",
    field_of(Campaign, lambda campaign: campaign.encounters): "sample encounters",
    field_of(Character, lambda character: character.profile): "",
    field_of(Character, lambda character: character.cached_content): "",
    field_of(Character, lambda character: character.outline): "",
    field_of(Profile, lambda profile: profile.concept): "who they are",
    field_of(Profile, lambda profile: profile.health): "full Health",
    field_of(Profile, lambda profile: profile.ranks): "",
    field_of(Profile, lambda profile: profile.short): "short sheet",
    field_of(Profile, lambda profile: profile.overruled): "feats allowed by the GM",
    field_of(Profile, lambda profile: profile.tricks): "Tricks from the GM",
    field_of(Profile, lambda profile: profile.allowances): "allowed over the budget",
    field_of(Character, lambda character: character.levelling): "choosing what a level brings",
    field_of(Encounter, lambda encounter: encounter.notes): "private notes",
    field_of(Encounter, lambda encounter: encounter.mapped): "map",
    field_of(Encounter, lambda encounter: encounter.group_roll): "one Reflexes roll for like foes",
    field_of(Encounter, lambda encounter: encounter.shows_numbers): "foes' numbers for players",
    field_of(Encounter, lambda encounter: encounter.confirms_hits): "adjusting each hit first",
    field_of(Budget, lambda budget: budget.most): "most in one skill",
    field_of(Budget, lambda budget: budget.favoured_extra): "more in the archetype's list",
    field_of(Budget, lambda budget: budget.level): "starting level",
    field_of(GroupBudget, lambda group: group.least): "least in each",
    field_of(GroupBudget, lambda group: group.most): "most in each",
    field_of(Rest, lambda rest: rest.percent): "percent of full Health",
    field_of(Uses, lambda uses: uses.per): "counted by the",
    field_of(Uses, lambda uses: uses.each_target): "for each target",
    field_of(Skill, lambda skill: skill.defence): "usual defence",
    field_of(Skill, lambda skill: skill.element): "colour and sign",
    field_of(Trick, lambda trick: trick.dc): "DC",
    field_of(Quantity, lambda quantity: quantity.one): "text for one",
    field_of(Condition, lambda condition: condition.text): "reminder",
    field_of(Condition, lambda condition: condition.ends): "",
    field_of(Ending, lambda ends: ends.when): "ends on",
    field_of(Ending, lambda ends: ends.whose): "counts the turns of its",
    field_of(Ending, lambda ends: ends.action): "action that ends it",
    field_of(Ending, lambda ends: ends.name): "name of the action",
    field_of(GiveCondition, lambda effect: effect.to): "goes to",
    field_of(RestoreHealth, lambda effect: effect.to): "goes to",
}


def _skill_name(sheet: Sheet, skill_id: str) -> str | None:
    return skill.name if (skill := sheet.skills.get(skill_id)) else None


def _feat_name(sheet: Sheet, feat_id: str) -> str | None:
    return feat.name if (feat := sheet.find_feat(feat_id)) else None


def _trick_name(sheet: Sheet, trick_id: str) -> str | None:
    return trick.name if (trick := sheet.find_trick(trick_id)) else None


def _condition_name(sheet: Sheet, condition_id: str) -> str | None:
    return condition.name if (condition := sheet.find_condition(condition_id)) else None


# The fields that hold ids, as a value, in a list or as keys, and how a sheet names those.
_IDS: Mapping[Field, Callable[[Sheet, str], str | None]] = {
    field_of(Skill, lambda skill: skill.parent): _skill_name,
    field_of(Feat, lambda feat: feat.skill): _skill_name,
    field_of(Feat, lambda feat: feat.grants): _trick_name,
    field_of(Needs, lambda needs: needs.feats): _feat_name,
    field_of(Needs, lambda needs: needs.ranks): _skill_name,
    field_of(Trick, lambda trick: trick.skill): _skill_name,
    field_of(GrantCheck, lambda check: check.skill): _skill_name,
    field_of(AttackBonus, lambda bonus: bonus.against): _skill_name,
    field_of(Attack, lambda attack: attack.skill): _skill_name,
    field_of(Weapon, lambda weapon: weapon.skill): _skill_name,
    field_of(Budget, lambda budget: budget.health_skill): _skill_name,
    field_of(Budget, lambda budget: budget.initiative_skills): _skill_name,
    field_of(StatChange, lambda change: change.skill): _skill_name,
    field_of(GiveCondition, lambda effect: effect.condition): _condition_name,
    field_of(Attack, lambda attack: attack.condition): _condition_name,
    field_of(Ability, lambda ability: ability.condition): _condition_name,
    field_of(Profile, lambda profile: profile.ranks): _skill_name,
    field_of(Profile, lambda profile: profile.focuses): _skill_name,
    field_of(Profile, lambda profile: profile.defence_modifiers): _skill_name,
    field_of(Profile, lambda profile: profile.feats): _feat_name,
    field_of(Profile, lambda profile: profile.overruled): _feat_name,
    field_of(Profile, lambda profile: profile.tricks): _trick_name,
}


def difference_lines(found: Iterable[Difference], *sheets: Sheet) -> list[str]:
    """Word each difference, as in "Wallrun: DC 4 → 5". Ids are looked up in `sheets`."""
    wording = _Wording(sheets)
    return list(dict.fromkeys(sentence(wording.line(each)) for each in found))


@dataclass(frozen=True)
class _Wording:
    sheets: tuple[Sheet, ...]

    def line(self, difference: Difference) -> str:
        path = difference.path
        words = self._words(path)
        match difference:
            case Changed(new=int(amount)) if line := self._new_amount(path, amount):
                return line
            case Changed(old=old, new=new):
                change = self._change(old, new, path)
                if len(words) > 1:
                    return f"{', '.join(words[:-1])}: {words[-1]} {change}"
                return ": ".join([*words, change])
            case Added(item=item):
                return f"{', '.join(words)}: added {self._value(item, path)}"
            case Removed(item=item):
                return f"{', '.join(words)}: removed {self._value(item, path)}"
            case Reordered():
                return f"{', '.join(words)}: in another order"
            case _:
                assert_never(difference)

    def _new_amount(self, path: FieldPath, amount: int) -> str:
        """Word a change to how much an upgrade adds, by what it now gives. Else give nothing."""
        match [step.value for step in path if isinstance(step, Item)]:
            case [Trick() as trick, Upgrade() as upgrade, Add() as old]:
                was, now = (
                    self._part(each, path).removeprefix("+")
                    for each in (old, replace(old, amount=amount))
                )
                verb = "adds" if self._part(old, path).startswith("+") else "gives"
                return f"{named(trick.name)}: {named(upgrade.name)} now {verb} {now} (was {was})"
        return ""

    def _words(self, path: FieldPath) -> list[str]:
        """Name each step of a path. An item's name takes the place of its list's."""
        words: list[str] = []
        for depth, step in enumerate(path):
            match step:
                case Field():
                    words.append(_label(step))
                case Key(key):
                    words.append(self._name(key, path[:depth]))
                case Item(PlainText()):
                    words[-1] = "remark"
                case Item(item):
                    words[-1] = self._value(item, path[:depth])
                case _:
                    assert_never(step)
        return [each for each in words if each]

    def _change(self, old: object, new: object, path: FieldPath) -> str:
        if path[-1:] == (field_of(Profile, lambda profile: profile.photo),):
            return "changed" if old and new else "added" if new else "removed"
        before, after = self._value(old, path), self._value(new, path)
        if before.split() == after.split():  # such as two skills of one name
            return "changed"
        if isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) > SHORT_TEXT:
            before, after = _excerpts(old, new)
            if not old:  # which may only mean that it was not kept
                return after
        return f"{before} → {after}"

    def _value(self, value: object, path: FieldPath) -> str:
        if value is None or value in ("", ()):
            return "none"
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, Element):
            return ELEMENT_NAMES[value]
        if isinstance(value, Enum):
            return value.name.replace("_", " ").capitalize()
        if isinstance(value, str):
            return self._name(value, path)
        if isinstance(value, tuple):
            return ", ".join(self._value(each, path) for each in value)
        return self._part(value, path) if is_dataclass(value) else str(value)

    def _part(self, part: object, path: FieldPath) -> str:
        """Word a nested value: by its name, or else by what it does, or else by its fields."""
        if isinstance(part, Skill | Feat | Trick | Form | SharedLimit | Upgrade | Attack | Ability):
            return named(part.name)
        if isinstance(part, Condition | Rest | Weapon | Armor | Profile | SampleEncounter):
            return named(part.name)
        if isinstance(part, Uses):
            owner = next((it.value for it in reversed(path) if isinstance(it, Item)), None)
            return how_often(part, of_rest=isinstance(owner, Rest))
        if isinstance(part, News):
            return f"“{part.text}”"
        if isinstance(part, JournalEntry):
            return f"the entry of {day(part.at)}"
        if isinstance(part, StatChange):
            return change_text(part, self.sheets[0].skill_name)
        if isinstance(part, GiveCondition):
            field = field_of(GiveCondition, lambda effect: effect.condition)
            return f"the condition {self._name(part.condition, (field,))}"
        if isinstance(part, RestoreHealth):
            return "healing"
        if isinstance(part, Quantity):
            return part.text.replace("{n}", "…")
        items = (step.value for step in path if isinstance(step, Item))
        trick = next((each for each in items if isinstance(each, Trick)), None)
        if trick and isinstance(part, Effect):
            return first_gain(Upgrade("", "", (part,)), trick, self.sheets[0])
        assert is_dataclass(part)
        steps = (Field(type(part), each.name) for each in fields(part))
        listed = (f"{_label(s)} {self._value(getattr(part, s.name), (*path, s))}" for s in steps)
        return ", ".join(listed)

    def _name(self, text: str, path: FieldPath) -> str:
        """Return the name of the entry with id `text`, if the path ends in a field of ids."""
        last = path[-1] if path else None
        name_in = _IDS.get(last) if isinstance(last, Field) else None
        names = (name_in(sheet, text) for sheet in self.sheets) if name_in else ()
        return next(filter(None, names), text)


def _label(field: Field) -> str:
    return _LABELS.get(field, field.name.replace("_", " "))


def text_change(old: str, new: str) -> str:
    """Word a change of free text, as in “Rope” → “Rope and a key”."""
    return " → ".join(_excerpts(old, new))


def _excerpts(old: str, new: str) -> tuple[str, str]:
    """Quote both texts from a few words before the first difference."""
    start = max(shared_length(old, new) - CONTEXT, 0)
    if start:  # back to the start of a word, if that is near
        start = old.rfind(" ", max(start - CONTEXT, 0), start) + 1 or start

    def excerpt(text: str) -> str:
        before, after = "…" * (start > 0), "…" * (len(text) > start + EXCERPT)
        return f"“{before}{text[start : start + EXCERPT]}{after}”" if text else "none"

    return excerpt(old), excerpt(new)
