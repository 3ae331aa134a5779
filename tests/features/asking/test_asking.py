"""Asking for a roll, and what follows from it: on one device, and at a live table."""

import json

import pytest

from support.campaigns import gm as game_master
from support.live import combatant, fighting, logged, seated
from tankards.app.handlers import campaigns, characters, preferences, publishing, scenes
from tankards.app.taps import call
from tankards.features.asking import asking
from tankards.features.live.devices import handlers
from tankards.storage.saves.backend import MemoryBackend

TRAP = "Avoid against 9; fail: 1d6 damage, Prone, Alarm +1"


def party_of(*names, **options):
    user = game_master("#/characters", **options)
    for name in names:
        user.tap(name).go("#/characters")
    return user.go("#/party")


def asks(gm, text):
    campaign = campaigns.active(gm.app).id
    if "Alarm" in text and not scenes.of(gm.app, campaign).tracks:
        gm.run(call(scenes.add_track, campaign, "Alarm", 6))
    return gm.run(asking.opener(campaign, text))


def harm(device):
    """The wounds and conditions of each character on a device, by first name."""
    return {
        each.name.split()[0]: (
            each.vitals.wounds,
            *(held.condition.name for held in each.vitals.conditions),
        )
        for each in characters.own(device.app)
    }


def alarm(gm):
    return scenes.of(gm.app, campaigns.active(gm.app).id).tracks[0].count


@pytest.fixture
def alone():
    """Avoid is 1 for Brenna, who has Armor 2, and 3 for Corvin."""
    return party_of("Brenna", "Corvin")


def test_one_device_rolls_for_everyone_and_one_undo_takes_all_of_it_back(alone):
    asks(alone, TRAP).rolling(3, 4, 3, 3, 5).tap("Roll for them")
    assert "Brenna Oakhand Fails 8 Corvin Quick Succeeds 9" in alone.text()
    assert (harm(alone), alarm(alone)) == ({"Brenna": (5, "Prone"), "Corvin": (0,)}, 1)
    alone.tap("Undo")
    assert (harm(alone), alarm(alone)) == ({"Brenna": (0,), "Corvin": (0,)}, 0)
    assert "Fails" not in alone.text()


def test_called_out_totals_survive_a_reload_and_land_with_the_last():
    backend = MemoryBackend()
    gm = asks(party_of("Brenna", "Corvin", backend=backend), "Avoid 9; fail: Negative Balance")
    gm.tap("Take their totals", "Total of Brenna", "5")
    gm = game_master("#/party", backend=backend)
    assert harm(gm) == {"Brenna": (0,), "Corvin": (0,)}
    assert harm(gm.tap("Total of Corvin", "8")) == {"Brenna": (4,), "Corvin": (1,)}
    assert harm(gm.tap("Undo")) == {"Brenna": (0,), "Corvin": (0,)}
    assert harm(gm.tap("Total of Corvin", "18")) == {"Brenna": (4,), "Corvin": (0,)}


def test_it_can_land_on_those_who_succeed_and_armor_can_count(alone):
    asks(alone, "Avoid 7").tap("Damage", "Armor comes off it", "If they succeed")
    alone.type("Damage, as", "5").rolling(3, 3, 1, 2).tap("Roll for them")
    assert harm(alone) == {"Brenna": (3,), "Corvin": (0,)}


def test_going_on_lands_on_those_who_have_failed_and_cancelling_on_nobody(alone):
    asks(alone, "Avoid 9; fail: 2 damage").tap("Take their totals", "Total of Brenna", "5")
    assert harm(alone.tap("Cancel the roll")) == {"Brenna": (0,), "Corvin": (0,)}
    assert harm(alone.tap("Undo", "Go on without them")) == {"Brenna": (2,), "Corvin": (0,)}
    assert "Corvin Quick Did not roll" in alone.text()


def test_a_repeated_tap_lands_nothing_twice(alone):
    asks(alone, "Avoid 9; fail: 2 damage").tap("Take their totals")
    rest = alone.app.taps.get(alone.find("Roll for the rest").attributes["data-tap"])
    alone.rolling(1, 2, 1, 2).run(rest).run(rest)
    assert (harm(alone), alone.message) == ({"Brenna": (2,), "Corvin": (2,)}, "That roll is over.")


def test_what_cannot_be_asked_says_why(alone):
    alone.run(asking.opener("tankards", "Avoid 9; fail: Torch -1"))
    assert alone.disabled_reason("Roll for them").startswith("There is no track called Torch.")
    alone.tap("Steps on a track", "Damage").type("Damage, as", "much")
    assert alone.disabled_reason("Roll for them") in alone.text("dialog")
    assert alone.run(asking.opener("tankards", "Fly 9")).message.startswith("There is no skill")


def test_away_from_the_home_the_answers_are_in_a_dialog(alone):
    asks(alone.go("#/roll"), "Avoid 9").tap("Take their totals", "Total of Brenna", "9")
    assert "Brenna Oakhand Succeeds 9" in alone.text("dialog")
    assert alone.tap("Total of Corvin", "3", "Done with this roll").text("dialog") == ""


def test_someones_check_has_a_consequence_for_those_whom_it_beats(alone):
    asks(alone, "Cutthroat's Stealth against Detection; fail: Negative Balance, Alarm +2")
    alone.rolling(4, 4, 3, 3, 6, 6).tap("Roll")
    assert (harm(alone), alarm(alone)) == ({"Brenna": (3,), "Corvin": (0,)}, 2)
    assert (harm(alone.tap("Undo"))["Brenna"], alarm(alone)) == ((0,), 0)


def test_a_check_that_is_just_a_modifier_names_no_skill():
    gm = asks(party_of("Nessa"), "A check +2 against Perception").rolling(4).tap("Roll")
    assert gm.said.startswith("Check against the party. 4 + 2 modifier = 6 vs Perception")
    gm = asks(party_of("Brenna"), "A check +2 against Avoid").rolling(4, 3, 1, 2).tap("Roll")
    assert gm.said.startswith("Check against the party. 4 + 3 + 2 modifier = 9 vs Avoid")


def test_a_skill_that_a_short_sheet_lacks_counts_as_0(alone):
    asks(alone, "Corvin: Persuasion against Cutthroat's Persuasion").rolling(3, 4, 3, 3)
    assert "Corvin Quick Succeeds 7" in alone.tap("Roll for them").text()


def test_the_gms_own_dice_are_asked_for_and_land_once(alone):
    alone.tap("My own dice")
    asks(alone, "Brenna: Avoid 9; fail: 1d6 damage").tap("Roll for them", "1", "2", "4")
    assert harm(alone) == {"Brenna": (4,), "Corvin": (0,)}


def test_a_shared_screen_names_neither_the_person_nor_their_number():
    gm = asks(party_of("Nessa"), "Stealth against Bandit's Perception").rolling(4)
    assert "Stealth Against Bandit's Perception 6" in gm.tap("Roll for them").text()
    text = gm.run(call(preferences.share_screen, True)).text()
    assert ("Nessa Vey Succeeds 6" in text, "Bandit" in text) == (True, False)


def test_answers_from_phones_at_different_times_land_once_and_are_one_undo():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    asks(gm, TRAP).rolling(4).tap("Ask them")
    brenna.rolling(1, 2).tap("Roll Avoid against 9")
    gm.reload().run(call(scenes.add_track, "tankards", "Torch", 3))
    corvin.rolling(1, 2).tap("Roll Avoid against 9")
    for each in (gm, brenna, corvin):
        assert set(harm(each).values()) == {(4, "Prone")}
    assert "Corvin Quick: Takes 4 damage." in logged(brenna)
    assert (alarm(gm), "Alarm" in brenna.all_heard) == (2, False)
    gm.tap("Undo")
    brenna.reload()
    assert (alarm(gm), harm(brenna), harm(corvin)) == (0, {"Brenna": (0,)}, {"Corvin": (0,)})
    gm.tap("Apply what follows").reload()
    assert (alarm(gm), harm(corvin.reload())) == (2, {"Corvin": (4, "Prone")})


def test_a_later_roll_that_phones_have_answered_does_not_block_undo():
    gm, brenna = seated("tankards", "Brenna")
    for text in ("Avoid 9; fail: 2 damage", "Detection"):
        asks(gm, text).tap("Ask them")
        brenna.rolling(1, 2).tap(f"Roll {text.split()[0]}")
    assert harm(brenna) == {"Brenna": (2,)}
    gm.tap("Undo", "Undo")
    assert harm(brenna) == {"Brenna": (0,)}


def test_a_party_of_which_only_some_have_phones():
    gm, brenna = seated("tankards", "Brenna")
    gm.go("#/characters").tap("Corvin").go("#/table")
    asks(gm, "Avoid 9; fail: 3 damage").tap("Ask them")
    gm.rolling(1, 2).tap("Roll for those with no phone")
    assert "Brenna Oakhand Waiting Corvin Quick Fails 6" in brenna.go("#/table").text()
    brenna.rolling(6, 5).tap("Roll Avoid")
    assert harm(gm) == {"Brenna": (0,), "Corvin": (3,)}
    assert logged(brenna)[0].startswith("Corvin Quick: Avoid. 1 + 2 + 3 Avoid = 6")


def test_undoing_the_gms_roll_for_one_keeps_the_answers_that_came_since():
    gm, brenna, _, _ = seated("tankards", "Brenna", "Corvin", "Ysolde")
    asks(gm, "Avoid 9").tap("Ask them", "Total of Corvin", "5")
    brenna.rolling(6, 5).tap("Roll Avoid")
    assert "Brenna Oakhand Succeeds 12 Corvin Quick Waiting" in gm.tap("Undo").text()


@pytest.mark.parametrize("shows_rolls", [False, True])
def test_the_players_get_the_verdict_against_a_person_and_nothing_of_that_person(shows_rolls):
    gm, brenna = seated("tankards", "Brenna")
    gm.run(call(publishing.show_rolls, shows_rolls))
    brenna.heard = []
    asks(gm, "Stealth against Cutthroat's Detection +70").rolling(3, 3).tap("Ask them")
    assert brenna.live.state.call.number is None
    brenna.rolling(6, 5).tap("Roll Stealth")
    assert logged(brenna)[-1] == "Brenna Oakhand: Fails."
    assert brenna.text("tray").endswith("= 11 Brenna Oakhand: Fails.")
    assert not any(it in brenna.all_heard for it in ("Cutthroat", ":77", ":70", "secret_number"))


SNEAK = "Brenna: Stealth against Cutthroat's Detection; fail: Negative Balance"


def test_a_negative_balance_against_a_person_gives_away_neither_total():
    def told(*faces):
        gm, brenna = seated("tankards", "Brenna")
        gm.run(call(publishing.show_rolls, True))
        asks(gm, SNEAK).rolling(*faces).tap("Roll for them in secret")
        assert not any(it in brenna.all_heard for it in ("Cutthroat", '"roll"', '"call"'))
        return logged(brenna), harm(brenna)

    lines = ["Brenna Oakhand: Fails.", "Brenna Oakhand: Takes 5 damage."]
    assert told(4, 3, 1, 2) == told(6, 5, 3, 4) == (lines, {"Brenna": (5,)})


def test_no_phone_is_asked_for_a_roll_that_would_give_a_persons_total_away():
    gm, brenna = seated("tankards", "Brenna")
    asks(gm, SNEAK).rolling(4, 3).tap("Take their totals")
    assert brenna.live.state.call is None
    gm.run(call(preferences.share_screen, True)).rolling(1, 2).tap("Roll for the rest")
    assert "Brenna Oakhand For the GM only" in gm.text()
    assert logged(brenna) == ["Brenna Oakhand: Fails.", "Brenna Oakhand: Takes 5 damage."]


def test_what_follows_a_secret_answer_is_told_to_no_other_player():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    asks(gm, "Brenna: Avoid 9; fail: Negative Balance").tap("Ask them")
    brenna.run(call(handlers.roll_for_gm, True)).rolling(1, 2).tap("Roll Avoid")
    assert (harm(brenna), logged(corvin)) == ({"Brenna": (5,)}, [])


def test_a_consequence_fells_someone_in_a_running_fight():
    gm, nessa = fighting("avatar", ["Nessa"], ["Bandit"], [(9,), (1,)])
    asks(gm, "Dodge 12; fail: 20 damage, Prone").tap("Ask them")
    nessa.rolling(1).tap("Roll Dodge")
    assert (combatant(gm, "Nessa Vey").defeated, harm(nessa)) == (True, {"Nessa": (20, "Prone")})
    gm.tap("Close", "Undo")
    assert (combatant(gm, "Nessa Vey").defeated, harm(nessa)) == (False, {"Nessa": (0,)})


def test_a_call_that_format_2_left_open_is_still_answered():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    first, second = (each.live.character.id for each in (brenna, corvin))
    rolled = {"kind": "roll", "roll": {"pair": [2, 4], "modifiers": []}}
    table = json.loads(gm.backend.read("table/gm")) | {"format": 2}
    table["data"]["call"] = {
        "id": "0a1b2c3d4e5f",
        "skill": "reflexes",
        "characters": [first, second],
        "resisting_skill": "reflexes",
        "answers": [{"character": first, "result": rolled}],
    }
    gm.backend.write("table/gm", json.dumps(table))
    gm.reload()
    corvin.rolling(1, 2).tap("Roll Reflexes")
    assert "Brenna Oakhand Wins 6 Corvin Quick Loses 6" in gm.text()


def test_a_hidden_track_is_not_named_on_a_screen_that_players_can_see(alone):
    asks(alone, TRAP).rolling(5).tap("Take their totals").run(call(preferences.share_screen, True))
    alone.rolling(1, 2, 6, 5).tap("Roll for the rest")
    assert (alarm(alone), "Alarm" in "".join(alone.html.values())) == (1, False)
    assert "Steps on a track" not in asks(alone, "Avoid 9").text("dialog")


def test_only_a_request_that_ends_the_open_roll_warns_of_that(alone):
    asks(alone, TRAP).rolling(5).tap("Take their totals", "Total of Brenna", "5")
    assert "Asking ends it" in asks(alone, "Avoid 9").text("dialog")
    assert "Asking ends it" not in alone.tap("Someone's check").text("dialog")
    alone.rolling(1, 2, 3, 4, 5, 4).tap("Enter a total", "5")
    assert len(scenes.of(alone.app, campaigns.active(alone.app).id).call.waiting) == 1
