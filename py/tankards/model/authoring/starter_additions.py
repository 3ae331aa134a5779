"""Bringing a copy of a starter up to date with what the starter has and the copy lacks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from tankards.model.authoring import paths
from tankards.model.authoring.removal import removed
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind, entries_of

E = TypeVar("E", bound=CampaignEntry)


def with_additions(copy: Campaign, starter: Campaign) -> Campaign:
    """The copy with each entry of the starter whose id it lacks. Its own stay as they are.

    A skill that the table has removed stays out, and so does whatever belongs to that skill.
    """
    for skill in _lacking(copy.skills, starter.skills):
        starter = removed(starter, paths.SKILLS.item(skill.id))

    def joined(own: tuple[E, ...], offered: tuple[E, ...]) -> tuple[E, ...]:
        return (*own, *_lacking(own, offered))

    return replace(
        copy,
        feats=joined(copy.feats, starter.feats),
        tricks=joined(copy.tricks, starter.tricks),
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


def _lacking(own: Iterable[E], offered: Iterable[E]) -> tuple[E, ...]:
    ids = {each.id for each in own}
    return tuple(each for each in offered if each.id not in ids)
