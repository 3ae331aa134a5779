"""Corrects the letter case of fixed words in a campaign file, such as `group = "perils"`.

Those that are enums or tags, such as `game` and `kind`, are read in any case by the converter.
"""

from collections.abc import Iterable
from dataclasses import replace

from tankards.mechanics.feats import Skill
from tankards.mechanics.tricks import DAMAGE, REACH, TARGETS, Add, Effect, Trick, with_each_effect
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.model.content.profile import ARCHETYPES, PERILS, Profile


def respelled(content: Campaign | Pack) -> Campaign | Pack:
    """Return a campaign or pack with each fixed word in the letter case that the rules look for."""
    content = replace(content, tricks=tuple(map(_trick, content.tricks)))
    if isinstance(content, Campaign):
        characters, foes = map(_profile, content.characters), map(_profile, content.foes)
        content = replace(content, characters=tuple(characters), foes=tuple(foes))
        if not content.game.has.archetypes:  # its groups are only headings
            return content
        if budget := content.budget:
            groups = tuple(replace(each, group=_group(each.group)) for each in budget.groups)
            content = replace(content, budget=replace(budget, groups=groups))
    return replace(content, skills=tuple(map(_skill, content.skills)))


def _spelling(word: str, fixed: Iterable[str]) -> str:
    return next((each for each in fixed if each.casefold() == word.casefold()), word)


def _group(name: str) -> str:
    return _spelling(name, (*ARCHETYPES, PERILS))


def _skill(skill: Skill) -> Skill:
    return replace(skill, group=_group(skill.group))


def _profile(profile: Profile) -> Profile:
    archetype = _spelling(profile.archetype, ARCHETYPES)
    return replace(profile, archetype=archetype, skills=tuple(map(_skill, profile.skills)))


def _trick(trick: Trick) -> Trick:
    own = {each.id for each in trick.quantities}

    def effect(each: Effect) -> Effect:
        if isinstance(each, Add) and each.quantity not in own:
            return replace(each, quantity=_spelling(each.quantity, (DAMAGE, REACH, TARGETS)))
        return each

    return with_each_effect(trick, effect)
