from typing import get_args

import pytest

from support.arena import BENDER
from support.fights import Panel
from support.round_trip import through_json
from tankards.mechanics import RulesError
from tankards.mechanics.feats import Skill
from tankards.model.basics.emblems import Sign
from tankards.model.character.edits import (
    Edit,
    RemoveItem,
    SetAllowance,
    SetEmblem,
    SetFocus,
    SetForSkill,
    SetListed,
    SetNumber,
    SetText,
    edited,
    put_item,
)
from tankards.model.content.profile import Ability, Attack


def after(*edits):
    profile = BENDER
    for edit in edits:
        profile = edited(profile, edit)
    return profile


def test_a_rank_of_0_is_kept_and_none_clears_it():
    assert after(SetForSkill("ranks", "earth", 0)).ranks["earth"] == 0
    assert "earth" not in after(SetForSkill("ranks", "earth", None)).ranks


def test_a_feat_taken_twice_is_listed_once():
    assert sorted(after(SetListed("feats", "earth-1", True)).feats) == sorted(BENDER.feats)


def test_an_item_with_a_known_id_is_replaced_in_its_place():
    club, pike = Attack("club", "Club", "strike"), Attack("spear", "Pike", "strike")
    assert after(put_item(club), put_item(pike)).attacks == (pike, club)


def test_removing_a_skill_removes_all_that_named_it():
    profile = after(
        put_item(Skill("whip", "Whip")),
        SetForSkill("ranks", "whip", 2),
        SetForSkill("defence_modifiers", "whip", 1),
        SetFocus("whip", "Bullwhip"),
        put_item(Attack("lash", "Lash", "whip")),
        RemoveItem("skills", "whip"),
    )
    assert profile == after(put_item(Attack("lash", "Lash", "")))


def test_a_characters_copies_follow_its_feats():
    kept = Panel().do(SetListed("feats", "earth-1", False)).character.cached_content
    assert [each.id for each in (*kept.feats, *kept.tricks)] == ["earth-2", "earth-3", "jab"]


@pytest.mark.parametrize(
    "edit",
    [
        SetText("name", "x" * 81),
        SetText("notes", "x" * 20_001),
        SetNumber("level", 0),
        SetNumber("health", 1000),
        SetForSkill("ranks", "earth", 100),
        SetFocus("earth", "x" * 81),
        put_item(Attack("a", "A", "strike", modifier=100)),
        put_item(Attack("a", "A", "strike", "1" * 201)),
        put_item(Ability("a", "A", -100)),
    ],
)
def test_an_edit_out_of_bounds_is_refused(edit):
    with pytest.raises(RulesError):
        after(edit)


def test_a_list_holds_at_most_100():
    full = after(*(SetListed("advantages", str(n), True) for n in range(100)))
    with pytest.raises(RulesError, match="at most 100 advantages"):
        edited(full, SetListed("advantages", "one more", True))


def test_every_kind_of_edit_survives_json():
    edits = [
        SetText("notes", "火"),
        SetNumber("initiative", -2),
        SetForSkill("ranks", "earth", 0),
        SetForSkill("ranks", "earth", None),
        SetFocus("melee", "Longsword"),
        SetListed("feats", "tumbler", False),
        put_item(Attack("a", "Spear", "melee", damage="1d6+2")),
        put_item(Ability("a", "Spear")),
        put_item(Skill("a", "Spear")),
        RemoveItem("skills", "a"),
        SetAllowance("ranks", 2),
        SetEmblem(Sign.TANKARD),
    ]
    assert {type(each) for each in edits} == set(get_args(Edit))
    assert [through_json(each, Edit) for each in edits] == edits
