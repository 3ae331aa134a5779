"""The chart of K8, and its preview of a pack."""

from dataclasses import replace

import pytest

from support.campaigns import PACK, ROAD, SWAGGER, gm, site
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.features.odds.investment import NEVER, investments
from tankards.mechanics import Settings
from tankards.mechanics.feats import Feat, Needs, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.authoring import templates
from tankards.model.content.budget import Budget, Levels, RankLimit
from tankards.model.content.games import Game
from tankards.model.content.pack import merged
from tankards.storage.exchange.campaign_file import write_file

SKILLS = (
    Skill("lore", "Lore"),
    Skill("runes", "Runes", parent="lore"),
    Skill("stars", "Stars", parent="lore"),
    Skill("brawn", "Brawn"),
)
BLANK = replace(templates.campaign("salt", "Salt", Game.AVATAR), skills=SKILLS)


def feat(name, skill, *earlier, grants=(), **needs):
    return Feat(name, name, skill, needs=Needs(feats=earlier, **needs), grants=grants)


def trick(name, skill, dc):
    return Trick(id=name, name=name, skill=skill, dc=dc)


def by_skill(*feats, **changes):
    return {each.skill.id: each for each in investments(replace(BLANK, feats=feats, **changes))}


def showing(campaign):
    return User(f"#/join/{campaign.id}", hosted=site(campaign)).go("#/odds?view=feats")


def table(user):
    rows = (each for each in user.region("main").walk() if each.tag == "tr")
    return [[cell.text for cell in row.children] for row in rows]


def test_a_parents_feat_counts_for_a_subskill_and_a_siblings_does_not():
    found = by_skill(feat("a", "lore"), feat("b", "runes"), feat("c", "runes"), feat("d", "stars"))
    assert [(skill, each.top.pool, each.inherited) for skill, each in found.items()] == [
        ("runes", 4, 1),
        ("stars", 3, 1),
        ("lore", 2, 0),
    ]


@pytest.mark.parametrize(("cap", "pools"), [(1, [1]), (3, [1, 2, 3]), (10, [1, 2, 3, 4, 5])])
def test_the_steps_end_at_the_cap(cap, pools):
    brawn = by_skill(*(feat(name, "brawn") for name in "abcd"), settings=Settings(pool_cap=cap))
    assert [each.pool for each in brawn["brawn"].steps] == pools


@pytest.mark.parametrize(
    ("second", "level"),
    [
        (feat("b", "brawn"), 2),
        (feat("b", "brawn", level=4), 4),
        (feat("b", "brawn", level=6), NEVER),
        (feat("b", "brawn", ranks={"runes": 4}), 5),
        (feat("b", "brawn", ranks={"runes": 5}), NEVER),
        (feat("b", "brawn", "x"), 3),
        (feat("b", "brawn", "y"), NEVER),
    ],
)
def test_a_step_waits_for_what_its_feats_need_and_for_feats_to_spend(second, level):
    budget = Budget(feats=1, levels=Levels(highest=5, feats=1, limits=(RankLimit(5, 4),)))
    others = feat("x", "lore"), feat("y", "lore", level=9)
    brawn = by_skill(feat("a", "brawn"), second, *others, budget=budget)["brawn"]
    assert [each.level for each in brawn.steps] == [1, 1, level]


def test_a_skill_opens_to_its_figures_feat_by_feat():
    campaign = replace(
        BLANK,
        feats=(
            feat("a", "lore"),
            feat("b", "runes", grants=("Spark", "Ward")),
            feat("c", "runes", "b", level=4, grants=("Storm",)),
            feat("d", "runes"),
        ),
        tricks=(trick("Ward", "runes", 5), trick("Spark", "runes", 3), trick("Storm", "runes", 9)),
        settings=Settings(pool_cap=4),
    )
    user = showing(campaign)
    assert "Salt goes furthest in Runes: up to 4 dice." in user.text()
    assert "No feats or Tricks: Brawn." in user.text()
    assert table(user.tap("Runes 4 dice 4 feats · 59% to >99% · 1.0 to 2.8 upgrades")) == [
        ["Feats", "Dice", "Level", "Spark, DC 3", "Storm, DC 9"],
        ["Odds", "Upgrades", "Odds", "Upgrades"],
        ["0", "1", "1", "(80%)", "(0.0)", "(20%)", "(0.0)"],
        ["1", "2", "1", "96%", "0.8", "(36%)", "(0.2)"],
        ["2", "3", "1", "99%", "1.8", "49%", "0.6"],
        ["3+", "4", "1", ">99%", "2.8", "59%", "1.0"],
    ]
    assert "This counts 1 feat from Lore. The pool is capped at 4 dice" in user.text()


def test_what_the_budget_rules_out_is_drawn_and_marked():
    feats = [feat(name, "brawn") for name in "abc"]
    user = showing(replace(BLANK, feats=tuple(feats), budget=Budget(feats=2)))
    assert "Brawn: up to 4 dice, though the budget stops at 3." in user.text()
    assert table(user.tap("Brawn"))[-2:] == [["2", "3", "1"], ["3", "4", "none"]]


def test_a_draft_with_loose_ends_is_still_drawn():
    feats = (feat("a", "lore", "b"), feat("b", "lore", "a", "gone"), feat("c", "gone"))
    user = showing(replace(BLANK, feats=feats, tricks=(trick("Shove", "brawn", 4),)))
    user.tap("Lore 3 dice 2 feats · no Tricks of its own", "Brawn 1 die 0 feats · 70%")
    assert ["0", "1", "1", "70%", "0.0"] in table(user)
    assert "Salt offers no feats yet." in showing(BLANK).text()


def test_the_tab_is_there_only_for_a_campaign_with_tricks():
    assert "Feats" not in User("#/join/tankards").go("#/odds").text()
    campaign = replace(merged(TANKARDS, SWAGGER), id="inn")
    assert "d6 Trick Dice" in showing(campaign).go("#/odds").tap("Feats").text()


def test_the_lab_previews_a_pack_and_adds_nothing():
    user = showing(ROAD).tap("Preview Court and Market")
    assert "Changed by the pack Manipulation 4 → 10 dice 9 feats" in user.text("dialog")
    assert "Add the pack" not in user.text("dialog")
    assert list(user.app.store.campaigns.all()) == []


def test_the_editor_previews_a_pack_and_then_adds_it():
    user = gm("#/join/road").go("#/campaign/packs?of=road").tap("Preview Court and Market")
    assert "Manipulation 4 → 10 dice" in user.text("dialog")
    assert list(user.app.store.campaigns.all()) == []
    assert user.tap("Add the pack").message == "Added Court and Market to The Road."
    assert (user.html["dialog"], "Preview" in user.text()) == ("", False)


@pytest.mark.parametrize(("pack", "campaign", "die"), [(PACK, AVATAR, 10), (SWAGGER, TANKARDS, 6)])
def test_an_opened_pack_is_previewed_in_a_campaign_that_it_fits(pack, campaign, die):
    user = gm("#/open").pick_file(write_file(pack).encode())
    shown = user.tap(f"Preview {pack.name} in {campaign.name}").text("dialog")
    assert "Changed by the pack" in shown
    assert f"d{die} Trick Dice" in shown
    assert list(user.app.store.campaigns.all()) == []
    [copy] = user.tap("Add the pack").app.store.campaigns.all()
    assert copy.feats == merged(campaign, pack).feats
