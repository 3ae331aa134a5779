"""The Give dialog, prepared loot, and a sheet's purse and things, on one device."""

import pytest

from support.copies import backup_of, character_on, link_from, on_sheet, restore, send, write
from support.table import AVATAR
from support.user import User
from tankards.app.handlers import campaigns, characters
from tankards.model.character.tallies import tallies
from tankards.model.content.loot import Loot, read_loot
from tankards.model.encounter.from_sample import prepared
from tankards.model.rolls.events import Given, LevelGiven, RestGiven
from tankards.storage.exchange.campaign_file import write_file

WHAT = "Coins and things"


def party(*names):
    user = User("#/characters")
    for name in names:
        user.go("#/characters").tap(name)
    return user.go("#/campaign").tap("I am the GM").go("#/party")


def carried(user, name=""):
    belongings = character_on(user, name).belongings
    return Loot(belongings.coins, belongings.goods).text


def events(user):
    entries = reversed(list(user.app.store.log.newest_first()))
    return [(it.who, it.result.event) for it in entries if getattr(it.result, "event", None)]


def test_coins_and_a_key_go_to_one_player_with_one_undo():
    user = party("Brenna", "Corvin").tap("Give…").type(WHAT, "40 coins and a key")
    user.tap("Brenna", "Give it")
    assert user.message == "40 coins, a key for Brenna Oakhand."
    assert (carried(user, "Brenna"), carried(user, "Corvin")) == ("40 coins, a key", "")
    assert events(user) == [("Brenna Oakhand", Given(read_loot("40 coins, a key")))]
    assert carried(user.tap("Undo"), "Brenna") == ""


def test_the_dialog_shows_each_share_before_it_is_given():
    user = party("Brenna", "Corvin").tap("Give…").type(WHAT, "41 coins, a key").tap("+1 Token")
    user.type("Who gets a key", character_on(user, "Corvin").id)
    assert "Brenna Oakhand 21 coins, 1 Token" in user.text("dialog")
    tokens = character_on(user, "Corvin").profile.tokens
    user.tap("Give it")
    assert (carried(user, "Brenna"), carried(user, "Corvin")) == ("21 coins", "20 coins, a key")
    assert character_on(user, "Corvin").profile.tokens == tokens + 1
    user.tap("Give…").type(WHAT, "5 coins").tap("The same for each", "Give it")
    assert user.message == "5 coins each for everyone."
    assert (carried(user, "Brenna"), carried(user, "Corvin")) == ("26 coins", "25 coins, a key")


def test_loot_a_rest_and_a_level_are_one_step_and_are_logged_as_events():
    user = party("Nessa").tap("Nessa", "Lower Health").go("#/party")
    before = character_on(user)
    user.tap("Give…").type(WHAT, "3 coins").tap("Night's sleep", "A level", "Give it")
    after = character_on(user)
    assert (after.health, after.levels_waiting, after.belongings.coins) == (16, 1, 3)
    assert [event for _, event in events(user)] == [
        Given(Loot(3)),
        RestGiven("Night's sleep"),
        LevelGiven(4),
    ]
    told = "Nessa Vey got 3 coins. Nessa Vey rested (Night's sleep). Nessa Vey earned level 4."
    assert told in user.go("#/sessions").tap("Thursday").text()
    assert character_on(user.tap("Undo")) == before


def test_a_game_refuses_the_amounts_that_it_lacks():
    user = party("Nessa").tap("Give…")
    assert user.disabled_reason("Give it") == "There is nothing to give yet."
    reason = user.type(WHAT, "1 Token, 2 Wealth").disabled_reason("Give it")
    assert reason.endswith("has no Tokens or Wealth.")


def test_wealth_and_infamy_that_are_given_are_not_over_the_budget():
    user = party("Brenna").tap("Give…").type(WHAT, "4 Wealth, -1 Infamy").tap("Give it")
    sheet = characters.sheet_of(user.app, character_on(user))
    assert (sheet.rank("wealth"), sheet.rank("infamy")) == (5, 1)
    assert [each.key for each in tallies(sheet) if each.left < 0] == []


@pytest.mark.parametrize("name", ["Brenna", "Nessa"])
def test_a_player_keeps_a_purse_and_things_beside_the_gear(name):
    user = write(User("#/characters").tap(name), "Gear", "Rope, 3 gold teeth")
    user.submit("Add coins or things", "12 coins, 3 torches, a map")
    user.tap("Purse").type("How many coins", "13")
    assert user.disabled_reason("Spend") == "The purse holds only 12 coins."
    user.type("How many coins", "5").tap("Spend")
    user.tap("3 torches", "Lower Number carried", "Close")
    user.tap("a map").submit("Called", "a map of the marsh")
    assert carried(user) == "7 coins, 2 torches, a map of the marsh"
    for other in (send(user, User()), restore(User(), backup_of(user))):
        assert (carried(other), character_on(other).profile.gear) == (
            carried(user),
            "Rope, 3 gold teeth",
        )
    assert carried(on_sheet(user).tap("2 torches", "Remove")) == "7 coins, a map of the marsh"


def test_things_and_coins_are_handed_over_on_one_device():
    user = party("Brenna", "Corvin").tap("Brenna")
    user.submit("Add coins or things", "9 coins, 3 torches")
    user.tap("3 torches", "Raise Number to hand over", "Hand to Corvin")
    user.tap("Purse").type("How many coins", "4").tap("Hand to Corvin")
    assert carried(user, "Brenna") == "5 coins, 1 × torches"
    assert carried(user, "Corvin") == "4 coins, 2 torches"
    user.tap("Undo")
    assert (carried(user, "Brenna"), carried(user, "Corvin")) == (
        "9 coins, 1 × torches",
        "2 torches",
    )


def test_a_player_is_told_of_each_gift():
    player = User("#/characters").tap("Brenna")
    gm = send(player, User("#/campaign").tap("I am the GM"))
    for text in ("40 coins, a key, 1 Wealth", "10 coins"):
        gm.go("#/campaign").go("#/join/tankards").go("#/party")
        send(gm.tap("Give…").type(WHAT, text).tap("Give it"), player)
    assert sorted(character_on(player).news.values()) == [
        "Gains 10 coins",
        "Gains 40 coins",
        "Gains a key",
        "Wealth: 1 → 2",
    ]


def after_a_fight(user, loot):
    user.go("#/combat").tap("New Avatar", "Add combatants", "Dorrun", "Nessa", "Close")
    user.type("Loot", loot).rolling(9, 1)
    return user.tap("Start the fight", "Roll for them here", "Encounter menu", "End the fight")


def test_an_encounters_loot_knows_what_of_it_was_given():
    user = after_a_fight(party("Dorrun", "Nessa"), "40 coins, a brass key")
    user.tap("Give the loot").type(WHAT, "a brass key").tap("Nessa", "Give it")
    assert "Loot still to give 40 coins Nessa Vey: a brass key" in user.text()
    confirm = user.tap("Give the loot").find("Give it")
    user.press(confirm).press(confirm)
    assert (carried(user, "Dorrun"), carried(user, "Nessa")) == (
        "20 coins",
        "20 coins, a brass key",
    )
    assert "Loot, given" in user.text()
    assert "Loot still to give 40 coins" in user.tap("Undo").text()
    assert carried(user, "Dorrun") == ""


def test_loot_stays_off_a_screen_that_players_can_see():
    user = after_a_fight(party("Dorrun", "Nessa"), "a brass key")
    user.tap("Run again", "Players can see this screen")
    assert "brass" not in "".join(map(str, user.html.values()))
    user.rolling(9, 1).tap("Start the fight", "Roll for them here")
    user.tap("Encounter menu", "End the fight")
    assert "brass" not in "".join(map(str, user.html.values()))


def test_a_link_holds_no_more_for_a_year_of_coins():
    user = User("#/characters").tap("Brenna").submit("Add coins or things", "900 coins")
    user.submit("Add coins or things", "-100 coins")
    early = len(link_from(user))
    for _ in range(25):
        user.submit("Add coins or things", "3 coins").submit("Add coins or things", "-2 coins")
    assert character_on(user).belongings.coins == 825
    assert len(character_on(user).belongings.ledger) == 2
    assert len(link_from(user)) < early + 12


def test_a_sample_encounters_loot_is_edited_filed_and_prepared():
    name = AVATAR.encounters[0].name
    user = (
        party("Nessa")
        .go("#/campaign/edit")
        .tap("Sample encounters", name)
        .type("Loot", "9 coins, a fan")
    )
    campaign = campaigns.active(user.app)
    assert 'loot = "9 coins, a fan"' in write_file(campaign)
    assert prepared(campaign, campaign.encounters[0], "fight").loot == "9 coins, a fan"
