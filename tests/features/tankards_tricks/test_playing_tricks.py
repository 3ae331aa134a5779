"""S7 on screen: a sheet, the scene, the tracker, called-out play and the live table."""

from dataclasses import replace

import pytest

from support.campaigns import SWAGGERING, with_trick
from support.campaigns import gm as game_master
from support.live import Broker, combatant, join, logged, open_table
from tankards.app.handlers import characters, people
from tankards.app.taps import call

SITE = (SWAGGERING,)
CUTTHROAT = SWAGGERING.foes[0]


def sheet_of(name):
    return game_master("#/join/tankards", SITE).go("#/characters").tap(name)


def saved(user, name):
    return next(each for each in characters.own(user.app) if each.name.startswith(name))


def conditions(fighter):
    return [each.condition.name for each in fighter.vitals.conditions]


def fighters(user):
    return {each.name: each for each in user.app.store.encounters.all()[0].combatants}


def test_a_sheet_shows_the_odds_and_rolls_the_check_with_the_options_of_its_bar():
    user = sheet_of("Brenna")
    assert "99% success" in user.find("Beat and Lunge").text
    user.tap("Focus").rolling(2, 3).tap("Beat and Lunge", "Buy Harder beat", "Buy To the hilt")
    user.tap("Confirm", "Break Point", "13")
    assert user.find("Roll to hit").text == "Roll to hit Melee 58% +6"
    user.rolling(3, 4).tap("Roll to hit")
    assert user.said == (
        "Brenna Oakhand: Beat and Lunge. 3 + 4 + 4 Melee + 1 Broadsword + 1 against Defense = 13 "
        "vs Break Point 13. Success, Balance 0. 5 damage, same square."
    )
    assert user.find("Focus").attributes["aria-pressed"] == "false"


def test_rolling_a_tricks_check_again_starts_with_its_trick_dice():
    user = sheet_of("Brenna").rolling(3, 3, 4).tap("Beat and Lunge", "Confirm", "Roll to hit")
    assert "DC 3, 4 dice: rolled 1, 5" in user.rolling(1, 5).tap("Roll again").text()


def test_a_follow_up_check_takes_a_break_point_afterwards():
    user = (
        sheet_of("Corvin")
        .rolling(3, 2, 2)
        .tap("Beg Your Pardon", "Confirm", "Roll to go unnoticed")
    )
    assert "2 + 2 + 4 Thievery = 8 vs Break Point 9. Failure" in user.tap("Break Point?", "9").said


def test_a_printed_sheet_has_the_feats_and_the_upgrades():
    text = sheet_of("Brenna").text()
    assert "Attacks. Upgrades: +1 against Defense (at most 2); +1 damage (at most 1)" in text
    assert "Swordplay: Taproom Fencer → No Gentleman → Last One Standing" in text


def with_warden(user):
    return user.run(call(people.bring_in_new, SWAGGERING, replace(CUTTHROAT, name="Warden")))


def test_an_attack_at_someone_in_the_scene_meets_their_defense_roll():
    user = with_warden(sheet_of("Brenna")).rolling(4, 2, 2, 3, 4)
    user.tap("Pommel and Boot", "Confirm", "Warden")
    assert "2 + 2 + 4 Melee = 8 vs 3 + 4 + 1 Defense = 8. Success" in user.said
    assert (saved(user, "Warden").health, conditions(saved(user, "Warden"))) == (3, ["Reeling"])


@pytest.mark.parametrize(("face", "gained"), [(4, ["Tipsy"]), (5, [])])
def test_at_a_live_table_a_follow_up_meets_their_roll_and_lands_its_condition(face, gained):
    drinker = replace(SWAGGERING.characters[0], feats=("hollow-legs",))
    site = (replace(SWAGGERING, characters=(drinker,)),)
    gm = open_table(Broker(), "tankards", hosted=site)
    brenna = join(gm, "Brenna", hosted=site)
    with_warden(gm).rolling(3, face)
    brenna.go(f"#/characters/{saved(brenna, 'Brenna').id}").rolling(3, 3, 3)
    brenna.tap("One More for the Road", "Confirm", "Warden")
    assert conditions(saved(gm, "Warden")) == gained
    assert not any("Endure" in each for each in logged(brenna))


def tracker(*names, first):
    user = game_master("#/join/tankards", SITE).go("#/combat")
    user.tap("New Tankards", "Add combatants", *names, "Close", "Start the fight")
    return user.rolling(*first).tap("Roll for them") if first else user


def test_the_gm_plays_a_foes_trick_whose_check_and_defense_follow_by_themselves():
    user = tracker("Sellsword", "Ready characters", "Ysolde", first=(6, 6, 1, 1))
    user.rolling(3, 4, 4).tap("Beat and Lunge", "Ysolde", "Take the best")
    assert "Ysolde Marrow must beat 13" in user.text()
    user.tap("9")
    assert fighters(user)["Ysolde Marrow"].health == 7
    assert "taken the place" in user.disabled_reason("Attack")


def test_a_called_out_trick_takes_a_total_and_then_its_damage():
    user = tracker("Cutthroat", "Ready characters", "Brenna", first=(1, 1, 6, 6))
    user.tap("Attack", "Pommel and Boot", "Cutthroat", "Raise Reeling").rolling(3, 4).tap("8")
    assert "Cutthroat is hit" in user.text()
    cutthroat = fighters(user.tap("4"))["Cutthroat"]
    assert (cutthroat.health, conditions(cutthroat)) == (3, ["Reeling"])
    assert cutthroat.vitals.conditions[0].condition.changes[0].amount == -2


def test_a_called_out_trick_that_is_no_attack_gives_its_condition():
    user = tracker("Cutthroat", "Ready characters", "Ysolde", first=(1, 1, 6, 6))
    user.tap("Other", "The Soft Spot", "It works", "Cutthroat")
    assert conditions(fighters(user)["Cutthroat"]) == ["Annotated"]
    assert "taken the place" in user.disabled_reason("Attack")


def at_a_table(names, foes, *faces, site=SITE):
    """Start a live fight. `faces` are each player's Reflexes, and then the foes'."""
    gm = open_table(Broker(), "tankards", hosted=site)
    players = [join(gm, name, hosted=site) for name in names]
    gm.go("#/combat").tap("New Tankards", "Add everyone at", "Add combatants", *foes, "Close")
    gm.tap("Start the fight").rolling(*faces[-1])
    for player, own in zip(players, faces, strict=False):
        player.rolling(*own).tap("Roll Reflexes")
    return gm, *players


def test_a_player_sweeps_two_foes_from_their_phone():
    gm, brenna = at_a_table(["Brenna"], ["Cutthroat", "Cellar Rat"], (6, 6), (1, 1, 1, 1))
    brenna.rolling(5).tap("A Round for Everyone", "Cutthroat", "Buy Make it a double", "Confirm")
    brenna.tap("Cellar Rat", "Spend a Character Token").rolling(3, 3).tap("Roll to hit")
    gm.rolling(1, 2, 1, 2).tap("Roll Defense", "Stop asking me")
    assert [combatant(gm, it).health for it in ("Cutthroat", "Cellar Rat")] == [3, -1]
    assert saved(brenna, "Brenna").profile.tokens == 2
    assert not any("1 Defense" in each for each in logged(brenna))
    assert brenna.tap("End turn")


def test_a_player_makes_a_follow_up_check_on_their_phone():
    gm, corvin = at_a_table(["Corvin"], ["Cutthroat"], (6, 6), (1, 1))
    corvin.rolling(3, 2, 5).tap(
        "Beg Your Pardon", "Confirm", "Roll to go unnoticed", "Focus", "Roll Thievery"
    )
    assert (
        logged(gm)[-1] == "Corvin Quick: Roll to go unnoticed. 2 + 5 + 4 Thievery + 1 Locks = 12."
    )


def test_a_foes_suggested_trick_waits_for_each_players_defense_and_keeps_its_numbers():
    site = (with_trick(with_trick(SWAGGERING, "beat-and-lunge", dc=20), "pommel-and-boot", dc=20),)
    faces = (1, 1), (1, 2), (6, 6)
    gm, *players = at_a_table(["Corvin", "Ysolde"], ["Sellsword"], *faces, site=site)
    assert "A Round for Everyone" in gm.find("Suggested turn").name
    gm.rolling(5, 5, 5).tap("Suggested turn")
    sent = players[0].last_state["fight"]["encounter"]["open_attack"]
    assert set(sent) == {"attacker", "target", "name", "move"}
    for _ in players:
        asked = next(each for each in players if "Roll Defense" in each.text())
        assert "4 damage, same square, 2 targets" in asked.text()
        asked.rolling(1, 2).tap("Roll Defense")
    assert [combatant(gm, it).health for it in ("Corvin Quick", "Ysolde Marrow")] == [11, 8]
    assert players[0].text().startswith("Your turn")


def test_a_simulation_says_that_it_plays_tricks():
    user = game_master("#/join/tankards", SITE).go("#/combat").tap("Closing Time").slowly()
    user.tap("Is this fight fair?", "Stop", "How it plays")
    assert "the attack or Trick that is worth most" in user.text("dialog")
