from dataclasses import replace

import pytest

from support.campaigns import PACK, with_trick
from support.table import AVATAR, TANKARDS
from tankards.mechanics.conditions import Condition, Ending, When
from tankards.model.authoring import templates
from tankards.model.basics.ids import free_id
from tankards.model.content.games import Game
from tankards.model.content.pack import merged, pack_of, why_not_merge
from tankards.model.validation import campaign_problems

BLANK = templates.campaign("blank", "Blank", Game.AVATAR)


def test_ids_keep_names_apart_in_any_script():
    taken = []
    for name in ["Jäger", "Jger", "火", "Ja\u0308ger", "युद्ध", "Hawk's Eye!", "🔥", "🍺"]:
        taken.append(free_id(name, taken))
    assert taken == ["jäger", "jger", "火", "jäger-2", "युद्ध", "hawks-eye", "entry", "entry-2"]


def test_merging_twice_adds_nothing_more():
    once = merged(AVATAR, PACK)
    assert (once.tricks, merged(once, PACK)) == (AVATAR.tricks + PACK.tricks, once)


def test_a_later_version_of_a_pack_updates_its_entries():
    updated = merged(merged(AVATAR, PACK), with_trick(PACK, "haggle", dc=5))
    assert [each.dc for each in updated.tricks if each.name == "Haggle"] == [5]


def test_another_trick_with_the_same_id_stays_and_the_packs_feat_follows_its_own():
    own = replace(AVATAR.tricks[0], id="haggle", name="Barter")
    both = merged(replace(AVATAR, tricks=(*AVATAR.tricks, own)), PACK)
    assert (both.tricks_by_id["haggle"], both.tricks_by_id["haggle-2"].name) == (own, "Haggle")
    assert both.feats_by_id["market-tongue"].grants == ("haggle-2",)
    assert merged(both, PACK) == both


def test_a_pack_says_what_a_campaign_lacks_for_it():
    assert why_not_merge(AVATAR, PACK) is None
    assert why_not_merge(replace(AVATAR, feats=()), PACK) == (
        "Court and Market needs the feat “fast-talker”, which Avatar RPG does not have."
    )
    assert why_not_merge(TANKARDS, PACK) == (
        "Court and Market is a pack for d20 Rethought, "
        "and Tankards & Broadswords is a campaign for Tankards and Broadswords."
    )


@pytest.mark.parametrize("skill", ["acrobatics", "manipulation", "earthbending"])
def test_a_pack_made_from_a_skill_fits_a_blank_campaign(skill):
    pack = pack_of(AVATAR, skill)
    assert pack.tricks == tuple(each for each in AVATAR.tricks if each.skill == skill)
    assert (why_not_merge(BLANK, pack), campaign_problems(merged(BLANK, pack))) == (None, [])


def test_a_pack_takes_along_the_conditions_that_its_tricks_give_and_their_skills():
    pack = pack_of(AVATAR, "acrobatics")
    assert (list(pack.conditions_by_id), "dodge" in pack.skills_by_id) == (["staying-low"], True)
    assert why_not_merge(AVATAR, replace(PACK, conditions=PACK.conditions[1:])) == (
        "Court and Market needs the condition “truce”, which Avatar RPG does not have."
    )


@pytest.mark.parametrize(("name", "given"), [("Truce", "truce"), ("Ceasefire", "truce-2")])
def test_a_campaigns_condition_is_never_replaced(name, given):
    own = Condition("truce", name, "ours", ends=Ending(When.TURN_END))
    both = merged(replace(AVATAR, conditions=(*AVATAR.conditions, own)), PACK)
    assert both.conditions_by_id["truce"] == own
    assert both.tricks_by_id["hold-all-of-you"].conditions_given == (given,)
    assert (merged(both, PACK), campaign_problems(both)) == (both, [])
