"""No number in a name gives a hidden combatant away."""

from dataclasses import replace

import pytest

from support.table import AVATAR
from tankards.mechanics import FairDice
from tankards.model.basics.participants import GM, Issued
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.new_combatants import from_profile
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.recorder import Recorder

BANDIT = from_profile(replace(AVATAR.foes[0], name="Bandit"), foe=True)
START = commands.StartRound()


def join(ids, hidden=False):
    return commands.Join(tuple(replace(BANDIT, id=each, hidden=hidden) for each in ids))


def hide(who, on=True):
    return commands.Mark(who, "hidden", on)


@pytest.mark.parametrize(
    ("given", "in_sight"),
    [
        ([join("ab"), hide("a")], {"b": "Bandit"}),
        ([join("abc"), hide("a")], {"b": "Bandit 1", "c": "Bandit 2"}),
        ([join("a", True), join("b")], {"b": "Bandit"}),
        ([join("a", True), join("bc")], {"b": "Bandit", "c": "Bandit 2"}),
        ([join("ab", True), START, hide("b", False)], {"b": "Bandit"}),
        ([join("a"), join("bc", True), START, hide("c", False)], {"a": "Bandit", "c": "Bandit 2"}),
        ([join("a"), join("b", True), START, join("c")], {"a": "Bandit", "c": "Bandit 2"}),
        ([join("ab"), START, hide("a")], {"b": "Bandit 2"}),  # the players have seen both
        ([join("ab"), START, hide("a"), hide("a", False)], {"a": "Bandit 1", "b": "Bandit 2"}),
    ],
)
def test_those_in_sight_have_the_lowest_numbers(given, in_sight):
    encounter = Encounter("e", "", AVATAR.id, AVATAR.game)
    context = EncounterContext(AVATAR, Recorder(FairDice()))
    for command in given:
        encounter = reducer.apply(encounter, Issued(GM, command), context)
    assert {each.id: each.name for each in encounter.combatants if not each.hidden} == in_sight
    assert len({each.name for each in encounter.combatants}) == len(encounter.combatants)
