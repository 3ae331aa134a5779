"""Typed paths to one place inside a frozen campaign, for reading and rewriting it.

`TRICKS.item("wallrun").field(lambda trick: trick.dc)` is a `CampaignPath[int]`. A path is plain
data, so it can be a tap's argument, and is followed in the campaign as it is when the tap runs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

from tankards.mechanics.errors import IllegalMove, RulesError
from tankards.mechanics.marks import Size, field_types, marks_of
from tankards.model.basics.field_paths import field_name
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind

T = TypeVar("T")
V = TypeVar("V")

GONE = "That is no longer in the campaign."


@dataclass(frozen=True)
class CampaignPath(Generic[T]):
    """The steps from a campaign to a value of type `T` in it."""

    steps: tuple[str | int, ...] = ()

    def field(self, pick: Callable[[T], V]) -> "CampaignPath[V]":
        """Step into a field. `pick` must give one field of its argument, and do nothing else."""
        return CampaignPath((*self.steps, field_name(pick)))

    def item(self: "CampaignPath[tuple[V, ...]]", id_or_position: str | int) -> "CampaignPath[V]":
        """Step into a list."""
        return CampaignPath((*self.steps, id_or_position))

    def key(self: "CampaignPath[Mapping[str, V]]", key: str) -> "CampaignPath[V]":
        """Step into a mapping."""
        return CampaignPath((*self.steps, key))

    @property
    def entry(self) -> "CampaignPath[CampaignEntry]":
        """The path of the entry that this one leads into."""
        return CampaignPath(self.steps[:2])

    @property
    def is_inside_entry(self) -> bool:
        return len(self.steps) > 2 and not self.is_inside_budget

    @property
    def is_inside_budget(self) -> bool:
        return len(self.steps) > 1 and self.steps[:1] == BUDGET.steps


CAMPAIGN = CampaignPath[Campaign]()
SKILLS = CAMPAIGN.field(lambda campaign: campaign.skills)
FEATS = CAMPAIGN.field(lambda campaign: campaign.feats)
TRICKS = CAMPAIGN.field(lambda campaign: campaign.tricks)
CONDITIONS = CAMPAIGN.field(lambda campaign: campaign.conditions)
BUDGET = CAMPAIGN.field(lambda campaign: campaign.budget)
ENCOUNTERS = CAMPAIGN.field(lambda campaign: campaign.encounters)


def list_of(kind: EntryKind) -> CampaignPath[tuple[CampaignEntry, ...]]:
    """Return the path of the campaign's list of that kind."""
    return CampaignPath((kind.value,))


def read(campaign: Campaign, path: CampaignPath[T]) -> T:
    """Return the value at `path`, or raise `IllegalMove` if what held it is gone."""
    return cast(T, _along(campaign, path.steps)[-1])


def rewritten(campaign: Campaign, path: CampaignPath[T], rewrite: Callable[[T], T]) -> Campaign:
    """Return the campaign with the value at `path` rewritten.

    All that is off the path stays the same object, so its views need not be drawn again.
    """
    *holders, old = _along(campaign, path.steps)
    new = rewrite(old)
    for holder, step in zip(reversed(holders), reversed(path.steps), strict=True):
        new = _holding(holder, step, new)
    return cast(Campaign, new)


def appended(campaign: Campaign, path: CampaignPath[tuple[T, ...]], *new: T) -> Campaign:
    """Return the campaign with more items in the list at `path`, or raise `RulesError` if full."""
    *_, holder, old = _along(campaign, path.steps)
    owner: type = type(holder)
    for size in marks_of(field_types(owner)[str(path.steps[-1])], Size):
        if len(old) + len(new) > size.most:
            raise RulesError(f"This list can hold at most {size.most:,} entries.")
    return rewritten(campaign, path, lambda _: (*old, *new))


def without(campaign: Campaign, path: CampaignPath[T]) -> Campaign:
    """Return the campaign without the item of a list, or the key of a mapping, at `path`."""

    def dropped(holder: Any) -> Any:
        if isinstance(holder, Mapping):
            return {key: value for key, value in holder.items() if key != path.steps[-1]}
        position = _position(holder, path.steps[-1])
        return (*holder[:position], *holder[position + 1 :])

    return rewritten(campaign, CampaignPath(path.steps[:-1]), dropped)


def swapped(
    campaign: Campaign, path: CampaignPath[tuple[T, ...]], one: str, other: str
) -> Campaign:
    """Return the campaign with two items of the list at `path` in each other's place."""

    def swap(items: tuple[T, ...]) -> tuple[T, ...]:
        first, second = _position(items, one), _position(items, other)
        order = list(items)
        order[first], order[second] = order[second], order[first]
        return tuple(order)

    return rewritten(campaign, path, swap)


def _along(campaign: Campaign, steps: tuple[str | int, ...]) -> list[Any]:
    """List the campaign, and then the value that each step reaches."""
    values: list[Any] = [campaign]
    for step in steps:
        holder = values[-1]
        if isinstance(holder, tuple):
            values.append(holder[_position(holder, step)])
        elif isinstance(holder, Mapping):
            values.append(holder.get(step))
        elif hasattr(holder, str(step)):
            values.append(getattr(holder, str(step)))
        else:
            raise IllegalMove(GONE)
    return values


def _holding(holder: Any, step: str | int, new: Any) -> Any:
    if isinstance(holder, tuple):
        position = _position(holder, step)
        return (*holder[:position], new, *holder[position + 1 :])
    if isinstance(holder, Mapping):
        return {**holder, step: new}
    return replace(holder, **{str(step): new})


def _position(items: tuple[Any, ...], step: str | int) -> int:
    for position, item in enumerate(items):
        if step == (position if isinstance(step, int) else item.id):
            return position
    raise IllegalMove(GONE)
