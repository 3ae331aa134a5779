"""A new character's starting profile, and the choices that it is offered.

All of it comes from the campaign: its budget, its feats, its weapons and its ready characters.
"""

from dataclasses import replace

from tankards.mechanics.feats import Feat, Needs, Skill
from tankards.model.character.edits import SetNumber, edited
from tankards.model.character.levels import worked_out
from tankards.model.character.tallies import group_of
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Ability, Profile, blank_monster
from tankards.model.content.sheet import Sheet


def starting_profile(campaign: Campaign, *, short: bool = False) -> Profile:
    """Return a new character's profile before any choice, or with `short` a blank monster."""
    budget = campaign.budget
    if short:
        return blank_monster()
    if budget is None:
        return Profile("", "")
    ranks = {
        skill.id: group.least
        for skill in campaign.skills
        if not skill.parent and (group := group_of(budget, skill)) and group.least
    }
    level = budget.level if campaign.has_levels else 1
    tokens = budget.tokens if campaign.game.has.tokens else 0
    profile = Profile("", "", ranks=ranks, level=level, tokens=tokens)
    for field, number in worked_out(Sheet(profile, Content(), campaign)).items():
        profile = edited(profile, SetNumber(field, number))
    return profile


def advantages(campaign: Campaign) -> list[str]:
    """List the advantages that feats need, then any others that ready characters have."""
    needed = (name for feat in campaign.feats for name in feat.needs.advantages)
    had = (name for each in campaign.characters for name in each.advantages)
    return list(dict.fromkeys((*needed, *had)))


def feats_for_advantages(sheet: Sheet) -> list[Feat]:
    """List the feats that the sheet's advantages unlock."""
    needing = (each for each in sheet.campaign.feats if each.needs.advantages)
    return [each for each in needing if not sheet.missing_for(each).advantages]


def open_feats(sheet: Sheet) -> list[Feat]:
    """List the feats that the sheet could take now."""
    untaken = (each for each in sheet.campaign.feats if each.id not in sheet.profile.feats)
    return [each for each in untaken if sheet.missing_for(each) == Needs()]


def focuses(campaign: Campaign, skill: Skill) -> list[str]:
    """List Focuses for a skill: the weapons that use it, then those of ready characters."""
    weapons = (each.name for each in campaign.weapons if each.skill == skill.id)
    had = (each.focuses.get(skill.id, "") for each in campaign.characters)
    return [name for name in dict.fromkeys((*weapons, *had)) if name.strip()]


def abilities(campaign: Campaign) -> list[Ability]:
    """List the ready characters' special abilities, at the values that the budget gives."""
    had = {each.id: each for profile in campaign.characters for each in profile.abilities}
    budget = campaign.budget
    return [
        replace(each, value=budget.value_of_ability(weighted=each.weighted)) if budget else each
        for each in had.values()
    ]
