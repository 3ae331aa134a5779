"""S4: what a sheet has spent of its campaign's budget, at its level."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum

from tankards.mechanics.feats import Skill
from tankards.model.character.belongings import given_rank
from tankards.model.character.levels import highest_rank
from tankards.model.content.budget import Budget, GroupBudget, Levels
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet


class Counted(Enum):
    """What a tally counts. The values are stored, in the keys of a profile's allowances."""

    RANKS = "ranks"
    FEATS = "feats"
    ADVANTAGES = "advantages"
    FOCUSES = "focuses"
    ABILITIES = "abilities"
    # The rest are limits on one value, with nothing to spend.
    RANK = "rank"
    SHORTFALL = "shortfall"  # how far a skill is below the least of its group
    ABILITY = "ability"
    LEVEL = "level"


TO_SPEND = (Counted.RANKS, Counted.FEATS, Counted.ADVANTAGES, Counted.FOCUSES, Counted.ABILITIES)


@dataclass(frozen=True)
class Tally:
    """How much a sheet has spent of one part of the budget.

    `subject` is the group, or the id of the skill or ability, that is counted, and `name` is its
    name on screen. `extra` is how far over the budget the GM lets it go.
    """

    counted: Counted
    spent: int
    budgeted: int
    subject: str = ""
    name: str = ""
    extra: int = 0

    @property
    def key(self) -> str:
        return f"{self.counted.value}:{self.subject}" if self.subject else self.counted.value

    @property
    def over(self) -> int:
        """How far it is over the budget, whether or not the GM allows that."""
        return max(0, self.spent - self.budgeted)

    @property
    def left(self) -> int:
        """What can still be spent. It is negative if the sheet has more than the GM allows."""
        return self.budgeted + self.extra - self.spent


def tallies(sheet: Sheet) -> list[Tally]:
    """List a sheet's tallies. A monster has none, nor has anyone in a campaign with no budget."""
    budget, profile = sheet.campaign.budget, sheet.profile
    if budget is None or profile.short:
        return []
    found = (*_ranks(sheet, budget), *_optional_parts(sheet, budget), *_rank_limits(sheet, budget))
    return _with_allowances(sheet, found)


def rank_tallies(sheet: Sheet, budget: Budget) -> list[Tally]:
    """List only the tallies of ranks to spend: the general one, then one for each group."""
    return _with_allowances(sheet, _ranks(sheet, budget))


def left_of(sheet: Sheet, counted: Counted) -> int:
    """Return what is left to spend of one kind, apart from the groups' own ranks."""
    return sum(it.left for it in tallies(sheet) if it.counted is counted and not it.subject)


def group_of(budget: Budget, skill: Skill) -> GroupBudget | None:
    """Return the budget that is set aside for a skill's group, if there is one."""
    return next((each for each in budget.groups if each.group == skill.group), None)


def rank_range(sheet: Sheet, budget: Budget, skill: Skill) -> range:
    """Return the ranks that the budget lets a skill have on this sheet."""
    given = given_rank(sheet.profile, skill.id)
    if group := group_of(budget, skill):
        return range(0 if skill.parent else group.least, group.most + given + 1)
    favoured = bool(skill.group) and skill.group == sheet.profile.archetype
    most = highest_rank(budget, sheet.profile.level) + budget.favoured_extra * favoured
    return range(most + given + 1)


def _with_allowances(sheet: Sheet, found: Iterable[Tally]) -> list[Tally]:
    allowed = sheet.profile.allowances
    return [replace(it, extra=allowed[it.key]) if it.key in allowed else it for it in found]


def _gained(sheet: Sheet, budget: Budget) -> Levels:
    """Add up the ranks and feats that the sheet has gained since its starting level."""
    each, count = budget.levels or Levels(), max(0, sheet.profile.level - budget.level)
    return Levels(ranks=each.ranks * count, feats=each.feats * count)


def _ranks(sheet: Sheet, budget: Budget) -> Iterator[Tally]:
    spent = Counter[str]()
    for skill in (each for each in sheet.skills.values() if each.id in sheet.profile.ranks):
        bought = sheet.rank(skill.id) - given_rank(sheet.profile, skill.id)
        # A subskill costs only what it has above its parent.
        cost = max(0, bought - max(0, sheet.rank(skill.parent)))
        spent[skill.group if group_of(budget, skill) else ""] += cost
    yield Tally(Counted.RANKS, spent[""], budget.ranks + _gained(sheet, budget).ranks)
    for each in budget.groups:
        yield Tally(Counted.RANKS, spent[each.group], each.ranks, each.group, each.group)


def _rank_limits(sheet: Sheet, budget: Budget) -> Iterator[Tally]:
    for skill in sheet.skills.values():
        allowed, rank = rank_range(sheet, budget, skill), sheet.rank(skill.id)
        if skill.id in sheet.profile.ranks:
            yield Tally(Counted.RANK, rank, allowed.stop - 1, skill.id, named(skill.name))
        if allowed.start:
            yield Tally(Counted.SHORTFALL, allowed.start - rank, 0, skill.id, named(skill.name))


def _optional_parts(sheet: Sheet, budget: Budget) -> Iterator[Tally]:
    """Tally the parts of a sheet that only some campaigns have."""
    profile, campaign = sheet.profile, sheet.campaign
    if campaign.has_tricks:
        yield Tally(Counted.FEATS, len(sheet.feats), budget.feats + _gained(sheet, budget).feats)
    if campaign.has_advantages:
        yield Tally(Counted.ADVANTAGES, len(profile.advantages), budget.advantages)
    if campaign.has_levels:
        highest = budget.levels.highest if budget.levels else budget.level
        yield Tally(Counted.LEVEL, profile.level, highest)
    if campaign.game.has.focuses:
        yield Tally(Counted.FOCUSES, len(profile.focuses), budget.focuses)
        yield Tally(Counted.ABILITIES, len(profile.abilities), budget.abilities)
        for each in profile.abilities:
            most = budget.value_of_ability(weighted=each.weighted)
            yield Tally(Counted.ABILITY, each.value, most, each.id, named(each.name))
