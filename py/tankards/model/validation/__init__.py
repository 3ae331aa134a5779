"""Whether a campaign, a pack or a sheet is finished enough to be shared."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from tankards.mechanics.marks import Strictness, field_types
from tankards.mechanics.tricks import Trick
from tankards.model import invariants
from tankards.model.basics.checker import Checker, path_in
from tankards.model.basics.field_paths import Field, Item
from tankards.model.basics.problems import Cycle, Problem, Statement, quoted
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind
from tankards.model.content.lookup import Content
from tankards.model.content.pack import Pack
from tankards.model.content.profile import Profile
from tankards.model.validation.rules import RULES, SCOPES, in_campaign

MAX_DEPTH = 10  # skills in a line of parents
BUDGET_FIELDS = ("budget", "rests", "weapons", "armor")
_LIST_FIELDS = (*(kind.value for kind in EntryKind), *BUDGET_FIELDS)

FINISHED = Checker(Strictness.FINISHED, [invariants.RULES, RULES], SCOPES)
_SHARED = Checker(Strictness.SHARED, [invariants.RULES])


def campaign_problems(content: Campaign | Pack) -> list[Problem]:
    """List every problem. A pack's references are not checked, as they may lead outside it."""
    if isinstance(content, Pack):
        return [*FINISHED.problems(content), *_cycles(content)]
    return [*heading_problems(content), *list_problems(content)]


def heading_problems(campaign: Campaign) -> list[Problem]:
    """List the problems outside a campaign's lists and budget, which is quick."""
    names = (name for name in field_types(Campaign) if name not in _LIST_FIELDS)
    return FINISHED.in_fields(campaign, names)


def list_problems(campaign: Campaign) -> list[Problem]:
    """List the problems in a campaign's lists and budget. It reads only its `entry_lists`."""
    return [*FINISHED.in_fields(campaign, _LIST_FIELDS, in_campaign(campaign)), *_cycles(campaign)]


def entry_lists(campaign: Campaign) -> tuple[object, ...]:
    """Return a campaign's game, budget and lists: all but its own words and settings."""
    return campaign.game, *(getattr(campaign, name) for name in _LIST_FIELDS)


def budget_problems(campaign: Campaign) -> list[Problem]:
    """List the problems in a campaign's budget, rests, weapons and armor."""
    return FINISHED.in_fields(campaign, BUDGET_FIELDS, in_campaign(campaign))


def entry_problems(entry: CampaignEntry, campaign: Campaign) -> list[Problem]:
    """List the problems in one entry of a campaign, with paths that start at the entry."""
    return FINISHED.problems(entry, scope=in_campaign(campaign))


def content_problems(content: Content) -> list[Problem]:
    """List the problems in a sheet's own copies, whose references may lead outside them."""
    return [*FINISHED.problems(content, Content), *_cycles(content)]


def profile_bounds_problems(profile: Profile) -> list[Problem]:
    """Check only bounds and repeated ids, so that a sheet that is half filled in passes."""
    return _SHARED.problems(profile)


def entry_with(problem: Problem) -> tuple[EntryKind, str] | None:
    """Return the kind and id of the entry that a campaign's problem is in, if it is in one."""
    match problem.path:
        case (Field(_, name), Item(_, str(entry_id)), *_) if name not in BUDGET_FIELDS:
            return EntryKind(name), entry_id
    return None


def warnings(content: Content) -> list[str]:
    """List what is allowed, but is more often an oversight."""
    return [
        f"tricks {quoted(trick.id)}: no feat grants it, so only the GM can give it."
        for trick in ungranted(content)
    ]


def ungranted(content: Content) -> list[Trick]:
    """List the Tricks that no feat grants."""
    granted = {each for feat in content.feats for each in feat.grants}
    return [trick for trick in content.tricks if trick.id not in granted]


def _cycles(content: Content) -> list[Problem]:
    parents = {each.id: [each.parent] for each in content.skills if each.parent}
    needs = {each.id: each.needs.feats for each in content.feats}
    in_skills = _cycle(content, parents, "skills", "parent") or _too_deep(content)
    return in_skills + _cycle(content, needs, "feats", "needs", "feats")


def _cycle(
    content: Content, graph: Mapping[str, Iterable[str]], listed: str, *field: str
) -> list[Problem]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        ids = tuple(error.args[1][::-1])
        position = [each.id for each in getattr(content, listed)].index(ids[0])
        return [Problem(path_in(content, listed, position, *field), Cycle(ids))]
    return []


def _too_deep(content: Content) -> list[Problem]:
    skills, ancestors = content.skills_by_id, dict(enumerate(content.skills))
    for _ in range(MAX_DEPTH):
        parents = ((position, above.parent) for position, above in ancestors.items())
        ancestors = {position: skills[it] for position, it in parents if it and it in skills}
    cause = Statement(f"subskills can be nested at most {MAX_DEPTH} deep.")
    return [Problem(path_in(content, "skills", each, "parent"), cause) for each in ancestors]
