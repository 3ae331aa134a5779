"""What a sheet has spent of a budget, and choices made at random within one."""

from dataclasses import replace
from random import Random

import pytest

from support.budgets import is_legal
from support.table import AVATAR, TANKARDS
from tankards.mechanics.errors import RulesError
from tankards.model.character.edits import SetAllowance, edited
from tankards.model.character.levels import with_numbers_following, worked_out
from tankards.model.character.tallies import TO_SPEND, tallies
from tankards.model.content.budget import Budget, GroupBudget
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Ability
from tankards.model.content.sheet import Sheet
from tankards.model.making.chooser import Chooser
from tankards.model.making.options import starting_profile
from tankards.model.validation import budget_problems, entry_problems

STARTERS = pytest.mark.parametrize("campaign", [AVATAR, TANKARDS], ids=lambda each: each.id)


def sheet_of(campaign, **fields):
    return Sheet(replace(starting_profile(campaign), **fields), Content(), campaign)


def left(sheet):
    return {each.key: each.left for each in tallies(sheet) if each.counted in TO_SPEND}


def over(sheet):
    return {each.key: -each.left for each in tallies(sheet) if each.left < 0}


def surprise(campaign, seed):
    blank = sheet_of(campaign)
    chooser = Chooser(blank, campaign.budget, Random(seed))
    chooser.everything()
    return replace(blank, profile=with_numbers_following(blank, chooser.sheet.profile))


def test_an_avatar_character_starts_at_level_3_with_all_to_spend():
    sheet = sheet_of(AVATAR)
    assert (sheet.profile.level, sheet.profile.health) == (3, 16)
    assert left(sheet) == {"ranks": 18, "feats": 3, "advantages": 1}


def test_a_tankards_character_starts_with_one_rank_in_each_peril():
    sheet = sheet_of(TANKARDS)
    assert (sheet.profile.health, sheet.profile.tokens) == (12, 3)
    assert left(sheet) == {
        "ranks": 20,
        "ranks:Perils": 3,
        "ranks:Status": 3,
        "focuses": 2,
        "abilities": 1,
    }


@STARTERS
def test_every_ready_character_is_legal_and_has_the_numbers_that_are_worked_out(campaign):
    for profile in campaign.characters:
        sheet = Sheet(profile, Content(), campaign)
        numbers = {field: getattr(profile, field) for field in worked_out(sheet)}
        assert (over(sheet), sheet.unearned, numbers) == ({}, (), worked_out(sheet)), profile.name


@pytest.mark.parametrize(
    ("ranks", "spent"),
    [
        ({"stance": 2}, 2),
        ({"stance": 2, "earthbending": 3}, 3),
        ({"stance": 2, "earthbending": 1}, 2),
        ({"melee": -2, "dodge": 1}, 1),
    ],
)
def test_a_subskill_costs_what_it_has_above_its_parent_and_nothing_refunds(ranks, spent):
    assert left(sheet_of(AVATAR, ranks=ranks))["ranks"] == 18 - spent


@pytest.mark.parametrize(
    ("level", "ranks", "feats", "expected"),
    [(4, 16, 4, {"rank:melee": 1}), (5, 18, 5, {}), (11, 30, 11, {"level": 1})],
)
def test_levels_bring_ranks_feats_and_higher_limits(level, ranks, feats, expected):
    sheet = sheet_of(AVATAR, level=level, ranks={"melee": 4})
    assert (left(sheet)["ranks"], left(sheet)["feats"], over(sheet)) == (ranks, feats, expected)


def test_only_the_archetypes_list_goes_higher_and_perils_have_a_least():
    ranks = {"melee": 4, "stealth": 4, "avoid": 1, "endure": 4}
    abilities = (Ability("roar", "Roar", 3, weighted=True),)
    sheet = sheet_of(TANKARDS, archetype="Warrior", ranks=ranks, abilities=abilities)
    assert over(sheet) == {
        "ability:roar": 1,
        "rank:stealth": 1,
        "rank:endure": 1,
        "shortfall:resist": 1,
    }


def test_what_the_gm_allows_is_not_taken_from_the_next_level():
    ranks = dict.fromkeys(
        ("melee", "ranged", "dodge", "block", "stance", "stealth", "athletics"), 3
    )
    assert over(sheet_of(AVATAR, ranks=ranks)) == {"ranks": 3}
    assert over(sheet_of(AVATAR, ranks=ranks, allowances={"ranks": 3})) == {}
    assert left(sheet_of(AVATAR, ranks=ranks, allowances={"ranks": 3}, level=4))["ranks"] == 2


def test_an_allowance_cannot_be_negative():
    with pytest.raises(RulesError, match="An allowance"):
        edited(starting_profile(AVATAR), SetAllowance("ranks", -1))


@STARTERS
def test_a_surprise_is_always_legal_with_all_spent_and_a_weapon(campaign):
    made = [surprise(campaign, seed) for seed in range(60)]
    for seed, sheet in enumerate(made):
        profile = sheet.profile
        assert (is_legal(sheet), set(left(sheet).values())) == (True, {0}), seed
        assert entry_problems(replace(profile, id="x"), campaign) == [], seed
        assert all(getattr(profile, field) == n for field, n in worked_out(sheet).items()), seed
        assert max(map(sheet.weapon_bonus, profile.attacks)) >= 2, seed
    assert len({tuple(sorted(each.profile.ranks.items())) for each in made}) == 60


def test_a_surprise_bender_can_bend():
    for seed in range(20):
        sheet = surprise(AVATAR, seed)
        bends = any(each.needs.advantages for each in sheet.feats)
        assert bends == sheet.profile.advantages[0].endswith("bender"), seed


@STARTERS
def test_a_surprise_is_legal_under_any_sound_budget(campaign):
    group = "Perils" if campaign.game is Game.TANKARDS else "Combat"
    for seed in range(25):
        roll = Random(seed).randint
        least = roll(0, 1)
        budget = Budget(
            ranks=roll(0, 60),
            most=roll(0, 6),
            groups=(GroupBudget(group, roll(6, 12), least, roll(least, 4)),) * roll(0, 1),
            favoured_extra=roll(0, 2),
            focuses=roll(0, 5),
            abilities=roll(0, 5),
            ability_value=roll(0, 4),
            level=roll(1, 10),
            feats=roll(0, 12),
            advantages=roll(0, 3),
        )
        varied = replace(campaign, budget=budget, weapons=campaign.weapons * roll(0, 1))
        assert list(budget_problems(varied)) == []
        assert is_legal(surprise(varied, seed)), seed


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"ranks": -1}, "budget, ranks:"),
        ({"health_skill": "luck"}, "budget, health_skill:"),
        ({"groups": (GroupBudget("Perils", 2, 1),)}, "must be at least 3, to give each skill 1."),
        ({"groups": (GroupBudget("Perils", 9, 3, 2),)}, "cannot be above most, which is 2."),
    ],
)
def test_a_budget_that_cannot_be_kept_is_a_mistake(changes, problem):
    [found] = budget_problems(replace(TANKARDS, budget=replace(TANKARDS.budget, **changes)))
    assert problem in str(found)
