"""Typed paths to one place inside a frozen campaign, for reading and rewriting it.

`TRICKS.item("wallrun").field(lambda trick: trick.dc)` is a `Path[int]`. A path is plain data, so
it can be a tap's argument, and is followed in the campaign as it is when the tap runs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, assert_never, cast

from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.field_names import field_name
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind

T = TypeVar("T")
V = TypeVar("V")

GONE = "That is no longer in the campaign."


@dataclass(frozen=True)
class Path(Generic[T]):
    """The steps from a campaign to a value of type `T` in it."""

    steps: tuple[str | int, ...] = ()

    def field(self, pick: Callable[[T], V]) -> "Path[V]":
        """Step into a field. `pick` must give one field of its argument, and do nothing else."""
        return Path((*self.steps, field_name(pick)))

    def item(self: "Path[tuple[V, ...]]", id_or_position: str | int) -> "Path[V]":
        """Step into a list."""
        return Path((*self.steps, id_or_position))

    def key(self: "Path[Mapping[str, V]]", key: str) -> "Path[V]":
        """Step into a mapping."""
        return Path((*self.steps, key))

    @property
    def entry(self) -> "Path[CampaignEntry]":
        """The path of the entry that this one leads into."""
        return Path(self.steps[:2])

    @property
    def is_inside_entry(self) -> bool:
        return len(self.steps) > 2 and not self.is_inside_budget

    @property
    def is_inside_budget(self) -> bool:
        return len(self.steps) > 1 and self.steps[:1] == BUDGET.steps


CAMPAIGN = Path[Campaign]()
SKILLS = CAMPAIGN.field(lambda campaign: campaign.skills)
FEATS = CAMPAIGN.field(lambda campaign: campaign.feats)
TRICKS = CAMPAIGN.field(lambda campaign: campaign.tricks)
CONDITIONS = CAMPAIGN.field(lambda campaign: campaign.conditions)
BUDGET = CAMPAIGN.field(lambda campaign: campaign.budget)
ENCOUNTERS = CAMPAIGN.field(lambda campaign: campaign.encounters)


def list_of(kind: EntryKind) -> Path[tuple[CampaignEntry, ...]]:
    """Give the path of the campaign's list of that kind."""
    match kind:
        case EntryKind.SKILLS:
            return Path(SKILLS.steps)
        case EntryKind.FEATS:
            return Path(FEATS.steps)
        case EntryKind.TRICKS:
            return Path(TRICKS.steps)
        case EntryKind.CONDITIONS:
            return Path(CONDITIONS.steps)
        case EntryKind.CHARACTERS:
            return CAMPAIGN.field(lambda campaign: campaign.characters)
        case EntryKind.FOES:
            return CAMPAIGN.field(lambda campaign: campaign.foes)
        case EntryKind.ENCOUNTERS:
            return Path(ENCOUNTERS.steps)
        case _:
            assert_never(kind)


def read(campaign: Campaign, path: Path[T]) -> T:
    """Give the value at `path`, or raise `IllegalMove` if what held it is gone."""
    return cast(T, _along(campaign, path.steps)[-1])


def rewritten(campaign: Campaign, path: Path[T], rewrite: Callable[[T], T]) -> Campaign:
    """Give the campaign with the value at `path` rewritten.

    All that is off the path stays the same object, so its views need not be drawn again.
    """
    *holders, old = _along(campaign, path.steps)
    new = rewrite(old)
    for holder, step in zip(reversed(holders), reversed(path.steps), strict=True):
        new = _holding(holder, step, new)
    return cast(Campaign, new)


def without(campaign: Campaign, path: Path[T]) -> Campaign:
    """Give the campaign without the item of a list, or the key of a mapping, at `path`."""

    def dropped(holder: Any) -> Any:
        if isinstance(holder, Mapping):
            return {key: value for key, value in holder.items() if key != path.steps[-1]}
        position = _position(holder, path.steps[-1])
        return (*holder[:position], *holder[position + 1 :])

    return rewritten(campaign, Path(path.steps[:-1]), dropped)


def swapped(campaign: Campaign, path: Path[tuple[T, ...]], one: str, other: str) -> Campaign:
    """Give the campaign with two items of the list at `path` in each other's place."""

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
