"""How often each Trick is the best choice, for someone who put every feat into its skill."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from tankards.mechanics.actions import Action
from tankards.mechanics.feats import with_earlier
from tankards.mechanics.lasting import LastingEffect, lasting_effects, quantities_named_by
from tankards.mechanics.tricks import Effect, GrantCheck, PlainText, Recipient, Trick
from tankards.mechanics.turns import Turn
from tankards.model.character.levels import highest_rank
from tankards.model.content.budget import Budget
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import actions_of
from tankards.model.simulation.weighing import OptionWeigher, Situation
from tankards.model.simulation.worth import (
    Assessment,
    Figures,
    assessment,
    mean_damage,
    of_secondary,
)

LEVELS = (3, 5, 7, 10)
LEVELS_APART = 2  # at most, between a specialist and the foes that it meets, if any is so near
GROUPS = (1, 3)
DISTANCES = (0, 3)
PARTY_HEALTH = (1, 0.85, 0.4)
FOE_HEALTH = (1, 0.25)
OTHER_RANK = 2  # in every skill but the specialist's own and its weapon's


@dataclass
class Count:
    """The situations in which a Trick could do something, and those in which it was the best."""

    useful: int = 0
    best: int = 0


def specialists(campaign: Campaign) -> list[Sheet]:
    """Make a specialist in each skill that has Tricks, at each level that is tried."""
    skills = dict.fromkeys(each.skill for each in campaign.tricks)
    return [specialist(campaign, *each) for each in product(skills, _levels_tried(campaign))]


def _levels_tried(campaign: Campaign) -> list[int]:
    """List `LEVELS`, each moved to the nearest level that the campaign's budget allows."""
    budget = campaign.budget
    if budget is None:
        return list(LEVELS) if campaign.has_levels else [1]
    highest = budget.levels.highest if budget.levels else budget.level
    return sorted({max(budget.level, min(level, highest)) for level in LEVELS})


def best_choices(campaign: Campaign, sheets: Iterable[Sheet]) -> dict[str, Count]:
    """Count, by id, each Trick for fights, unless it takes a Side action."""
    counts: dict[str, Count] = {}
    actions = (Action.PRIMARY, Action.SECONDARY) if campaign.game.has.actions else (None,)
    for weigher in map(OptionWeigher, sheets):
        for situation, action in product(_situations(weigher.sheet), actions):
            options = weigher.options(actions_of(weigher.sheet, Turn()), action)
            worths = [(weigher.worth_of(each, situation), each) for each in options]
            most = max((value for value, _ in worths), default=0)
            for value, option in worths:
                if isinstance(option, Trick):
                    count = counts.setdefault(option.id, Count())
                    count.useful += value > 0
                    count.best += value == most > _worth_unspent(action, situation)
    return {
        each.id: counts[each.id]
        for each in campaign.tricks
        if each.id in counts and is_for_fights(each, campaign)
    }


def _worth_unspent(action: Action | None, situation: Situation) -> float:
    """Return what a Trick must beat for this action to be spent on it."""
    return of_secondary(situation.allies[0]) if action is Action.SECONDARY else 0


def specialist(campaign: Campaign, skill: str, level: int) -> Sheet:
    """Make a sheet with the largest pool at this level, and every Trick that it could have learnt.

    It carries the heaviest weapon on the list, and one of its own skill if there is any.
    """
    budget = campaign.budget or _allowing_every_feat(campaign)
    slots = budget.feats + (budget.levels.feats if budget.levels else 0) * (level - budget.level)
    rank = highest_rank(budget, level)
    feats = [
        each
        for each in campaign.feats
        if each.skill == skill
        and len(chain := with_earlier(each, campaign.feats_by_id)) <= slots
        and all(f.needs.level <= level or not campaign.has_levels for f in chain)
        and all(max([0, *f.needs.ranks.values()]) <= rank for f in chain)
    ]
    weapons = sorted(
        campaign.weapons, key=lambda each: (each.skill == skill, mean_damage(each.damage))
    )[-1:]
    ranks = {each.id: OTHER_RANK for each in campaign.skills if not each.parent}
    profile = Profile(
        skill,
        skill,
        health=budget.health + budget.health_per_level * level,
        level=level,
        ranks=ranks | {each.skill: budget.most for each in weapons} | {skill: rank},
        attacks=tuple(each.attack for each in weapons),
        feats=tuple(each.id for each in feats[:slots]),
        tricks=tuple(trick for each in feats for trick in each.grants),
    )
    return Sheet(profile, Content(), campaign)


def _allowing_every_feat(campaign: Campaign) -> Budget:
    """Make a budget for a campaign that has none, and so sets no limit on feats or ranks."""
    needed = (rank for each in campaign.feats for rank in each.needs.ranks.values())
    return Budget(feats=len(campaign.feats), most=max([Budget().most, *needed]))


def is_for_fights(trick: Trick, campaign: Campaign) -> bool:
    """Say whether a Trick attacks, heals or changes a number with no upgrade bought.

    What hangs on a follow-up check does not count, since those are not played.
    """
    has_follow_up = any(isinstance(each, GrantCheck) for each in _base_effects(trick))
    given = _base_lasting(trick, campaign)
    lasting = (each for each in given if not (has_follow_up and each.to is Recipient.TARGETS))
    return bool(trick.attack) or any(
        each.healing or any(condition.changes for condition in each.conditions) for each in lasting
    )


def is_partly_words(trick: Trick, campaign: Campaign) -> bool:
    """Say whether some of what a Trick does with no upgrade is left to the table to apply."""
    counted = quantities_named_by(trick.every_effect)
    given = (c for each in _base_lasting(trick, campaign) for c in each.conditions)
    return (
        any(isinstance(each, PlainText | GrantCheck) for each in _base_effects(trick))
        or any(each.base and each.id not in counted for each in trick.quantities)
        or any(not each.changes for each in given)
    )


def _base_effects(trick: Trick) -> tuple[Effect, ...]:
    return (*trick.effects, *(each for form in trick.forms for each in form.effects))


def _base_lasting(trick: Trick, campaign: Campaign) -> tuple[LastingEffect, ...]:
    quantities = {each.id: each.base for each in trick.quantities}
    return lasting_effects("", _base_effects(trick), quantities, campaign.conditions_by_id.get)


def _situations(sheet: Sheet) -> Iterator[Situation]:
    """Yield each nearby foe alone and in a group, near and far, with either side fresh or hurt."""
    me, campaign = sheet.profile, sheet.campaign
    ally = Figures(sheet, me.armor)
    nearest = min((abs(foe.level - me.level) for foe in campaign.foes), default=0)
    for foe in campaign.foes:
        if abs(foe.level - me.level) <= max(LEVELS_APART, nearest):
            figures = Figures(replace(sheet, profile=foe), foe.armor)
            for friends, foes, distance, left, foe_left in product(
                GROUPS, GROUPS, DISTANCES, PARTY_HEALTH, FOE_HEALTH
            ):
                party = (_assessed(ally, me, left, foes / friends),) * friends
                yield Situation(
                    party, (_assessed(figures, foe, foe_left, friends / foes),) * foes, distance
                )


def _assessed(
    figures: Figures, profile: Profile, share_left: float, opponents_each: float
) -> Assessment:
    health = max(1, int(profile.health * share_left))
    return assessment(figures, health, profile.health - health, opponents_each)
