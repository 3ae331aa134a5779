"""A sheet's odds, results and printout say what is so."""

from dataclasses import replace

import pytest

from support.table import AVATAR
from support.user import User
from tankards.app.handlers import characters
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import call
from tankards.features.characters.editing.feats import chains
from tankards.model.authoring.paths import FEATS
from tankards.model.authoring.removal import removed
from tankards.model.character.edits import SetListed
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet


def sheet(name, *feats):
    user = User("#/characters").tap(name)
    for each in feats:
        user.run(call(characters.command, playing(user).id, SetListed("feats", each, True)))
    return user


def playing(user):
    return characters.own(user.app)[0]


def printed(user):
    user.app.device = replace(user.app.device, printing=True)
    text = user.wait().text()
    user.app.device = replace(user.app.device, printing=False)
    user.wait()
    return text


def feat_that_grants(trick):
    return next(each.id for each in AVATAR.feats if trick in each.grants)


def test_paper_holds_no_movement_option_wound_or_condition():
    user = sheet("Brenna")
    fresh = printed(user)
    user.tap("More roll options", "12 m", "Done", "Add a condition", "Poisoned", "Lower Health")
    user.tap("Weighted", "Raise Modifier")
    assert (printed(user), user.text() == fresh) == (fresh, False)


def test_paper_holds_no_buildup_or_open_trick():
    user = sheet("Nessa")
    fresh = printed(user)
    user.tap("My turn starts", "Buildup").rolling(9, 9).tap("Melee", "Raise Modifier")
    assert printed(user.tap("Wallrun")) == fresh


def test_a_printed_trick_gives_its_action():
    assert "Primary action. Upgrades: +5 ft along the wall" in printed(sheet("Nessa"))


def test_the_odds_of_a_defense_check_count_its_modifier():
    user = sheet("Nessa").tap("My turn starts", "Defense check")
    assert "60% → 45%" in user.find("Dodge").name
    assert "60% → 21%" in user.tap(*["Raise Modifier"] * 4).find("Dodge").name


@pytest.mark.parametrize("name", ["Defense check", "Buildup"])
def test_a_buttons_odds_count_the_modifier_that_its_dialog_will_start_with(name):
    user = sheet("Nessa").tap("My turn starts", *["Raise Modifier"] * 4)
    odds = user.find(name).name.partition(" to ")[2]
    assert odds in user.tap(name).find("Dodge").name


def test_the_initiative_button_counts_the_modifier():
    user = sheet("Nessa").tap("Raise Modifier").rolling(5).tap("Roll initiative +4")
    assert playing(user).turn.count == 9


def test_a_rests_dice_cannot_be_rolled_again_and_a_weapons_can():
    user = sheet("Brenna").tap("Health", "Other damage", "10").rolling(2).tap("Wounds tended")
    assert ("Roll again" in user.html["tray"], playing(user).health) == (False, 8)
    user.tap("Edit").type("Damage", "1d6").tap("Done").rolling(3, 4)
    assert user.tap("1d6 damage", "Roll again").said.endswith("damage. Total 4.")


def test_a_trick_says_what_was_bought_and_is_no_success_while_a_check_is_to_come():
    user = sheet("Nessa").rolling(9).tap("Wallrun")
    assert user.said.endswith("DC met, 2 dice to spend.")
    assert user.tap("Buy Jump", "Confirm").said.endswith(
        "DC met, 1 upgrade bought. 10 ft along the wall, then a jump check at -1."
    )
    user = sheet("Dorrun").rolling(9).tap("Stone Shot", "Confirm")
    assert "DC met, nothing bought. " in user.said
    assert user.said.endswith(", then a check to hit.")


def test_a_trick_with_no_check_to_come_is_a_success():
    user = sheet("Dorrun", feat_that_grants("coat-of-slate")).rolling(9)
    assert "Success, nothing bought. " in user.tap("Coat of Slate", "Confirm").said


def test_a_result_names_the_action_that_was_paid():
    user = sheet("Dorrun").tap("My turn starts", "Side check").rolling(5, 5, 5).tap("Perception")
    assert user.find("Roll again").text == "Again: Secondary"
    assert user.text("tray").endswith("= 5 · Cost: Side action")
    assert user.tap("Roll again").text("tray").endswith("· Cost: Secondary action")
    user.tap("Mallet", "End turn", "Defense check").rolling(5).tap("Block")
    assert user.text("tray").endswith("· Cost: next turn's Secondary action")


def test_a_retry_adds_to_the_cost_and_outside_a_fight_there_is_none():
    user = sheet("Dorrun").rolling(5, 5, 5).tap("Perception")
    assert "Cost" not in user.text("tray")
    user.tap("My turn starts", "Earthbending", "Retry", "Accept")
    assert "· Cost: Primary and Secondary actions" in user.text("tray")


def test_a_hits_switches_come_before_the_numbers_that_close_its_dialog():
    user = sheet("Dorrun").tap("My turn starts", "Buildup").rolling(9).tap("Melee", "I was hit")
    names = [each.name for each in user.controls("button")]
    assert names.index("From the same square: Buildup is lost") < names.index("1")
    assert playing(user.tap("From the same square", "3")).turn.buildup == 0


def test_an_opposed_roll_hides_the_break_point():
    user = sheet("Brenna").tap("Break Point", "9", "More roll options", "An opposed roll", "Done")
    assert "vs 9" not in user.text("bar")
    assert "vs 9" in user.tap("More roll options", "An opposed roll", "Done").text("bar")


def test_a_focus_that_fits_no_weapon_says_so_while_they_are_picked():
    user = User("#/characters/new/tankards").tap("Skills", "Melee 2", "Focuses")
    user.type("Melee Focus", "Daggers").tap("Weapons")
    warned = "The Melee Focus, Daggers, fits none of the weapons."
    assert warned not in user.text()
    assert warned in user.tap("Two-handed weapon").text()
    assert warned in user.tap("Focuses").text()
    assert warned not in user.tap("Weapons", "Dagger").text()


@pytest.mark.parametrize(
    ("name", "ending"), [("Nessa", ", which takes a Secondary action"), ("Brenna", "")]
)
def test_a_condition_can_be_read_before_it_is_added(name, ending):
    user = sheet(name).tap("Add a condition", "Explain Prone")
    assert f"It lasts until “Get up”{ending}." in user.text("prompt")
    assert playing(user).vitals.conditions == ()


def test_a_condition_can_be_read_wherever_a_tricks_words_name_it():
    def explains(user, region):
        names = (each.name.lower() for each in user.region(region).walk() if each.tag == "button")
        return "explain prone" in names

    user = sheet("Dorrun", feat_that_grants("tremor"))
    here = str(user.app.view.route)
    assert explains(user, "main")
    assert explains(user.go("#/tricks"), "main")
    assert explains(user.go(here).rolling(9, 5).tap("Tremor"), "bar")
    assert explains(user.tap("Confirm"), "main")
    assert explains(user.tap("Against Dodge", "Accept"), "tray")


@pytest.mark.parametrize("gone", [(0,), (1,), (1, 2)])
def test_a_chain_stays_in_order_when_the_campaign_loses_some_of_it(gone):
    chain = next(it for it in chains(AVATAR.feats, blank_sheet(AVATAR)).values() if len(it) > 3)
    campaign = AVATAR
    for each in gone:
        campaign = removed(campaign, FEATS.item(chain[each].id))
    ids = [each.id for each in chain]
    profile = replace(AVATAR.characters[0], feats=tuple(reversed(ids)))
    held = Sheet(profile, Content(feats=tuple(chain)), campaign)
    assert [[it.id for it in each] for each in chains(held.feats, held).values()] == [ids]
