"""The quick `replace` gives what the standard library's gives."""

import dataclasses

import pytest

from support.arena import BENDER, arena
from tankards.mechanics import RulesError, Settings
from tankards.mechanics.frozen import replace
from tankards.mechanics.turns import Turn
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet


def test_a_copy_is_equal_hashable_and_frozen_and_leaves_the_original_alone():
    old = Turn(count=3)
    new = replace(old, buildup=2)
    assert {new} == {Turn(count=3, buildup=2)}
    assert old.buildup == 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        new.count = 4


def test_a_wrong_name_is_refused():
    with pytest.raises(TypeError):
        replace(Turn(), cuont=1)


def test_a_class_that_checks_its_fields_still_does():
    with pytest.raises(RulesError):
        replace(Settings(), trick_die=1)


def test_what_the_original_had_worked_out_is_not_copied():
    sheet = Sheet(BENDER, Content(), arena())
    assert len(sheet.feats) == 3
    assert replace(sheet, profile=replace(BENDER, feats=())).feats == ()
