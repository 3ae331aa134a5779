"""C1, C4, C5 and C10: the odds of a check, and of what a Secondary action can do for one."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul, sub

from tankards.mechanics.checks import buildup_bonus, passive_defence
from tankards.mechanics.errors import require_switch, require_whole
from tankards.mechanics.odds.spreads import Spread
from tankards.mechanics.settings import DEFAULTS, Settings, require_settings


@dataclass(frozen=True, kw_only=True)
class Secondary:
    """The chances to hit and to be hit next, without and with a Buildup or a Defense check."""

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
    # The guards cost as much as the answer, so a call that is plainly valid goes past them.
    if not (
        type(bonus) is type(defence) is type(retries) is int
        and retries >= 0
        and (buildup is None or type(buildup) is int)
        and type(defended) is bool
        and type(settings) is Settings
    ):
        require_whole("A bonus", bonus)
        require_whole("A defence", defence)
        if buildup is not None:
            require_whole("A Buildup check's bonus", buildup)
        require_switch("defended", defended)
        require_whole("Retries", retries, 0)
        require_settings(settings)
    sides, base = settings.check_die, settings.passive_base
    if defended:
        return _defended(buildup, retries, sides, base).at_least(defence + base - bonus)
    return _undefended(buildup, retries, sides).at_least(defence + base - bonus)


def against(bonus: int, defence_total: int, settings: Settings) -> Fraction:
    """The chance that one check meets a known number."""
    require_whole("A bonus", bonus)
    require_whole("A defence", defence_total)
    require_settings(settings)
    return _best_check(0, settings.check_die).at_least(defence_total - bonus)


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
    defense_check: int | None = None,
    held_buildup: int = 0,
    held_defense: int | None = None,
    settings: Settings = DEFAULTS,
) -> Secondary:
    """The chances that tell whether to spend a Secondary action on Buildup or on Defend.

    `foe_defence` and `held_defense` are totals; `held_buildup` is the bonus that is held.
    The rest are skill + modifiers. Unless given, `buildup` is `attack` and `defense_check` is
    `defence`. A new Buildup never hurts (C4), but a new Defense roll replaces the held one (C5),
    and so it can.
    """
    buildup = attack if buildup is None else buildup
    for bonus in (attack, defence, foe_attack, buildup):
        require_whole("A bonus", bonus)
    require_whole("The foe's defence", foe_defence)
    require_whole("A held Buildup", held_buildup, 0)
    require_settings(settings)
    standing = passive = passive_defence(defence, settings)
    if held_defense is not None:
        require_whole("A held Defense roll", held_defense)
        standing = max(passive, held_defense)
    sides = settings.check_die
    built_up = _best_check(0, sides).plus(_buildup(buildup, held_buildup, sides))
    rolled = defence if defense_check is None else defense_check
    defences = [max(passive, rolled + face) for face in range(1, sides + 1)]
    ways_to_hit = sum(min(sides, max(0, sides + foe_attack - each + 1)) for each in defences)
    return Secondary(
        hit=against(attack + held_buildup, foe_defence, settings),
        hit_with_buildup=built_up.at_least(foe_defence - attack),
        be_hit=against(foe_attack, standing, settings),
        be_hit_with_defense=Fraction(ways_to_hit, sides * sides),
    )


@lru_cache(maxsize=64)
def _undefended(buildup: int | None, retries: int, sides: int) -> Spread:
    """The spread of the attacker's dice: the best check, plus any Buildup."""
    best = _best_check(retries, sides)
    return best if buildup is None else best.plus(_buildup(buildup, 0, sides))


@lru_cache(maxsize=64)
def _defended(buildup: int | None, retries: int, sides: int, base: int) -> Spread:
    """C5: the spread of the attacker's dice, less what a Defense roll adds to the defence."""
    check = _undefended(buildup, retries, sides)
    # The top `rise` faces add 1 to `rise`, so a sliding sum counts them; the others add nothing.
    rise = max(0, sides - base)
    padded = [0] * rise + check.ways + [0] * rise
    sums = list(accumulate(padded))
    idle = sides - rise
    windows = zip(padded, sums, sums[rise:], strict=False)
    ways = [idle * unraised + through - before for unraised, before, through in windows]
    return Spread(check.lowest - rise, ways, check.out_of * sides)


@lru_cache(maxsize=32)
def _best_check(retries: int, sides: int) -> Spread:
    """C10: the best of a die, a die - 1, a die - 2 and so on."""
    # Past this, a retry's top face is no better than a first check's 1.
    checks = min(retries + 1, sides)
    at_most = [*range(1, sides + 1)]
    for retry in range(1, checks):
        # It stays within a total on `total + retry` faces, until that is all of them.
        at_most = [*map(mul, at_most, [*range(1 + retry, sides + 1), *[sides] * retry])]
    return Spread(1, list(map(sub, at_most, [0, *at_most])), at_most[-1])


@lru_cache(maxsize=32)
def _buildup(bonus: int, held: int, sides: int) -> Spread:
    """C4: the better of the held Buildup and a new one."""
    kept = [max(held, buildup_bonus(bonus + face)) for face in range(1, sides + 1)]
    return Spread(kept[0], [kept.count(each) for each in range(kept[0], kept[-1] + 1)], sides)
