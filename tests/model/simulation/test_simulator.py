"""Simulated fights come out as the rules and the exact odds say that they must."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from support.arena import BENDER, BRAWLER, FENCER, FLURRY, arena, ranked, tavern, tavern_with_tricks
from support.fights import brawler, fighter
from support.table import AVATAR, TANKARDS
from tankards.mechanics import Settings, odds
from tankards.mechanics.conditions import ActiveCondition, Condition, Ending, Stat, StatChange, When
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.tricks import Quantity, RestoreHealth, Trick
from tankards.mechanics.turns import PlayMode
from tankards.model.content.profile import Attack
from tankards.model.encounter import commands
from tankards.model.encounter.state import Encounter
from tankards.model.simulation import avatar_turn
from tankards.model.simulation.playout import Playout, new_context
from tankards.model.simulation.results import FightOutcome, Proportion, Results, Winner
from tankards.model.simulation.simulator import Simulator
from tankards.model.simulation.targeting import Targeting, targeting_in
from tankards.model.turn.vitals import Vitals

UNARMED = replace(BRAWLER, attacks=())
BLEEDING = ActiveCondition(Condition("bleeding", "Bleeding", changes=(StatChange(Stat.DAMAGE, 4),)))


def simulator(campaign, *combatants):
    return Simulator(Encounter("fight", "Fight", campaign.id, campaign.game, combatants), campaign)


def holds(share, chance):
    low, high = share.interval
    return low <= chance <= high


def test_a_duel_to_the_first_hit_comes_out_as_its_exact_odds():
    quick = replace(ranked(BRAWLER, reflexes=20, melee=0), health=1)
    duel = simulator(
        tavern(), brawler("A", quick, foe=False), brawler("B", replace(BRAWLER, health=1))
    )
    first, second = odds.opposed(0, 2), odds.opposed(3, 2)
    ends = 1 - (1 - first) * (1 - second)
    results = duel.results(400)
    assert holds(results.won_by(Winner.PARTY), first / ends)
    assert abs(results.mean_rounds - 1 / ends) <= results.rounds_margin
    assert results.falls("A") == results.won_by(Winner.FOES)


def test_an_avatar_attack_with_buildup_against_a_defense_check_lands_as_its_exact_odds():
    spear = replace(BENDER, feats=(), tricks=(), initiative=20)
    dummy = replace(BENDER, feats=(), tricks=(), attacks=(), health=1)
    results = simulator(arena(), fighter("A", spear, foe=False), fighter("B", dummy)).results(400)
    at_once = Proportion(sum(each.rounds == 1 for each in results.outcomes), 400)
    assert holds(at_once, odds.attack(2, 2, buildup=2, defended=True))


def test_like_sides_win_equally_often():
    sides = [fighter(name, foe=name in "CD") for name in "ABCD"]
    assert holds(simulator(arena(), *sides).results(60).won_by(Winner.PARTY), 0.5)


def test_a_fight_ends_the_same_whatever_was_played_before_it():
    sides = fighter("A", foe=False), fighter("B")
    *_, alone = simulator(arena(), *sides).play(7)
    outcomes = simulator(arena(), *sides).results(8).outcomes
    assert outcomes[7] == alone
    assert len(set(outcomes)) > 1


def test_a_player_who_calls_out_totals_is_played_like_anyone_else():
    called = brawler("A", mode=PlayMode.CALLED_OUT, foe=False, called_total=99)
    here = brawler("A", foe=False)
    assert simulator(tavern(), called, brawler("B")).results(5) == (
        simulator(tavern(), here, brawler("B")).results(5)
    )


def test_a_fight_that_nobody_can_win_is_given_up_and_the_harmless_are_named():
    blunt = replace(BRAWLER, attacks=(Attack("stick", "Stick", "melee", "no idea"),))
    fight = simulator(tavern(), brawler("A", UNARMED, foe=False), brawler("B", blunt))
    assert fight.results(1).outcomes == (FightOutcome(Winner.NOBODY, 30),)
    assert [each.name for each in fight.harmless()] == ["A", "B"]


def test_wounds_count_and_a_condition_can_take_the_last_of_the_health():
    foe = brawler("B", UNARMED, vitals=Vitals(2, (BLEEDING,)))
    results = simulator(tavern(), brawler("A", UNARMED, foe=False), foe).results(1)
    assert results.outcomes == (FightOutcome(Winner.PARTY, 2, frozenset("B")),)


@pytest.mark.parametrize("out", [{"defeated": True}, {"vitals": Vitals(10)}, {"foe": False}])
def test_it_takes_two_sides_that_can_fight(out):
    with pytest.raises(IllegalMove, match="It takes a player and a foe"):
        simulator(tavern(), brawler("A", foe=False), brawler("B", **out))


@pytest.mark.parametrize("campaign", [AVATAR, TANKARDS], ids=lambda each: each.id)
def test_the_tactics_break_no_rule_whoever_fights_and_whatever_is_set(campaign):
    random = Random(1)
    variants = Settings(
        open_ended=True, snake_eyes=True, shifting_counts=True, immediate_initiative=True
    )
    tricks = [each.id for each in campaign.tricks]
    for number, profile in enumerate((*campaign.characters, *campaign.foes)):
        given = replace(profile, tricks=tuple(random.sample(tricks, min(6, len(tricks)))))
        sides = [
            fighter(f"{n}", each, foe=n > 1, surprised=random.random() < 0.3)
            for n, each in enumerate((given, *random.sample(campaign.foes, 3)))
        ]
        played = replace(campaign, settings=variants) if number % 2 else campaign
        (outcome,) = simulator(played, *sides).results(1).outcomes
        lost = {Winner.PARTY: {"2", "3"}, Winner.FOES: {"0", "1"}, Winner.NOBODY: set()}
        assert lost[outcome.winner] <= outcome.fallen


@pytest.mark.parametrize(
    ("share", "interval"),
    [
        (Proportion(50, 100), (0.4038, 0.5962)),
        (Proportion(0, 10), (0, 0.2775)),
        (Proportion(10, 10), (0.7225, 1)),
    ],
)
def test_the_margin_of_error_is_wilsons(share, interval):
    assert share.interval == pytest.approx(interval, abs=1e-4)


def test_the_usual_rounds_leave_out_the_shortest_and_longest_tenth():
    results = Results(tuple(FightOutcome(Winner.PARTY, n) for n in (1, 3, 3, 3, 3, 4, 4, 4, 5, 20)))
    assert (results.usual_rounds, results.mean_rounds) == ((3, 5), 5)
    assert results.rounds_margin == pytest.approx(3.33, abs=0.01)


def test_a_condition_that_another_fight_is_timing_still_runs_out():
    cut = replace(BLEEDING.condition, ends=Ending(When.TURN_END))
    held = Vitals(conditions=(ActiveCondition(cut, fight="elsewhere"),))
    duel = simulator(tavern(), brawler("A", UNARMED, foe=False, vitals=held), brawler("B", UNARMED))
    assert duel.results(1).outcomes == (FightOutcome(Winner.NOBODY, 30, frozenset()),)


def test_every_16_fights_set_each_way_of_targeting_against_each():
    pairs = {(targeting_in(n, foes=False), targeting_in(n, foes=True)) for n in range(16, 32)}
    assert pairs == set(product(Targeting, Targeting))


def test_each_way_of_targeting_picks_its_own_first_target():
    def foe(name, health, wounds, melee):
        profile = replace(ranked(BRAWLER, melee=melee), health=health)
        return brawler(name, profile, vitals=Vitals(wounds))

    sides = (
        brawler("A", foe=False),
        foe("hurt", 20, 5, 1),
        foe("frail", 4, 0, 1),
        foe("keen", 9, 0, 5),
    )
    fight, context = simulator(tavern(), *sides).encounter, new_context(tavern())

    def first_targets(number):
        return {Playout(fight, context, number).opponents(sides[0])[0].id for _ in range(30)}

    assert [*map(first_targets, range(4))] == [
        {"hurt"},
        {"frail"},
        {"keen"},
        {"hurt", "frail", "keen"},
    ]


def test_soothe_works_once_on_maren_so_a_boar_is_no_easy_fight(monkeypatch):
    maren = next(each for each in AVATAR.characters if each.name == "Maren Tull")
    boar = next(each for each in AVATAR.foes if each.name == "Thornback Boar")
    duel = simulator(AVATAR, fighter("A", maren, foe=False), fighter("B", boar))
    given, give = [], Playout.give
    monkeypatch.setattr(Playout, "give", lambda self, it: (given.append(it), give(self, it)))
    soothed = []
    for number in range(40):
        given.clear()
        list(duel.play(number))
        soothed.append(given.count(commands.Assign("A", "A")))
    assert max(soothed) == 1
    assert duel.results(100).won_by(Winner.PARTY).times <= 55


def test_a_healer_gets_a_fallen_ally_back_into_the_fight():
    mend = Trick(
        "mend",
        "Mend",
        "stealth",
        1,
        quantities=(Quantity("n", "{n}", 9),),
        effects=(RestoreHealth("n"),),
    )
    healer = replace(BENDER, feats=(), tricks=("mend",), attacks=(), initiative=50)
    sides = fighter("A", healer, foe=False), fighter("B", foe=False), fighter("C")
    campaign = replace(arena(), tricks=(mend,))
    playout = Playout(simulator(campaign, *sides).encounter, new_context(campaign), 0)
    playout.give(commands.StartRound())
    playout.give(commands.SetValue("B", "health", -2))
    avatar_turn.take_turn(playout, "A")
    assert (playout.get("B").health, playout.get("B").defeated, playout.fallen) == (7, False, {"B"})


def test_a_tankards_trick_comes_out_as_its_exact_odds():
    """One hit fells the target, who cannot strike back. Flurry has four d6, and buys nothing."""
    campaign = replace(tavern_with_tricks(), tricks=(replace(FLURRY, upgrades=()),))
    fencer = brawler("A", replace(FENCER, attacks=(), tricks=()), foe=False)
    results = simulator(campaign, fencer, brawler("B", replace(UNARMED, health=1))).results(300)
    at_once = Proportion(sum(each.rounds == 1 for each in results.outcomes), 300)
    assert holds(at_once, sum(odds.trick(4, 4, 6).values()) * odds.opposed(3, 2))
