"""Invariants of skills, feats, Tricks, conditions and profiles, which may all be half edited."""

from typing import assert_never

from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat
from tankards.mechanics.tricks import (
    Add,
    AttackBonus,
    CostInitiative,
    Effect,
    GiveCondition,
    GrantCheck,
    PlainText,
    RestoreHealth,
    Trick,
    TrickAttack,
)
from tankards.model.basics.limits import MAX_COUNTER
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.invariants.values import Problems, by_skill, each, entries, part, total
from tankards.model.validation.fields import quoted, within
from tankards.model.validation.profiles import number_problems, photo_problems


def content_problems(content: Content) -> Problems:
    yield from entries("skills", content.skills)
    yield from entries("feats", content.feats, _feat)
    yield from entries("tricks", content.tricks, trick_problems)
    yield from entries("conditions", content.conditions, condition_problems)


def condition_problems(condition: Condition) -> Problems:
    """Check a condition as defined or as held, when upgrades may have multiplied its numbers."""
    yield from each("changes", condition.changes, lambda one: total("amount", one.amount))
    yield from total("ends, turns", condition.ends.turns, 0)


def trick_problems(trick: Trick) -> Problems:
    yield from within("dc", trick.dc, 1)
    yield from within("initiative_cost", trick.initiative_cost, 0)
    yield from part("attack", trick.attack, _attack)
    yield from entries("quantities", trick.quantities, lambda one: total("base", one.base))
    yield from _effects(trick.effects)
    yield from entries("forms", trick.forms, lambda form: _effects(form.effects))
    yield from entries("shared_limits", trick.shared_limits, lambda one: _limit(one.limit))
    yield from entries(
        "upgrades", trick.upgrades, lambda one: (*_limit(one.limit), *_effects(one.effects))
    )


def profile_problems(profile: Profile) -> Problems:
    yield from number_problems(profile)
    yield from photo_problems(profile)
    yield from by_skill("ranks", profile.ranks)
    yield from by_skill("defence_modifiers", profile.defence_modifiers)
    for tally, extra in profile.allowances.items():
        yield from within(f"allowances {quoted(tally)}", extra, 0, MAX_COUNTER)
    yield from entries("skills", profile.skills)
    yield from entries("attacks", profile.attacks, lambda one: within("modifier", one.modifier))
    yield from entries("abilities", profile.abilities, lambda one: within("value", one.value))


def _feat(feat: Feat) -> Problems:
    yield from by_skill("needs.ranks", feat.needs.ranks)
    yield from within("needs.level", feat.needs.level, 0)


def _attack(attack: TrickAttack) -> Problems:
    yield from within("damage", attack.damage, 0, MAX_COUNTER)
    yield from within("reach", attack.reach, 0, MAX_COUNTER)
    yield from within("targets", attack.targets, 1, MAX_COUNTER)


def _limit(limit: int | None) -> Problems:
    yield from total("limit", limit, 1)


def _effects(effects: tuple[Effect, ...]) -> Problems:
    return each("effects", effects, _effect)


def _effect(effect: Effect) -> Problems:
    match effect:
        case Add():
            yield from total("amount", effect.amount)
        case AttackBonus():
            yield from within("amount", effect.amount)
        case GrantCheck():
            yield from within("penalty", effect.penalty, 0)
        case CostInitiative():
            yield from within("cost", effect.cost, 0)
        case PlainText() | GiveCondition() | RestoreHealth():
            pass
        case _:
            assert_never(effect)
