from dataclasses import replace

import pytest

from support.arena import BENDER, BOULDER, BRAWLER, arena, ranked, tavern
from support.table import AVATAR, TANKARDS
from tankards.mechanics.feats import Feat, Needs
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet

EXPERTISE = Feat(
    "expertise", "Expertise", "earth", needs=Needs(("earth-1",), {"earth": 3}, 4, ("Earth-Born",))
)


def sheet(campaign=None, profile=BENDER, **changes):
    return Sheet(replace(profile, **changes), Content(), campaign or arena())


def earth_feats(count):
    return tuple(f"earth-{n}" for n in range(1, count + 1))


def test_t7_anyone_can_learn_any_skill_whatever_the_archetype():
    scholar = sheet(TANKARDS, Profile("", "", archetype="Scholar", ranks={"melee": 2}))
    assert (scholar.rank("melee"), scholar.rank("stealth")) == (2, 0)
    assert list(scholar.skills.values()) == list(TANKARDS.skills)


def test_t7_a_monster_has_only_the_short_sheet():
    names = " ".join(each.name for each in sheet(tavern(), BRAWLER, short=True).skills.values())
    assert names == "Attack Defense Reflexes Athletics Detection Stealth Avoid Endure Resist"


def test_k1_tricks_come_from_feats_and_from_the_gm():
    assert [trick.id for trick in sheet().tricks] == ["boulder", "quake", "jab"]


def test_k1_a_feat_may_need_a_feat_ranks_a_level_and_an_advantage():
    assert sheet(profile=Profile("", "")).missing_for(EXPERTISE) == EXPERTISE.needs
    assert sheet().missing_for(EXPERTISE) == Needs(level=4, advantages=("Earth-Born",))
    assert sheet(level=4, advantages=("earth born",)).missing_for(EXPERTISE) == Needs()


def test_k1_an_unmet_need_warns_until_the_gm_overrules_it():
    campaign = replace(arena(), feats=(EXPERTISE,))
    assert sheet(campaign, feats=("expertise",)).unearned == (EXPERTISE,)
    assert sheet(campaign, feats=("expertise",), overruled=("expertise",)).unearned == ()


@pytest.mark.parametrize(("feats", "dice"), [(0, 1), (3, 4), (9, 10), (10, 10), (12, 10)])
def test_k2_one_die_and_one_for_each_feat_up_to_10(feats, dice):
    assert sheet(feats=earth_feats(feats)).pool("earth") == dice


@pytest.mark.parametrize(("cap", "dice"), [(3, 3), (20, 13)])
def test_k2_the_cap_is_a_setting(cap, dice):
    assert sheet(arena(pool_cap=cap), feats=earth_feats(12)).pool("earth") == dice


def test_k2_a_parents_feat_counts_for_its_subskills_and_a_siblings_does_not():
    bender = sheet(feats=("forms", "earth-1", "earth-2"))
    assert [bender.pool(each) for each in ("earth", "fire", "bending", "stealth")] == [4, 2, 2, 1]


def test_k2_a_given_trick_adds_no_die():
    given = sheet(feats=(), tricks=("boulder",))
    assert (given.tricks, given.pool("earth")) == ((BOULDER,), 1)


def test_k2_a_subskill_with_no_ranks_of_its_own_is_rolled_at_its_parents():
    bender = sheet(profile=ranked(BENDER, bending=2, earth=0))
    assert (bender.rank("fire"), bender.rank("earth")) == (2, 0)


def test_k8_the_feats_on_offer_fix_how_large_a_pool_can_get():
    chain = tuple(feat for feat in AVATAR.feats if feat.skill == "manipulation")
    more = tuple(Feat(f"social-{n}", "Social", "manipulation") for n in range(7))
    for feats, dice in ((chain, 4), (chain + more, 10)):
        talker = sheet(replace(AVATAR, feats=feats), feats=tuple(feat.id for feat in feats))
        assert talker.pool("manipulation") == dice


@pytest.mark.parametrize(("settings", "total"), [({}, 8), ({"passive_base": 10}, 13)])
def test_c1_passive_defence_is_skill_modifiers_and_the_base(settings, total):
    assert sheet(arena(**settings), defence_modifiers={"dodge": 1}).passive("dodge").total == total


def test_a_sheet_stays_whole_without_its_campaign():
    alone = Sheet(BENDER, sheet().content_used(), Campaign(id="", name="", game=Game.AVATAR))
    assert (alone.tricks, alone.defences) == (sheet().tricks, sheet().defences)
    assert (alone.pool("earth"), alone.allows_retries("earth")) == (4, True)


def test_the_campaigns_version_wins_over_the_sheets_copy():
    campaign = replace(arena(), tricks=(replace(BOULDER, dc=9),))
    assert Sheet(BENDER, sheet().content_used(), campaign).known_trick("boulder").dc == 9
