"""Taking an entry out of a campaign together with all that points at it.

Players' sheets are not touched: each keeps its own copy of what it uses.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar, assert_never

from tankards.mechanics.conditions import Condition, Ending, When
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import (
    Add,
    AttackBonus,
    CostInitiative,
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
    with_each_effect,
)
from tankards.model.authoring.parts import TrickPart
from tankards.model.authoring.paths import TRICKS, CampaignPath, read, rewritten, without
from tankards.model.character.edits import without_skill
from tankards.model.content.budget import Budget
from tankards.model.content.campaign import Campaign, with_samples_mended
from tankards.model.content.entry_kinds import CampaignEntry
from tankards.model.content.profile import Ability, Attack, Profile
from tankards.model.content.sample_encounters import SampleEncounter

T = TypeVar("T")
Removable = CampaignEntry | TrickPart
A = TypeVar("A", Attack, Ability)
R = TypeVar("R", bound=Removable)


def removed(campaign: Campaign, path: CampaignPath[R]) -> Campaign:
    """Return the campaign without what is at `path`, and without all that refers to it."""
    gone: Removable = read(campaign, path)
    match gone:
        case Skill():
            return _without_skill(campaign, gone.id)
        case Feat():
            return _without_feat(campaign, gone.id)
        case Trick():
            return _without_tricks(campaign, {gone.id})
        case Condition():
            return _without_condition(campaign, gone.id)
        case Quantity() as quantity:
            trick = TRICKS.item(read(campaign, path.entry).id)
            return rewritten(
                without(campaign, path), trick, lambda t: _without_quantity(t, quantity)
            )
        case SharedLimit(id=shared):
            trick = TRICKS.item(read(campaign, path.entry).id)
            return rewritten(without(campaign, path), trick, lambda t: _without_limit(t, shared))
        case Profile():
            return with_samples_mended(without(campaign, path))
        case SampleEncounter() | Form() | Upgrade():
            return without(campaign, path)
        case _:
            assert_never(gone)


def _without_tricks(campaign: Campaign, gone: Container[str]) -> Campaign:
    def cleared(profile: Profile) -> Profile:
        return replace(profile, tricks=_except(profile.tricks, gone))

    return replace(
        campaign,
        tricks=tuple(each for each in campaign.tricks if each.id not in gone),
        feats=tuple(replace(each, grants=_except(each.grants, gone)) for each in campaign.feats),
        characters=tuple(map(cleared, campaign.characters)),
        foes=tuple(map(cleared, campaign.foes)),
    )


def _without_feat(campaign: Campaign, gone: str) -> Campaign:
    """Remove a feat. The feats that needed it inherit its own prerequisites."""
    before = campaign.feats_by_id[gone].needs.feats

    def relinked(feat: Feat) -> Feat:
        if gone not in feat.needs.feats:
            return feat
        needed = _except(dict.fromkeys((*feat.needs.feats, *before)), {gone})
        return replace(feat, needs=replace(feat.needs, feats=needed))

    def cleared(profile: Profile) -> Profile:
        feats, overruled = _except(profile.feats, {gone}), _except(profile.overruled, {gone})
        return replace(profile, feats=feats, overruled=overruled)

    return replace(
        campaign,
        feats=tuple(relinked(each) for each in campaign.feats if each.id != gone),
        characters=tuple(map(cleared, campaign.characters)),
        foes=tuple(map(cleared, campaign.foes)),
    )


def _without_skill(campaign: Campaign, gone: str) -> Campaign:
    """Remove a skill with its feats and Tricks. What else used it moves up to its parent."""
    above = campaign.skills_by_id[gone].parent
    for feat in [each for each in campaign.feats if each.skill == gone]:
        campaign = _without_feat(campaign, feat.id)
    campaign = _without_tricks(campaign, {t.id for t in campaign.tricks if t.skill == gone})
    skills = (replace(s, parent=above) if s.parent == gone else s for s in campaign.skills)
    feats = (
        replace(each, needs=replace(each.needs, ranks=_except_key(each.needs.ranks, gone)))
        for each in campaign.feats
    )
    return replace(
        campaign,
        skills=tuple(each for each in skills if each.id != gone),
        feats=tuple(feats),
        tricks=tuple(_trick_without_skill(each, gone, above) for each in campaign.tricks),
        budget=campaign.budget and _budget_without_skill(campaign.budget, campaign, gone),
        weapons=tuple(replace(w, skill=above) if w.skill == gone else w for w in campaign.weapons),
        conditions=tuple(_condition_without_skill(each, gone) for each in campaign.conditions),
        characters=tuple(
            _profile_without_skill(each, campaign, gone) for each in campaign.characters
        ),
        foes=tuple(_profile_without_skill(each, campaign, gone) for each in campaign.foes),
    )


def _trick_without_skill(trick: Trick, gone: str, parent: str) -> Trick:
    """Give the effects that name a skill to its parent, or else remove them.

    An upgrade that did nothing else goes too, or a die could be spent on nothing.
    """

    def rest(effect: Effect) -> Effect | None:
        if isinstance(effect, GrantCheck) and effect.against == gone:
            effect = replace(effect, against=parent)
        if isinstance(effect, GrantCheck) and effect.skill == gone:
            return replace(effect, skill=parent) if parent else None
        if isinstance(effect, AttackBonus) and effect.against == gone:
            return replace(effect, against=parent) if parent else None
        return effect

    upgrades = (u for u in trick.upgrades if not u.effects or any(map(rest, u.effects)))
    return with_each_effect(replace(trick, upgrades=tuple(upgrades)), rest)


def _condition_without_skill(condition: Condition, gone: str) -> Condition:
    """Remove a condition's changes to a skill.

    One that ends when it is used, and has nothing left to use, ends with the fight instead.
    """
    changes = tuple(each for each in condition.changes if each.skill != gone)
    unusable = condition.ends.when is When.USE and not changes
    return replace(
        condition, changes=changes, ends=Ending(When.FIGHT) if unusable else condition.ends
    )


def _budget_without_skill(budget: Budget, campaign: Campaign, gone: str) -> Budget:
    groups = {each.group for each in campaign.skills if each.id != gone}
    return replace(
        budget,
        groups=tuple(each for each in budget.groups if each.group in groups),
        health_skill="" if budget.health_skill == gone else budget.health_skill,
        initiative_skills=_except(budget.initiative_skills, {gone}),
    )


def _profile_without_skill(profile: Profile, campaign: Campaign, gone: str) -> Profile:
    if profile.short:  # its skills are its own, whatever the campaign lists
        return profile
    return without_skill(profile, campaign.skills_by_id[gone], campaign.skills)


def _without_condition(campaign: Campaign, gone: str) -> Campaign:
    """Remove a condition. An effect that gave it keeps its words, if it has any."""

    def rest(effect: Effect) -> Effect | None:
        if isinstance(effect, GiveCondition) and effect.condition == gone:
            return PlainText(effect.text) if effect.text.strip() else None
        return effect

    def plain(item: A) -> A:
        return replace(item, condition="") if item.condition == gone else item

    def cleared(profile: Profile) -> Profile:
        attacks = tuple(plain(each) for each in profile.attacks)
        abilities = tuple(plain(each) for each in profile.abilities)
        return replace(profile, attacks=attacks, abilities=abilities)

    return replace(
        campaign,
        conditions=tuple(each for each in campaign.conditions if each.id != gone),
        tricks=tuple(with_each_effect(each, rest) for each in campaign.tricks),
        characters=tuple(map(cleared, campaign.characters)),
        foes=tuple(map(cleared, campaign.foes)),
    )


def _without_quantity(trick: Trick, gone: Quantity) -> Trick:
    """Remove the effects that need a quantity, and let the others do without it.

    If the quantity starts at 0, the effects that use it go too, or they would always apply.
    """

    def other(quantity_id: str) -> str:
        return "" if quantity_id == gone.id else quantity_id

    def rest(effect: Effect) -> Effect | None:
        kept = effect
        match effect:
            case Add(quantity=needed) | RestoreHealth(amount=needed) if needed == gone.id:
                return None
            case RestoreHealth():
                kept = replace(effect, count=other(effect.count))
            case GiveCondition(strength=strength, turns=turns, count=count):
                kept = replace(
                    effect, strength=other(strength), turns=other(turns), count=other(count)
                )
            case Add() | AttackBonus() | GrantCheck() | CostInitiative() | PlainText():
                pass
            case _:
                assert_never(effect)
        return kept if kept == effect or gone.base > 0 else None

    return with_each_effect(trick, rest)


def _without_limit(trick: Trick, gone: str) -> Trick:
    """Free the upgrades that were under a shared limit."""
    freed = (replace(u, shared_limit="") if u.shared_limit == gone else u for u in trick.upgrades)
    return replace(trick, upgrades=tuple(freed))


def _except(ids: Iterable[str], gone: Container[str]) -> tuple[str, ...]:
    return tuple(each for each in ids if each not in gone)


def _except_key(table: Mapping[str, T], gone: str) -> Mapping[str, T]:
    return {key: value for key, value in table.items() if key != gone}
