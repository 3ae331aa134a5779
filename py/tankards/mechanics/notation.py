"""Reads typed rolls: `2d+3 vs 9`, `weighted +2`, `1d/5+`, `4d6!kh3+2 # label`."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from tankards.mechanics.dice import MAX_SIDES
from tankards.mechanics.errors import NotationError
from tankards.mechanics.labels import split_label
from tankards.mechanics.lexer import BREAK_POINT, END, NUMBER, Lexeme, lex
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.requests import (
    ChanceRequest,
    OpposedRequest,
    PairRequest,
    Request,
    SumRequest,
)
from tankards.mechanics.rolls import SIDES
from tankards.mechanics.sums import MAX_DICE, Handful, Keep

MAX_NUMBER = 9999

_PAIR = (Handful(2, SIDES),)
_ONE_DIE = (Handful(1, SIDES),)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)

R = TypeVar("R", bound=Request)


@dataclass(frozen=True)
class Parsed(Generic[R]):
    """What a typed roll asks for, and the label that was typed with it, if any."""

    request: R
    label: str = ""

    def titled(self, title: str) -> str:
        """Add the label to a roll's own title, as in "Torch damage (fire)"."""
        return f"{title} ({self.label})" if self.label else title


# A table types the same few rolls again and again, and reading one costs more than rolling it.
@lru_cache(maxsize=256)
def parse_roll(text: str) -> Parsed[Request]:
    """Read a typed roll, or raise `NotationError`.

    Two plain d6 make a Standard Roll, so house rules apply to them; other dice make a plain sum.
    """
    reader = _Reader(text)
    chance = reader.take("chance")
    side = reader.side()
    if not side.handfuls:
        raise side.error("There are no dice to roll.")
    request: Request
    if reader.take("/"):
        request = _chance(side, reader)
    elif chance:
        raise reader.expected("“/” and the number to meet")
    elif reader.against():
        request = _against(side, reader.side())
    else:
        request = side.request()
    reader.finish()
    return Parsed(request, reader.label)


def parse_damage(text: str) -> Parsed[SumRequest]:
    """Read a number or a sum of dice. No house rule touches it, even if it is `2d6`."""
    reader = _Reader(text)
    side = reader.side()
    reader.finish()
    if side.weighted:
        raise side.error("Damage cannot be weighted.")
    return Parsed(SumRequest(side.handfuls, side.modifiers), reader.label)


def parse_damage_field(text: str) -> Parsed[SumRequest]:
    """Read the damage or healing that is written in a field, where a blank is 0."""
    return parse_damage(text.strip() or "0")


@dataclass(frozen=True)
class _Side:
    """What stands on one side of `vs`."""

    handfuls: tuple[Handful, ...]
    modifiers: tuple[Modifier, ...]
    weighted: bool
    signed: bool
    start: int
    end: int

    def error(self, problem: str) -> NotationError:
        return NotationError(problem, self.start, self.end)

    def request(self) -> PairRequest | SumRequest:
        if self.handfuls == _PAIR:
            return PairRequest(self.modifiers, self.weighted)
        return SumRequest(self.handfuls, self.modifiers)


class _Reader:
    """Goes through the lexemes of one roll from left to right."""

    def __init__(self, text: str) -> None:
        self._lexemes, self.label = split_label(text, lex(text))
        self._at = 0
        self._dice = 0

    @property
    def next(self) -> Lexeme:
        return self._lexemes[self._at]

    def take(self, *kinds: str) -> Lexeme | None:
        lexeme = self.next
        if lexeme.kind not in kinds:
            return None
        self._at += 1
        return lexeme

    def expected(self, what: str) -> NotationError:
        """Make the error that says `what` was expected in place of the next lexeme."""
        found = self.next
        if found.kind == "!":
            problem = "“!” explodes dice, and goes once, straight after them: 2d6!+3, 4d6!kh3."
        elif found.kind in ("kh", "kl"):
            problem = f"“{found.text}” keeps some of the dice, and goes once, after them: 4d6kh3+2."
        else:
            problem = f"Expected {what}" + (f", not “{found.text}”." if found.text else " here.")
        return NotationError(problem, found.start, found.end)

    def finish(self) -> None:
        if self.next.kind != END:
            raise self.expected("+, - or the end of the roll")

    def against(self) -> bool:
        """Consume any spelling of "against": "vs", ">=", "DC", "vs DC" or "DC ="."""
        versus, named = self.take("vs"), self.take(BREAK_POINT)
        if named:
            self.take("=")
        return bool(versus or named)

    def side(self) -> _Side:
        start = self.next.start
        style = self.take("weighted", "standard")
        first = self.next
        terms = []
        if not style or self.next.kind in (NUMBER, "d"):
            terms.append(self._term())
        while self.next.kind in ("+", "-"):
            terms.append(self._term())
        style = style or self.take("weighted", "standard")
        handfuls = tuple(term for term in terms if isinstance(term, Handful))
        side = _Side(
            handfuls or (_PAIR if style else ()),
            tuple(term for term in terms if isinstance(term, Modifier)),
            style is not None and style.kind == "weighted",
            first.kind in ("+", "-"),
            start,
            self._lexemes[self._at - 1].end,
        )
        if style and side.handfuls != _PAIR:
            raise side.error(f"A {style.kind} roll is always two plain d6.")
        if style and terms and not handfuls and not side.signed:
            # "weighted 7" could mean either, and so could "2d vs 9 weighted".
            problem = f"Write “{style.kind} +{first.value}” or “{style.kind} vs {first.value}”."
            raise side.error(problem)
        return side

    def _term(self) -> Handful | Modifier:
        self.take("+")
        sign = -1 if self.take("-") else 1
        number = self.take(NUMBER)
        if d := self.take("d"):
            if number and d.gap.strip():
                raise NotationError("Expected + or - before these dice.", d.start, d.end)
            count, sides = self._count(number or d._replace(value=1)), self._sides()
            return Handful(count, sides, sign, self._explodes(sides), self._keep(count))
        if number is None:
            raise self.expected("dice or a number")
        if number.value > MAX_NUMBER:
            raise NotationError(f"Numbers go up to {MAX_NUMBER:,}.", number.start, number.end)
        return Modifier("", sign * number.value)

    def _count(self, count: Lexeme) -> int:
        self._dice += count.value
        if count.value == 0 or self._dice > MAX_DICE:
            raise NotationError(f"A roll has 1 to {MAX_DICE} dice.", count.start, count.end)
        return count.value

    def _sides(self) -> int:
        if self.take("%"):
            return 100
        sides = self.take(NUMBER)
        if sides is None:
            return SIDES
        if not 1 <= sides.value <= MAX_SIDES:
            raise NotationError(f"A die has 1 to {MAX_SIDES:,} sides.", sides.start, sides.end)
        # "d 20" is a d20, but "2d 3" and "2d, 8" have more likely lost a "+" or a "vs".
        if sides.gap.strip() or (sides.gap and sides.value not in _USUAL_SIDES):
            raise NotationError("Expected +, - or “vs” before this number.", sides.start, sides.end)
        return sides.value

    def _explodes(self, sides: int) -> bool:
        mark = self.take("!")
        if mark and sides == 1:
            raise NotationError("With “!”, a d1 would explode for ever.", mark.start, mark.end)
        return bool(mark)

    def _keep(self, dice: int) -> Keep | None:
        word = self.take("kh", "kl")
        if word is None:
            return None
        count = self.take(NUMBER) or word._replace(value=1, gap="")
        if count.gap.strip():
            raise NotationError("Expected +, - or “vs” before this number.", count.start, count.end)
        if not 1 <= count.value <= dice:
            problem = f"“{word.text}” keeps at least one die, and at most the {dice} rolled."
            raise NotationError(problem, word.start, count.end)
        return Keep(count.value, highest=word.kind == "kh")


def _chance(side: _Side, reader: _Reader) -> ChanceRequest:
    if side.handfuls != _ONE_DIE or side.modifiers:
        raise side.error("A Chance Roll is one plain d6, with no modifier.")
    target = reader.next
    if target.kind != NUMBER or not 1 <= target.value <= SIDES:
        raise reader.expected(f"a number from 1 to {SIDES}")
    reader.take(NUMBER)
    reader.take("+")
    if reader.next.kind != END:
        raise reader.expected("the end of the Chance Roll")
    return ChanceRequest(target.value)


def _against(side: _Side, other: _Side) -> Request:
    request, resisting = side.request(), other.request()
    if other.handfuls:
        if isinstance(request, PairRequest) and isinstance(resisting, PairRequest):
            return OpposedRequest(request, resisting)
        wrong = other if isinstance(request, PairRequest) else side
        raise wrong.error("In an opposed roll each side rolls two plain d6.")
    # "vs +3" may well mean an opposed roll, so it is not taken for a Break Point of 3.
    if len(other.modifiers) != 1 or other.signed:
        raise other.error("After “vs” comes one number with no sign, or the other side's roll.")
    number = other.modifiers[0].value
    if isinstance(request, PairRequest):
        return replace(request, break_point=number)
    return replace(request, target=number)
