"""The marks on a field are all that the checker needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

import pytest

from tankards.mechanics.field_types import ById, Distinct, Id, Name, SkillId, Total, Value
from tankards.mechanics.marks import Between, StoredAs, Strictness, Unchecked, field_types, range_of
from tankards.model.basics.checker import Checker, Scope
from tankards.model.basics.field_paths import Field, Item
from tankards.model.basics.problems import Missing, Problem


@dataclass(frozen=True)
class Mug:
    id: Id
    name: Name = "Mug"
    pints: Annotated[Total, Between(1, 4, Strictness.FINISHED)] = 1
    price: Value | None = None
    skills: Distinct[SkillId] = ()


@dataclass(frozen=True)
class Bar:
    mugs: Annotated[ById[Mug], StoredAs("shelf")] = ()
    debts: Mapping[str, Value] = field(default_factory=dict)
    broken: Annotated[Mug | None, Unchecked()] = None


def told(value, stage):
    return [str(each) for each in Checker(stage, []).problems(value)]


def test_each_stage_adds_its_bounds_to_those_before():
    mug = Mug("m", name="", pints=5, price=100, skills=("a", "a"))
    price, twice = "price: must be from -99 to 99, not 100.", "skills: lists “a” 2 times."
    assert told(mug, Strictness.SAVED) == [price]
    assert told(mug, Strictness.SHARED) == [price, twice]
    assert told(mug, Strictness.FINISHED) == [
        "name: cannot be blank.",
        "pints: must be from 1 to 4, not 5.",
        price,
        twice,
    ]


def test_a_number_outside_two_ranges_is_told_only_the_narrower():
    assert told(Mug("m", pints=10**12), Strictness.FINISHED) == [
        f"pints: must be from 1 to 4, not {10**12}."
    ]
    assert range_of(field_types(Mug)["pints"]) == (1, 4)


@pytest.mark.parametrize(
    ("bar", "problems"),
    [
        (Bar((Mug("m"), Mug("m"))), ["shelf “m”, id: is used 2 times."]),
        (Bar((Mug(" "),)), ["shelf “ ”, id: cannot be blank."]),
        (Bar(debts={"Oda": -100}), ["debts “Oda”: must be from -99 to 99, not -100."]),
        (Bar(broken=Mug("m", price=100)), []),
    ],
)
def test_a_problem_is_placed_by_stored_names_and_keys(bar, problems):
    assert told(bar, Strictness.SAVED) == problems


def test_a_problem_is_a_path_and_a_cause():
    mug = Mug("m", skills=("brew", "war"))
    found = Checker(Strictness.FINISHED, []).problems(Bar((mug,)), scope=Scope({"skill": {"brew"}}))
    path = (Field(Bar, "mugs"), Item(mug, "m"), Field(Mug, "skills"))
    assert found == [Problem(path, Missing("skill", "war"))]
