"""The rules written a second time, in Icepool, with none of our code."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from icepool import d6

from support.arena import FENCER, FLURRY, tavern_with_tricks
from tankards.mechanics import Settings, odds
from tankards.mechanics.dice import ScriptedDice
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.rounds import Movement
from tankards.mechanics.spending import Spending
from tankards.mechanics.trick_dice import attempt_trick
from tankards.mechanics.turns import Turn
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet
from tankards.model.steps import Options, StandardRoll
from tankards.model.turn import trick_rolls

BOTH = (False, True)
FUMBLE = -1000
DEPTH = 30


@cache
def pair(weighted, open_ended, fumbles):
    six = 6 + d6.explode(depth=DEPTH) if open_ended else 6

    def total(first, second):
        if fumbles and first == second == 1:
            return FUMBLE
        return (six if first == 6 else first) + (six if second == 6 else second)

    def settle(first, second):
        if weighted and first != second:
            return icepool.map(total, max(first, second), d6)
        return total(first, second)

    return icepool.map(settle, d6, d6)


@pytest.mark.parametrize(("weighted", "open_ended", "snake_eyes"), list(product(BOTH, repeat=3)))
def test_break_point(weighted, open_ended, snake_eyes):
    settings = Settings(open_ended=open_ended, snake_eyes=snake_eyes)
    roll = pair(weighted, open_ended, snake_eyes) + 3
    for break_point in range(120):
        expected = roll.probability(">=", break_point)
        assert odds.break_point(3, break_point, weighted, settings=settings) == expected


@pytest.mark.parametrize(
    ("weighted", "other_weighted", "open_ended", "snake_eyes"), list(product(BOTH, repeat=4))
)
def test_opposed(weighted, other_weighted, open_ended, snake_eyes):
    settings = Settings(open_ended=open_ended, snake_eyes=snake_eyes)
    lead = pair(weighted, open_ended, snake_eyes) - pair(other_weighted, open_ended, False)
    # Icepool cuts off each of the four dice; we cut off none.
    cut_off = Fraction(4, 6**DEPTH) if open_ended else 0
    for edge in range(-40, 41):
        ours = odds.opposed(0, edge, weighted, other_weighted, settings=settings)
        assert abs(ours - lead.probability(">=", edge)) <= cut_off


@pytest.mark.parametrize("sides", [2, 6, 10, 20])
def test_trick(sides):
    die = icepool.d(sides)
    for _ in range(25):
        die = icepool.Die([*range(1, sides), sides - 1 + die])
    for dc in range(1, 26):
        upgrades = -1
        for pool in range(1, 13):
            upgrades = (die >= dc).if_else(pool - 1, upgrades)
            expected = {n: upgrades.probability(n) for n in upgrades if n >= 0}
            assert odds.trick(dc, pool, sides) == expected


@pytest.mark.parametrize(("sides", "base"), [(10, 5), (20, 10), (6, 0), (4, 9)])
def test_attack(sides, base):
    settings = Settings(check_die=sides, passive_base=base)
    die = icepool.d(sides)
    for buildup, defended, retries in product((None, -6, 0, 4), BOTH, (0, 1, 3, 25)):
        best = icepool.highest([die - retry for retry in range(retries + 1)])
        extra = 0 if buildup is None else icepool.highest((die + buildup) // 5, 0)
        lead = 2 + best + extra - (icepool.highest(die, base) if defended else base)
        for defence in range(-12, 20):
            ours = odds.attack(2, defence, buildup, defended, retries, settings=settings)
            assert ours == lead.probability(">=", defence)


@pytest.mark.parametrize(("weighted", "snake_eyes"), list(product(BOTH, repeat=2)))
def test_a_trick_that_attacks_in_tankards_and_broadswords(weighted, snake_eyes):
    """S7: Melee 3, 12 m moved, and each spare d6 of four buys +1 to hit, against Defense 2."""
    campaign = tavern_with_tricks(snake_eyes=snake_eyes)
    sheet, turn = Sheet(FENCER, Content(), campaign), Turn(movement=Movement.DASH)
    ours = 0
    for spare, lands in odds.trick(FLURRY.dc, sheet.pool("melee"), 6).items():
        attempt = attempt_trick(ScriptedDice([1] * (3 - spare) + [4]), FLURRY.dc, 4, 6)
        spending = Spending(FLURRY, attempt, bought=("aimed",) * spare)
        move = Move("Flurry", "melee", Phase.AIMING, spending=spending)
        roll = StandardRoll(options=Options(weighted=weighted))
        request = trick_rolls.check_request(sheet, turn, move, roll)
        bonus = total_of(request.modifiers)
        ours += lands * odds.opposed(bonus, 2, request.weighted, settings=campaign.settings)

    lead, hits = pair(weighted, False, snake_eyes) + 3 - 3 - (2 @ d6 + 2), False
    for spare in range(4):
        hits = (d6 >= 4).if_else(lead + spare >= 0, hits)
    assert ours == hits.probability(True)
