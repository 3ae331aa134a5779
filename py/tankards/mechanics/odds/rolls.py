"""T1-T6: the odds of the rolls of Tankards and Broadswords."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from tankards.mechanics.errors import require_whole
from tankards.mechanics.odds import open_ended
from tankards.mechanics.odds.guards import require_settings, require_switch
from tankards.mechanics.odds.pairs import WAYS, settled_pairs
from tankards.mechanics.rolls import SIDES
from tankards.mechanics.settings import DEFAULTS, Settings

_LOWEST = 2
_HIGHEST = 2 * SIDES
_LOWEST_LEAD = _LOWEST - _HIGHEST
_NEVER = Fraction(0)


def break_point(
    bonus: int, break_point: int, weighted: bool = False, *, settings: Settings = DEFAULTS
) -> Fraction:
    """The chance that a roll meets a Break Point. A fumble fails, whatever its total."""
    require_whole("A bonus", bonus)
    require_whole("A Break Point", break_point)
    require_switch("weighted", weighted)
    require_settings(settings)
    need = break_point - bonus
    if settings.open_ended:
        return open_ended.reaches(need, weighted, settings.snake_eyes)
    return _rung(_total_ladder(weighted, settings.snake_eyes), need - _LOWEST)


def opposed(
    bonus: int,
    other_bonus: int,
    weighted: bool = False,
    other_weighted: bool = False,
    *,
    settings: Settings = DEFAULTS,
) -> Fraction:
    """The first side's chance. The other sets the Break Point: it loses ties, but cannot fumble."""
    require_whole("A bonus", bonus)
    require_whole("The other side's bonus", other_bonus)
    require_switch("weighted", weighted)
    require_switch("other_weighted", other_weighted)
    require_settings(settings)
    need = other_bonus - bonus
    if settings.open_ended:
        return open_ended.leads(need, weighted, other_weighted, settings.snake_eyes)
    return _rung(_lead_ladder(weighted, other_weighted, settings.snake_eyes), need - _LOWEST_LEAD)


def chance(target: int) -> Fraction:
    """The chance of `1d/target+`, which no house rule touches."""
    require_whole("A Chance Roll's target", target, 1, SIDES)
    return Fraction(SIDES + 1 - target, SIDES)


@lru_cache(maxsize=4)
def _totals(weighted: bool, without_fumble: bool) -> tuple[int, ...]:
    """The ways to make each total, from the lowest up."""
    totals = [0] * (_HIGHEST - _LOWEST + 1)
    for first, second, ways in settled_pairs(weighted, without_fumble=without_fumble):
        totals[first + second - _LOWEST] += ways
    return tuple(totals)


@lru_cache(maxsize=4)
def _total_ladder(weighted: bool, snake_eyes: bool) -> tuple[Fraction, ...]:
    return _ladder(list(_totals(weighted, snake_eyes)), WAYS)


@lru_cache(maxsize=8)
def _lead_ladder(weighted: bool, other_weighted: bool, snake_eyes: bool) -> tuple[Fraction, ...]:
    leads = [0] * (1 - 2 * _LOWEST_LEAD)
    others_from_highest = _totals(other_weighted, False)[::-1]
    for start, ways in enumerate(_totals(weighted, snake_eyes)):
        for lead, other_ways in enumerate(others_from_highest, start):
            leads[lead] += ways * other_ways
    return _ladder(leads, WAYS**2)


def _ladder(weights: list[int], out_of: int) -> tuple[Fraction, ...]:
    """For each outcome, from the lowest up, the chance of that or better."""
    return tuple([Fraction(ways, out_of) for ways in accumulate(reversed(weights))][::-1])


def _rung(ladder: tuple[Fraction, ...], index: int) -> Fraction:
    if index >= len(ladder):
        return _NEVER
    return ladder[max(0, index)]
