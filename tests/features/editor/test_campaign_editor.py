import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from support.campaigns import PACK, ROAD, gm, site
from support.table import ADDRESS, AVATAR, TANKARDS, UPLOAD_PAGE, new_app
from support.user import User
from tankards.app.handlers import campaigns
from tankards.app.taps import call
from tankards.mechanics import FairDice
from tankards.mechanics.feats import Feat, Needs
from tankards.mechanics.origin import Origin
from tankards.mechanics.tricks import Add, GrantCheck, Quantity, SharedLimit, Trick, Upgrade
from tankards.model.authoring.paths import FEATS, SKILLS, TRICKS
from tankards.model.authoring.removal import removed
from tankards.model.content.campaign import exported
from tankards.model.validation import campaign_problems
from tankards.storage.conversion_problems import first_of
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import read_file, write_file
from tankards.storage.saves.backend import MemoryBackend

HOSTILE = '<i id="x">"""\\{n}'
TEXTS = ("", " ", "10 ft", "Jäger 火", "x" * 81, HOSTILE)


def active(user):
    return campaigns.active(user.app)


def published(user):
    user.go("#/campaign").tap("Publish", "Download the file")
    return user.platform_request()


def test_a_trick_is_written_from_a_blank_campaign():
    user = gm("#/campaign").tap("New campaign").type("Name", "Salt Road").tap("Blank d20")
    user.tap("Skills").submit("New skill", "Climbing").tap("Done", "Overview", "Tricks None")
    user.submit("New Trick", "Scramble").tap("Raise Trick DC")
    assert "No feat grants it, so only the GM can give it." in user.text()
    user.submit("Or a new feat", "Goat").submit("New measure", "10 ft up")
    user.tap("Shared limits").submit("New shared limit", "Breath")
    user.submit("New upgrade", "Higher").tap("+10: raise Amount", "Raise Limit")
    user.type("Shared limit", "breath").type("Add an effect", "check").tap("Raise Penalty")
    effects = (Add("ft-up", 11), GrantCheck("follow-up check", "climbing", 1))
    file = published(user)
    campaign = read_file(file.text.encode())
    assert campaign.tricks == (
        Trick(
            "scramble",
            "Scramble",
            "climbing",
            5,
            quantities=(Quantity("ft-up", "{n} ft up", 10),),
            shared_limits=(SharedLimit("breath", "Breath", 2),),
            upgrades=(Upgrade("higher", "Higher", effects, 1, "breath"),),
        ),
    )
    assert [(each.id, each.grants) for each in campaign.feats] == [("goat", ("scramble",))]
    assert (file.name, campaign.id[:10]) == (f"{campaign.id}.toml", "salt-road-")


def test_tricks_with_like_names_stay_apart_through_renaming_and_export():
    user = gm("#/campaign/edit")
    for name in ("Jäger", "Jger", "火"):
        user.go("#/campaign/tricks").submit("New Trick", name).submit("Or a new feat", name)
    user.type("Name", "Jäger")
    campaign = read_file(published(user).text.encode())
    assert [(t.id, t.name) for t in campaign.tricks[-3:]] == [
        ("jäger", "Jäger"),
        ("jger", "Jger"),
        ("火", "Jäger"),
    ]
    assert [each.grants for each in campaign.feats[-3:]] == [("jäger",), ("jger",), ("火",)]


def test_a_trick_starts_from_a_copy_and_is_given_to_a_feat():
    user = gm("#/campaign/tricks").type("Start from", "tricks/wallrun").submit("New Trick", "Dash")
    campaign = active(user.type("Granted by", "tumbler"))
    wallrun = ROAD.tricks_by_id["wallrun"]
    assert campaign.tricks[-1] == replace(wallrun, id="dash", name="Dash", origin=Origin.OWN)
    assert campaign.feats_by_id["tumbler"].grants == ("tumble-past", "vaulting-kick", "dash")


def test_typing_is_saved_at_each_keystroke_and_undone_at_once():
    backend = MemoryBackend()
    user = gm("#/campaign/tricks/wallrun", backend=backend).type("Name", "W").type("Name", "Wa")
    saved = new_app(backend=backend).store.campaigns.get("road").tricks_by_id["wallrun"]
    assert (saved.name, saved.origin) == ("Wa", Origin.OWN)
    assert active(user.tap("Undo")) == ROAD


def wallrun_dcs(user):
    return {c.name: c.tricks_by_id["wallrun"].dc for c in user.app.store.campaigns.all()}


def address(user):
    return str(user.app.view.route)


def test_going_back_to_the_editor_finds_the_campaign_that_was_left():
    user = gm("#/campaign/tricks/wallrun")
    left = address(user)
    user.go("#/join/avatar").tap("Nessa").go(left)
    assert active(user) == ROAD
    assert wallrun_dcs(user.tap("Raise Trick DC")) == {"The Road": 5}


@pytest.mark.parametrize(
    "place", ["edit", "packs", "tricks", "tricks/wallrun", "feats/tumbler", "skills/earthbending"]
)
def test_another_tab_changes_nothing_in_the_editor(place):
    backend = MemoryBackend()
    user = gm(f"#/campaign/{place}", backend=backend)
    before = user.text()
    gm("#/join/tankards", backend=backend)
    user.app.store.refresh()
    assert (active(user), user.run(call(lambda _: None)).text()) == (TANKARDS, before)
    ways = [each.attributes["href"] for each in user.controls("a") if "Campaign" not in each.name]
    assert {way.partition("?")[2] for way in ways if "#/campaign" in way} == {"of=road"}


def test_the_overview_leads_to_the_table_note_of_its_own_campaign():
    user = gm("#/campaign/edit")
    campaigns.activate(user.app, "tankards")
    assert (active(user.tap("Table note")), address(user)) == (ROAD, "#/campaign")


def test_the_editors_addresses_follow_a_starter_into_its_copy_and_back_by_undo():
    user = gm("#/campaign/tricks", site())
    listing = address(user)
    wallrun = address(user.type("Find a Trick", "Wallrun").tap("Wallrun"))
    assert address(user.tap("Raise Trick DC")) == wallrun
    assert "Trick in Avatar RPG (our table)" in user.text()
    assert "(our table)" not in user.tap("Undo").text()
    user.tap("Redo").go(listing).type("Find a Trick", "Wallrun").tap("Wallrun", "Raise Trick DC")
    assert wallrun_dcs(user) == {"Avatar RPG (our table)": 6}


@pytest.mark.parametrize("way_out", ["Done", "Roll"])
def test_the_address_of_a_starters_foe_follows_it_into_the_copy(way_out):
    user = gm("#/campaign/foes", site()).tap("Bandit", "Raise Armor")
    bandit = address(user)
    user.tap(way_out, nth=-1).go(bandit).tap("Raise Armor", "Done")
    assert [each.foes[0].armor for each in user.app.store.campaigns.all()] == [2]


def test_the_editor_of_a_campaign_that_is_gone_says_so():
    assert "That campaign is not on this device." in gm("#/campaign/edit?of=salt").text()


def test_a_trick_shows_its_odds_and_is_tried_without_a_trace():
    user = gm("#/campaign/tricks/wallrun")
    assert "2 91% 70% – 4 at most 99% 97% 70%" in user.text()
    user.rolling(1, 2, 3, 1, 2, 7).tap("Try it", "Roll it")
    assert "It fails." in user.text("dialog")
    user.tap("Roll it", "Buy 5 ft more along", "Buy Jump away")
    assert "15 ft along the wall, then a jump check at -1" in user.text("bar")
    user.tap("Back to editing").find("Raise Trick DC")
    assert (active(user), list(user.app.store.log.newest_first())) == (ROAD, [])


def test_a_trial_can_skip_the_roll_even_where_the_die_must_explode():
    user = gm("#/campaign/tricks/landslide").tap(*["Raise Trick DC"] * 10, "Try it", "Skip")
    assert "3 dice to spend" in user.text()


def test_a_chain_grows_a_link_and_cannot_be_closed_into_a_cycle():
    user = gm("#/campaign/feats/roof-dancer").submit("New feat after this", "Sky Walker")
    user.type("Needs ranks in", "acrobatics").tap("Raise Acrobatics ranks", "Raise Level")
    feat = active(user.submit("Needs the advantage", "Fearless")).feats_by_id["sky-walker"]
    assert (feat.chain, feat.skill) == ("Free Running", "acrobatics")
    assert feat.needs == Needs(("roof-dancer",), {"acrobatics": 2}, 1, ("Fearless",))
    offered = user.go("#/campaign/feats/tumbler").find("Needs the feat", "select").text
    assert [name in offered for name in ("Sky Walker", "Roof Dancer", "Needler")] == [0, 0, 1]
    assert "Acrobatics 4 5" in user.go("#/campaign/edit").text()


def test_removing_a_feat_closes_its_chain_and_can_be_undone():
    user = gm("#/campaign/feats/tumbler").tap("Remove", nth=-1)
    assert active(user).feats_by_id["roof-dancer"].needs.feats == ("wall-runner",)
    assert active(user.tap("Undo")) == ROAD


def test_an_entry_changes_places_with_its_neighbour():
    user = gm("#/campaign/skills/ranged").tap("Move up")
    assert [each.id for each in active(user).skills[:2]] == ["ranged", "melee"]
    assert user.disabled_reason("Move up") == "It is first."


@pytest.mark.parametrize(
    "path",
    [
        SKILLS.item("stance"),
        SKILLS.item("earthbending"),
        SKILLS.item("melee"),
        FEATS.item("earthbending-basics"),
        TRICKS.item("stone-shot"),
        TRICKS.item("wallrun").field(lambda it: it.quantities).item("up"),
        TRICKS.item("wallrun").field(lambda it: it.shared_limits).item("distance"),
    ],
    ids=lambda path: "/".join(path.steps),
)
def test_removal_takes_the_references_along(path):
    # An effect of another skill's Trick is left for the GM to point elsewhere.
    assert [
        each for each in campaign_problems(removed(ROAD, path)) if "effects entry" not in str(each)
    ] == []


def test_a_subskill_stands_under_its_parents_heading():
    skill = active(gm("#/campaign/skills/stance").submit("New subskill", "Metal")).skills[-1]
    assert (skill.id, skill.parent, skill.group) == ("metal", "stance", "Bending")


def test_a_foe_is_edited_in_its_campaign_and_each_edit_is_undone_by_itself():
    user = gm("#/campaign/foes").tap("Bandit", "Raise Full Health", "Raise Armor")
    bandit = active(user).foes[0]
    assert (bandit.health, bandit.armor, user.app.store.characters.all()) == (9, 1, [])
    bandit = active(user.tap("Done", "Undo")).foes[0]
    assert (bandit.health, bandit.armor) == (9, 0)
    assert active(user.tap("Undo")) == ROAD


def test_a_foe_left_open_when_the_tab_closed_is_in_the_campaign_at_the_next_start():
    backend = MemoryBackend()
    gm("#/campaign/foes", backend=backend).submit("New foe", "Troll").type("Who they are", "Big")
    user = User("", backend=backend, hosted=site(ROAD))
    assert (active(user).foes[-1].concept, user.app.store.characters.all()) == ("Big", [])


def test_only_looking_at_a_starters_foe_makes_no_copy():
    user = gm("#/campaign/foes", site()).tap("Bandit", "Done")
    assert (user.app.store.campaigns.all(), list(user.app.history.done)) == ([], [])


def test_a_starters_monster_is_duplicated_with_what_was_just_changed():
    user = gm("#/join/tankards").go("#/campaign/foes").tap("Cutthroat", "Raise Armor")
    *foes, copy = active(user.tap("Duplicate", "Done")).foes
    assert (copy.name, copy.short, len(foes)) == ("Cutthroat (copy)", True, len(TANKARDS.foes))
    assert copy.armor == foes[0].armor == TANKARDS.foes[0].armor + 1


def test_a_sheet_on_the_device_becomes_a_ready_character():
    user = gm("#/join/road").tap("New character", "Skip to the free editor", "Raise Level")
    user.type("Name", "Oru").tap("Done")
    source = f"device/{user.app.view.route.part(1)}"
    user.go("#/campaign/characters").type("Start from", source).submit("New ready", "Oda")
    oda = active(user.tap("Done")).characters[-1]
    assert (oda.id, oda.level) == ("oda", 4)


@pytest.mark.parametrize("way", ["Share", "Publish"])
def test_a_campaign_with_a_problem_is_not_sent_out_and_the_gm_is_led_to_it(way):
    user = gm("#/campaign/tricks/gust").tap("It attacks", nth=1).go("#/campaign").tap(way)
    assert user.text("dialog").startswith("Mend these first")
    user.tap("Trick: Gust").tap("It attacks", nth=1).go("#/campaign").tap(way)
    user.find("Download the file")


def test_publishing_gives_the_file_the_upload_page_and_the_players_link():
    user = gm("#/campaign/tricks/wallrun").tap("Raise Trick DC").go("#/campaign/edit")
    assert "Draft of revision 4" in user.text()
    assert "Not yet published" in user.text()
    file = user.tap("Publish", "Leave the foes out", "Download the file").platform_request()
    assert user.find("Upload it").attributes["href"] == UPLOAD_PAGE
    assert user.tap("Copy the players' link").platform_request().text == f"{ADDRESS}#/join/road"
    sent = read_file(file.text.encode())
    assert (file.name, sent.revision, sent.foes) == ("road.toml", 4, ())
    assert (active(user).is_draft, active(user).foes) == (False, ROAD.foes)


def test_sharing_finishes_the_revision():
    user = gm("#/campaign").type("Table note", "one").tap("Share", "Close")
    assert active(user.type("Table note", "two")).revision == 5


def test_the_pack_lifts_manipulation_in_the_overview():
    user = gm("#/campaign/edit")
    assert "Manipulation 3 4" in user.text()
    assert "Manipulation: 4 → 10 dice at most" in user.tap("Add-on packs").text()
    assert "Manipulation 9 10" in user.tap(f"Add {PACK.name}", "Overview").text()


def test_a_long_list_draws_a_window_and_can_be_searched():
    tricks = tuple(Trick(f"t{n}", f"Move {n}", "melee", 4) for n in range(300))
    user = gm("#/campaign/tricks", site(replace(ROAD, tricks=tricks, feats=())))

    def rows():
        return [e.name.partition(" No")[0] for e in user.controls("a") if "Move" in e.name]

    assert len(rows()) == 40
    user.tap("Show more")
    assert len(rows()) == 80
    user.type("Find a Trick", "move 299")
    assert rows() == ["Move 299"]


def test_a_feat_is_not_offered_any_feat_that_builds_on_it():
    needs = {"a": "", "b": "a", "c": "b", "d": "b", "e": "cd", "f": "a", "g": ""}
    feats = tuple(Feat(n, n, "melee", needs=Needs(feats=tuple(needs[n]))) for n in needs)
    user = gm("#/campaign/feats/b", site(replace(ROAD, feats=feats, characters=(), foes=())))
    (picker,) = (each for each in user.controls("select") if "Needs the feat" in each.name)
    offered = [each.attributes["value"] for each in picker.walk() if each.tag == "option"]
    assert offered == ["", "f", "g"]


def wander(user, random):
    in_reach = user.controls("button", "a", "input", "textarea", "select")
    control = random.choice(in_reach)
    attributes = control.attributes
    if control.tag == "input" and control.parent.parent.parent.tag == "form":
        user.submit(control.name, random.choice(TEXTS))
    elif "data-input" in attributes:
        options = [each.attributes["value"] for each in control.walk() if each.tag == "option"]
        user.run(user.app.taps.get(attributes["data-input"]).given(random.choice(options or TEXTS)))
    elif "data-tap" in attributes or attributes.get("href", "").startswith("#/campaign/"):
        user.press(control)


@pytest.mark.parametrize(
    "place",
    [
        *("tricks/wallrun", "tricks/vaulting-kick", "tricks/look-over-there"),
        *("feats/tumbler", "skills/acrobatics", "characters/nessa-vey", "edit"),
    ],
)
def test_however_a_campaign_is_half_edited_it_plays_and_exports_or_says_why_not(place):
    random, user = Random(place), gm("#/join/road").tap("Nessa")
    nessa = str(user.app.view.route)
    user.app.dice = FairDice(random)
    for _ in range(4):
        user.go(f"#/campaign/{place}")
        for _ in range(20):
            wander(user, random)
            assert "<i id" not in "".join(user.html.values())
        user.go(nessa).go("#/tricks")
        for _ in range(5):
            wander(user, random)
        campaign = exported(active(user))
        file = write_file(campaign).encode()
        if problems := campaign_problems(campaign):
            with pytest.raises(Unreadable) as refusal:
                read_file(file)
            assert list(refusal.value.problems) == first_of([*map(str, problems)])
        else:
            assert read_file(file) == campaign


def test_ordinary_play_imports_nothing_of_the_editor_or_of_sharing():
    played = (
        "shell.rendering",
        "features.characters.screen",
        "features.characters.joining",
        "features.campaign.screen",
    )
    script = (
        f"import sys, {', '.join(f'tankards.{each}' for each in played)};"
        "print([it for it in sys.modules if '.editor.' in it or it.endswith(('offers', 'dialog'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize("starter", [AVATAR, TANKARDS], ids=lambda starter: starter.id)
def test_removing_any_skill_leaves_no_mistake(starter):
    for skill in starter.skills:
        assert campaign_problems(removed(starter, SKILLS.item(skill.id))) == [], skill.id


def test_removing_a_skill_takes_the_upgrades_that_only_named_it():
    user = gm("#/join/avatar").go("#/campaign/skills/acrobatics")
    assert "It is taken out of 1 other Trick." in user.text()
    before, after = (
        {upgrade.id for upgrade in each.tricks_by_id["spring-pillar"].upgrades}
        for each in (AVATAR, active(user.tap("Remove", nth=-1)))
    )
    assert before - after == {"leap-from-the-top"}
