"""Mistakes in a campaign that its types cannot show: broken references, cycles and bounds."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Protocol

from tankards.mechanics.actions import Action
from tankards.mechanics.errors import RulesError
from tankards.mechanics.feats import Feat
from tankards.mechanics.notation import parse_damage
from tankards.mechanics.tricks import (
    DAMAGE,
    REACH,
    TARGETS,
    Add,
    AttackBonus,
    CostInitiative,
    GrantCheck,
    Trick,
)
from tankards.table.campaign import Campaign
from tankards.table.library import Library
from tankards.table.limits import MAX_COUNTER, MAX_NAME, MAX_VALUE
from tankards.table.profile import ARCHETYPES, Profile
from tankards.table.sheet import Sheet, skills_named_by


class _Entry(Protocol):
    @property
    def id(self) -> str: ...


def mistakes(campaign: Campaign) -> list[str]:
    """Each names the entry, the field and the cause."""
    found = [*_ids("campaign", [campaign]), *_ids("skills", campaign.skills)]
    found += [*_ids("feats", campaign.feats), *_ids("tricks", campaign.tricks)]
    found += _cycle("skills", "parent", {each.id: [each.parent] for each in campaign.skills})
    found += _cycle("feats", "needs.feats", {each.id: each.needs.feats for each in campaign.feats})
    for skill in campaign.skills:
        parents = [skill.parent] if skill.parent else []
        found += _at("skills", skill, _known("parent", "skill", parents, campaign.skills_by_id))
    for feat in campaign.feats:
        found += _at("feats", feat, _feat(feat, campaign))
    for trick in campaign.tricks:
        found += _at("tricks", trick, _trick(trick, campaign))
    for table, profiles in (("characters", campaign.characters), ("foes", campaign.foes)):
        found += _ids(table, profiles)
        for profile in profiles:
            found += _at(table, profile, _profile(profile, campaign))
    return found


def _at(table: str, entry: _Entry, problems: Iterable[str]) -> list[str]:
    return [f"{table} “{entry.id}”, {problem}" for problem in problems]


def _ids(table: str, entries: Iterable[_Entry]) -> Iterator[str]:
    for entry_id, count in Counter(entry.id for entry in entries).items():
        if not entry_id.strip() or len(entry_id) > MAX_NAME:
            yield f"{table} “{entry_id}”, id: must have 1 to {MAX_NAME} characters."
        if count > 1:
            yield f"{table} “{entry_id}”, id: is used {count} times."


def _known(field: str, kind: str, ids: Iterable[str], known: Container[str]) -> Iterator[str]:
    return (f"{field}: there is no {kind} “{each}”." for each in ids if each not in known)


def _within(field: str, values: Iterable[int], least: int, most: int) -> Iterator[str]:
    wrong = (value for value in values if not least <= value <= most)
    return (f"{field}: must be from {least} to {most}, not {value}." for value in wrong)


def _cycle(table: str, field: str, graph: Mapping[str, Iterable[str]]) -> Iterator[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        yield f"{table} “{cycle[0]}”, {field}: goes round in a cycle, {' → '.join(cycle)}."


def _feat(feat: Feat, campaign: Campaign) -> Iterator[str]:
    yield from _known("skill", "skill", [feat.skill], campaign.skills_by_id)
    yield from _known("needs.ranks", "skill", feat.needs.ranks, campaign.skills_by_id)
    yield from _known("needs.feats", "feat", feat.needs.feats, campaign.feats_by_id)
    yield from _known("grants", "Trick", feat.grants, campaign.tricks_by_id)


def _trick(trick: Trick, campaign: Campaign) -> Iterator[str]:
    yield from _known("skill", "skill", sorted(skills_named_by(trick)), campaign.skills_by_id)
    yield from _within("dc", [trick.dc], 1, MAX_VALUE)
    yield from _within("initiative_cost", [trick.initiative_cost], 0, MAX_VALUE)
    for table in ("quantities", "forms", "shared_limits", "upgrades"):
        yield from _ids(table, getattr(trick, table))
    limits = [each.limit for each in trick.upgrades if each.limit is not None]
    yield from _within("limit", limits + [each.limit for each in trick.shared_limits], 1, MAX_VALUE)
    shared = [each.shared_limit for each in trick.upgrades if each.shared_limit]
    yield from _known("shared_limit", "shared limit", shared, {s.id for s in trick.shared_limits})
    for quantity in trick.quantities:
        if "{n}" not in quantity.text:
            yield f"quantities “{quantity.id}”, text: must hold {{n}}, where the number goes."
    if trick.attack:
        yield from _within("attack", [trick.attack.damage, trick.attack.reach], 0, MAX_COUNTER)
        yield from _within("attack.targets", [trick.attack.targets], 1, MAX_VALUE)
        if trick.action is Action.SIDE:
            yield "action: an attack can never be a Side action."
    yield from _effects(trick)


def _effects(trick: Trick) -> Iterator[str]:
    quantities = {each.id for each in trick.quantities}
    quantities |= {DAMAGE, REACH, TARGETS} if trick.attack else set()
    for effect in trick.every_effect:
        match effect:
            case Add(quantity):
                yield from _known("effects", "quantity", [quantity], quantities)
            case AttackBonus() if not trick.attack:
                yield "effects: adds to an attack, but the Trick has no attack."
            case GrantCheck(penalty=amount):
                yield from _within("penalty", [amount], 0, MAX_VALUE)
            case CostInitiative(cost):
                yield from _within("cost", [cost], 0, MAX_VALUE)


def _profile(profile: Profile, campaign: Campaign) -> Iterator[str]:
    skills = Sheet(profile, Library(), campaign).skills
    for field in ("ranks", "focuses", "defence_modifiers"):
        yield from _known(field, "skill", getattr(profile, field), skills)
    yield from _within("ranks", profile.ranks.values(), -MAX_VALUE, MAX_VALUE)
    yield from _within("health", [profile.health], 0, MAX_COUNTER)
    yield from _known("feats", "feat", profile.feats, campaign.feats_by_id)
    if len(set(profile.feats)) < len(profile.feats):
        yield "feats: a feat can be taken only once."
    yield from _known("tricks", "Trick", profile.tricks, campaign.tricks_by_id)
    yield from _known("archetype", "archetype", [profile.archetype], ("", *ARCHETYPES))
    for table in ("attacks", "abilities", "skills"):
        yield from _ids(table, getattr(profile, table))
    for attack in profile.attacks:
        yield from _at("attacks", attack, _known("skill", "skill", [attack.skill], skills))
        try:
            parse_damage(attack.damage or "0")
        except RulesError as error:
            yield f"attacks “{attack.id}”, damage: cannot read “{attack.damage}”. {error}"
