"""A campaign as its players meet it: joining, and hearing what changed."""

from dataclasses import replace

import pytest

from support.campaigns import ROAD, site, with_trick
from support.table import new_app
from support.user import User
from tankards.app.handlers import campaigns, characters
from tankards.mechanics.tricks import GrantCheck, PlainText
from tankards.model.authoring.paths import FEATS, SKILLS, TRICKS
from tankards.model.authoring.removal import removed
from tankards.shell import rendering
from tankards.storage.saves.backend import MemoryBackend


def after_update(campaign, before=ROAD):
    """Nessa joins; then the app starts again, at a site that hosts `campaign`."""
    backend = MemoryBackend()
    User("#/join/road", backend=backend, hosted=site(before)).tap("Nessa")
    return User("", backend=backend, hosted=site(campaign) if campaign else site())


def sheet(user):
    return characters.sheet_of(user.app, characters.last_used(user.app))


def news(user):
    told = (e for e in user.region("main").walk() if e.attributes.get("class") == "told")
    return [item.text for each in told for item in each.children]


def test_a_campaigns_link_offers_its_characters_and_names_it_on_every_screen():
    user = User("#/join/tankards", hosted=site(ROAD))
    assert "Pick a ready character, or make one." in user.text()
    assert "Nessa" not in user.text()
    for route in ("#/roll", "#/characters", "#/tricks", "#/combat", "#/odds", "#/rules"):
        assert user.go(route).text("top-bar").startswith("Campaign Tankards & Broadswords")


@pytest.mark.parametrize("route", ["#/characters", "#/join/avatar"])
def test_foes_sit_behind_the_gm_switch(route):
    user = User(route)
    assert "Foes and monsters" not in user.text()
    assert "Quarry Tyrant" in user.tap("I am the GM", "Foes and monsters").text()


def test_a_player_reads_the_note_and_the_settings_and_cannot_change_them():
    user = User("#/campaign", hosted=site(replace(ROAD, note="Bring dice.", show_odds=False)))
    for line in ("switch on “I am the GM”", "Table note Bring dice.", "in play.Off"):
        assert line in user.text()
    assert user.controls("input", "textarea", "select") == []
    buttons = [each.name for each in user.region("main").walk() if each.tag == "button"]
    assert [name for name in buttons if "Revision" not in name] == [
        "I am the GM",
        "Budget, rests and gear Sample",
    ]


def test_the_editor_sits_behind_the_gm_switch():
    user = User("#/campaign/foes")
    assert "Bandit" not in user.text()
    assert "Bandit" in user.tap("I am the GM").text()


def test_a_player_is_told_what_changed_for_them_until_they_have_read_it():
    changed = with_trick(with_trick(ROAD, "wallrun", dc=5), "landslide", dc=2)
    user = after_update(changed)
    assert news(user) == ["Wallrun: DC 4 → 5"]
    assert "Changes for you" in user.go("#/characters").text()
    assert news(user.tap("Nessa Vey Changes", "Got it")) == []
    assert sheet(user).known_trick("wallrun").dc == 5


def test_changed_names_upgrades_and_grants_are_each_told():
    further, _, jump = ROAD.tricks_by_id["wallrun"].upgrades
    upgrades = (replace(further, id="new", name="Sprint"), further, replace(jump, limit=1))
    changed = with_trick(ROAD, "wallrun", name="Wall Dash", upgrades=upgrades)
    first, *others = changed.feats
    changed = replace(changed, feats=(replace(first, grants=("wallrun", "goad")), *others))
    assert news(after_update(changed)) == [
        "Wall Runner, grants: added Goad",
        "Wallrun: name Wallrun → Wall Dash",
        "Wallrun, upgrades: removed 5 ft more up",
        "Wallrun, upgrades: added Sprint",
        "Wallrun, Jump away: limit none → 1",
    ]


@pytest.mark.parametrize(
    ("path", "missing"),
    [
        (TRICKS.item("wallrun"), "Wallrun"),
        (FEATS.item("tumbler"), "Tumbler"),
        (SKILLS.item("acrobatics"), "Acrobatics, Wall Runner, Tumbler and 3 others"),
    ],
)
def test_what_the_gm_removes_stays_on_the_sheet_and_is_named(path, missing):
    user = after_update(removed(ROAD, path))
    user.tap("Edit", "Raise Level", "Done")
    assert f"Missing from the campaign: {missing}" in user.text()
    nessa = sheet(user)
    assert [each.name for each in nessa.tricks][:3] == ["Wallrun", "Tumble Past", "Vaulting Kick"]
    assert (nessa.pool("acrobatics"), nessa.rank("acrobatics")) == (3, 3)
    assert "Wallrun works" in user.rolling(9).tap("Wallrun").text()


def test_a_trick_that_the_campaign_lost_can_be_let_go():
    user = after_update(removed(ROAD, TRICKS.item("wallrun"))).tap(
        "Missing", "Take it off my sheet"
    )
    assert "Wallrun" not in user.text()


def test_a_character_outlives_its_campaign_and_moves_to_another():
    user = after_update(None)
    assert "is not on this device" in user.text()
    assert sheet(user).pool("acrobatics") == 3
    user.tap("Move to another campaign", "Avatar RPG")
    assert user.message == "Nessa Vey now plays in Avatar RPG."
    assert "is not on this device" not in user.text()


def test_a_character_brought_into_a_campaign_is_told_how_it_differs():
    d8 = replace(with_trick(ROAD, "wallrun", dc=3), settings=replace(ROAD.settings, trick_die=8))
    user = User("#/join/avatar", new_app(hosted=site(d8))).tap("Nessa")
    user.go("#/join/road").tap("Nessa Vey Now in Avatar RPG")
    assert news(user) == ["Trick Die: 10 → 8", "Wallrun: DC 4 → 3"]
    assert campaigns.active(user.app).id == "road"


def test_the_trick_die_cannot_be_set_to_one_side():
    user = User("#/campaign").tap("I am the GM", *["Lower Trick Die"] * 8)
    assert campaigns.active(user.app).settings.trick_die == 2
    assert user.disabled_reason("Lower Trick Die") == "Trick Die goes no lower."


def test_a_changed_remark_and_a_follow_ups_skill_are_told_in_their_own_words():
    def with_effects(remark, skill):
        effects = (PlainText(remark), GrantCheck("landing check", skill))
        return with_trick(ROAD, "wallrun", effects=effects)

    user = after_update(with_effects("no hands", "melee"), with_effects("one hand", "acrobatics"))
    assert news(user) == [
        "Wallrun, remark: text one hand → no hands",
        "Wallrun, landing check: skill Acrobatics → Melee",
    ]


def test_a_changed_table_note_is_quoted_from_where_it_changed_and_opens_in_view():
    note = "We play on Fridays. " * 30
    user = after_update(replace(ROAD, note=f"{note}Bring dice."), replace(ROAD, note=note))
    assert news(user) == [
        "Table note: “…We play on Fridays. ” → “…We play on Fridays. Bring dice.”"
    ]
    assert rendering.render(user.app).anchor == "campaign-notices"
    assert news(user.go("#/tricks")) == news(user.go(""))
    assert rendering.render(user.tap("Got it").app).anchor == ""


def test_a_new_revision_that_changes_nothing_of_theirs_is_not_mentioned():
    assert news(after_update(replace(with_trick(ROAD, "landslide", dc=2), revision=4))) == []


RULING = "A fall deals 1 damage for each 10 ft, less Armor."


@pytest.mark.parametrize(
    ("revision", "told"), [(ROAD.revision, []), (ROAD.revision + 1, [f"Table note: “{RULING}”"])]
)
def test_a_sheet_that_never_held_the_table_note_is_not_told_that_it_is_new(revision, told):
    user = after_update(replace(ROAD, note=RULING, revision=revision))
    nessa = characters.last_used(user.app)
    older = replace(nessa, outline=replace(nessa.outline, about="", note=""))
    user.app.store.characters.put(nessa.id, older)
    assert news(user.go("")) == told
