"""A character's purse and things, stored so that changes made on two devices both count.

Amounts are a PN-counter. Each copy of the character has its own two entries in the `ledger`: all
that it has ever added, and all that it has taken away. No other copy raises those, so of two values
the higher is right. Coins that are handed over have an entry of their own: see `parcels`.

No list here has a limit as it is read, since a merge could keep to one only by dropping something.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import (
    MAX_COUNTER,
    MAX_ENTRIES,
    MAX_TOTAL,
    MAX_VALUE,
    ById,
    Count,
    DocumentId,
    Highest,
    Phrase,
    Word,
)
from tankards.mechanics.marks import length_of
from tankards.model.basics.limits import clamped, require_length, require_room
from tankards.model.character.things import Thing
from tankards.model.content.loot import MOST_OF_A_KIND, Amount, Goods, stacked
from tankards.model.content.profile import Profile

ADDED, TAKEN = "+", "-"
LONGEST_NAME = length_of(Phrase)
RANKS = (Amount.WEALTH, Amount.INFAMY)
ON_THE_PROFILE = (Amount.TOKENS, *RANKS)
_GIVEN = "given:"  # starts the key of an allowance


@dataclass(frozen=True)
class Parcel:
    """Coins or things that have left a sheet, and wait for the GM's device to pass them on.

    Both purses hold the coins under `account`, so a parcel that is delivered twice counts once.
    """

    id: DocumentId
    to: DocumentId
    to_name: Word
    things: ById[Thing] = ()
    coins: Count = 0
    account: Word = ""


@dataclass(frozen=True)
class Belongings:
    """A character's purse, its things, and the Tokens, Wealth and Infamy that it was given."""

    ledger: Highest[Mapping[Word, Count]] = field(default_factory=dict)
    things: ById[Thing] = ()
    parcels: ById[Parcel] = ()

    @property
    def coins(self) -> int:
        """What is in the purse. It is below 0 if two devices have spent the same coins."""
        return self.total(Amount.COINS)

    @property
    def goods(self) -> tuple[Goods, ...]:
        """The things carried, with those of one name counted together."""
        return stacked(Goods(each.name, each.count) for each in self.things)

    def total(self, amount: Amount) -> int:
        """Add up the ledger's entries for one amount."""
        return sum(
            number if key.endswith(ADDED) else -number
            for key, number in self.ledger.items()
            if key.partition(" ")[0] == amount.value
        )

    def count_of(self, name: str) -> int:
        return sum(each.count for each in self.things if _is_named(each, name))

    def adding(self, amount: Amount, number: int, account: str) -> "Belongings":
        """Add to an amount, or take from it. Only one copy may ever use an `account`."""
        key = ledger_key(amount, account, ADDED if number > 0 else TAKEN)
        return self.raised_to(key, self.ledger.get(key, 0) + abs(number))

    def raised_to(self, key: str, total: int) -> "Belongings":
        """Raise an entry of the ledger, unless it is that high already."""
        if total > MAX_TOTAL:
            raise IllegalMove("That is more than a purse can count.")
        if total <= self.ledger.get(key, 0):
            return self
        return replace(self, ledger={**self.ledger, key: total})

    def gone_back_to(self, earlier: "Belongings", account: str) -> "Belongings":
        """Restore earlier belongings, entering the difference in each amount in this `account`.

        No other entry of the ledger may fall, since its own copy counts on from it. What is on its
        way stays so, and what has been delivered is not sent again.
        """
        after = replace(self, things=earlier.things)
        for amount in Amount:
            after = after.adding(amount, earlier.total(amount) - self.total(amount), account)
        return after

    def with_things(self, things: Iterable[Thing]) -> "Belongings":
        """Add things, but none whose id is there."""
        held_ids = {each.id for each in self.things}
        return replace(self, things=(*self.things, *(it for it in things if it.id not in held_ids)))

    def with_new_things(self, things: Iterable[Thing]) -> "Belongings":
        """Add things, or raise a `RulesError` if they do not fit."""
        after = self.with_things(things)
        require_room("kinds of thing on a sheet", len(after.goods))
        if len(after.things) > MAX_ENTRIES:  # which only merges and parcels may pass
            raise IllegalMove("That sheet has no room for more things.")
        return after

    def with_goods(self, goods: Goods, thing_id: str) -> "Belongings":
        """Add things that were typed, or raise a `RulesError` if they do not fit."""
        require_length("A thing's name", goods.name, LONGEST_NAME)
        return self.with_new_things([Thing(thing_id, goods.name, goods.count)])

    def without_goods(self, goods: Goods) -> "Belongings":
        """Use things up, the oldest first, or raise `IllegalMove` if there are too few."""
        taken = self._taken(goods)
        left = (replace(it, count=it.count - taken[it.id]) for it in self.things)
        return replace(self, things=tuple(each for each in left if each.count))

    def handing(self, goods: Goods, new_id: str) -> tuple["Belongings", tuple[Thing, ...]]:
        """Return what is left once things are handed over, and those things under new ids."""
        taken = self._taken(goods)
        left = (rest for it in self.things for rest in it.without(it.numbers[: taken[it.id]]))
        sources = (each for each in self.things if taken[each.id])
        handed = (it.handed(taken[it.id], f"{new_id}{n or ''}") for n, it in enumerate(sources))
        return replace(self, things=tuple(left)), tuple(handed)

    def _taken(self, goods: Goods) -> dict[str, int]:
        """Say how many each entry gives of these goods, by its id, the oldest first."""
        if self.count_of(goods.name) < goods.count:
            raise IllegalMove(f"The sheet no longer has {goods.text}.")
        taken, wanted = {}, goods.count
        for each in self.things:
            taken[each.id] = min(wanted, each.count) if _is_named(each, goods.name) else 0
            wanted -= taken[each.id]
        return taken

    def with_count(self, name: str, count: int, new_id: str) -> "Belongings":
        """Set how many there are of a thing that is carried."""
        more = count - self.count_of(name)
        if more <= 0:
            return self.without_goods(Goods(name, -more))
        last = next((each for each in reversed(self.things) if _is_named(each, name)), None)
        if last is None:
            raise IllegalMove(f"The sheet no longer has {name}.")
        if last.split_from:  # someone else may have the numbers that follow
            return self.with_goods(Goods(last.name, more), new_id)
        raised = replace(last, count=min(last.count + more, MOST_OF_A_KIND))
        return replace(self, things=tuple(raised if it is last else it for it in self.things))

    def duplicated(self, new_id: str) -> "Belongings":
        """Return the same purse and things of its own, without what was sent once already."""
        things = (Thing(f"{new_id}{n}", it.name, it.count) for n, it in enumerate(self.things))
        return Belongings(self.ledger, tuple(things))

    def renamed(self, name: str, new_name: str) -> "Belongings":
        require_length("A thing's name", new_name, LONGEST_NAME)
        things = (replace(it, name=new_name) if _is_named(it, name) else it for it in self.things)
        return replace(self, things=tuple(things))


def ledger_key(amount: Amount, account: str, sign: str) -> str:
    return f"{amount.value} {account}{sign}"


def held(profile: Profile, amount: Amount) -> int:
    """Return a profile's Tokens, or its rank in Wealth or Infamy."""
    return profile.tokens if amount is Amount.TOKENS else profile.ranks.get(amount.value, 0)


def holding(profile: Profile, amount: Amount, number: int) -> Profile:
    """Set a profile's Tokens, or its rank in Wealth or Infamy."""
    if amount is Amount.TOKENS:
        return replace(profile, tokens=number)
    return replace(profile, ranks={**profile.ranks, amount.value: number})


def within_bounds(amount: Amount, number: int) -> int:
    """Return the nearest number of Tokens, or rank, that a profile can have."""
    if amount is Amount.TOKENS:
        return clamped(number, 0, MAX_COUNTER)
    return clamped(number, -MAX_VALUE, MAX_VALUE)


def without_gifts(profile: Profile, belongings: Belongings) -> Profile:
    """Take out of a profile's numbers what was given, which merges by the ledger."""
    for amount in ON_THE_PROFILE if belongings.ledger else ():
        if given := belongings.total(amount):
            profile = holding(profile, amount, held(profile, amount) - given)
    return with_given_ranks(profile, {})


def with_gifts(profile: Profile, belongings: Belongings) -> Profile:
    """Put back what `without_gifts` took out."""
    for amount in ON_THE_PROFILE:
        number = within_bounds(amount, held(profile, amount) + belongings.total(amount))
        if number != held(profile, amount):
            profile = holding(profile, amount, number)
    ranks = {each.value: within_bounds(each, belongings.total(each)) for each in RANKS}
    return with_given_ranks(profile, ranks)


def given_rank(profile: Profile, skill: str) -> int:
    """S4: how much of a rank the GM has given, which costs nothing of the budget."""
    return profile.allowances.get(_GIVEN + skill, 0)


def with_given_ranks(profile: Profile, ranks: Mapping[str, int]) -> Profile:
    """Note among a profile's allowances the ranks that were given, in place of any noted."""
    allowances = {key: it for key, it in profile.allowances.items() if not key.startswith(_GIVEN)}
    allowances |= {_GIVEN + skill: rank for skill, rank in ranks.items() if rank > 0}
    return profile if allowances == profile.allowances else replace(profile, allowances=allowances)


def _is_named(thing: Thing, name: str) -> bool:
    return thing.name.casefold() == name.casefold()
