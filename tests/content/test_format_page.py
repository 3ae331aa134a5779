import re
from dataclasses import asdict, fields
from pathlib import Path
from typing import get_args

import pytest

from tankards.mechanics.conditions import Condition, Ending, Stat, StatChange, When, Whose
from tankards.mechanics.feats import Feat, Needs, Skill
from tankards.mechanics.limited_uses import Uses
from tankards.mechanics.position import Square
from tankards.mechanics.settings import DEFAULTS, RANGES
from tankards.mechanics.tricks import (
    Effect,
    Form,
    Quantity,
    Recipient,
    SharedLimit,
    Trick,
    TrickAttack,
    Upgrade,
)
from tankards.model.basics.field_paths import key_of
from tankards.model.content.battle_map import BattleMap, Marking
from tankards.model.content.budget import (
    Armor,
    Budget,
    GroupBudget,
    Levels,
    RankLimit,
    Rest,
    Weapon,
)
from tankards.model.content.campaign import Campaign, News
from tankards.model.content.pack import merged
from tankards.model.content.profile import Ability, Attack, Profile
from tankards.model.content.sample_encounters import FoeGroup, SampleEncounter
from tankards.model.validation import campaign_problems
from tankards.storage.exchange.campaign_file import read_file, summary

PAGE = (Path(__file__).parents[2] / "docs/reference/campaign-format.md").read_text("utf-8")
TABLES = [Campaign, News, Skill, Feat, Needs, Profile, Attack, Ability]
TABLES += [Budget, GroupBudget, Levels, RankLimit, Rest, Weapon, Armor]
TABLES += [SampleEncounter, FoeGroup, BattleMap, Marking, Square]
TABLES += [Condition, StatChange, Ending, Uses]
TABLES += [Trick, TrickAttack, Quantity, Form, SharedLimit, Upgrade, *get_args(Effect)]


def example(number=0):
    return read_file(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)[number].encode())


def test_the_example_is_a_whole_campaign():
    assert summary(example()) == (
        "The Salt Road (salt-road, revision 1). "
        "Holds skills: 3, feats: 1, Tricks: 1, conditions: 2, characters: 1, foes: 1."
    )


def test_the_example_pack_fits_the_example_campaign():
    assert campaign_problems(merged(example(), example(1))) == []


def test_the_example_shows_every_kind_of_effect():
    assert {type(effect) for effect in example().tricks[0].every_effect} == set(get_args(Effect))


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.__name__)
def test_every_key_is_listed(table):
    assert [key for key in map(key_of, fields(table)) if f"`{key}`" not in PAGE] == []


@pytest.mark.parametrize(("name", "default"), asdict(DEFAULTS).items())
def test_a_setting_is_listed_with_its_default_and_range(name, default):
    bounds = "{} to {} ".format(*RANGES[name]) if name in RANGES else ""
    assert f"| `{name}` | `{str(default).lower()}` | {bounds}|" in PAGE


@pytest.mark.parametrize("words", [Stat, When, Whose, Recipient])
def test_every_fixed_word_of_a_condition_is_listed(words):
    assert [each.value for each in words if f'`"{each.value}"`' not in PAGE] == []
