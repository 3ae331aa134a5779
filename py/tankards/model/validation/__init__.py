"""Problems in a campaign or pack that its types cannot show: references, cycles and bounds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import assert_never

from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.basics.limits import MAX_NAME
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind, entries_of
from tankards.model.content.lookup import Content
from tankards.model.content.pack import Pack
from tankards.model.validation import fields
from tankards.model.validation.budget import budget_problems
from tankards.model.validation.conditions import changeable_skills, condition_problems
from tankards.model.validation.profiles import (
    MAX_ENTRIES,
    profile_bounds_problems,
    profile_problems,
    skill_problems,
)
from tankards.model.validation.sample_encounters import sample_problems
from tankards.model.validation.tricks import trick_problems

__all__ = [
    "Problem",
    "campaign_problems",
    "content_problems",
    "entry_lists",
    "entry_problems",
    "feat_problems",
    "located_problems",
    "problems_with",
    "profile_bounds_problems",
    "ungranted",
    "warnings",
]

MAX_REVISION = 999_999
MAX_DEPTH = 10  # skills in a line of parents


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, and the entry that it is in.

    `text` names the field and the cause. A field of the campaign itself has no `kind`.
    """

    text: str
    kind: EntryKind | None = None
    entry: str = ""

    def __str__(self) -> str:
        place = f"{self.kind} {fields.quoted(self.entry)}, " if self.kind else ""
        return place + self.text


def campaign_problems(content: Campaign | Pack) -> list[str]:
    """List every problem as a sentence that names the entry, the field and the cause."""
    return [str(each) for each in located_problems(content)]


def located_problems(content: Campaign | Pack) -> list[Problem]:
    """List every problem with the entry that it is in."""
    if isinstance(content, Pack):
        return _too_many(content) or [*map(Problem, _heading(content)), *_content(content, None)]
    return problems_with(content, entry_problems)


def entry_problems(campaign: Campaign) -> list[Problem]:
    """List the problems in a campaign's lists and budget. It reads only its `entry_lists`."""
    return [*_content(campaign, campaign), *map(Problem, dict.fromkeys(budget_problems(campaign)))]


def entry_lists(campaign: Campaign) -> tuple[object, ...]:
    """Give a campaign's game, budget and lists: all but its own words and settings."""
    lists = (entries_of(campaign, kind) for kind in EntryKind)
    return (
        campaign.game,
        campaign.budget,
        campaign.rests,
        campaign.weapons,
        campaign.armor,
        *lists,
    )


def problems_with(
    campaign: Campaign, of_entries: Callable[[Campaign], list[Problem]]
) -> list[Problem]:
    """List every problem, with `of_entries` for the slow part, which an editor can cache."""
    return _too_many(campaign) or [*map(Problem, _own_fields(campaign)), *of_entries(campaign)]


def content_problems(content: Content) -> list[str]:
    """List problems of bounds and inside each Trick, but not references between entries."""
    return [str(each) for each in _too_many(content) or _content(content, None)]


def warnings(content: Content) -> list[str]:
    """List what is allowed, but is more often an oversight."""
    return [
        f"tricks {fields.quoted(trick.id)}: no feat grants it, so only the GM can give it."
        for trick in ungranted(content)
    ]


def ungranted(content: Content) -> list[Trick]:
    """List the Tricks that no feat grants."""
    granted = {each for feat in content.feats for each in feat.grants}
    return [trick for trick in content.tricks if trick.id not in granted]


def feat_problems(feat: Feat, known: Content | None) -> Iterator[str]:
    """Check one feat. Its references are checked only if `known` is given."""
    skills = known.skills_by_id if known else None
    feats = known.feats_by_id if known else None
    tricks = known.tricks_by_id if known else None
    needs = feat.needs
    yield from fields.filled("name", feat.name)
    yield from fields.text("chain", feat.chain, MAX_NAME)
    yield from fields.text("text", feat.text)
    yield from fields.reference("skill", "skill", feat.skill, skills)
    yield from fields.counted("needs.ranks", needs.ranks)
    yield from fields.numbers("needs.ranks", needs.ranks, skills)
    yield from fields.within("needs.level", needs.level, 0)
    yield from fields.references("needs.feats", "feat", needs.feats, feats)
    yield from fields.references("needs.advantages", "advantage", needs.advantages, None)
    yield from fields.references("grants", "Trick", feat.grants, tricks)


def _too_many(content: Content) -> list[Problem]:
    """Check only the lengths of the lists, so that an outsize one is refused quickly."""
    return [
        Problem(problem)
        for kind in EntryKind
        for problem in fields.counted(kind, entries_of(content, kind), MAX_ENTRIES)
    ]


def _heading(content: Campaign | Pack) -> Iterator[str]:
    yield from fields.filled("id", content.id)
    yield from fields.filled("name", content.name)
    yield from fields.text("about", content.about, fields.MAX_ABOUT)


def _own_fields(campaign: Campaign) -> Iterator[str]:
    yield from _heading(campaign)
    yield from fields.within("revision", campaign.revision, 1, MAX_REVISION)
    yield from fields.text("based_on", campaign.based_on, MAX_NAME)
    yield from fields.text("note", campaign.note)
    yield from news_problems(campaign)


def news_problems(campaign: Campaign) -> Iterator[str]:
    yield from fields.counted("news", campaign.news)
    for each in campaign.news:
        yield from fields.within("news, revision", each.revision, 1, MAX_REVISION)
        yield from fields.filled("news, text", each.text, fields.MAX_ABOUT)


def _content(content: Content, known: Campaign | None) -> Iterator[Problem]:
    for kind in EntryKind:
        yield from _of_kind(kind, content, known)


def _of_kind(kind: EntryKind, content: Content, known: Campaign | None) -> Iterator[Problem]:
    """Check one list. References to other entries are checked only in a `known` campaign."""
    skills = known.skills_by_id if known else None
    match kind:
        case EntryKind.SKILLS:
            parents = {each.id: [each.parent] for each in content.skills if each.parent}
            yield from _each(kind, content.skills, lambda each: skill_problems(each, skills))
            yield from _cycle(kind, "parent", parents) or _too_deep(content.skills_by_id)
        case EntryKind.FEATS:
            prerequisites = {each.id: each.needs.feats for each in content.feats}
            yield from _each(kind, content.feats, lambda each: feat_problems(each, known))
            yield from _cycle(kind, "needs.feats", prerequisites)
        case EntryKind.TRICKS:
            yield from _each(kind, content.tricks, lambda each: trick_problems(each, known))
        case EntryKind.CONDITIONS:
            named = changeable_skills(known) if known else None
            yield from _each(kind, content.conditions, lambda each: condition_problems(each, named))
        case EntryKind.CHARACTERS | EntryKind.FOES:
            if known:
                profiles = known.foes if kind is EntryKind.FOES else known.characters
                yield from _each(kind, profiles, lambda each: profile_problems(each, known))
        case EntryKind.ENCOUNTERS:
            if known:
                yield from _each(kind, known.encounters, lambda each: sample_problems(each, known))
        case _:
            assert_never(kind)


def _each(
    kind: EntryKind, entries: Sequence[fields.E], check: Callable[[fields.E], Iterable[str]]
) -> list[Problem]:
    found = [Problem(problem, kind, entry) for entry, problem in fields.own_ids(entries)]
    found += (Problem(problem, kind, entry.id) for entry in entries for problem in check(entry))
    return list(dict.fromkeys(found))


def _cycle(kind: EntryKind, field: str, graph: Mapping[str, Iterable[str]]) -> list[Problem]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        return [Problem(f"{field}: goes round in a cycle, {' → '.join(cycle)}.", kind, cycle[0])]
    return []


def _too_deep(skills: Mapping[str, Skill]) -> list[Problem]:
    ancestors = {each: each for each in skills}
    for _ in range(MAX_DEPTH):
        parents = ((each, skills[above].parent) for each, above in ancestors.items())
        ancestors = {each: parent for each, parent in parents if parent and parent in skills}
    problem = f"parent: subskills can be nested at most {MAX_DEPTH} deep."
    return [Problem(problem, EntryKind.SKILLS, each) for each in ancestors]
