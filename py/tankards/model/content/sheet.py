"""The values on a sheet that are worked out from a profile and its campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

from tankards.mechanics.actions import Action
from tankards.mechanics.checks import Defence, passive_defence
from tankards.mechanics.conditions import ActiveCondition, Condition, Use, is_used_up, modifiers_of
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.feats import (
    Element,
    Feat,
    Needs,
    Skill,
    element_of,
    lineage,
    pool_size,
    rank_in,
    unmet,
)
from tankards.mechanics.limited_uses import Limited, UseCount, UseCounts, why_used_up
from tankards.mechanics.modifiers import Modifier, total_of, unless_zero
from tankards.mechanics.moves import MODIFIER, RETRY, Move
from tankards.mechanics.settings import Settings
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
    with_each_effect,
)
from tankards.mechanics.turns import BUILDUP
from tankards.model.basics.memo import memo
from tankards.model.content.budget import Rest
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import (
    ATTACK,
    DEFENSE,
    SHORT_SHEET,
    Ability,
    Attack,
    Profile,
    named,
)


@dataclass(frozen=True)
class Sheet:
    """A profile together with the campaign that gives its ids their meaning.

    `cached_content` holds the sheet's own copies of skills, feats and Tricks; the campaign's
    version wins where there is one.
    """

    profile: Profile
    cached_content: Content
    campaign: Campaign
    conditions: tuple[ActiveCondition, ...] = ()
    use_counts: UseCounts = ()
    redacted: bool = False  # a foe's as players see it: its numbers are all 0, and not to be shown
    is_out: bool = False  # of the fight, for want of Health (S1)

    @property
    def name(self) -> str:
        return named(self.profile.name)

    @property
    def shifts_counts(self) -> bool:
        """C10: whether a solid hit costs a count, which it never does in T&B."""
        return self.campaign.game.has.actions and self.settings.shifting_counts

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    @cached_property
    def skills(self) -> Mapping[str, Skill]:
        """Every skill that can be rolled, by id.

        These are the campaign's, the sheet's copies of any that the campaign removed, and its own.
        """
        if self.profile.short:
            listed = {skill.id: skill for skill in SHORT_SHEET}
        else:
            listed = dict(self.campaign.skills_by_id)
            listed |= {
                each.id: each for each in self.cached_content.skills if each.id not in listed
            }
        return listed | {skill.id: skill for skill in self.profile.skills}

    @cached_property
    def defences(self) -> tuple[Skill, ...]:
        """The skills that are marked as defences, or every skill if none is."""
        usual = tuple(skill for skill in self.skills.values() if skill.defence)
        return usual or tuple(self.skills.values())

    @cached_property
    def feats(self) -> tuple[Feat, ...]:
        return tuple(feat for feat in map(self.find_feat, self.profile.feats) if feat)

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The Tricks known: those that the feats grant, then those that the GM gave."""
        granted = [trick_id for feat in self.feats for trick_id in feat.grants]
        known = map(self.find_trick, dict.fromkeys([*granted, *self.profile.tricks]))
        return tuple(trick for trick in known if trick)

    @cached_property
    def unknown_ids(self) -> tuple[str, ...]:
        """The ids of the profile's feats and Tricks that neither campaign nor sheet defines."""
        feats = (each for each in self.profile.feats if self.find_feat(each) is None)
        return (*feats, *(each for each in self.profile.tricks if self.find_trick(each) is None))

    def find_feat(self, feat_id: str) -> Feat | None:
        """Return the campaign's version of a feat, or else the sheet's copy.

        The feat goes on granting those of the sheet's Tricks that the campaign has lost.
        """
        listed = self.campaign.feats_by_id.get(feat_id)
        own = self.cached_content.feats_by_id.get(feat_id)
        if listed is None or own is None:
            return listed or own
        lost = self.cached_content.tricks_by_id.keys() - self.campaign.tricks_by_id.keys()
        still = tuple(each for each in own.grants if each in lost)
        return replace(listed, grants=(*listed.grants, *still)) if still else listed

    def element(self, skill_id: str) -> Element:
        return element_of(skill_id, self.skills)

    @cached_property
    def main_element(self) -> Element:
        """The element that most of the feats have, among those that have one."""
        elements = [self.element(feat.skill) for feat in self.feats]
        real = (each for each in elements if each is not Element.NONE)
        return max(real, key=elements.count, default=Element.NONE)

    def find_trick(self, trick_id: str) -> Trick | None:
        listed = self.campaign.tricks_by_id.get(trick_id)
        return listed or self.cached_content.tricks_by_id.get(trick_id)

    def find_condition(self, condition_id: str) -> Condition | None:
        listed = self.campaign.conditions_by_id.get(condition_id)
        return listed or self.cached_content.conditions_by_id.get(condition_id)

    @property
    def known_conditions(self) -> tuple[Condition, ...]:
        """The campaign's conditions, and the sheet's copies of any others."""
        by_id = {**self.cached_content.conditions_by_id, **self.campaign.conditions_by_id}
        return tuple(by_id.values())

    def known_trick(self, trick_id: str) -> Trick:
        """Return one of the sheet's Tricks, or raise `IllegalMove`."""
        for trick in self.tricks:
            if trick.id == trick_id:
                return trick
        raise IllegalMove(f"{self.name} does not know that Trick.")

    def attack(self, attack_id: str) -> Attack:
        """Return one of the sheet's attacks, or raise `IllegalMove`."""
        for attack in self.profile.attacks:
            if attack.id == attack_id:
                return attack
        raise IllegalMove(f"{self.name} has no such attack.")

    def ability(self, ability_id: str) -> Ability | None:
        return next((each for each in self.profile.abilities if each.id == ability_id), None)

    def why_used_up(self, item: Trick | Ability | Rest | None) -> str | None:
        """S5: why one of the sheet's Tricks, abilities or rests can be used no more."""
        return why_used_up(self.use_counts, item.limited) if item and self.use_counts else None

    def limited_behind(self, count: UseCount) -> Limited | None:
        """Find the Trick, ability or rest that is counted, if it is still there and limited."""
        items: tuple[Trick | Ability | Rest, ...] = (
            *self.tricks,
            *self.profile.abilities,
            *self.campaign.rests,
        )
        limited = (each.limited for each in items if each.id == count.of)
        return next((each for each in limited if each and each.sort is count.sort), None)

    def name_of_use(self, count: UseCount) -> str:
        """Name what is counted, as in "Soothe on Pell"."""
        limited = self.limited_behind(count)
        target = f" on {count.target_name or 'someone'}" if count.target else ""
        return f"{limited.name if limited else count.of}{target}"

    def skill(self, skill_id: str) -> Skill:
        """Return a skill by its id. An unknown one gets a stand-in, named by the id."""
        known = self.skills.get(skill_id) or self.campaign.skills_by_id.get(skill_id)
        return known or Skill(skill_id, skill_id or "no skill")

    def skill_name(self, skill_id: str) -> str:
        return self.skill(skill_id).name

    def allows_retries(self, skill_id: str) -> bool:
        """C10: say whether a poor check of this skill can be retried."""
        line = lineage(skill_id, self.skills)
        return self.campaign.game.has.actions and any(self.skill(each).retries for each in line)

    def rank(self, skill_id: str) -> int:
        return rank_in(skill_id, self.profile.ranks, self.skills)

    def value(self, skill_id: str) -> Modifier:
        """Return a skill's rank as a modifier, named after the skill."""
        return Modifier(self.skill_name(skill_id), self.rank(skill_id))

    def roll_use(self, skill_id: str, *, defending: bool = False) -> Use:
        """Make the `Use` for a roll with this skill, which decides the conditions that apply."""
        return Use(lineage(skill_id, self.skills), rolled=True, defending=defending)

    def passive_use(self, skill_id: str) -> Use:
        """Make the `Use` for this skill's passive value. Only a usual defence is defending."""
        usual = any(each.id == skill_id for each in self.defences)
        return Use(lineage(skill_id, self.skills), defending=usual)

    def conditions_on_roll(self, skill_id: str, *, defending: bool = False) -> tuple[Modifier, ...]:
        """What the sheet's conditions add to a roll with this skill, each by its name."""
        if not self.conditions:
            return ()
        return modifiers_of(self.conditions, self.roll_use(skill_id, defending=defending))

    def after_roll(self, skill_id: str) -> "Sheet":
        """The sheet without the conditions that a roll with this skill would use up."""
        use = self.roll_use(skill_id)
        left = tuple(each for each in self.conditions if not is_used_up(each.condition, use))
        return self if left == self.conditions else replace(self, conditions=left)

    def check_bonus(self, skill_id: str) -> int:
        """All that the sheet adds to a check with this skill, conditions included."""
        return self.rank(skill_id) + total_of(self.conditions_on_roll(skill_id))

    def weapon_bonus(self, attack: Attack) -> int:
        """All that the sheet adds to this attack's check, conditions included."""
        return self.check_bonus(attack.skill) + attack.modifier

    def defense_bonus(self, skill_id: str) -> int:
        """All that the sheet adds to a Defense check with this skill, conditions included."""
        conditions = self.conditions_on_roll(skill_id, defending=True)
        return total_of((*self.defence_modifiers(skill_id), *conditions))

    @property
    def initiative_bonus(self) -> int:
        return self.profile.initiative + total_of(self.conditions_on_roll(""))

    def move_bonus(self, move: Move) -> int:
        """All that the move's next check will add, conditions included."""
        return total_of((*move.next_modifiers, *self.conditions_on_roll(move.skill)))

    def known_to_tracker(self, move: Move) -> tuple[Modifier, ...]:
        """The modifiers of a move's check that come from the fight, and not from the profile."""
        brought = (each for each in move.next_modifiers if each.name in (BUILDUP, MODIFIER, RETRY))
        return *brought, *self.conditions_on_roll(move.skill)

    def attack_modifiers(self, attack: Attack) -> tuple[Modifier, ...]:
        return (self.value(attack.skill), *unless_zero(attack.name, attack.modifier))

    def defence_modifiers(self, skill_id: str) -> tuple[Modifier, ...]:
        bonus = self.profile.defence_modifiers.get(skill_id, 0)
        return (self.value(skill_id), *unless_zero("defence modifier", bonus))

    def passive(self, skill_id: str) -> Defence:
        """Return the passive defence with a skill."""
        use = self.passive_use(skill_id) if self.conditions else Use()
        conditions = modifiers_of(self.conditions, use)
        bonus = total_of((*self.defence_modifiers(skill_id), *conditions))
        return Defence(skill_id, passive_defence(bonus, self.settings), conditions=conditions)

    @cached_property
    def attack_bonus(self) -> int:
        """The bonus of the best attack or attacking Trick, for comparing choices."""
        attacks = map(self.weapon_bonus, self.profile.attacks)
        tricks = (self.check_bonus(self.skill_for(it)) for it in self.tricks if it.attack)
        return max((*attacks, *tricks), default=0)

    @cached_property
    def best_defence(self) -> Defence:
        """The highest passive defence."""
        passives = (self.passive(skill.id) for skill in self.defences)
        return max(passives, key=lambda each: each.total, default=self.passive(""))

    def best_defence_against(self, upgrades: TrickEffect) -> str:
        """K7: return the usual defence that is hardest to hit with these upgrades."""

        def to_roll(skill_id: str) -> int:
            return self.passive(skill_id).total - upgrades.bonus_against(skill_id)

        return max((each.id for each in self.defences), key=to_roll, default="")

    def pool(self, skill_id: str) -> int:
        """Count the Trick Dice that this sheet has in a skill."""
        skills = self.campaign.skills_by_id if self.profile.short else self.skills
        return pool_size(skill_id, self.feats, skills, self.settings)

    def skill_for(self, trick: Trick) -> str:
        """Return the skill of a Trick's check. S7 ruling: a monster attacks with its Attack."""
        return ATTACK if self.profile.short and trick.attack else trick.skill

    def as_played(self, trick: Trick) -> Trick:
        """Return a Trick without the parts that the sheet's game has no rule for."""
        return trick if self.campaign.game.has.actions else _without_actions(trick)

    def missing_for(self, feat: Feat) -> Needs:
        """Return the part of a feat's needs that this sheet does not meet."""
        profile = self.profile
        level = profile.level if self.campaign.has_levels else feat.needs.level  # S7 ruling
        has = Needs(profile.feats, profile.ranks, level, profile.advantages)
        return unmet(feat.needs, has, self.skills)

    @cached_property
    def unearned(self) -> tuple[Feat, ...]:
        """The feats whose needs the sheet does not meet, except those that the GM allowed."""
        checked = (feat for feat in self.feats if feat.id not in self.profile.overruled)
        return tuple(feat for feat in checked if self.missing_for(feat) != Needs())

    def content_used(self) -> Content:
        """Collect the content that the sheet uses, as copies for when its campaign is missing."""
        profile = self.profile
        used = {*profile.ranks, *profile.focuses, *profile.defence_modifiers}
        used |= {attack.skill for attack in profile.attacks}
        used |= {skill.parent for skill in profile.skills}
        used |= {feat.skill for feat in self.feats}
        used |= {skill.id for skill in self.skills.values() if skill.defence}
        for trick in self.tricks:
            used |= skills_named_by(trick)
        used = {each for skill_id in used for each in lineage(skill_id, self.skills)}
        listed = (s for s in self.skills.values() if s.id in used and s not in profile.skills)
        given = [each for trick in self.tricks for each in trick.conditions_given]
        given += profile.conditions_given
        conditions = tuple(filter(None, map(self.find_condition, dict.fromkeys(given))))
        skills = () if profile.short else tuple(listed)
        return Content(skills=skills, feats=self.feats, tricks=self.tricks, conditions=conditions)


@memo
def _without_actions(trick: Trick) -> Trick:
    """S7: drop a Trick's action type and initiative costs, and aim its bonuses at Defense."""

    def played(effect: Effect) -> Effect | None:
        if isinstance(effect, AttackBonus) and effect.against:
            return replace(effect, against=DEFENSE)
        return None if isinstance(effect, CostInitiative) else effect

    return replace(with_each_effect(trick, played), action=Action.PRIMARY, initiative_cost=0)


def skills_named_by(trick: Trick) -> set[str]:
    """Collect the ids of a Trick's own skill and of those that its effects refer to."""
    named = {trick.skill}
    for effect in trick.every_effect:
        match effect:
            case GrantCheck(skill=skill, against=against):
                named |= {skill, against} - {""}
            case AttackBonus(against=against):
                named |= {against} - {""}
            case Add() | CostInitiative() | PlainText() | GiveCondition() | RestoreHealth():
                pass
            case _:
                assert_never(effect)
    return named
