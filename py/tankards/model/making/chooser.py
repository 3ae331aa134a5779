"""Spending what is left of a budget at random, for "Surprise me" and "Choose for me"."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from typing import TypeVar

from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.field_types import MAX_ITEMS
from tankards.model.character.edits import (
    Edit,
    PutAbility,
    PutAttack,
    SetFocus,
    SetForSkill,
    SetListed,
    SetNumber,
    SetText,
    edited,
)
from tankards.model.character.tallies import (
    Counted,
    group_of,
    left_of,
    rank_range,
    rank_tallies,
    tallies,
)
from tankards.model.content.budget import Budget
from tankards.model.content.profile import ARCHETYPES
from tankards.model.content.sheet import Sheet
from tankards.model.making import options

T = TypeVar("T")

PREFERRED = 6  # how much likelier a choice is that suits what has been chosen

_STARTS = ("An", "Bel", "Cor", "Dav", "Ed", "Fen", "Hal", "Is", "Jor", "Kes", "Lin", "Mar", "Tam")
_ENDS = ("a", "ek", "en", "eth", "ia", "ik", "is", "o", "ra", "ric", "u", "wen")
_FAMILIES = ("Ashby", "Brack", "Dunmore", "Farrow", "Holt", "Lark", "Penn", "Rook", "Tarn", "Wick")


class Chooser:
    """Makes random choices for a sheet, none of which goes over the budget.

    It only adds to what is there. `edits` lists its choices, and `sheet` has them made.
    """

    def __init__(self, sheet: Sheet, budget: Budget, random: Random) -> None:
        self.sheet = sheet
        self.edits: list[Edit] = []
        self._budget = budget
        self._random = random

    def everything(self) -> None:
        self.who()
        self.ranks()
        self.feats()
        self.focuses()
        self.gear()

    def who(self) -> None:
        """Choose a name, and an archetype or advantages."""
        pick, campaign = self._random.choice, self.sheet.campaign
        if not self.sheet.profile.name.strip():
            self._make(SetText("name", f"{pick(_STARTS)}{pick(_ENDS)} {pick(_FAMILIES)}"))
        if campaign.game.has.archetypes and not self.sheet.profile.archetype:
            self._make(SetText("archetype", pick(ARCHETYPES)))
        for name in self._shuffled(options.advantages(campaign) if campaign.has_advantages else ()):
            if name not in self.sheet.profile.advantages:
                self._try(SetListed("advantages", name, True))

    def ranks(self) -> None:
        """Spend the ranks: first on feats' needs, then on a weapon and a defence, then freely."""
        trial = Chooser(self.sheet, self._budget, self._random)
        while trial._take_a_feat(raising_ranks=True):
            pass
        self._make(*(each for each in trial.edits if isinstance(each, SetForSkill)))
        weapons = {each.skill for each in self.sheet.campaign.weapons}
        skills = [each for each in self.sheet.skills.values() if not each.parent]
        for wanted in ([s for s in skills if s.id in weapons], [s for s in skills if s.defence]):
            for skill in self._shuffled(wanted, self._liking)[:1]:
                while self.sheet.rank(skill.id) < 2 and self._raise_one([skill]):
                    pass
        while self._raise_one(skills):
            pass

    def feats(self) -> None:
        """Take feats whose needs the sheet meets."""
        while self._take_a_feat(raising_ranks=False):
            pass

    def focuses(self) -> None:
        """Choose Focuses, for the best skills first, and special abilities."""
        campaign = self.sheet.campaign
        if not campaign.game.has.focuses:
            return
        skills = self._shuffled(self.sheet.skills.values())
        for skill in sorted(skills, key=lambda each: -self.sheet.rank(each.id)):
            names = options.focuses(campaign, skill)
            if names and self.sheet.rank(skill.id) > 0:
                had = self.sheet.profile.focuses.get(skill.id)
                self._try(SetFocus(skill.id, had or self._random.choice(names)))
        for ability in self._shuffled(options.abilities(campaign)):
            if all(each.id != ability.id for each in self.sheet.profile.abilities):
                self._try(PutAbility(ability))

    def gear(self) -> None:
        """Choose armor, and the weapons that Focuses name, or else one for the best skill."""
        campaign, profile = self.sheet.campaign, self.sheet.profile
        weapons = sorted(self._shuffled(campaign.weapons), key=lambda w: -self.sheet.rank(w.skill))
        focused = [each for each in weapons if profile.focuses.get(each.skill) == each.name]
        if not profile.attacks:
            self._make(*(PutAttack(each.attack) for each in focused or weapons[:1]))
        if not profile.armor:
            self._make(
                SetNumber("armor", self._random.choice([0, *(a.value for a in campaign.armor)]))
            )

    def _take_a_feat(self, *, raising_ranks: bool) -> bool:
        sheet = self.sheet
        if left_of(sheet, Counted.FEATS) <= 0 or len(sheet.profile.feats) >= MAX_ITEMS:
            return False
        untaken = (each for each in sheet.campaign.feats if each.id not in sheet.profile.feats)
        shuffled = self._shuffled(untaken, self._liking_of_feat)
        # A feat that needs an advantage is what that advantage was taken for.
        for feat in sorted(shuffled, key=lambda each: not each.needs.advantages):
            missing = sheet.missing_for(feat)
            if missing.feats or missing.level or missing.advantages:
                continue
            raised = [SetForSkill("ranks", skill, rank) for skill, rank in missing.ranks.items()]
            if (raising_ranks or not raised) and self._try(
                *raised, SetListed("feats", feat.id, True)
            ):
                return True
        return False

    def _raise_one(self, skills: Iterable[Skill]) -> bool:
        sheet, budget = self.sheet, self._budget
        left = {each.subject for each in rank_tallies(sheet, budget) if each.left > 0}
        for skill in self._shuffled(skills, self._liking):
            rank, group = sheet.rank(skill.id) + 1, group_of(budget, skill)
            paid_for = (group.group if group else "") in left
            if paid_for and rank < rank_range(sheet, budget, skill).stop:
                self._make(SetForSkill("ranks", skill.id, rank))
                return True
        return False

    def _liking(self, skill: Skill) -> int:
        """Return a skill's random weight, which favours high ranks and the archetype's list."""
        return (1 + max(0, self.sheet.rank(skill.id))) * self._favour(skill)

    def _liking_of_feat(self, feat: Feat) -> int:
        """Return a feat's random weight, which favours a chain begun and the archetype's list."""
        return (PREFERRED if feat.needs.feats else 1) * self._favour(self.sheet.skill(feat.skill))

    def _favour(self, skill: Skill) -> int:
        return PREFERRED if skill.group and skill.group == self.sheet.profile.archetype else 1

    def _shuffled(self, choices: Iterable[T], weight: Callable[[T], int] = lambda _: 1) -> list[T]:
        """Put choices in a random order, in which a heavier one is likelier to come early."""
        return sorted(choices, key=lambda each: self._random.expovariate(weight(each)))

    def _try(self, *edits: Edit) -> bool:
        """Make the edits, unless they take a tally over the budget or further over it."""
        before = {each.key: min(each.left, 0) for each in tallies(self.sheet)}
        fits = all(each.left >= before.get(each.key, 0) for each in tallies(self._after(edits)))
        if fits:
            self._make(*edits)
        return fits

    def _make(self, *edits: Edit) -> None:
        self.sheet = self._after(edits)
        self.edits += edits

    def _after(self, edits: Iterable[Edit]) -> Sheet:
        profile = self.sheet.profile
        for edit in edits:
            profile = edited(profile, edit)
        return replace(self.sheet, profile=profile)
