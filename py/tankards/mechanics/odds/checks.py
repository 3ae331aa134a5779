"""C1, C4, C5 and C10: the odds of a check, and of what a Secondary action can do for one."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from tankards.mechanics.checks import buildup_bonus, passive_defence
from tankards.mechanics.errors import require_whole
from tankards.mechanics.odds.guards import require_settings, require_switch
from tankards.mechanics.settings import DEFAULTS, Settings

# Pairs of a number and the ways to get it.
_Weights = tuple[tuple[int, int], ...]
_NO_BUILDUP: _Weights = ((0, 1),)


@dataclass(frozen=True, kw_only=True)
class Secondary:
    """Buildup or Defend: the next attack each way, without and with the Secondary spent on it."""

    hit: Fraction
    hit_with_buildup: Fraction
    be_hit: Fraction
    be_hit_with_defense: Fraction


def attack(
    bonus: int,
    defence: int,
    buildup: int | None = None,
    defended: bool = False,
    retries: int = 0,
    *,
    settings: Settings = DEFAULTS,
) -> Fraction:
    """The chance that the check hits, Trick Dice aside.

    `bonus`, `defence` and `buildup` are each skill + modifiers, without the die or the passive
    base. `buildup=None` makes no Buildup check, while 0 makes one at +0. With `defended` the target
    makes one Defense check. All `retries` are taken, and the best check is kept.
    """
    require_whole("A bonus", bonus)
    require_whole("A defence", defence)
    if buildup is not None:
        require_whole("A Buildup check's bonus", buildup)
    require_switch("defended", defended)
    require_whole("Retries", retries, 0)
    require_settings(settings)
    sides = settings.check_die
    # From then on the penalty is so large that a retry's top face cannot beat a first check's 1.
    checks = retries + 1 if retries < sides else sides
    need = passive_defence(defence, settings) - bonus
    rise = sides - settings.passive_base if defended else 0
    buildups = _NO_BUILDUP if buildup is None else _buildups(buildup, 0, sides)
    return _hit(need, buildups, rise, checks, sides)


def against(bonus: int, defence_total: int, settings: Settings) -> Fraction:
    """The chance that one check meets a known number."""
    require_whole("A bonus", bonus)
    require_whole("A defence", defence_total)
    require_settings(settings)
    return _hit(defence_total - bonus, _NO_BUILDUP, 0, 1, settings.check_die)


def retry_improves(best_total: int, next_bonus: int, settings: Settings) -> Fraction:
    """The chance to beat the best check so far. `next_bonus` includes the retry's penalty."""
    require_whole("A check's total", best_total)
    return against(next_bonus, best_total + 1, settings)


def secondary(
    *,
    attack: int,
    defence: int,
    foe_attack: int,
    foe_defence: int,
    buildup: int | None = None,
    held_buildup: int = 0,
    held_defense: int | None = None,
    settings: Settings = DEFAULTS,
) -> Secondary:
    """`foe_defence` and `held_defense` are totals; `held_buildup` is the bonus that is held.

    The rest are skill + modifiers, and `buildup` is `attack` unless given. A new Buildup never
    hurts (C4), but a new Defense roll replaces the held one (C5), and so it can.
    """
    buildup = attack if buildup is None else buildup
    for bonus in (attack, defence, foe_attack, buildup):
        require_whole("A bonus", bonus)
    require_whole("The foe's defence", foe_defence)
    require_whole("A held Buildup", held_buildup, 0)
    require_settings(settings)
    sides = settings.check_die
    standing = passive = passive_defence(defence, settings)
    if held_defense is not None:
        require_whole("A held Defense roll", held_defense)
        standing = max(passive, held_defense)
    buildups = _buildups(buildup, held_buildup, sides)
    rise = sides - settings.passive_base
    return Secondary(
        hit=against(attack + held_buildup, foe_defence, settings),
        hit_with_buildup=_hit(foe_defence - attack, buildups, 0, 1, sides),
        be_hit=against(foe_attack, standing, settings),
        be_hit_with_defense=_hit(passive - foe_attack, _NO_BUILDUP, rise, 1, sides),
    )


@lru_cache(maxsize=64)
def _buildups(bonus: int, held: int, sides: int) -> _Weights:
    totals = range(bonus + 1, bonus + sides + 1)
    return tuple(Counter(max(held, buildup_bonus(total)) for total in totals).items())


@lru_cache(maxsize=1024)
def _hit(need: int, buildups: _Weights, rise: int, checks: int, sides: int) -> Fraction:
    """`need` is the face that hits unaided. A Defense roll's top face raises it by `rise`."""
    misses = buildup_ways = 0
    for buildup, ways in buildups:
        misses += ways * _misses_defended(need - buildup, rise, checks, sides)
        buildup_ways += ways
    out_of = buildup_ways * sides ** (1 + checks)
    return Fraction(out_of - misses, out_of)


@lru_cache(maxsize=1024)
def _misses_defended(need: int, rise: int, checks: int, sides: int) -> int:
    """One Defense roll stands for all the checks. Its faces up to the passive base do nothing."""
    misses = (sides - max(rise, 0)) * _misses(need, checks, sides)
    for raised in range(need + 1, need + rise + 1):
        misses += _misses(raised, checks, sides)
    return misses


@lru_cache(maxsize=1024)
def _misses(need: int, checks: int, sides: int) -> int:
    """The ways in which every check falls short, each retry needing one more than the last."""
    if need <= 1:
        return 0
    return prod(min(need - 1 + retry, sides) for retry in range(checks))
