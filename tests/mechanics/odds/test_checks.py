from fractions import Fraction
from itertools import product

import pytest

from tankards.mechanics import Modifier, Settings, odds
from tankards.mechanics.actions import Action
from tankards.mechanics.checks import Defence, make_check, meets, passive_defence
from tankards.mechanics.moves import Move, Phase, with_check
from tankards.mechanics.odds import checks
from tankards.mechanics.turns import Turn, hold_buildup, hold_defense, spend_on_move, use_defence

D10 = Settings()
D20 = Settings(check_die=20, passive_base=10)
D4 = Settings(check_die=4, passive_base=1)
NO_BASE = Settings(check_die=3, passive_base=0)
HIGH_BASE = Settings(check_die=3, passive_base=5)
EVERY_KIND = [D10, D20, D4, NO_BASE, HIGH_BASE]


def check(dice, bonus, settings):
    return make_check(dice, (Modifier("skill", bonus),), settings).total


def hits(dice, settings, attacker, bonus, target, passive, retries=0):
    _, extras = spend_on_move(attacker, Action.PRIMARY, attack=True)
    _, defence = use_defence(target, Defence("Dodge", passive))
    move = Move("Strike", "Melee", Phase.AIMING, (Modifier("skill", bonus), *extras))
    for _ in range(1 + retries):
        move = with_check(move, make_check(dice, move.next_modifiers, settings))
    return meets(move.best.total, defence.total)


def attack_cases():
    for settings, defence, buildup, defended, retries in product(
        (D4, NO_BASE, HIGH_BASE), (-5, -3, 0, 1, 2, 4), (None, -4, 3), (False, True), (0, 2)
    ):
        yield settings, 1, defence, buildup, defended, retries
    for defence, retries in product(range(-1, 5), (3, 4)):
        yield NO_BASE, 0, defence, None, True, retries
    for defence in (-6, 0, 3, 9):
        yield D10, 3, defence, 3, True, 0
        yield D10, 3, defence, None, False, 2
        yield D20, 3, defence, 7, False, 0
        yield D20, 3, defence, None, True, 0
    yield D10, 4, 5, 4, True, 1


def test_attack_matches_the_dice(every_way):
    def rolled(settings, bonus, defence, buildup, defended, retries):
        def play(dice):
            attacker = target = Turn()
            if buildup is not None:
                attacker = hold_buildup(attacker, check(dice, buildup, settings))
            if defended:
                target = hold_defense(target, "Dodge", check(dice, defence, settings))
            passive = passive_defence(defence, settings)
            return hits(dice, settings, attacker, bonus, target, passive, retries)

        return every_way(play)[True]

    for settings, *case in attack_cases():
        assert odds.attack(*case, settings=settings) == rolled(settings, *case), (settings, case)


@pytest.mark.parametrize("settings", EVERY_KIND)
def test_one_check_matches_the_die(every_way, settings):
    totals = every_way(lambda dice: check(dice, 2, settings))
    for number in range(-1, 26):
        met = sum(chance for total, chance in totals.items() if meets(total, number))
        assert checks.against(2, number, settings) == met


@pytest.mark.parametrize("settings", EVERY_KIND)
@pytest.mark.parametrize("best", [-3, 2, 3, 7, 11, 12, 30])
def test_retry_improves_matches_the_die(every_way, settings, best):
    move = Move("Wave", "Waterbending", Phase.AIMING, (Modifier("skill", 3),))
    move = with_check(move, make_check(None, (), settings, announced=best))

    def play(dice):
        return with_check(move, make_check(dice, move.next_modifiers, settings)).best != move.best

    assert checks.retry_improves(best, 2, settings) == every_way(play)[True]


@pytest.mark.parametrize("settings", EVERY_KIND)
@pytest.mark.parametrize(
    ("buildup", "held_buildup", "held_defense"),
    [(None, 0, None), (0, 0, 1), (-4, 1, 4), (8, 2, 11), (None, 5, 30)],
)
def test_secondary_matches_the_dice(every_way, settings, buildup, held_buildup, held_defense):
    attack, defence = 3, 2
    foe_attack = defence + settings.passive_base - 2
    foe_defence = attack + settings.check_die
    held = None if held_defense is None else Defence("Dodge", held_defense, rolled=True)
    turn = Turn(buildup=held_buildup, defense=held)

    def strike(dice, turn=turn):
        return hits(dice, settings, turn, attack, Turn(), foe_defence)

    def be_struck(dice, turn=turn):
        return hits(dice, settings, Turn(), foe_attack, turn, passive_defence(defence, settings))

    def build_up(dice):
        bonus = attack if buildup is None else buildup
        return strike(dice, hold_buildup(turn, check(dice, bonus, settings)))

    def defend(dice):
        return be_struck(dice, hold_defense(turn, "Dodge", check(dice, defence, settings)))

    assert checks.secondary(
        attack=attack,
        defence=defence,
        foe_attack=foe_attack,
        foe_defence=foe_defence,
        buildup=buildup,
        held_buildup=held_buildup,
        held_defense=held_defense,
        settings=settings,
    ) == checks.Secondary(
        hit=every_way(strike)[True],
        hit_with_buildup=every_way(build_up)[True],
        be_hit=every_way(be_struck)[True],
        be_hit_with_defense=every_way(defend)[True],
    )


def test_defending_again_throws_away_a_good_roll():
    choice = checks.secondary(attack=3, defence=3, foe_attack=3, foe_defence=8, held_defense=13)
    assert (choice.be_hit, choice.be_hit_with_defense) == (Fraction(1, 10), Fraction(9, 20))
