"""Bringing a copy of a starter up to date with what the starter has and the copy lacks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from tankards.mechanics.limited_uses import Limited
from tankards.mechanics.tricks import Trick
from tankards.model.authoring import paths
from tankards.model.authoring.removal import removed
from tankards.model.content.budget import Rest
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind, entries_of

E = TypeVar("E", bound=CampaignEntry)
L = TypeVar("L", Trick, Rest)


def with_additions(copy: Campaign, starter: Campaign) -> Campaign:
    """The copy with each entry of the starter whose id it lacks, and the limits that it lacks.

    A skill that the table has removed stays out, and so does whatever belongs to that skill.
    """
    for skill in _lacking(copy.skills, starter.skills):
        starter = removed(starter, paths.SKILLS.item(skill.id))

    def joined(own: tuple[E, ...], offered: tuple[E, ...]) -> tuple[E, ...]:
        return (*own, *_lacking(own, offered))

    return replace(
        copy,
        feats=joined(copy.feats, starter.feats),
        tricks=joined(_with_limits(copy.tricks, starter.tricks), starter.tricks),
        rests=_with_limits(copy.rests, starter.rests),
        conditions=joined(copy.conditions, starter.conditions),
        characters=joined(copy.characters, starter.characters),
        foes=joined(copy.foes, starter.foes),
        encounters=joined(copy.encounters, starter.encounters),
    )


def additions(copy: Campaign, starter: Campaign) -> dict[EntryKind, tuple[CampaignEntry, ...]]:
    """List what `with_additions` would add, for each kind that would gain something."""
    after = with_additions(copy, starter)
    new = {kind: _lacking(entries_of(copy, kind), entries_of(after, kind)) for kind in EntryKind}
    return {kind: entries for kind, entries in new.items() if entries}


def limits_lacking(copy: Campaign, starter: Campaign) -> list[Limited]:
    """S5: list the limits that `with_additions` would put on the copy's own Tricks and rests."""
    before: tuple[Trick | Rest, ...] = (*copy.tricks, *copy.rests)
    after: tuple[Trick | Rest, ...] = (
        *_with_limits(copy.tricks, starter.tricks),
        *_with_limits(copy.rests, starter.rests),
    )
    return [
        new.limited for old, new in zip(before, after, strict=True) if new.limited and not old.uses
    ]


def _with_limits(own: tuple[L, ...], offered: tuple[L, ...]) -> tuple[L, ...]:
    limits = {each.id: each.uses for each in offered if each.uses}
    return tuple(
        replace(each, uses=limits[each.id]) if each.id in limits and not each.uses else each
        for each in own
    )


def _lacking(own: Iterable[E], offered: Iterable[E]) -> tuple[E, ...]:
    ids = {each.id for each in own}
    return tuple(each for each in offered if each.id not in ids)
