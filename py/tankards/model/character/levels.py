"""S4: the numbers that a budget works out for a sheet, and going up a level."""

from collections.abc import Mapping
from dataclasses import replace

from tankards.model.basics.limits import clamped
from tankards.model.character.edits import BOUNDS, NumberField, SetNumber, edited, numbers_of
from tankards.model.content.budget import Budget, Levels
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet


def worked_out(sheet: Sheet) -> Mapping[NumberField, int]:
    """Return full Health and the initiative modifier, as far as the campaign's budget sets them."""
    budget = sheet.campaign.budget
    if budget is None or sheet.profile.short:
        return {}
    health = budget.health + budget.health_per_level * sheet.profile.level
    health += budget.health_per_rank * sheet.rank(budget.health_skill)
    numbers: dict[NumberField, int] = {"health": _bounded("health", health)}
    if budget.initiative_skills:
        numbers["initiative"] = max(map(sheet.rank, budget.initiative_skills))
    return numbers


def with_numbers_following(sheet: Sheet, changed: Profile) -> Profile:
    """Move a changed profile's Health and initiative by as much as the budget's figures moved.

    So whatever the GM added to either by hand is kept.
    """
    before = worked_out(sheet)
    for field, after in worked_out(replace(sheet, profile=changed)).items():
        number = numbers_of(changed)[field] + after - before[field]
        changed = edited(changed, SetNumber(field, _bounded(field, number)))
    return changed


def highest_rank(budget: Budget, level: int) -> int:
    """Return the rank that a skill can reach at a level."""
    limits = budget.levels.limits if budget.levels else ()
    return max([budget.most, *(each.most for each in limits if each.level <= level)])


def gains_of_level(sheet: Sheet) -> Levels | None:
    """Return what the sheet's present level brought, or None at the starting level."""
    budget = sheet.campaign.budget
    return budget.levels if budget and sheet.profile.level > budget.level else None


def why_not_level(sheet: Sheet, level: int) -> str | None:
    """Say why a sheet cannot reach this level, if it cannot."""
    budget = sheet.campaign.budget
    if budget is None or budget.levels is None:
        return f"{sheet.campaign.name} has no rules for levels."
    if level > budget.levels.highest:
        return f"{sheet.name} can go no higher than level {budget.levels.highest}."
    return None


def at_next_level(sheet: Sheet) -> Profile:
    """Return the profile one level up, with the Health that this brings and nothing chosen yet."""
    return with_numbers_following(sheet, replace(sheet.profile, level=sheet.profile.level + 1))


def _bounded(field: NumberField, number: int) -> int:
    return clamped(number, *BOUNDS[field])
