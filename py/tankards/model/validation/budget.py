"""Problems in a campaign's budget, rests, weapons and armour."""

from collections import Counter
from collections.abc import Iterator

from tankards.model.basics.limits import MAX_COUNTER, MAX_NAME
from tankards.model.content.budget import Armor, Budget, GroupBudget, Levels, Rest, Weapon
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.validation.fields import (
    MAX_PHRASE,
    at,
    counted,
    filled,
    listed,
    quoted,
    reference,
    references,
    text,
    within,
)
from tankards.model.validation.profiles import dice_problems


def budget_problems(campaign: Campaign) -> Iterator[str]:
    """Check that the budget and the lists beside it are finished, and name only what exists."""
    yield from budget_bounds_problems(campaign)
    if campaign.budget:
        yield from at("budget", _finished_budget(campaign.budget, campaign))
    for rest in campaign.rests:
        problems = [*filled("name", rest.name), *dice_problems("restores", rest.restores)]
        yield from at(f"rests {quoted(rest.id)}", problems)
    for weapon in campaign.weapons:
        problems = [*filled("name", weapon.name), *dice_problems("damage", weapon.damage)]
        if weapon.skill:
            problems += reference("skill", "skill", weapon.skill, campaign.skills_by_id)
        yield from at(f"weapons {quoted(weapon.id)}", problems)
    for armor in campaign.armor:
        yield from at(f"armor {quoted(armor.id)}", filled("name", armor.name))


def budget_bounds_problems(campaign: Campaign) -> Iterator[str]:
    """Check only bounds and repeated ids, so that a campaign that is half edited passes."""
    if campaign.budget:
        yield from at("budget", _budget(campaign.budget))
    yield from listed("rests", campaign.rests, _rest)
    yield from listed("weapons", campaign.weapons, _weapon)
    yield from listed("armor", campaign.armor, _armor)


def _budget(budget: Budget) -> Iterator[str]:
    yield from within("ranks", budget.ranks, 0, MAX_COUNTER)
    yield from within("health", budget.health, 0, MAX_COUNTER)
    yield from within("level", budget.level, 1)
    counts = {
        "most": budget.most,
        "health_per_level": budget.health_per_level,
        "health_per_rank": budget.health_per_rank,
        "favoured_extra": budget.favoured_extra,
        "focuses": budget.focuses,
        "abilities": budget.abilities,
        "ability_value": budget.ability_value,
        "weighted_value": budget.weighted_value,
        "tokens": budget.tokens,
        "feats": budget.feats,
        "advantages": budget.advantages,
    }
    for field, count in counts.items():
        yield from within(field, count, 0)
    yield from text("health_skill", budget.health_skill, MAX_NAME)
    yield from counted("initiative_skills", budget.initiative_skills)
    yield from counted("groups", budget.groups)
    for group in budget.groups:
        yield from at(f"groups {quoted(group.group)}", _group(group))
    if budget.levels:
        yield from at("levels", _levels(budget.levels))


def _group(group: GroupBudget) -> Iterator[str]:
    yield from text("group", group.group, MAX_NAME)
    yield from within("ranks", group.ranks, 0, MAX_COUNTER)
    yield from within("least", group.least, 0)
    yield from within("most", group.most, 0)


def _levels(levels: Levels) -> Iterator[str]:
    yield from within("highest", levels.highest, 1)
    yield from within("ranks", levels.ranks, 0)
    yield from within("feats", levels.feats, 0)
    yield from counted("limits", levels.limits)
    for number, limit in enumerate(levels.limits, 1):
        problems = [*within("level", limit.level, 1), *within("most", limit.most, 0)]
        yield from at(f"limits entry {number}", problems)


def _rest(rest: Rest) -> Iterator[str]:
    yield from text("name", rest.name, MAX_NAME)
    yield from within("percent", rest.percent, 0, 100)
    yield from text("restores", rest.restores)
    yield from text("text", rest.text, MAX_PHRASE)


def _weapon(weapon: Weapon) -> Iterator[str]:
    yield from text("name", weapon.name, MAX_NAME)
    yield from text("skill", weapon.skill, MAX_NAME)
    yield from text("damage", weapon.damage)


def _armor(armor: Armor) -> Iterator[str]:
    yield from text("name", armor.name, MAX_NAME)
    yield from within("value", armor.value, 0)


def _finished_budget(budget: Budget, campaign: Campaign) -> Iterator[str]:
    skills = campaign.skills_by_id
    if budget.health_skill:
        yield from reference("health_skill", "skill", budget.health_skill, skills)
    yield from references("initiative_skills", "skill", budget.initiative_skills, skills)
    sizes = Counter(skill.group for skill in campaign.skills if not skill.parent)
    yield from references("groups", "group of skills", [g.group for g in budget.groups], sizes)
    for group in budget.groups:
        place, needed = f"groups {quoted(group.group)}", group.least * sizes[group.group]
        if group.least > group.most:
            yield f"{place}, least: cannot be above most, which is {group.most}."
        elif needed > group.ranks:
            yield f"{place}, ranks: must be at least {needed}, to give each skill {group.least}."
    if budget.levels and campaign.game is not Game.AVATAR:
        yield "levels: only an Avatar campaign has levels."
    elif budget.levels and budget.levels.highest < budget.level:
        yield f"levels, highest: cannot be below the starting level, which is {budget.level}."
