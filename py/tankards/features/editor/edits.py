"""Changing a campaign's fields and lists. Each edit is saved at once and can be undone."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Enum
from typing import TypeVar

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, campaigns
from tankards.mechanics.conditions import Stat, StatChange
from tankards.mechanics.field_types import MAX_TEXT
from tankards.mechanics.origin import Origin
from tankards.mechanics.tricks import Effect, GiveCondition
from tankards.model.authoring import paths, templates
from tankards.model.authoring.parts import TrickPart
from tankards.model.authoring.paths import CONDITIONS, FEATS, TRICKS, CampaignPath
from tankards.model.authoring.removal import removed
from tankards.model.basics.limits import require_length
from tankards.model.content.campaign import Campaign

T = TypeVar("T")
E = TypeVar("E", bound=Enum)
P = TypeVar("P", bound=TrickPart)


def put(app: App, campaign_id: str, path: CampaignPath[T], value: T) -> None:
    """Set a field. A burst of changes to it is one step of undo."""
    rewrite(app, campaign_id, path, lambda _: value, merge_key=path)


def write(app: App, campaign_id: str, path: CampaignPath[str], text: str) -> None:
    """Set a text. One too long for its field is kept and marked, so that it can be shortened."""
    require_length("A text", text, MAX_TEXT)
    put(app, campaign_id, path, text)


def choose(app: App, campaign_id: str, path: CampaignPath[E], value: str) -> None:
    """Set a field to the member of its enum that has this value."""
    rewrite(app, campaign_id, path, lambda old: type(old)(value), merge_key=path)


def include(app: App, campaign_id: str, path: CampaignPath[tuple[str, ...]], name: str) -> None:
    """Add to a list of ids or names. A picker sends "" for its first line, which adds nothing."""
    if name and name not in paths.read(campaigns.required(app, campaign_id), path):
        append(app, campaign_id, path, name)


def exclude(app: App, campaign_id: str, path: CampaignPath[tuple[str, ...]], name: str) -> None:
    """Take an id or a name out of a list."""
    rewrite(app, campaign_id, path, lambda old: _except(old, name))


def grant(app: App, campaign_id: str, trick_id: str, feat_id: str) -> None:
    """Make a feat grant a Trick."""
    if feat_id:
        include(app, campaign_id, FEATS.item(feat_id).field(lambda feat: feat.grants), trick_id)


def need_rank(app: App, campaign_id: str, feat_id: str, skill_id: str) -> None:
    """Make a feat need one rank in a skill."""
    if skill_id:
        needs = FEATS.item(feat_id).field(lambda feat: feat.needs)
        put(app, campaign_id, needs.field(lambda needs: needs.ranks).key(skill_id), 1)


def add_effect(
    app: App, campaign_id: str, trick_id: str, path: CampaignPath[tuple[Effect, ...]], kind: str
) -> None:
    """Add a new effect to one of a Trick's lists. `kind` is a key of `EFFECT_KINDS`."""
    if kind:
        campaign, at = campaigns.required(app, campaign_id), TRICKS.item(trick_id)
        trick, new = templates.effects(
            campaign,
            paths.read(campaign, at),
            templates.EFFECT_KINDS[kind],
            always=path == at.field(lambda trick: trick.effects),
        )
        campaign = paths.rewritten(campaign, at, lambda _: trick)
        _save(app, paths.appended(campaign, path, *new), path)


def give_condition(
    app: App, campaign_id: str, path: CampaignPath[GiveCondition], condition_id: str
) -> None:
    """Make an effect give another condition."""
    campaign = campaigns.required(app, campaign_id)
    new = paths.read(campaign, CONDITIONS.item(condition_id))
    rewrite(app, campaign_id, path, lambda old: templates.giving(campaign, old, new))


def add_change(
    app: App, campaign_id: str, path: CampaignPath[tuple[StatChange, ...]], stat: str
) -> None:
    """Make a condition change one more number. `stat` is the value of a `Stat`."""
    if stat:
        new = templates.stat_change(campaigns.required(app, campaign_id), Stat(stat))
        append(app, campaign_id, path, new)


def drop(app: App, campaign_id: str, path: CampaignPath[T]) -> None:
    """Remove an item that nothing else refers to: an effect, a change, or a needed rank."""
    _save(app, paths.without(campaigns.required(app, campaign_id), path), path)


def remove_part(app: App, campaign_id: str, path: CampaignPath[P]) -> None:
    """Remove a part of a Trick, with all that refers to it."""
    _save(app, removed(campaigns.required(app, campaign_id), path), path)


def swap(
    app: App, campaign_id: str, path: CampaignPath[tuple[T, ...]], one: str, other: str
) -> None:
    """Make two items of a list change places."""
    edited = paths.swapped(campaigns.required(app, campaign_id), path, one, other)
    campaign_edits.save(app, edited, "Change the order")


def rewrite(
    app: App,
    campaign_id: str,
    path: CampaignPath[T],
    how: Callable[[T], T],
    merge_key: Hashable = None,
) -> None:
    """Rewrite the value at `path` in the campaign as it is now, and save any change."""
    campaign = campaigns.required(app, campaign_id)
    edited = paths.rewritten(campaign, path, how)
    if edited != campaign:
        _save(app, edited, path, merge_key)


def append(app: App, campaign_id: str, path: CampaignPath[tuple[T, ...]], new: T) -> None:
    """Add an item to the end of a list, or raise `RulesError` if it is full."""
    _save(app, paths.appended(campaigns.required(app, campaign_id), path, new), path)


def _save(app: App, edited: Campaign, path: CampaignPath[T], merge_key: Hashable = None) -> None:
    """Save an edit, and mark the entry that it changed as the table's own."""
    label = "Change the campaign"
    if path.is_inside_entry:
        edited = paths.rewritten(edited, path.entry, lambda old: replace(old, origin=Origin.OWN))
        label = f"Edit {paths.read(edited, path.entry).name}"
    elif path.is_inside_budget and edited.budget:
        edited = replace(edited, budget=replace(edited.budget, origin=Origin.OWN))
    campaign_edits.save(app, edited, label, merge_key)


def _except(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)
