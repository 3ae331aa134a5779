"""The rules between the fields of a finished campaign, and which ids each part of it may name."""

from collections.abc import Callable, Mapping
from typing import Any

from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import OF_A_SKILL, Condition, Stat, StatChange, When
from tankards.mechanics.errors import RulesError
from tankards.mechanics.field_types import MAX_COUNTER, MAX_ITEMS, MAX_VALUE
from tankards.mechanics.marks import Between, Filled
from tankards.mechanics.notation import parse_damage_field
from tankards.mechanics.tricks import OF_AN_ATTACK, Add, AttackBonus, GiveCondition, Quantity, Trick
from tankards.model.basics.checker import ALONE, Faults, Rule, Scope
from tankards.model.basics.problems import Missing, NotDice, Statement, quoted
from tankards.model.content.budget import Budget, GroupBudget, Rest
from tankards.model.content.campaign import Campaign, changeable_skills
from tankards.model.content.lookup import Content
from tankards.model.content.profile import ARCHETYPES, Damage, Profile
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.content.sheet import Sheet

# These two narrow the bounds of an amount, by what it is an amount of.
ADDED_TO_ATTACK = Between(-MAX_COUNTER, MAX_COUNTER)
DAMAGE_EACH_TURN = Between(0, MAX_VALUE)


def in_campaign(campaign: Campaign) -> Scope:
    """Make the scope in which a campaign's entries are checked."""
    return ALONE.inside(
        campaign,
        {
            "skill": campaign.skills_by_id,
            "feat": campaign.feats_by_id,
            "Trick": campaign.tricks_by_id,
            "condition": campaign.conditions_by_id,
            "archetype": ARCHETYPES,
            "group of skills": {each.group for each in campaign.skills if not each.parent},
            "foe": {each.id for each in campaign.foes},
            "ready character": {each.id for each in campaign.characters},
        },
    )


def _in_trick(trick: Trick, scope: Scope) -> Scope:
    quantities = {each.id for each in trick.quantities}
    limits = {each.id for each in trick.shared_limits}
    return scope.inside(trick, {"quantity": quantities, "shared limit": limits})


def _in_condition(condition: Condition, scope: Scope) -> Scope:
    campaign = scope.holder(Campaign)
    return scope.inside(condition, {"skill": changeable_skills(campaign)}) if campaign else scope


def _in_profile(profile: Profile, scope: Scope) -> Scope:
    if campaign := scope.holder(Campaign):
        return scope.inside(profile, {"skill": Sheet(profile, Content(), campaign).skills})
    return scope


def _attacks(scope: Scope) -> bool:
    trick = scope.holder(Trick)
    return bool(trick and trick.attack)


def _trick(trick: Trick, scope: Scope) -> Faults:
    campaign = scope.holder(Campaign)
    has_actions = campaign is None or campaign.game.has.actions
    if has_actions and trick.attack and trick.action is Action.SIDE:
        yield "action", Statement("an attack can never be a Side action.")


def _quantity(quantity: Quantity, scope: Scope) -> Faults:
    if quantity.id in OF_AN_ATTACK and _attacks(scope):
        advice = f"Set attack.{quantity.id}, or choose another id."
        yield "id", f"belongs to the Trick's attack. {advice}"
    if "{n}" not in quantity.text:
        yield "text", "must hold {n}, where the number goes."


def _add(effect: Add, scope: Scope) -> Faults:
    if effect.quantity in OF_AN_ATTACK and _attacks(scope):
        if cause := ADDED_TO_ATTACK.why_not(effect.amount):
            yield "amount", cause
    elif effect.quantity.strip() and effect.quantity not in scope.ids["quantity"]:
        yield "quantity", Missing("quantity", effect.quantity)


def _attack_bonus(_: AttackBonus, scope: Scope) -> Faults:
    if not _attacks(scope):
        yield "kind", "adds to an attack, but the Trick has no attack."


def _give_condition(effect: GiveCondition, scope: Scope) -> Faults:
    campaign = scope.holder(Campaign)
    given = campaign.conditions_by_id.get(effect.condition) if campaign else None
    if effect.turns and given and not given.ends.is_timed:
        untimed = f"{quoted(given.name)} does not end with a turn"
        yield "turns", Statement(f"{untimed}, so it has none to count.")


def _condition(condition: Condition, _: Scope) -> Faults:
    if condition.ends.when is When.USE and not any(each.amount for each in condition.changes):
        unused = "it changes no number, so it would never be used. Choose another end."
        yield ("ends", "when"), Statement(unused)


def _stat_change(change: StatChange, _: Scope) -> Faults:
    if change.stat is Stat.DAMAGE and (cause := DAMAGE_EACH_TURN.why_not(change.amount)):
        yield "amount", cause
    if change.stat is Stat.SKILL and (cause := Filled().why_not(change.skill)):
        yield "skill", cause
    if change.skill and change.stat not in OF_A_SKILL:
        yield "skill", Statement("only a change to a skill or a defence can name one.")


def _damage(typed: Damage, _: Scope) -> Faults:
    try:
        parse_damage_field(typed)
    except RulesError as error:
        yield (), NotDice(typed, str(error))


def _sample(sample: SampleEncounter, _: Scope) -> Faults:
    total = len(sample.party) + sum(each.count for each in sample.foes)
    if total > MAX_ITEMS:
        yield "foes", Statement(f"a fight can hold at most {MAX_ITEMS} combatants, not {total:,}.")


def _rest(rest: Rest, _: Scope) -> Faults:
    if rest.uses and rest.uses.each_target:
        yield ("uses", "each_target"), Statement("a rest has no target.")


def _budget(budget: Budget, _: Scope) -> Faults:
    if budget.levels and budget.levels.highest < budget.level:
        yield ("levels", "highest"), f"cannot be below the starting level, which is {budget.level}."


def _group_budget(budget: GroupBudget, scope: Scope) -> Faults:
    campaign = scope.holder(Campaign)
    skills = campaign.skills if campaign else ()
    needed = budget.least * sum(each.group == budget.group and not each.parent for each in skills)
    if budget.least > budget.most:
        yield "least", f"cannot be above most, which is {budget.most}."
    elif needed > budget.ranks:
        yield "ranks", f"must be at least {needed}, to give each skill {budget.least}."


SCOPES: Mapping[type, Callable[[Any, Scope], Scope]] = {
    Trick: _in_trick,
    Condition: _in_condition,
    Profile: _in_profile,
}
RULES: Mapping[object, Rule] = {
    Trick: _trick,
    Quantity: _quantity,
    Add: _add,
    AttackBonus: _attack_bonus,
    GiveCondition: _give_condition,
    Condition: _condition,
    StatChange: _stat_change,
    Damage: _damage,
    SampleEncounter: _sample,
    Rest: _rest,
    Budget: _budget,
    GroupBudget: _group_budget,
}
