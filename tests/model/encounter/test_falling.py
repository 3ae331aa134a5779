"""S1: falling at 0 Health, getting up again, and the GM's word on either."""

from dataclasses import replace

import pytest

from support.arena import arena
from support.fights import Fight, Panel, avatar_fight, fighter, tankards_fight
from tankards.mechanics.conditions import ActiveCondition, Condition, Stat, StatChange
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.limited_uses import Per, Sort, UseCount
from tankards.model.basics.participants import Participant, Role
from tankards.model.character.commands import SetHealth
from tankards.model.character.edits import SetNumber
from tankards.model.character.state import new_character
from tankards.model.encounter import commands
from tankards.model.encounter.saved_characters import departed_characters
from tankards.model.turn.vitals import Vitals
from tankards.model.turn.vitals_commands import AddCondition, Heal, TakeDamage, TakeHit

BURN = Condition("burn", "Burn", changes=(StatChange(Stat.DAMAGE, 10),))
either_game = pytest.mark.parametrize("start", [avatar_fight, tankards_fight])


def hurt(who, damage, **options):
    return commands.ChangeVitals(who, TakeDamage(damage), **options)


def heal(who, amount):
    return commands.ChangeVitals(who, Heal(amount))


@either_game
@pytest.mark.parametrize(
    "command",
    [
        hurt("B", 10),
        commands.ChangeVitals("B", TakeHit(11)),
        commands.SetValue("B", "health", 0),
        commands.EditProfile("B", SetNumber("health", 0)),
    ],
)
def test_whatever_leaves_no_health_defeats(start, command):
    fight = start().do(command)
    assert fight["B"].defeated
    assert "Is defeated." in fight.notes


@either_game
def test_whoever_fell_is_back_in_the_order_once_healed_above_0(start):
    fight = start().do(hurt("B", 11)).do(heal("B", 1))
    assert (fight["B"].health, fight["B"].defeated) == (0, True)
    fight.do(heal("B", 4))
    assert fight.notes == ["Regains 4 Health.", "Is back in the fight."]
    assert fight.next() == "B"


def test_healing_does_not_bring_back_someone_who_gave_up():
    fight = avatar_fight().do(commands.Mark("B", "defeated", True)).do(hurt("B", 11))
    assert fight.do(heal("B", 5)).next() == "C"


def test_a_condition_that_fells_its_bearer_passes_the_turn_on():
    fight = avatar_fight().do(commands.ChangeVitals("B", AddCondition(ActiveCondition(BURN))))
    assert (fight.next(), fight["B"].defeated) == ("C", True)


def test_whoever_starts_with_no_health_is_skipped():
    fight = Fight(arena(), fighter("A", vitals=Vitals(10)), fighter("B"))
    assert fight.do(commands.StartRound(), 9, 6).acting == "B"


@pytest.mark.parametrize(
    "word", [[hurt("B", 12, defeats=False)], [hurt("B", 12), commands.Mark("B", "defeated", False)]]
)
def test_the_gm_can_let_someone_fight_on_until_they_are_healed_and_fall_anew(word):
    fight = avatar_fight()
    for command in word:
        fight.do(command)
    assert fight.do(hurt("B", 1)).next() == "B"
    assert fight.do(heal("B", 4)).do(hurt("B", 1))["B"].defeated


def test_the_gms_word_ends_with_the_fight():
    fight = avatar_fight().do(hurt("B", 12, defeats=False))
    assert not fight["B"].is_out
    assert fight.do(commands.EndFight())["B"].is_out


def test_a_player_cannot_choose_to_fight_on():
    fight = avatar_fight(fighter("A", character="a"), fighter("B"), counts=(9, 6))
    fight.by = Participant(Role.PLAYER, "a")
    with pytest.raises(IllegalMove, match="Only the GM"):
        fight.do(hurt("A", 12, defeats=False))


def test_health_never_passes_full():
    assert Panel().do(SetHealth(12)).character.health == 10
    assert avatar_fight().do(commands.SetValue("B", "health", 12))["B"].health == 10


def test_a_character_who_leaves_a_fight_no_longer_fights_on_and_has_its_uses_back():
    by_fight, by_rest = (UseCount(Sort.TRICK, each.value, each) for each in Per)
    vitals = Vitals(wounds=10, fights_on=True, use_counts=(by_fight, by_rest))
    fight = avatar_fight()
    before = fight.encounter.updated(replace(fight["B"], character="b", vitals=vitals))
    saved = replace(new_character("b", fight["B"].profile, arena()), vitals=vitals)
    after = fight.do(commands.Leave("B")).encounter
    (left,) = departed_characters(before, after, {"b": saved}.get)
    assert left.vitals == Vitals(wounds=10, use_counts=(by_rest,))
