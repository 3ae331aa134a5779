"""Problems in a character or foe."""

from collections.abc import Iterator, Mapping

from tankards.mechanics.errors import RulesError
from tankards.mechanics.feats import Skill
from tankards.mechanics.notation import parse_damage_field
from tankards.model.basics.emblems import why_not_photo
from tankards.model.basics.limits import MAX_COUNTER, MAX_NAME
from tankards.model.character.edits import BOUNDS, MAX_TALLY_KEY, numbers_of
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import ARCHETYPES, Ability, Attack, Profile
from tankards.model.content.sheet import Sheet
from tankards.model.validation.fields import (
    Known,
    at,
    counted,
    filled,
    listed,
    numbers,
    quoted,
    reference,
    references,
    text,
    within,
)

MAX_ENTRIES = 1000  # of each kind in a campaign or pack


def profile_bounds_problems(profile: Profile) -> list[str]:
    """Check only bounds and repeated ids, so that a sheet that is half filled in passes."""
    found = [*_values(profile), *_by_skill(profile)]
    found += references("feats", "feat", profile.feats, None)
    found += references("overruled", "feat", profile.overruled, None)
    found += references("tricks", "Trick", profile.tricks, None)
    found += references("advantages", "advantage", profile.advantages, None)
    found += listed("attacks", profile.attacks, _attack)
    found += listed("abilities", profile.abilities, _ability)
    found += listed("skills", profile.skills, skill_bounds)
    return found


def profile_problems(profile: Profile, campaign: Campaign) -> list[str]:
    """Check a campaign's character or foe: in bounds, finished, and naming only what exists."""
    skills = Sheet(profile, Content(), campaign).skills
    found = [*profile_bounds_problems(profile), *filled("name", profile.name)]
    for field, values in _keyed_by_skill(profile).items():
        for skill in values:
            found += reference(field, "skill", skill, skills)
    found += references("feats", "feat", profile.feats, campaign.feats_by_id)
    found += references("overruled", "feat", profile.overruled, campaign.feats_by_id)
    found += references("tricks", "Trick", profile.tricks, campaign.tricks_by_id)
    found += reference("archetype", "archetype", profile.archetype or ARCHETYPES[0], ARCHETYPES)
    for attack in profile.attacks:
        found += at(f"attacks {quoted(attack.id)}", _finished_attack(attack, skills))
    for ability in profile.abilities:
        found += at(f"abilities {quoted(ability.id)}", filled("name", ability.name))
    givers: dict[str, tuple[Attack | Ability, ...]] = {
        "attacks": profile.attacks,
        "abilities": profile.abilities,
    }
    for field, items in givers.items():
        for item in (each for each in items if each.condition):
            lacking = reference("condition", "condition", item.condition, campaign.conditions_by_id)
            found += at(f"{field} {quoted(item.id)}", lacking)
    for own in profile.skills:
        found += at(f"skills {quoted(own.id)}", skill_problems(own, skills))
    return list(dict.fromkeys(found))


def skill_bounds(skill: Skill) -> Iterator[str]:
    """Check only the lengths of a skill's texts."""
    yield from text("name", skill.name, MAX_NAME)
    yield from text("group", skill.group, MAX_NAME)
    yield from text("parent", skill.parent, MAX_NAME)


def skill_problems(skill: Skill, skills: Known) -> Iterator[str]:
    yield from filled("name", skill.name)
    yield from text("group", skill.group, MAX_NAME)
    if skill.parent:
        yield from reference("parent", "skill", skill.parent, skills)


def number_problems(profile: Profile) -> Iterator[str]:
    for field, number in numbers_of(profile).items():
        yield from within(field, number, *BOUNDS[field])


def photo_problems(profile: Profile) -> Iterator[str]:
    if reason := why_not_photo(profile.photo):
        yield f"photo: cannot be used. {reason}"


def _values(profile: Profile) -> Iterator[str]:
    yield from text("id", profile.id, MAX_NAME)
    yield from text("name", profile.name, MAX_NAME)
    yield from text("concept", profile.concept, MAX_NAME)
    yield from text("archetype", profile.archetype, MAX_NAME)
    yield from text("gear", profile.gear)
    yield from text("notes", profile.notes)
    yield from photo_problems(profile)
    yield from number_problems(profile)
    yield from counted("allowances", profile.allowances)
    for tally, extra in profile.allowances.items():
        yield from text("allowances", tally, MAX_TALLY_KEY)
        yield from within(f"allowances {quoted(tally)}", extra, 0, MAX_COUNTER)


def _keyed_by_skill(profile: Profile) -> dict[str, Mapping[str, object]]:
    return {
        "ranks": profile.ranks,
        "focuses": profile.focuses,
        "defence_modifiers": profile.defence_modifiers,
    }


def _by_skill(profile: Profile) -> Iterator[str]:
    for field, values in _keyed_by_skill(profile).items():
        yield from counted(field, values, MAX_ENTRIES)
    yield from numbers("ranks", profile.ranks, None)
    yield from numbers("defence_modifiers", profile.defence_modifiers, None)
    for skill, focus in profile.focuses.items():
        yield from filled("focuses", skill)
        yield from text(f"focuses {quoted(skill)}", focus, MAX_NAME)


def _attack(attack: Attack) -> Iterator[str]:
    yield from text("name", attack.name, MAX_NAME)
    yield from text("skill", attack.skill, MAX_NAME)
    yield from text("damage", attack.damage)
    yield from within("modifier", attack.modifier)
    yield from text("condition", attack.condition, MAX_NAME)


def _ability(ability: Ability) -> Iterator[str]:
    yield from text("name", ability.name, MAX_NAME)
    yield from within("value", ability.value)
    yield from text("condition", ability.condition, MAX_NAME)


def _finished_attack(attack: Attack, skills: Known) -> Iterator[str]:
    yield from filled("name", attack.name)
    if attack.skill:
        yield from reference("skill", "skill", attack.skill, skills)
    yield from dice_problems("damage", attack.damage)


def dice_problems(field: str, typed: str) -> Iterator[str]:
    """Check that a text is blank, a number or a dice expression."""
    try:
        parse_damage_field(typed)
    except RulesError as error:
        yield f"{field}: cannot read {quoted(typed)}. {error}"
