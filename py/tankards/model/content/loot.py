"""Loot, and its plain text as people type it: "40 coins, a brass key, 2 torches, 1 Token"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from tankards.mechanics.field_types import SavedText, Total
from tankards.mechanics.marks import Between

MOST_OF_A_KIND = 999_999
EXAMPLE_LOOT = "40 coins, a brass key, 2 torches"


class Amount(Enum):
    """What is given as a number. Wealth and Infamy have the ids of their skills."""

    COINS = "coins"
    TOKENS = "tokens"
    WEALTH = "wealth"
    INFAMY = "infamy"


# Each amount's name for one of it, and for any other number.
_NAMES = {
    Amount.COINS: ("coin", "coins"),
    Amount.TOKENS: ("Token", "Tokens"),
    Amount.WEALTH: ("Wealth", "Wealth"),
    Amount.INFAMY: ("Infamy", "Infamy"),
}
_TYPED = {
    Amount.COINS: re.compile(r"(gold )?coins?|gold( pieces?)?|gp"),
    Amount.TOKENS: re.compile(r"(character )?tokens?"),
    Amount.WEALTH: re.compile(r"(points? of )?wealth"),
    Amount.INFAMY: re.compile(r"(points? of )?infamy"),
}
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS, 1)}
_ARTICLES = ("a", "an", "the")
_COUNTED = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9}))(?: ?[x×] | |(?=gp$))(.+)")
# "And" parts two things only before a number or an article, so "bow and arrows" is one.
_AND = rf"(?:^| )(?:and|&|plus) (?=[+-]?\d|(?:{'|'.join((*_ARTICLES, *_NUMBERS))}) )"
_BRACKETS_OR_SEPARATOR = re.compile(
    rf"\([^()\n]*\)|\d,(?=\d{{3}}\b)|([,;\n](?: ?and )?|{_AND})", re.IGNORECASE
)


@dataclass(frozen=True)
class Goods:
    """Some things of one kind, named as they were typed."""

    name: SavedText
    count: Annotated[int, Between(1, MOST_OF_A_KIND)] = 1

    @property
    def text(self) -> str:
        """Word it, as in "a brass key", "2 torches" or "1 × torches"."""
        has_article = self.name.partition(" ")[0].lower() in _ARTICLES
        if self.count > 1:
            return f"{self.count:,} {'× ' * has_article}{self.name}"
        looks_plural = not has_article and re.fullmatch(r"[a-z ]+[^s]s", self.name)
        forms = (f"1 × {self.name}", self.name) if looks_plural else (self.name, f"1 × {self.name}")
        return next((each for each in forms if _read_part(each) == (1, self.name)), self.name)


@dataclass(frozen=True)
class Loot:
    """What can be given. A negative amount is taken away.

    With `is_for_each`, it is what each of several characters gets, and is not to be shared out.
    """

    coins: Total = 0
    things: tuple[Goods, ...] = ()
    tokens: Total = 0
    wealth: Total = 0
    infamy: Total = 0
    is_for_each: bool = False

    def __bool__(self) -> bool:
        return bool(self.things or self.amounts)

    @property
    def amounts(self) -> dict[Amount, int]:
        """The amounts that are not 0."""
        numbers = (self.coins, self.tokens, self.wealth, self.infamy)
        return {amount: number for amount, number in zip(Amount, numbers, strict=True) if number}

    @property
    def text(self) -> str:
        """The plain text, which `read_loot` reads back."""
        amounts = [amount_text(*each) for each in self.amounts.items()]
        coins = bool(self.coins)
        parts = (*amounts[:coins], *(each.text for each in self.things), *amounts[coins:])
        return ", ".join(parts) + " each" * (self.is_for_each and bool(self))

    def with_amount(self, amount: Amount, number: int) -> "Loot":
        coins, tokens, wealth, infamy = (
            (self.amounts | {amount: number}).get(it, 0) for it in Amount
        )
        return Loot(coins, self.things, tokens, wealth, infamy, self.is_for_each)

    def plus(self, other: "Loot") -> "Loot":
        return Loot(
            self.coins + other.coins,
            stacked((*self.things, *other.things)),
            self.tokens + other.tokens,
            self.wealth + other.wealth,
            self.infamy + other.infamy,
        )

    def without(self, other: "Loot") -> "Loot":
        """Return what is left of this once the other is taken out, as far as it holds that."""
        taken = Counter[str]()
        for each in other.things:
            taken[each.name.casefold()] += each.count
        things = (Goods(it.name, it.count - taken[it.name.casefold()]) for it in self.things)

        def left(own: int, gone: int) -> int:
            return max(0, own - max(0, gone)) if own > 0 else min(0, own - min(0, gone))

        return Loot(
            left(self.coins, other.coins),
            tuple(each for each in things if each.count > 0),
            left(self.tokens, other.tokens),
            left(self.wealth, other.wealth),
            left(self.infamy, other.infamy),
            self.is_for_each,
        )


def amount_text(amount: Amount, number: int) -> str:
    """Word an amount, as in "1 coin" or "2 Tokens"."""
    return f"{number:,} {_NAMES[amount][abs(number) != 1]}"


def read_loot(text: str) -> Loot:
    """Read any text as loot. Whatever is not an amount is a thing, so nothing is refused."""
    amounts, things, is_for_each = Counter[Amount](), [], False
    for part in _parts(text):
        if part.lower().endswith(" each"):
            part, is_for_each = part[: -len(" each")], True
        count, name = _read_part(part)
        if isinstance(name, Amount):
            amounts[name] += count
        else:
            things.append(Goods(name, count))
    coins, tokens, wealth, infamy = (
        max(-MOST_OF_A_KIND, min(amounts[each], MOST_OF_A_KIND)) for each in Amount
    )
    return Loot(coins, stacked(things), tokens, wealth, infamy, is_for_each)


def stacked(things: Iterable[Goods]) -> tuple[Goods, ...]:
    """Count together the things that have one name, whatever its capitals."""
    found: dict[str, Goods] = {}
    for each in things:
        earlier = found.get(each.name.casefold(), Goods(each.name, 0))
        count = min(earlier.count + each.count, MOST_OF_A_KIND)
        found[each.name.casefold()] = Goods(earlier.name, count)
    return tuple(found.values())


def _parts(text: str) -> Iterator[str]:
    """Split a text at commas and the like, but not within a number or brackets."""
    lines = (" ".join(each.split()) for each in text.replace("−", "-").splitlines())
    tidy = "\n".join(re.sub(r"^[-*•] ", "", each).removesuffix(".") for each in lines)
    marked = _BRACKETS_OR_SEPARATOR.sub(lambda found: "\n" if found[1] else found[0], tidy)
    return filter(None, map(str.strip, marked.split("\n")))


def _read_part(part: str) -> tuple[int, Amount | str]:
    """Return how many of what one part names. A thing keeps its article, and a "+1" before it."""
    first, _, rest = part.partition(" ")
    word = first.lower()
    if counted := _COUNTED.fullmatch(part):
        count, name = int(counted[1].replace(",", "")), counted[2]
    elif rest and (word in _NUMBERS or word in _ARTICLES):
        count, name = _NUMBERS.get(word, 1), rest
    else:
        return 1, part
    for amount, typed in _TYPED.items():
        if typed.fullmatch(name.lower()):
            return count, amount
    is_a_count = 0 < count <= MOST_OF_A_KIND and word not in _ARTICLES and part[0] != "+"
    return (count, name) if is_a_count else (1, part)
