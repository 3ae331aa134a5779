"""S4: changing a character's level, and remembering what each level brought so as to return it."""

from collections.abc import Iterator
from dataclasses import replace

from tankards.model.character.edits import SetForSkill, SetListed, SetNumber, edited, numbers_of
from tankards.model.character.levels import (
    gains_of_level,
    highest_rank,
    with_numbers_following,
    worked_out,
)
from tankards.model.character.state import Character, LevelChoice
from tankards.model.character.tallies import Counted, left_of
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet


def at_level(character: Character, sheet: Sheet, level: int) -> Character:
    """Go up or down to a level. Going down returns all that the levels above it brought."""
    if level >= sheet.profile.level:
        profile = with_numbers_following(sheet, replace(sheet.profile, level=level))
    else:
        profile = sheet.profile
        while profile.level > level:
            profile = _one_level_down(replace(sheet, profile=profile), character.level_choices)
    lower = min(level, sheet.profile.level)
    return replace(
        character,
        profile=profile,
        levelling=character.levelling and level >= sheet.profile.level,
        level_choices=tuple(each for each in character.level_choices if each.level <= lower),
    )


def choices_after(character: Character, sheet: Sheet, new: Profile) -> tuple[LevelChoice, ...]:
    """Return the character's level choices, with any that an edit to the profile `new` makes."""
    old, made = sheet.profile, list[LevelChoice]()
    if new.ranks != old.ranks and _is_choosing(character, sheet, Counted.RANKS):
        changed = (it for it in {*old.ranks, *new.ranks} if old.ranks.get(it) != new.ranks.get(it))
        made += (LevelChoice(old.level, skill, old.ranks.get(skill)) for skill in changed)
    if new.feats != old.feats and _is_choosing(character, sheet, Counted.FEATS):
        made += (LevelChoice(old.level, feat=it) for it in new.feats if it not in old.feats)
    first = {each.key: each for each in (*made, *character.level_choices)}
    return tuple(first[key] for key in sorted(first))


def taken_back_text(before: Sheet, after: Sheet) -> str:
    """Say what going down a level has returned, and how many ranks are still to be given up."""
    old, new = before.profile, after.profile
    returned = [f"full Health {old.health} → {new.health}"] * (old.health != new.health)
    returned += (
        f"{before.skill_name(skill)} {before.rank(skill)} → {after.rank(skill)}"
        for skill in old.ranks
        if before.rank(skill) != after.rank(skill)
    )
    returned += (f"loses {each.name}" for each in before.feats if each.id not in new.feats)
    text = f"Goes back to level {new.level}{': ' * bool(returned)}{', '.join(returned)}."
    if (over := _newly_over(before, after, Counted.RANKS)) > 0:
        return f"{text} Not all of its ranks are on record: take off {over} by hand."
    return text


def _is_choosing(character: Character, sheet: Sheet, kind: Counted) -> bool:
    """Whether an edit is made in a level's steps, or spends what they left of this kind."""
    gains = gains_of_level(sheet)
    if gains is None:
        return False
    brought = gains.ranks if kind is Counted.RANKS else gains.feats
    return character.levelling or 0 < left_of(sheet, kind) <= brought


def _one_level_down(sheet: Sheet, choices: tuple[LevelChoice, ...]) -> Profile:
    profile = replace(sheet.profile, level=sheet.profile.level - 1)
    for each in (it for it in choices if it.level == sheet.profile.level):
        if each.feat:
            profile = edited(profile, SetListed("feats", each.feat, False))
        elif each.skill in sheet.skills:
            profile = edited(profile, SetForSkill("ranks", each.skill, each.rank_before))
    for edit in _unrecorded(sheet, replace(sheet, profile=profile)):
        profile = edited(profile, edit)
    # A number that is right for the lower level already was never raised with this one.
    written = numbers_of(sheet.profile)
    lower = with_numbers_following(sheet, profile)
    for field, number in worked_out(replace(sheet, profile=profile)).items():
        if written[field] == number:
            lower = edited(lower, SetNumber(field, number))
    return lower


def _unrecorded(upper: Sheet, lower: Sheet) -> Iterator[SetForSkill | SetListed]:
    """Return what a level must have brought, where its choices are not on record.

    Those are the ranks that only it allows, and the feats that need it or else were taken last.
    """
    budget, level = upper.campaign.budget, upper.profile.level
    if budget is None:
        return
    most = highest_rank(budget, level - 1)
    for skill, rank in lower.profile.ranks.items():
        if most < rank <= highest_rank(budget, level):
            yield SetForSkill("ranks", skill, most)
    likeliest = sorted(lower.feats, key=lambda feat: feat.needs.level == level)[::-1]
    for feat in likeliest[: max(0, _newly_over(upper, lower, Counted.FEATS))]:
        yield SetListed("feats", feat.id, False)


def _newly_over(upper: Sheet, lower: Sheet, kind: Counted) -> int:
    """Count how much further over the budget a sheet is at the lower level."""
    return min(0, left_of(upper, kind)) - min(0, left_of(lower, kind))
