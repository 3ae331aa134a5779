import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from pathlib import Path
from typing import get_args

import pytest

from tankards.mechanics.actions import Action
from tankards.mechanics.feats import Needs
from tankards.mechanics.odds.tricks import success
from tankards.mechanics.origin import Origin
from tankards.mechanics.tricks import Add, AttackBonus, Effect, GrantCheck, PlainText
from tankards.model.content.campaign import STARTERS
from tankards.model.content.lookup import Content
from tankards.model.content.pack import merged
from tankards.model.content.profile import SHORT_SHEET, Profile
from tankards.model.content.sheet import Sheet
from tankards.storage.exchange.campaign_file import read_file

FOLDER = Path(__file__).parents[2] / "static" / "campaigns"
TANKARDS = read_file((FOLDER / "tankards.toml").read_bytes())
AVATAR = read_file((FOLDER / "avatar.toml").read_bytes())
PACK = read_file((FOLDER / "court-and-market.pack.toml").read_bytes())
WITH_PACK = merged(AVATAR, PACK)
STYLES = ["airbending", "waterbending", "earthbending", "firebending"]


def each_of(*entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.id)


def ids(entries):
    return [entry.id for entry in entries]


def of_skill(skill, entries):
    return [entry for entry in entries if entry.skill == skill]


def published(entries):
    return [entry.id for entry in entries if entry.origin is Origin.PUBLISHED]


def sheet(profile, campaign=AVATAR):
    return Sheet(profile, Content(), campaign)


def highest_rank(level):
    limits = AVATAR.budget.levels.limits
    return max([AVATAR.budget.most, *(each.most for each in limits if each.level <= level)])


def group(name):
    return [skill.id for skill in TANKARDS.skills if skill.group == name]


def test_the_campaigns_keep_their_ids_and_names():
    assert [(each.id, each.name, each.game.value) for each in (TANKARDS, AVATAR)] == [
        ("tankards", "Tankards & Broadswords", "tankards"),
        ("avatar", "Avatar RPG", "avatar"),
    ]
    assert (STARTERS, PACK.id) == (("avatar", "tankards"), "court-and-market")


@each_of(TANKARDS, AVATAR)
def test_the_note_gives_sample_guidance_in_plain_paragraphs(entry):
    assert len(entry.about.splitlines()) == 1
    for phrase in ("our sample", "minus the target's Armor, at least 0", "0 Health", "budget"):
        assert phrase in entry.note
    assert not re.search(r"[*#_`]|[^\n]\n[^\n]", entry.note)


@each_of(TANKARDS, WITH_PACK)
def test_ids_are_lower_case_with_hyphens(entry):
    entries = [*entry.skills, *entry.feats, *entry.tricks, *entry.characters, *entry.foes]
    for trick in entry.tricks:
        entries += [*trick.quantities, *trick.forms, *trick.shared_limits, *trick.upgrades]
    for profile in (*entry.characters, *entry.foes):
        entries += [*profile.attacks, *profile.abilities]
    assert [each for each in ids(entries) if not re.fullmatch(r"[a-z]+(-[a-z]+)*", each)] == []


def test_tankards_lists_the_skills_of_t7():
    assert {skill.group: group(skill.group) for skill in TANKARDS.skills} == {
        "Warrior": ["athletics", "command", "defense", "melee", "ranged", "reflexes"],
        "Rogue": ["carousing", "detection", "persuasion", "stealth", "survival", "thievery"],
        "Scholar": ["arcana", "healing", "linguistics", "research"],
        "Optional": ["magic"],
        "Perils": ["avoid", "endure", "resist"],
        "Status": ["infamy", "wealth"],
    }
    assert [skill.id for skill in TANKARDS.skills if skill.defence] == ["defense"]


def test_only_what_the_authors_published_is_marked_so():
    inferred = [skill.id for skill in TANKARDS.skills if skill.origin is Origin.SAMPLE]
    assert inferred == ["arcana", "healing", "linguistics"]
    assert published(AVATAR.skills) == ["stance", *STYLES, "acrobatics", "manipulation"]
    assert published(AVATAR.tricks) == ["wallrun"]
    assert published(AVATAR.feats) == [
        "earthbending-basics",
        "earthbending-expertise",
        "earthbending-mastery",
    ]


def test_tankards_has_a_character_of_each_archetype():
    assert [each.archetype for each in TANKARDS.characters] == ["Warrior", "Rogue", "Scholar"]
    assert all(each.attacks and each.gear for each in TANKARDS.characters)


@each_of(*TANKARDS.characters)
def test_a_tankards_character_fits_the_budget(entry):
    perils = [entry.ranks[each] for each in group("Perils")]
    status = [entry.ranks[each] for each in group("Status")]
    skills = {s: n for s, n in entry.ranks.items() if s not in group("Perils") + group("Status")}
    assert (sum(skills.values()), sum(perils), sum(status)) == (20, 6, 3)
    assert all(n <= (4 if s in group(entry.archetype) else 3) for s, n in skills.items())
    assert set(perils) <= {1, 2, 3}
    assert (len(entry.focuses), entry.tokens) == (2, 3)
    assert entry.health == 10 + 2 * entry.ranks["endure"]
    assert [(each.value, each.weighted) for each in entry.abilities] in ([(3, False)], [(2, True)])


def test_the_warrior_has_a_weighted_ability():
    assert TANKARDS.characters[0].abilities[0].weighted


def test_ten_monsters_fill_in_the_short_sheet():
    assert len(TANKARDS.foes) == 10
    for monster in TANKARDS.foes:
        assert monster.short
        assert list(monster.ranks) == ids(SHORT_SHEET)
        assert [(each.skill, bool(each.damage)) for each in monster.attacks] == [("attack", True)]


def test_avatar_has_three_defences_and_four_styles_under_stance():
    assert len(AVATAR.skills) == 14
    assert [skill.id for skill in AVATAR.skills if skill.defence] == ["dodge", "block", "stance"]
    assert [skill.id for skill in AVATAR.skills if skill.parent == "stance"] == STYLES
    assert [skill.id for skill in AVATAR.skills if skill.retries] == STYLES


@pytest.mark.parametrize("style", STYLES)
def test_a_style_has_tricks_from_dc_3_to_9(style):
    dcs = [trick.dc for trick in of_skill(style, AVATAR.tricks)]
    assert (len(dcs), min(dcs), max(dcs)) == (16, 3, 9)


@pytest.mark.parametrize("style", STYLES)
def test_a_style_has_a_core_chain_with_the_prerequisites_of_k1(style):
    bender = style.title().replace("bending", "bender")
    assert [feat.needs for feat in AVATAR.feats if feat.chain == style.title()] == [
        Needs(ranks={"stance": 2}, advantages=(bender,)),
        Needs((f"{style}-basics",), {"stance": 3}, level=4),
        Needs((f"{style}-expertise",), {"stance": 4}, level=7),
    ]
    roots = [feat for feat in of_skill(style, AVATAR.feats) if not feat.needs.feats]
    assert ids(roots) == [f"{style}-basics"]


@pytest.mark.parametrize("style", STYLES)
def test_a_bender_who_takes_a_feat_each_level_ends_with_ten_dice_and_feats_to_spare(style):
    def advance(profile, level):
        stance = 5 if level >= 8 else 4 if level >= 5 else 3
        now = sheet(replace(profile, level=level, ranks={"stance": stance}))
        feat = next(f for f in offered if f not in now.feats and now.missing_for(f) == Needs())
        return replace(now.profile, feats=(*profile.feats, feat.id))

    offered = of_skill(style, AVATAR.feats)
    novice = Profile("m", "M", advantages=(style.replace("bending", "bender"),))
    master = sheet(reduce(advance, range(1, 11), novice))
    assert (len(master.feats), len(offered)) == (10, 15)
    assert [master.pool(each) for each in STYLES] == [10 if each == style else 1 for each in STYLES]


def test_each_skill_has_its_number_of_feats():
    assert Counter(feat.skill for feat in AVATAR.feats) == {
        **dict.fromkeys(STYLES, 15),
        **dict.fromkeys(["melee", "ranged"], 6),
        **dict.fromkeys(["dodge", "block", "athletics", "stealth", "perception"], 3),
        **dict.fromkeys(["acrobatics", "manipulation"], 3),
    }


@each_of(*AVATAR.feats)
def test_a_feat_can_be_earned_at_the_level_that_it_names(entry):
    level = max(entry.needs.level, AVATAR.budget.level)
    assert max(entry.needs.ranks.values()) <= highest_rank(level)
    assert all(AVATAR.feats_by_id[each].needs.level <= level for each in entry.needs.feats)


def test_no_two_feats_or_tricks_share_a_name():
    for entries in (WITH_PACK.feats, WITH_PACK.tricks, WITH_PACK.conditions):
        assert len({each.name for each in entries}) == len(entries)


def test_the_manipulation_chain_tops_out_at_four_dice():
    feats = of_skill("manipulation", AVATAR.feats)
    assert [feat.chain for feat in feats] == ["Silver Tongue"] * 3
    assert sheet(Profile("t", "T", feats=tuple(ids(AVATAR.feats)))).pool("manipulation") == 4


def test_the_pack_lifts_manipulation_to_ten_dice_that_a_character_can_earn():
    feats = tuple(ids(of_skill("manipulation", WITH_PACK.feats)))
    talker = sheet(Profile("t", "T", ranks={"manipulation": 5}, level=9, feats=feats), WITH_PACK)
    assert (talker.pool("manipulation"), len(feats), talker.unearned) == (10, 9, ())
    assert {each.origin for each in (*PACK.feats, *PACK.tricks)} == {Origin.SAMPLE}


def test_each_trick_is_granted_by_one_feat_of_its_own_skill():
    granted = [(trick_id, feat.skill) for feat in WITH_PACK.feats for trick_id in feat.grants]
    assert sorted(granted) == sorted((trick.id, trick.skill) for trick in WITH_PACK.tricks)


def test_the_tricks_use_every_kind_of_effect():
    effects = [effect for trick in AVATAR.tricks for effect in trick.every_effect]
    assert {type(effect) for effect in effects} == set(get_args(Effect))
    against = {effect.against for effect in effects if isinstance(effect, AttackBonus)}
    assert against == {"", "dodge", "block", "stance"}
    added = {effect.quantity for effect in effects if isinstance(effect, Add)}
    assert added > {"damage", "reach", "targets"}
    assert {trick.action for trick in AVATAR.tricks} == set(Action)
    assert {trick.initiative_cost for trick in AVATAR.tricks} == {0, 2, 3}


@each_of(*WITH_PACK.tricks)
def test_a_trick_is_worded_for_a_phone(entry):
    assert re.fullmatch(r"[^.]+\.", entry.text)
    assert max(len(upgrade.name) for upgrade in entry.upgrades) <= 20
    phrases = [text for each in entry.quantities for text in (each.text, each.one)]
    phrases += [effect.text for effect in entry.every_effect if isinstance(effect, PlainText)]
    assert [each for each in phrases if re.search(r"[A-Z.,]", each)] == []


@each_of(*WITH_PACK.tricks)
def test_a_trick_always_has_something_left_to_buy(entry):
    assert any(each.limit is None and not each.shared_limit for each in entry.upgrades)


def test_wallrun_is_as_published():
    wallrun = AVATAR.tricks_by_id["wallrun"]
    assert (wallrun.skill, wallrun.dc) == ("acrobatics", 4)
    assert [(each.id, each.text, each.base) for each in wallrun.quantities] == [
        ("along", "{n} ft along the wall", 0),
        ("up", "{n} ft up the wall", 0),
    ]
    assert [(each.id, each.name, each.effects) for each in wallrun.forms] == [
        ("along", "Along the wall", (Add("along", 10),)),
        ("up", "Up the wall", (Add("up", 5),)),
    ]
    assert [(each.id, each.limit) for each in wallrun.shared_limits] == [("distance", 2)]
    assert [(u.id, u.name, u.effects, u.limit, u.shared_limit) for u in wallrun.upgrades] == [
        ("further", "5 ft more along", (Add("along", 5),), None, "distance"),
        ("higher", "5 ft more up", (Add("up", 5),), None, "distance"),
        ("jump", "Jump away", (GrantCheck("jump check", "acrobatics", 1),), None, ""),
    ]


def test_the_first_character_is_a_non_bender_with_three_dice_for_wallrun():
    courier = sheet(AVATAR.characters[0])
    assert ids(courier.tricks) == ["wallrun", "tumble-past", "vaulting-kick", "look-over-there"]
    assert courier.pool("acrobatics") == 3


def test_the_second_character_is_an_earthbender_with_four_dice():
    bender = sheet(AVATAR.characters[1])
    assert bender.pool("earthbending") == 4
    assert [trick.id for trick in bender.tricks if trick.attack] == ["stone-shot", "tremor"]


def test_an_airbender_a_weapon_master_and_a_master_bender_are_ready():
    airbender, fighter, master = map(sheet, AVATAR.characters[4:])
    assert (airbender.pool("airbending"), fighter.pool("melee")) == (4, 7)
    assert (len(master.feats), master.pool("waterbending")) == (10, 10)


def test_the_foes_cover_every_level_and_style_with_soldiers_and_beasts():
    assert (len(AVATAR.foes), {foe.level for foe in AVATAR.foes}) == (14, set(range(1, 11)))
    assert {feat.skill for foe in AVATAR.foes for feat in sheet(foe).feats} > set(STYLES)
    for kind in ("soldier", "beast"):
        assert sum(kind in foe.concept for foe in AVATAR.foes) == 3
    assert (AVATAR.foes[0].name, AVATAR.foes[0].attacks[0].damage) == ("Bandit", "1d6")


@each_of(*AVATAR.characters)
def test_an_avatar_character_fits_the_budget(entry):
    budget = AVATAR.budget
    gained = entry.level - budget.level
    assert len(entry.feats) == budget.feats + gained * budget.levels.feats
    assert sum(entry.ranks.values()) == budget.ranks + gained * budget.levels.ranks
    assert max(entry.ranks.values()) == highest_rank(entry.level)
    assert entry.health == budget.health + entry.level * budget.health_per_level
    assert len(entry.advantages) == budget.advantages
    for taken, feat in enumerate(sheet(entry).feats, 1):  # one at each level, in this order
        assert feat.needs.level <= max(taken, budget.level)
    assert entry.initiative == max(entry.ranks.get(s, 0) for s in ("acrobatics", "perception"))


@each_of(*AVATAR.characters, *AVATAR.foes)
def test_everyone_has_earned_their_feats_and_usually_lands_their_tricks(entry):
    ready = sheet(entry)
    assert (ready.unearned, entry.overruled) == ((), ())
    for trick in ready.tricks:
        assert success(trick.dc, ready.pool(trick.skill), 10) > Fraction(4, 5)
