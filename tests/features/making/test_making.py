"""Making a character in guided steps, in the free editor, and in one tap."""

from dataclasses import replace

import pytest

from support.budgets import is_legal
from support.campaigns import ROAD, gm, site
from support.user import User
from tankards.app.handlers import characters
from tankards.model.character.tallies import TO_SPEND, tallies
from tankards.model.content.campaign import without_budget
from tankards.storage.saves.backend import MemoryBackend

# From the list of characters to the finished sheet. A name is typed after the first tap.
AVATAR_TAPS = [
    *("New character in Avatar", "Earthbender", "Next"),
    *("Stance 3", "Melee 3", "Block 3", "Athletics 3", "Dodge 2", "Perception 2", "Stealth 1"),
    *("Ranged 1", "Next", "Earthbending Basics", "Ground Shaker", "Slate Skin", "Next"),
    *("Staff", "Padding", "Done"),
]
TANKARDS_TAPS = [
    *("New character in Tankards", "Warrior", "Next"),
    *("Melee 4", "Defense 4", "Ranged 3", "Athletics 3", "Reflexes 2", "Detection 2", "Survival 2"),
    *("Endure 3", "Avoid 2", "Wealth 2", "Infamy 1", "Next"),
    *("Melee: Dagger", "Ranged: Bow", "Break Things", "Next", "Dagger", "Bow", "Mail", "Done"),
]


def made(user):
    [character] = characters.own(user.app)
    return characters.sheet_of(user.app, character)


def begun(game="Avatar", **options):
    return User("#/characters", **options).tap(f"New character in {game}").type("Name", "Oru")


def is_all_spent(sheet):
    return all(each.left == 0 for each in tallies(sheet) if each.counted in TO_SPEND)


@pytest.mark.parametrize(
    ("taps", "numbers"), [(AVATAR_TAPS, (3, 16, 2, 1, 0)), (TANKARDS_TAPS, (1, 16, 0, 2, 3))]
)
def test_a_legal_character_takes_at_most_25_taps_and_a_name(taps, numbers):
    user = User("#/characters").tap(taps[0]).type("Name", "Oru").tap(*taps[1:])
    sheet = made(user)
    oru = sheet.profile
    assert len(taps) <= 25
    assert (is_legal(sheet), is_all_spent(sheet)) == (True, True)
    assert (oru.level, oru.health, oru.initiative, oru.armor, oru.tokens) == numbers
    assert user.app.view.route.path == ("characters", characters.own(user.app)[0].id)
    assert user.app.store.drafts.all() == []


def test_the_bar_says_what_is_left_and_health_follows_the_ranks():
    user = begun("Tankards").tap("Next", "Melee 3", "Endure 3")
    said = "17 ranks left · 1 rank in Perils left · 3 ranks in Status left"
    assert user.text("bar").startswith(said)
    assert "16 Health" in user.text()


def test_going_over_is_a_warning_that_the_gm_can_allow():
    skills = ("Melee", "Ranged", "Dodge", "Block", "Stance", "Stealth", "Athletics")
    user = begun().tap("Next", *(f"{each} 3" for each in skills), "3 ranks over")
    assert "21 ranks, and the budget has 18." in user.text("dialog")
    user.tap("The GM allows it", "Close", "Nothing left", "Close", "Weapons", "Done")
    assert (made(user).profile.allowances, is_legal(made(user))) == ({"ranks": 3}, True)


def test_a_character_over_the_budget_can_be_finished_and_the_party_view_marks_it():
    user = begun().tap("Earthbender", "Firebender", "Weapons", "Done")
    assert "Oru Over the budget" in user.go("#/party").text()


def test_the_free_editor_remarks_on_the_budget_and_offers_the_health_that_it_gives():
    user = User("#/characters").tap("Dorrun", "Edit", "Raise Melee", "Lower Full Health")
    assert user.text("bar").startswith("1 rank over · Melee is outside the budget")
    assert "19 ranks, and the budget has 18." in user.text()
    assert "Melee is 4, and the budget stops at 3." in user.text()
    assert made(user.tap("Make it 16")).profile.health == 16


def test_a_foe_has_no_budget():
    assert "The budget" not in gm("#/campaign/foes/bandit").text()


def test_skipping_to_the_free_editor_keeps_what_was_entered():
    user = begun().tap("Earthbender", "Skip to the free editor", "Raise Level", "Done")
    oru = made(user).profile
    assert (oru.name, oru.advantages, oru.level, oru.health) == ("Oru", ("Earthbender",), 4, 18)


def test_the_picker_says_what_a_trick_does_and_what_the_feat_does_to_the_pool():
    user = begun().tap("Feats", "Acrobatics 0 of")
    runner = user.find("Wall Runner").text
    assert "Wallrun (DC 4): 10 ft along the wall, or 5 ft up the wall" in runner
    assert runner.endswith("Acrobatics pool: 1 → 2 dice. Missing: Acrobatics 1")
    assert "pool: 2 → 3 dice" in user.tap("Wall Runner").find("Tumbler").text


def test_the_skills_step_says_what_a_style_needs():
    assert "Earthbending Basics needs Stance 2." in begun().tap("Earthbender", "Next").text()


def test_a_weapon_is_picked_dropped_or_typed():
    user = begun().tap("Weapons", "Sword", "Bow", "Sword", "Add an attack")
    user.type("Attack name", "Fan", nth=1).type("Damage", "1d4+1", nth=1).tap("Done")
    attacks = [(each.name, each.skill, each.damage) for each in made(user).profile.attacks]
    assert attacks == [("Bow", "ranged", "1d6+2"), ("Fan", "melee", "1d4+1")]


def test_next_adds_an_advantage_that_is_still_in_its_form():
    user = begun().type("Another advantage", "Rich").tap("Next", "Weapons", "Done")
    assert made(user).profile.advantages == ("Rich",)


@pytest.mark.parametrize("game", ["Avatar", "Tankards"])
def test_surprise_me_makes_a_legal_character_in_one_tap_and_asks_for_no_dice(game):
    user = User("#/characters").tap("My own dice", f"Surprise me in {game}")
    assert (is_legal(made(user)), is_all_spent(made(user))) == (True, True)
    assert made(user).name in user.text()
    assert characters.own(user.tap("Undo").app) == []


def test_choose_for_me_spends_only_what_is_left():
    user = begun().tap("Firebender", "Next", "Stealth 3", "Choose for me", "Choose for me")
    assert user.message == "There is nothing more to choose here."
    sheet = made(user.tap("Next", "Choose for me", "Next", "Choose for me", "Done"))
    assert (is_legal(sheet), is_all_spent(sheet), sheet.rank("stealth")) == (True, True, 3)


@pytest.mark.parametrize(
    "taps",
    [
        ("New character in Avatar", "Next", "Melee 2"),
        ("New character in Tankards", "Skip to the free editor", "Raise Melee"),
        ("I am the GM", "Foes and monsters", "New monster", "Raise Attack"),
    ],
)
def test_backing_out_leaves_no_character(taps):
    user = User("#/join/tankards" if "New monster" in taps else "#/characters").tap(*taps)
    assert "Unnamed" not in user.go("#/characters").text()
    assert characters.own(user.app) == []


def test_done_without_a_name_leads_back_to_the_name():
    user = User("#/characters").tap("New character in Avatar", "Weapons", "Staff")
    user.press(user.find("Done"))
    assert (user.message, characters.own(user.app)) == ("Give them a name first.", [])
    assert made(user.type("Name", "Oru").tap("Weapons", "Done")).profile.attacks[0].name == "Staff"


def test_what_was_entered_survives_back_the_rules_and_a_reload():
    backend = MemoryBackend()
    user = begun(backend=backend).tap("Next", "Melee 2", "Back", "Next")
    address, page = str(user.app.view.route), user.text()
    assert "Melee 2" in [
        it.name for it in user.controls("button") if "true" in it.attributes.values()
    ]
    assert user.tap("Rules", "Back").text() == page
    assert User(address, backend=backend).text() == page
    later = User("#/characters", backend=backend).tap("Finish Oru", "Weapons", "Done")
    assert made(later).profile.ranks == {"melee": 2}


def test_starting_again_and_finishing_can_both_be_undone():
    user = begun().tap("Start again")
    assert user.find("Name", "input").attributes["value"] == ""
    user.tap("Undo", "Weapons", "Done", "Undo")
    assert (characters.own(user.app), user.find("Finish Oru").tag) == ([], "a")


def test_a_second_tap_on_done_makes_no_twin():
    user = begun().tap("Weapons")
    done = user.find("Done")
    assert made(user.press(done).press(done)).name == "Oru"


def test_a_ready_character_tapped_again_opens_the_one_that_was_taken():
    user = User("#/join/avatar").tap("Nessa", "Lower Health")
    address = user.app.view.route
    user.tap("More", "Duplicate").go("#/join/avatar")
    assert user.tap("Nessa Vey Sample Taken").app.view.route == address
    assert len(characters.own(user.app)) == 2


def test_a_players_dated_copy_is_not_the_one_that_was_taken():
    user = User("#/join/avatar").tap("Nessa")
    [nessa] = characters.own(user.app)
    user.app.store.characters.put(nessa.id, replace(nessa, is_copy=True))
    assert len(characters.own(user.go("#/join/avatar").tap("Nessa Vey Sample").app)) == 2


def test_a_campaign_with_no_budget_goes_straight_to_the_free_editor():
    user = User("#/join/road", hosted=site(without_budget(ROAD)))
    assert "Surprise me" not in user.text()
    user.tap("New character").type("Name", "Oru").tap("Raise Level")
    assert user.text("bar") == "Done"
    oru = made(user.tap("Done")).profile
    assert (oru.level, oru.health, "Between fights" in user.text()) == (2, 10, False)


def test_a_campaign_that_is_not_here_says_so():
    assert "That campaign is not on this device." in User("#/characters/new/gone/skills").text()


def test_the_bar_names_an_archetype_or_a_weapon_that_is_still_to_pick():
    user = begun("Tankards")
    assert user.text("bar") == "No archetype yet Next"
    assert user.tap("Warrior").text("bar") == "Nothing left to choose here Next"
    assert user.tap("Weapons").text("bar").endswith("left · No weapon yet Back Done")
    assert "No weapon yet" not in user.tap("Choose for me").text("bar")
