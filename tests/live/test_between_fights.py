"""The shared log, the party's sheets, and rolls that the GM calls for."""

from support.live import join, logged, seated


def roll(device, expression, *faces):
    return device.go("#/roll").rolling(*faces).submit("Dice expression", expression)


def health(device):
    return device.live.character.health


def test_every_players_roll_is_in_everyones_log_under_the_characters_name():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    nessa.rolling(6).tap("Stealth")
    roll(dorrun, "1d6 # loot", 4)
    both = ["Nessa Vey: Stealth. 6 + 2 Stealth = 8.", "Dorrun Hale: loot. Total 4."]
    assert logged(gm) == logged(nessa) == both
    assert logged(dorrun) == [both[0], "loot. Total 4."]


def test_a_players_undo_takes_the_roll_out_of_every_log():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    nessa.rolling(6).tap("Stealth", "Undo")
    assert logged(gm) == logged(dorrun) == []


def test_the_gms_rolls_are_secret_unless_shown():
    gm, nessa = seated("avatar", "Nessa")
    roll(gm, "1d6 # ambush", 2)
    roll(gm, "1d6 # weather", 5).tap("Show this roll to the table", "Show my rolls")
    roll(gm, "1d6 # luck", 6)
    assert logged(nessa) == ["The GM: weather. Total 5.", "The GM: luck. Total 6."]
    assert "ambush" not in nessa.all_heard


def test_a_roll_for_the_gms_eyes_reaches_no_other_device():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    roll(nessa.go("#/roll").tap("Roll for the GM's eyes only"), "1d6 # pickpocket", 3)
    assert logged(gm) == ["Nessa Vey: pickpocket. Total 3."]
    assert "for the GM only" in gm.text()
    assert "pickpocket" not in dorrun.all_heard


def test_the_party_view_follows_the_sheets_and_the_gm_can_wound_heal_and_undo():
    gm, nessa = seated("avatar", "Nessa")
    nessa.tap("Lower Health")
    gm.go("#/party").tap("Health of Nessa Vey, 15/16", "Other damage", "5")
    assert health(nessa) == 10
    gm.tap("Health of Nessa Vey", "Healing", "2")
    assert health(nessa) == 12
    gm.tap("Undo")
    assert health(nessa) == 10
    assert logged(nessa) == ["Nessa Vey: Takes 5 damage."]


def test_the_same_hit_entered_on_both_sides_while_apart_counts_once():
    gm, nessa = seated("avatar", "Nessa")
    nessa.signal(False).tap("Health", "Other damage", "5")
    gm.go("#/party").tap("Health of Nessa Vey", "Other damage", "5")
    nessa.signal(True)
    assert (health(nessa), gm.app.store.characters.all()[0].health) == (11, 11)
    assert "Use that" not in nessa.text()


def test_the_gm_gives_a_condition():
    gm, nessa = seated("avatar", "Nessa")
    gm.go("#/party").tap("Conditions of Nessa", "Prone")
    assert [each.condition.name for each in nessa.live.character.vitals.conditions] == ["Prone"]


def test_the_gm_gives_everyone_a_level_and_a_rest_even_a_phone_that_is_asleep():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    dorrun.tap("Lower Health").signal(False)
    rest = next(each for each in nessa.live.campaign.rests if each.percent == 100)
    gm.go("#/party").tap("Give a level", "Give…", rest.name, "Give it")
    dorrun.signal(True).reload()
    given = [(it.live.character.levels_waiting, health(it)) for it in (nessa, dorrun)]
    assert given == [(1, 16), (1, 16)]


def test_the_gm_calls_for_a_roll_and_sees_the_answers_come_in():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    gm.tap("Ask for a roll", "Raise Number to reach")
    number = gm.tap("Ask them").live.call.number
    nessa.rolling(number - 1).tap(f"Roll Perception against {number}")
    assert f"Dorrun Hale Waiting Total Nessa Vey Succeeds {number}" in gm.text()
    assert nessa.reload().text("live") == "Live · 3 here · your taps have arrived"
    dorrun.rolling(number - 3).tap("Roll Perception")
    assert f"Dorrun Hale Fails {number - 1}" in gm.text()


def test_the_one_who_tries_wins_a_tie_in_an_opposed_roll():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    gm.tap("Ask for a roll", "A person").type("Who resists", corvin.live.character.id)
    gm.type("Skill", "reflexes").type("Their skill", "reflexes").tap("Ask them")
    corvin.rolling(2, 3).tap("Roll Reflexes")
    brenna.rolling(2, 4).tap("Roll Reflexes")
    assert "Brenna Oakhand Wins 8 Corvin Quick Loses 8" in gm.text()


def test_a_television_shows_the_latest_roll():
    gm, nessa = seated("avatar", "Nessa")
    television = join(gm).tap("Just watch")
    nessa.rolling(6).tap("Stealth")
    assert "Stealth 8" in television.text()


def test_a_rest_that_the_gm_gives_is_in_the_players_log():
    gm, nessa = seated("avatar", "Nessa")
    nessa.tap("Lower Health")
    gm.go("#/party").tap("Give…", "Night's sleep", "Give it")
    assert logged(nessa)[-1] == "Nessa Vey: Night's sleep: Health 15 → 16."
