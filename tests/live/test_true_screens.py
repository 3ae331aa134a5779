"""A live table's screens say what is so, and the table counts what was done."""

import pytest

from support.live import combatant, join, logged, seated
from tankards.app.handlers import characters
from tankards.app.handlers.rolling import rolls
from tankards.app.taps import call
from tankards.features.live.devices import gm_order_rolls
from tankards.mechanics.turns import PlayMode


def prepare(gm, game="Avatar", foe="Bandit"):
    return gm.go("#/combat").tap(f"New {game}", "Add everyone", "Add combatants", foe, "Close")


def counts(gm):
    return {each.name: each.turn.count for each in gm.live.encounter.combatants}


def names(gm):
    return [each.name for each in gm.live.members]


def test_f45_another_sheet_says_that_it_is_not_at_the_table_and_offers_to_switch():
    gm, player = seated("avatar", "Nessa")
    player.go("#/characters").tap("Dorrun", "Stealth")
    assert player.text("live") == (
        "Dorrun Hale is not at the table, so this sheet's rolls stay on this device. "
        "Play Dorrun Hale here…"
    )
    assert "Nessa Vey then leaves the table" in player.tap("Play Dorrun").text("dialog")
    player.tap("Play Dorrun")
    assert (names(gm), logged(gm)) == (["Dorrun Hale"], [])
    assert player.text("live") == "Live · 2 here · your taps have arrived"


def test_f46_called_out_holds_in_a_prepared_sample():
    gm, _, _ = seated("avatar", "Nessa", "Dorrun")
    gm.go("#/combat").tap(gm.app.hosted["avatar"].encounters[0].name, "Details of Nessa")
    assert gm.find("Live").attributes["aria-pressed"] == "true"
    gm.tap("Called out")
    assert gm.find("Called out").attributes["aria-pressed"] == "true"
    assert "Nessa Vey own device" in gm.tap("Close").text()
    gm.tap("Start the fight")
    modes = [combatant(gm, each).turn.mode for each in ("Nessa Vey", "Dorrun Hale")]
    assert modes == [PlayMode.CALLED_OUT, PlayMode.LIVE]


def test_f47_initiative_rolled_on_the_sheets_just_before_the_start_counts():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    prepare(gm)
    rolled = [
        it.rolling(face).tap("Roll initiative").live.character.turn.count
        for it, face in ((nessa, 7), (dorrun, 3))
    ]
    gm.rolling(1).tap("Start the fight")
    assert [counts(gm)[each] for each in ("Nessa Vey", "Dorrun Hale")] == rolled
    assert nessa.text().startswith("Your turn")


def test_reflexes_that_are_still_on_their_way_at_the_start_count_once():
    gm, brenna = seated("tankards", "Brenna")
    brenna.signal(False).rolling(5, 4).tap("Reflexes")
    prepare(gm, "Tankards", "Cutthroat").rolling(2, 3).tap("Start the fight")
    brenna.signal(True)
    assert counts(gm)["Brenna Oakhand"] == 11
    brenna.tap("End turn")
    gm.tap("Next turn")
    assert brenna.find("Roll Reflexes")


@pytest.mark.parametrize("since", ["undone", "long ago"])
def test_an_initiative_roll_that_no_longer_stands_is_asked_for_again(since):
    gm, nessa = seated("avatar", "Nessa")
    nessa.tap("Roll initiative")
    if since == "undone":
        nessa.tap("Undo")
    else:
        later = gm.app.clock() + gm_order_rolls.COUNTS_FOR_SECONDS + 1
        gm.app.clock = lambda: later
    assert "Waiting for Nessa Vey." in prepare(gm).tap("Start the fight").text("bar")


def test_f48_a_gm_with_physical_dice_is_asked_for_the_foes_after_the_last_phone():
    gm, nessa = seated("avatar", "Nessa")
    prepare(gm).tap("My own dice", "Start the fight")
    nessa.tap("Roll initiative")
    assert "Bandit" in gm.text("prompt")
    gm.tap("Close")
    assert gm.text("bar") == "Every player's total is in. Not yet Roll for the foes"
    gm.tap("Roll for the foes", "4")
    assert counts(gm)["Bandit"] == 4 + combatant(gm, "Bandit").profile.initiative


def test_f49_two_players_with_the_same_ready_character_are_told_apart():
    gm, first, second = seated("avatar", "Nessa", "Nessa")
    assert names(gm) == [it.live.character.name for it in (first, second)]
    assert names(gm) == ["Nessa Vey", "Nessa Vey 2"]
    assert "Nessa Vey 2" in "".join(second.live.character.news.values())
    second.go("#/table").tap("Play another character", "Dorrun")
    assert [each.name for each in characters.own(gm.app)] == ["Dorrun Hale", "Nessa Vey"]


def test_f50_an_answered_call_leaves_the_phones_at_once_and_the_gms_screen_once_read():
    gm, nessa = seated("avatar", "Nessa")
    gm.tap("Ask for a roll", "Ask them").go("#/roll")
    nessa.tap("Roll Perception")
    assert nessa.live.state.call is None
    assert "Done with this roll" in gm.go("#/table").text()
    assert "Done with this roll" not in gm.go("#/roll").go("#/table").text()


def test_f50_a_call_is_not_stuck_on_a_character_that_is_handed_over_or_has_left():
    gm, _, dorrun = seated("avatar", "Nessa", "Dorrun")
    new_phone = join(gm)
    gm.tap("Ask for a roll", "Ask them", "Guest", "Hand over Nessa")
    new_phone.tap("Roll Perception")
    dorrun.go("#/table").tap("Leave the table")
    assert gm.tap("Roll for the rest").live.call.is_over
    assert new_phone.live.state.call is None


def test_a_call_that_is_open_ends_when_a_fight_starts():
    gm, nessa = seated("avatar", "Nessa")
    prepare(gm.tap("Ask for a roll", "Ask them")).tap("Start the fight")
    assert nessa.live.state.call is None
    assert nessa.find("Roll initiative")


def test_the_table_is_told_who_won_an_opposed_roll():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    gm.tap("Ask for a roll", "A person").type("Who resists", corvin.live.character.id)
    gm.type("Skill", "reflexes").type("Their skill", "reflexes").tap("Ask them")
    corvin.rolling(2, 3).tap("Roll Reflexes")
    brenna.rolling(2, 4).tap("Roll Reflexes")
    assert logged(corvin)[-1] == "Brenna Oakhand: Wins the opposed roll."


def test_f51_a_break_point_is_offered_only_where_every_log_would_get_it():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    brenna.rolling(2, 3).tap("Stealth")
    offered = ["Break Point?" in each.go("#/roll").html["log"] for each in (gm, brenna, corvin)]
    assert offered == [True, True, False]
    corvin.run(call(rolls.judge, next(corvin.app.store.log.newest_first()).id, "Break Point", 9))
    assert corvin.message == "That roll belongs to another device."
    gm.tap("Break Point?", "9")
    assert logged(gm) == logged(brenna) == logged(corvin)
    assert "vs Break Point 9" in logged(corvin)[0]


def test_a_seated_players_copy_cannot_be_deleted_until_they_have_gone():
    gm, nessa = seated("avatar", "Nessa")
    gm.go(f"#/characters/{nessa.live.character.id}").tap("More")
    assert gm.disabled_reason("Delete").startswith("A player at your table has this character")
    nessa.go("#/table").tap("Leave the table")
    assert gm.tap("Delete").app.store.characters.all() == []


def test_a_sheet_at_a_live_table_has_no_card_for_starting_a_fight():
    _, nessa = seated("avatar", "Nessa")
    sheet = str(nessa.app.view.route)
    assert "When a fight starts" not in nessa.text()
    assert "When a fight starts" in nessa.go("#/table").tap("Leave the table").go(sheet).text()
