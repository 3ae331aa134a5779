"""S4: the read-only view of a campaign's budget, levels, rests, weapons and armor."""

from collections.abc import Iterator

import htpy as h

from tankards.app.handlers.profiles import blank_sheet
from tankards.model.content.budget import Budget, Levels
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.widgets.layout import fold
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.wording.effects import SkillNames
from tankards.ui.wording.words import counted, rest_with_limit


def budget_fold(campaign: Campaign, folds: frozenset[str]) -> h.Node:
    """Draw the fold "Budget, rests and gear", if the campaign has any of them."""
    if not (campaign.budget or campaign.rests or campaign.weapons or campaign.armor):
        return None
    mark = origin_mark(campaign.budget.origin) if campaign.budget else None
    return fold("budget", ["Budget, rests and gear", mark], folds, lambda: _paragraphs(campaign))


def _paragraphs(campaign: Campaign) -> h.Node:
    budget, name_of = campaign.budget, blank_sheet(campaign).skill_name
    parts = {
        "A new character": list(_start(budget, campaign, name_of)) if budget else [],
        "Levels": list(_levels(budget.levels, campaign)) if budget and budget.levels else [],
        "Rests": [f"{named(it.name)}: {rest_with_limit(it)}. {it.text}" for it in campaign.rests],
        "Weapons": [
            f"{named(it.name)} ({name_of(it.skill)}){it.damage and f': {it.damage}'}."
            for it in campaign.weapons
        ],
        "Armor": [f"{named(it.name)}: Armor {it.value}." for it in campaign.armor],
    }
    return [h.p[h.b[f"{name}. "], " ".join(lines)] for name, lines in parts.items() if lines]


def _start(budget: Budget, campaign: Campaign, name_of: SkillNames) -> Iterator[str]:
    favoured = f", or {budget.most + budget.favoured_extra} in the archetype's list"
    yield f"Spend {counted(budget.ranks, 'rank')} on skills,"
    yield f"up to {budget.most} in each{favoured * bool(budget.favoured_extra)}."
    for each in budget.groups:
        yield f"Spend {each.ranks} on {each.group}, {each.least} to {each.most} in each."
    if campaign.game.has.focuses:
        yield f"Take {counted(budget.focuses, 'Focus', 'Focuses')},"
        yield counted(budget.abilities, "special ability", "special abilities")
        yield f"(at {budget.ability_value}, or at {budget.weighted_value} and weighted)"
        yield f"and {counted(budget.tokens, 'Character Token')}."
    advantages = f" and {counted(budget.advantages, 'advantage')}" * campaign.has_advantages
    begins = [f"at level {budget.level}"] * campaign.has_levels
    begins += [f"with {counted(budget.feats, 'feat')}{advantages}"] * campaign.has_tricks
    if begins:
        yield f"Begin {', '.join(begins)}."
    health = [f"Health is {budget.health}"]
    if budget.health_per_level:
        health.append(f"{budget.health_per_level} for each level")
    if budget.health_per_rank and budget.health_skill:
        health.append(f"{budget.health_per_rank} for each rank in {name_of(budget.health_skill)}")
    yield f"{', plus '.join(health)}."
    if skills := " or ".join(map(name_of, budget.initiative_skills)):
        yield f"The initiative modifier is your best rank in {skills}."


def _levels(levels: Levels, campaign: Campaign) -> Iterator[str]:
    feats = f" and {counted(levels.feats, 'feat')}" * campaign.has_tricks
    brings = counted(levels.ranks, "rank") + feats
    yield f"Each new level, up to {levels.highest}, brings {brings}."
    for each in levels.limits:
        yield f"Skills can reach {each.most} from level {each.level}."
