"""Invariants of dice as they were rolled."""

from collections.abc import Iterable

from tankards.mechanics.checks import Check, Defence
from tankards.mechanics.dice import MAX_SIDES
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.notation import MAX_DICE
from tankards.mechanics.rolls import SIDES, Chance, Roll
from tankards.mechanics.sums import Sum, Thrown
from tankards.mechanics.trick_dice import MAX_POOL, Attempt
from tankards.model.invariants.values import Problems, each, holds, total
from tankards.model.validation.fields import within


def roll_problems(roll: Roll) -> Problems:
    yield from _faces("pair", roll.pair, SIDES)
    yield from _faces("reroll", [roll.reroll], SIDES)
    yield from _faces("explosions", roll.explosions, SIDES)
    yield from modifiers_problems(roll.modifiers)


def chance_problems(chance: Chance) -> Problems:
    yield from _faces("face", [chance.face], SIDES)
    yield from within("target", chance.target, 1, SIDES)


def sum_problems(rolled: Sum) -> Problems:
    yield from each("thrown", rolled.thrown, _thrown)
    yield from modifiers_problems(rolled.modifiers)


def attempt_problems(attempt: Attempt) -> Problems:
    yield from total("dc", attempt.dc, 1)
    yield from within("pool", attempt.pool, max(1, len(attempt.dice)), MAX_POOL)
    yield from within("sides", attempt.sides, 2, MAX_SIDES)
    yield from holds("dice", attempt.dice and all(attempt.dice), "must each have a face")
    yield from _faces("dice", (face for die in attempt.dice for face in die), attempt.sides)


def check_problems(check: Check) -> Problems:
    yield from within("sides", check.sides, 1, MAX_SIDES)
    yield from _faces("face", [check.face], check.sides)
    yield from modifiers_problems(check.modifiers)


def defence_problems(defence: Defence) -> Problems:
    yield from total("total", defence.total)


def modifiers_problems(modifiers: tuple[Modifier, ...]) -> Problems:
    return each("modifiers", modifiers, lambda modifier: total("value", modifier.value))


def _thrown(thrown: Thrown) -> Problems:
    handful = thrown.handful
    yield from within("handful, count", handful.count, 1, MAX_DICE)
    yield from within("handful, sides", handful.sides, 1, MAX_SIDES)
    yield from holds("handful, sign", handful.sign in (1, -1), "must be 1 or -1")
    yield from _faces("faces", thrown.faces, handful.sides)


def _faces(field: str, faces: Iterable[int | None], sides: int) -> Problems:
    for face in faces:
        if face is not None and not 1 <= face <= sides:
            yield f"{field}: a d{sides} has no face {face}."
