"""An add-on pack: feats and Tricks, with any skills and conditions that they need."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, lineage, with_earlier
from tankards.mechanics.field_types import MAX_NAME, About, FromZero, Name
from tankards.mechanics.marks import Between
from tankards.mechanics.settings import SIDES_RANGE
from tankards.mechanics.tricks import Effect, GiveCondition, Trick, with_each_effect
from tankards.model.basics.ids import free_id, slug
from tankards.model.content.campaign import Campaign, allowing_tricks
from tankards.model.content.games import Game, game_name
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import skills_named_by

T = TypeVar("T", bound=Feat | Trick | Condition)


@dataclass(frozen=True, kw_only=True)
class Pack(Content):
    """Content for one game, which can be shared apart from a campaign.

    A campaign that has no Tricks yet takes over the `trick_die` that its DCs were written for. One
    whose budget gives a new character no feats takes over its `starting_feats`.
    """

    id: Name
    name: Name
    about: About = ""
    game: Game = Game.AVATAR
    trick_die: Annotated[int, Between(*SIDES_RANGE)] | None = None
    starting_feats: FromZero = 0


def borrowed(pack: Content, beside: Content | None = None) -> list[str]:
    """List in words what a pack refers to that is neither in it nor in `beside`."""
    held = (pack, beside or pack)
    wanted = {
        "skill": _skills_used(pack).difference(*(each.skills_by_id for each in held)),
        "feat": {each for feat in pack.feats for each in feat.needs.feats}.difference(
            *(each.feats_by_id for each in held)
        ),
        "Trick": {each for feat in pack.feats for each in feat.grants}.difference(
            *(each.tricks_by_id for each in held)
        ),
        "condition": _conditions_given(pack.tricks).difference(
            *(each.conditions_by_id for each in held)
        ),
    }
    return [f"the {kind} “{each}”" for kind, ids in wanted.items() for each in sorted(ids)]


def why_not_merge(campaign: Campaign, pack: Pack) -> str | None:
    """Say why the pack does not fit the campaign, or return None if it does."""
    if pack.game is not campaign.game:
        played = f"{campaign.name} is a campaign for {game_name(campaign.game)}"
        return f"{pack.name} is a pack for {game_name(pack.game)}, and {played}."
    if lacking := borrowed(pack, campaign):
        return f"{pack.name} needs {', '.join(lacking)}, which {campaign.name} does not have."
    return None


def merged(campaign: Campaign, pack: Pack) -> Campaign:
    """Return the campaign with the pack's entries added.

    A feat or Trick with the id and name of one in the campaign replaces it. A skill or a
    condition never does, since the campaign's other entries rely on it.
    """
    feat_ids = _free_ids(pack.feats_by_id, campaign.feats_by_id)
    trick_ids = _free_ids(pack.tricks_by_id, campaign.tricks_by_id)
    feats = (_renumbered_feat(feat, feat_ids, trick_ids) for feat in pack.feats)
    condition_ids = _free_ids(pack.conditions_by_id, campaign.conditions_by_id)
    tricks = (_renumbered_trick(trick, trick_ids, condition_ids) for trick in pack.tricks)
    conditions = (replace(each, id=condition_ids[each.id]) for each in pack.conditions)
    new_conditions = (each for each in conditions if each.id not in campaign.conditions_by_id)
    skills = (skill for skill in pack.skills if skill.id not in campaign.skills_by_id)
    return replace(
        _ready_for(campaign, pack),
        skills=(*campaign.skills, *skills),
        feats=_updated(campaign.feats, feats),
        tricks=_updated(campaign.tricks, tricks),
        conditions=(*campaign.conditions, *new_conditions),
    )


def pack_of(campaign: Campaign, skill_id: str) -> Pack:
    """Make a pack of a skill's feats and Tricks with all they need, to fit any of its game."""
    of_skill = (feat for feat in campaign.feats if feat.skill == skill_id)
    needed = {each.id for feat in of_skill for each in with_earlier(feat, campaign.feats_by_id)}
    feats = tuple(feat for feat in campaign.feats if feat.id in needed)
    granted = {each for feat in feats for each in feat.grants}
    tricks = tuple(t for t in campaign.tricks if t.skill == skill_id or t.id in granted)
    given = _conditions_given(tricks)
    conditions = tuple(each for each in campaign.conditions if each.id in given)
    used = _skills_used(Content(feats=feats, tricks=tricks, conditions=conditions))
    used = {each for skill in used for each in lineage(skill, campaign.skills_by_id)}
    name = campaign.skills_by_id[skill_id].name
    return Pack(
        id=f"{slug(campaign.id)}-{slug(skill_id)}"[:MAX_NAME],
        name=name,
        about=f"Feats and Tricks from {campaign.name}.",
        game=campaign.game,
        trick_die=campaign.settings.trick_die,
        skills=tuple(skill for skill in campaign.skills if skill.id in used),
        feats=feats,
        tricks=tricks,
        conditions=conditions,
    )


def _ready_for(campaign: Campaign, pack: Pack) -> Campaign:
    """Give the campaign the Trick Die and the feats to spend that a first pack brings."""
    settings, budget = campaign.settings, campaign.budget
    if pack.trick_die and not campaign.tricks:
        settings = replace(settings, trick_die=pack.trick_die)
    if budget and not budget.feats:
        budget = replace(budget, feats=pack.starting_feats)
    return replace(allowing_tricks(campaign), settings=settings, budget=budget)


def _skills_used(content: Content) -> set[str]:
    used = {skill.parent for skill in content.skills if skill.parent}
    used |= {each for feat in content.feats for each in (feat.skill, *feat.needs.ranks)}
    used |= {each.skill for one in content.conditions for each in one.changes if each.skill}
    return used.union(*map(skills_named_by, content.tricks))


def _conditions_given(tricks: Iterable[Trick]) -> set[str]:
    return {each for trick in tricks for each in trick.conditions_given}


def _free_ids(arriving: Mapping[str, T], held: Mapping[str, T]) -> dict[str, str]:
    """Choose an id for each arriving entry: its own, unless a differently named entry has it."""
    ids: dict[str, str] = {}
    for entry in arriving.values():
        if entry.id not in held or held[entry.id].name == entry.name:
            ids[entry.id] = entry.id
        else:
            others = {each.id for each in held.values() if each.name != entry.name}
            ids[entry.id] = free_id(entry.id, {*others, *arriving, *ids.values()})
    return ids


def _renumbered_feat(feat: Feat, feat_ids: Mapping[str, str], trick_ids: Mapping[str, str]) -> Feat:
    needs = replace(feat.needs, feats=tuple(feat_ids.get(each, each) for each in feat.needs.feats))
    grants = tuple(trick_ids.get(each, each) for each in feat.grants)
    return replace(feat, id=feat_ids[feat.id], needs=needs, grants=grants)


def _renumbered_trick(
    trick: Trick, trick_ids: Mapping[str, str], condition_ids: Mapping[str, str]
) -> Trick:
    def renumbered(effect: Effect) -> Effect:
        if isinstance(effect, GiveCondition):
            return replace(effect, condition=condition_ids.get(effect.condition, effect.condition))
        return effect

    return replace(with_each_effect(trick, renumbered), id=trick_ids[trick.id])


def _updated(held: Iterable[T], arriving: Iterable[T]) -> tuple[T, ...]:
    return tuple({each.id: each for each in (*held, *arriving)}.values())
