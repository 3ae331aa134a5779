"""S5: Tricks, abilities and rests that work only so many times, and the count of their uses."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated

from tankards.mechanics.field_types import MAX_ENTRIES, MAX_VALUE, FromOne, SavedText
from tankards.mechanics.marks import Size, Strictness


class Per(Enum):
    """The stretch of play in which uses are counted."""

    FIGHT = "fight"  # the time from one fight to the next counts as one too
    REST = "rest"  # from one rest to the next


@dataclass(frozen=True)
class Uses:
    """How often something works: so many `times` for its user, or else for each target."""

    times: FromOne = 1
    per: Per = Per.FIGHT
    each_target: bool = False


class Sort(Enum):
    """What can have limited uses."""

    TRICK = "trick"
    ABILITY = "ability"
    REST = "rest"


@dataclass(frozen=True)
class Limited:
    """A Trick, ability or rest that has limited uses."""

    sort: Sort
    id: str
    name: str
    uses: Uses

    @property
    def how_often(self) -> str:
        return how_often(self.uses, of_rest=self.sort is Sort.REST)


@dataclass(frozen=True)
class UseCount:
    """How many `times` a fighter has used something: in all, or on the fighter with id `target`.

    Someone who was only named on a sheet has `typed_id` of that name.
    """

    sort: Sort
    of: SavedText  # its id
    per: Per
    times: FromOne = 1
    target: SavedText = ""
    target_name: SavedText = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.sort.value, self.of, self.target

    def is_on(self, target: str, name: str) -> bool:
        """Whether it counts uses on this fighter: by id, or by name if one was only named."""
        was_typed, is_typed = self.target == typed_id(self.target_name), target == typed_id(name)
        if was_typed == is_typed:
            return self.target == target
        typed, full = (self.target_name, name) if was_typed else (name, self.target_name)
        return self.target == target or _stands_for(typed, full)


UseCounts = Annotated[tuple[UseCount, ...], Size(MAX_ENTRIES, Strictness.SAVED)]


def typed_id(name: str) -> str:
    """Return the id of someone whom a sheet knows only by a typed name."""
    return name.casefold()


def _stands_for(typed: str, name: str) -> bool:
    """Whether a typed name is this one, or its first words. "Bandit" is not "Bandit 2"."""
    short, full = typed.casefold().split(), name.casefold().split()
    is_numbered = len(full) > len(short) and full[-1].isdecimal()
    return bool(short) and full[: len(short)] == short and not is_numbered


def times_text(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def how_often(uses: Uses, *, of_rest: bool = False) -> str:
    """Word a limit, as in "once for each target between rests"."""
    by_fight = "between fights" if of_rest else "in a fight"
    stretch = by_fight if uses.per is Per.FIGHT else "between rests"
    return f"{times_text(uses.times)}{' for each target' * uses.each_target} {stretch}"


def counts_of(counts: UseCounts, limited: Limited) -> list[UseCount]:
    """List the counts of one thing's uses. There are several if it is counted for each target."""
    return [each for each in counts if each.sort is limited.sort and each.of == limited.id]


def why_used_up(
    counts: UseCounts, limited: Limited | None, target: str = "", name: str = ""
) -> str | None:
    """Why something can be used no more: on the `target` of this `name`, or else at all."""
    if limited is None or limited.uses.each_target != bool(target):
        return None
    times = sum(each.times for each in counts_of(counts, limited) if each.is_on(target, name))
    if times < limited.uses.times:
        return None
    return f"Used up: {limited.name} works {limited.how_often}."


def with_use(counts: UseCounts, limited: Limited, target: str = "", name: str = "") -> UseCounts:
    """Count a use on this `target`, or without one, a use as such. The limit says which counts."""
    if limited.uses.each_target != bool(target):
        return counts
    before = sum(each.times for each in counts_of(counts, limited) if each.target == target)
    times = min(before + 1, MAX_VALUE)
    new = UseCount(limited.sort, limited.id, limited.uses.per, times, target, name)
    return tuple({each.key: each for each in (*counts, new)}.values())[-MAX_ENTRIES:]


def with_use_returned(counts: UseCounts, returned: UseCount) -> UseCounts:
    """Take one use off a count, as the GM may allow."""
    lowered = (replace(it, times=it.times - 1) if it.key == returned.key else it for it in counts)
    return tuple(each for each in lowered if each.times)


def after_fight(counts: UseCounts) -> UseCounts:
    """The counts that outlast the start or the end of a fight."""
    return tuple(each for each in counts if each.per is not Per.FIGHT)


def after_rest(counts: UseCounts, rest: Limited | None) -> UseCounts:
    """A rest returns every use. One that is limited itself is counted, and returns no rest's."""
    if rest is None:
        return ()
    return with_use(tuple(each for each in counts if each.sort is Sort.REST), rest)
