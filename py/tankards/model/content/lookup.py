"""Skills, feats, Tricks and conditions, looked up by id."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.field_types import Entries, Public
from tankards.mechanics.tricks import Trick

Entry = TypeVar("Entry", Skill, Feat, Trick, Condition)


@dataclass(frozen=True, kw_only=True)
class Content:
    """Skills, feats, Tricks and conditions: a campaign's, a pack's, or a sheet's own copies."""

    skills: Public[Entries[Skill]] = ()
    feats: Public[Entries[Feat]] = ()
    tricks: Public[Entries[Trick]] = ()
    conditions: Public[Entries[Condition]] = ()

    @cached_property
    def skills_by_id(self) -> Mapping[str, Skill]:
        return {skill.id: skill for skill in self.skills}

    @cached_property
    def feats_by_id(self) -> Mapping[str, Feat]:
        return {feat.id: feat for feat in self.feats}

    @cached_property
    def tricks_by_id(self) -> Mapping[str, Trick]:
        return {trick.id: trick for trick in self.tricks}

    @cached_property
    def conditions_by_id(self) -> Mapping[str, Condition]:
        return {condition.id: condition for condition in self.conditions}

    def joined(self, other: "Content") -> "Content":
        """Return the entries of both; where both have an id, `other`'s version."""
        return Content(
            skills=tuple({**self.skills_by_id, **other.skills_by_id}.values()),
            feats=tuple({**self.feats_by_id, **other.feats_by_id}.values()),
            tricks=tuple({**self.tricks_by_id, **other.tricks_by_id}.values()),
            conditions=tuple({**self.conditions_by_id, **other.conditions_by_id}.values()),
        )

    def without(self, other: "Content") -> "Content":
        """Leave out each entry of which `other` has an identical copy."""

        def rest(entries: tuple[Entry, ...], by_id: Mapping[str, Entry]) -> tuple[Entry, ...]:
            return tuple(each for each in entries if by_id.get(each.id) != each)

        return Content(
            skills=rest(self.skills, other.skills_by_id),
            feats=rest(self.feats, other.feats_by_id),
            tricks=rest(self.tricks, other.tricks_by_id),
            conditions=rest(self.conditions, other.conditions_by_id),
        )

    def preferring(self, other: "Content") -> "Content":
        """Replace each entry that `other` also has with `other`'s version, and add none."""
        return Content(
            skills=tuple(other.skills_by_id.get(each.id, each) for each in self.skills),
            feats=tuple(other.feats_by_id.get(each.id, each) for each in self.feats),
            tricks=tuple(other.tricks_by_id.get(each.id, each) for each in self.tricks),
            conditions=tuple(other.conditions_by_id.get(each.id, each) for each in self.conditions),
        )
