"""K8: what each further feat gives in each skill, and how far the campaign's budget lets it go."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tankards.mechanics.feats import Feat, Skill, lineage, pool_size, with_earlier
from tankards.mechanics.tricks import Trick
from tankards.model.character.tallies import Counted, left_of, rank_range
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet

NEVER = float("inf")  # as a level: the budget does not allow it at any


@dataclass(frozen=True)
class FeatCount:
    """A number of feats in a skill, with the pool that they give and the lowest level for them.

    The level counts what the feats need and the feats to spend. It takes advantages as given.
    """

    feats: int
    pool: int
    level: float


@dataclass(frozen=True)
class Benchmark:
    """A skill's easiest or hardest Trick, and the fewest of the pool's feats that it takes."""

    trick: Trick
    fewest_feats: int


@dataclass(frozen=True)
class Investment:
    """One skill from no feats to all that are offered. Its steps end where the pool is capped.

    `offered` counts the feats of its parents too (K2); those are the `inherited` ones.
    `benchmarks` holds its easiest and its hardest Trick, or only one if all share a DC.
    """

    skill: Skill
    offered: int
    inherited: int
    steps: tuple[FeatCount, ...]
    benchmarks: tuple[Benchmark, ...]
    sides: int

    @property
    def top(self) -> FeatCount:
        return self.steps[-1]

    @property
    def within_budget(self) -> FeatCount:
        """The last step that the budget does not rule out."""
        return [each for each in self.steps if each.level != NEVER][-1]


def investments(campaign: Campaign) -> list[Investment]:
    """List the skills that have feats or Tricks of their own, with the most feats first."""
    used = {each.skill for each in campaign.feats} | {each.skill for each in campaign.tricks}
    levels = _Levels(campaign)
    found = [_investment(campaign, each, levels) for each in campaign.skills if each.id in used]
    return sorted(found, key=lambda each: -each.offered)


def _investment(campaign: Campaign, skill: Skill, levels: "_Levels") -> Investment:
    skills, settings = campaign.skills_by_id, campaign.settings
    line = lineage(skill.id, skills)
    feats = [each for each in campaign.feats if each.skill in line]
    chains = [with_earlier(each, campaign.feats_by_id) for each in feats]
    # Any n of the feats include one that comes no sooner, and costs no less, than the nth here.
    opening = sorted(max(map(levels.for_needs_of, chain)) for chain in chains)
    elsewhere = sorted(sum(each.skill not in line for each in chain) for chain in chains)
    steps = [FeatCount(0, 1, levels.first)]
    for n in range(1, min(len(feats), settings.pool_cap - 1) + 1):
        level = max(opening[n - 1], levels.for_spending(n + elsewhere[n - 1]))
        steps.append(FeatCount(n, pool_size(skill.id, feats[:n], skills, settings), level))
    inherited = sum(each.skill != skill.id for each in feats)
    benchmarks = _benchmarks(campaign, skill, line)
    return Investment(skill, len(feats), inherited, tuple(steps), benchmarks, settings.trick_die)


def _benchmarks(campaign: Campaign, skill: Skill, line: list[str]) -> tuple[Benchmark, ...]:
    """Pick the Tricks with the lowest and the highest DC. Of equals, the one learnt soonest."""

    def fewest_feats(trick: Trick) -> int:
        granting = (each for each in campaign.feats if trick.id in each.grants)
        chains = (with_earlier(each, campaign.feats_by_id) for each in granting)
        return min((sum(each.skill in line for each in chain) for chain in chains), default=0)

    own = [each for each in campaign.tricks if each.skill == skill.id]
    dcs = sorted({each.dc for each in own})
    return tuple(
        min(
            (Benchmark(each, fewest_feats(each)) for each in own if each.dc == dc),
            key=lambda each: each.fewest_feats,
        )
        for dc in dict.fromkeys(dcs[:1] + dcs[-1:])
    )


class _Levels:
    """Finds the first level at which a campaign's budget allows something, or `NEVER`."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._budget = campaign, campaign.budget
        self.first = self._budget.level if self._budget else 1
        self._for_needs: dict[str, float] = {}
        self._for_spending: dict[int, float] = {}

    def for_needs_of(self, feat: Feat) -> float:
        """Return the level that a feat's own needs call for, earlier feats aside."""
        if feat.id not in self._for_needs:
            needed = feat.needs.level if self._campaign.has_levels else 0
            ranks = feat.needs.ranks
            self._for_needs[feat.id] = (
                self._first_with(lambda level: level >= needed and self._allows(ranks, level))
                if self._budget
                else max(self.first, needed)
            )
        return self._for_needs[feat.id]

    def for_spending(self, feats: int) -> float:
        """Return the level at which a character has so many feats to spend."""
        if self._budget and feats not in self._for_spending:
            self._for_spending[feats] = self._first_with(
                lambda level: left_of(self._blank_sheet(level), Counted.FEATS) >= feats
            )
        return self._for_spending.get(feats, self.first)

    def _first_with(self, allowed: Callable[[int], bool]) -> float:
        rules = self._budget and self._budget.levels
        levels = range(self.first, max(self.first, rules.highest if rules else 0) + 1)
        place = bisect_left(levels, True, key=allowed)
        return levels[place] if place < len(levels) else NEVER

    def _allows(self, ranks: Mapping[str, int], level: int) -> bool:
        return all(self._highest_rank(skill, level) >= rank for skill, rank in ranks.items())

    def _highest_rank(self, skill_id: str, level: int) -> int:
        """Return the most that a skill, or a parent that stands in for it, can have at a level."""
        assert self._budget is not None
        skills = self._campaign.skills_by_id
        line = (skills[each] for each in lineage(skill_id, skills) if each in skills)
        ranges = (rank_range(self._blank_sheet(level, it.group), self._budget, it) for it in line)
        return max((each.stop - 1 for each in ranges), default=0)

    def _blank_sheet(self, level: int, archetype: str = "") -> Sheet:
        profile = Profile("", "", level=level, archetype=archetype)
        return Sheet(profile, Content(), self._campaign)
