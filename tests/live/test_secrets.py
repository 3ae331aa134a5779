"""What a screen calls secret reaches no other device, whichever control made it."""

import json
from dataclasses import replace

import pytest

from support.live import (
    Broker,
    Device,
    combatant,
    fighting,
    invitation,
    join,
    logged,
    open_table,
    seated,
)
from tankards.app.handlers import characters, publishing
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.live.devices import handlers
from tankards.live import messages
from tankards.mechanics.conditions import given_by
from tankards.mechanics.errors import IllegalMove
from tankards.model import steps
from tankards.model.character.edits import SetText
from tankards.model.encounter import commands
from tankards.model.rolls.log import Audience
from tankards.model.turn.vitals_commands import AddCondition, Heal, TakeDamage
from tankards.storage import from_format_2

EYES_ONLY = "Roll for the GM's eyes only"


def give(gm, *given):
    return gm.run(call(encounters.command, gm.live.table.fight, *given))


def in_secret(player):
    return player.run(call(handlers.roll_for_gm, True))


def on_sheet(device, player=None):
    return device.go(f"#/characters/{(player or device).live.table.character}")


@pytest.fixture
def avatar():
    """A fight in which it is Nessa's turn."""
    return fighting("avatar", ["Nessa", "Dorrun"], ["Bandit"], [(9,), (1,), (5,)])


@pytest.fixture
def dorruns_turn():
    """He bends, so his checks can be retried."""
    return fighting("avatar", ["Dorrun", "Nessa"], ["Bandit"], [(10,), (4,), (1,)])


def test_f24_the_gms_roll_on_a_players_sheet_is_secret_until_it_is_shown():
    gm, nessa = seated("avatar", "Nessa")
    television = join(gm).tap("Just watch")
    on_sheet(gm, nessa).rolling(6).tap("Perception")
    assert "your rolls are secret" in gm.text("live")
    assert logged(nessa) == logged(television) == []
    gm.tap("Show this roll to the table")
    assert logged(television) == ["Nessa Vey: Perception. 6 + 1 Perception = 7."]
    assert logged(gm.tap("Undo")) == logged(television) == []


def test_the_gms_roll_for_a_player_in_the_tracker_is_secret_too(avatar):
    gm, nessa, _ = avatar
    before = logged(nessa)
    give(gm.rolling(6), commands.Act(combatant(gm, "Dorrun Hale").id, steps.FreeCheck("stealth")))
    assert logged(gm)[-1].startswith("Dorrun Hale: Stealth. 6")
    assert logged(nessa) == before


def test_a_sheets_news_tells_only_its_player_and_nothing_of_a_secret_roll():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    on_sheet(gm, nessa).tap("Perception")
    assert nessa.live.character.news == {}
    gm.run(call(characters.command, nessa.live.character.id, SetText("gear", "A cursed ring")))
    assert list(nessa.live.character.news) == ["profile.gear"]
    assert "cursed" not in dorrun.all_heard
    assert '"news":{"' not in gm.all_heard + dorrun.all_heard


def test_f25_a_secret_check_in_a_fight_and_its_retry_reach_only_the_gm(avatar):
    gm, nessa, dorrun = avatar
    before, dorrun.heard = logged(dorrun), []
    on_sheet(in_secret(nessa)).rolling(6).tap("Stealth")
    assert logged(gm)[-1] == logged(nessa)[-1] == "Nessa Vey: Stealth. 6 + 2 Stealth = 8."
    nessa.run(call(handlers.roll_for_gm, False)).reload().go("#/table").tap("End turn")
    assert "Stealth" not in dorrun.all_heard
    assert logged(dorrun) == before


def test_a_secret_check_that_can_be_retried_stays_open_on_its_players_phone_alone(dorruns_turn):
    gm, dorrun, nessa = dorruns_turn
    before, nessa.heard = logged(nessa), []
    on_sheet(in_secret(dorrun)).rolling(6).tap("Earthbending")
    assert [each.total for each in dorrun.reload().live.combatant.turn.move.checks] == [9]
    dorrun.run(call(handlers.roll_for_gm, False)).go("#/table").tap("Accept")
    accepted = "Dorrun Hale: Earthbending, accepted. 6 + 3 Earthbending = 9."
    assert logged(gm)[-1] == logged(dorrun)[-1] == accepted
    assert dorrun.live.combatant.turn.move is None
    assert '"checks"' not in nessa.all_heard
    assert logged(nessa) == before


def test_a_secret_retry_of_an_open_check_is_secret(dorruns_turn):
    gm, dorrun, nessa = dorruns_turn
    on_sheet(dorrun).rolling(2).tap("Earthbending").go("#/table").tap("End turn")
    nessa.tap("End turn")
    gm.tap("Next turn")
    in_secret(dorrun).rolling(9).tap("Retry")
    assert len(dorrun.live.combatant.turn.move.checks) == 2
    assert '"retry"' not in nessa.all_heard


def test_a_player_whose_secret_check_has_not_arrived_waits_for_it(dorruns_turn):
    gm, dorrun, _ = dorruns_turn
    dorrun.patient = True
    on_sheet(in_secret(dorrun)).rolling(6).tap("Earthbending")
    queue = gm.broker.queue
    while others := [n for n, it in enumerate(queue) if not it[1][2].startswith(messages.PRIVATE)]:
        gm.broker.deliver(others[0])
    assert "Waiting for the GM's device" in dorrun.go("#/table").text("bar")
    gm.broker.settle()
    assert dorrun.find("Accept")


def test_a_secret_standard_roll_in_a_fight_reaches_only_the_gm_who_can_undo_it():
    gm, brenna, corvin = fighting(
        "tankards", ["Brenna", "Corvin"], ["Cutthroat"], [(5, 5), (2, 3), (2, 2)]
    )
    before = logged(corvin)
    on_sheet(in_secret(brenna)).rolling(2, 3).tap("Stealth")
    assert logged(gm)[-1] == logged(brenna)[-1] != before[-1]
    assert logged(corvin) == before
    assert "Show this roll" not in gm.text("live")
    gm.tap("Undo")
    assert logged(brenna) == before


def test_an_attack_is_the_tables_and_the_line_says_so(avatar):
    gm, nessa, dorrun = avatar
    assert in_secret(nessa).text("live").endswith("for the GM only, except the fight's moves")
    nessa.rolling(7, 3).tap("Staff", "Bandit")
    gm.tap("Dodge")
    assert logged(dorrun) == logged(nessa)


def test_f25_a_secret_answer_to_a_call_reaches_only_the_gm():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    gm.tap("Ask for a roll", "Ask them")
    dorrun.heard = []
    in_secret(nessa).rolling(6).tap("Roll Perception")
    assert "Nessa Vey 7" in gm.text()
    assert "Dorrun Hale Waiting Nessa Vey For the GM only" in dorrun.go("#/table").text()
    assert '"check"' not in dorrun.all_heard


def test_a_number_entered_after_the_switch_is_off_leaves_the_roll_secret():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    in_secret(brenna).rolling(2, 3).tap("Stealth").run(call(handlers.roll_for_gm, False))
    brenna.tap("Break Point?", "9")
    assert "vs Break Point 9" in logged(gm)[-1]
    assert logged(corvin) == []
    with pytest.raises(IllegalMove, match="Only the GM's own"):
        publishing.show_roll(gm.app, next(gm.app.store.log.newest_first()).id)


def test_a_backups_rolls_are_not_sent_when_it_is_restored():
    gm, nessa = seated("avatar", "Nessa")
    other, _ = seated("avatar", "Dorrun")
    other.tap("Show my rolls").go("#/roll").submit("Dice expression", "1d6 # elsewhere")
    backup = other.go("#/saves").tap("Back up").platform_request().text
    gm.tap("Show my rolls").go("#/open").pick_file(backup.encode()).tap("Restore")
    assert "elsewhere" in logged(gm)[-1]
    assert "elsewhere" not in nessa.all_heard


def test_f26_showing_rolls_shows_nothing_of_a_villains_health():
    gm, nessa = seated("avatar", "Nessa")
    gm.tap("Show my rolls").run(call(characters.take_ready, "avatar", "bandit", True))
    villain = gm.app.view.route.part(1)
    gm.run(call(characters.command, villain, TakeDamage(5), Heal(2))).tap("Night's sleep")
    assert len(logged(gm)) == 3
    assert logged(nessa) == []


def test_f27_players_do_not_get_the_encounters_name():
    gm, nessa = seated("avatar", "Nessa")
    gm.go("#/combat").tap("New Avatar", "Add everyone").type("Encounter name", "The mayor's ambush")
    gm.tap("Start the fight")
    nessa.tap("Roll initiative")
    gm.tap("Encounter menu", "Show players the foes' numbers", "End the fight")
    assert logged(nessa)[-2:] == ["Round 1 begins.", "The fight is over."]
    assert "mayor" not in nessa.all_heard


def test_f28_a_visible_foes_name_and_id_do_not_count_the_hidden_ones():
    gm, nessa = seated("avatar", "Nessa")
    sample = gm.app.hosted["avatar"].encounters[0]
    gm.go("#/combat").tap(sample.name)
    fight = gm.app.store.encounters.all()[0]
    *hidden, last = [each for each in fight.combatants if each.profile.id == sample.foes[0].id]
    gm.run(
        call(encounters.command, fight.id, *(commands.Mark(it.id, "hidden", True) for it in hidden))
    )
    gm.tap("Start the fight")
    seen = nessa.live.state.fight.encounter.get(last.id)
    assert seen.name == hidden[0].name.removesuffix(" 1")
    assert hidden[0].id[:-1] not in nessa.all_heard


def test_a_foe_that_comes_into_sight_does_not_name_the_hidden_one_who_helped_it(avatar):
    gm, nessa, _ = avatar
    bandit = combatant(gm, "Bandit")
    witch = replace(bandit, id="w", profile=replace(bandit.profile, name="Witch"), hidden=True)
    give(gm.rolling(1), commands.Join((witch,)), commands.Mark(bandit.id, "hidden", True))
    gift = given_by(gm.app.hosted["avatar"].conditions[0], witch.id, witch.name)
    give(gm, commands.ChangeVitals(bandit.id, AddCondition(gift)))
    give(gm, commands.Mark(bandit.id, "hidden", False))
    assert gift.condition.name in nessa.text()
    assert "Witch" not in nessa.all_heard


def test_what_the_gm_does_to_a_fight_that_is_over_or_prepared_again_is_not_told(avatar):
    gm, nessa, _ = avatar
    give(gm, commands.EndFight())
    give(gm, commands.RunAgain())
    give(gm, commands.ChangeVitals(combatant(gm, "Bandit").id, TakeDamage(2)))
    assert logged(nessa)[-1] == "The fight is over."


def test_shown_numbers_do_not_bring_a_foes_notes_along(avatar):
    gm, nessa, _ = avatar
    give(gm, commands.SetOption("shows_numbers", True))
    give(gm, commands.EditProfile(combatant(gm, "Bandit").id, SetText("notes", "A spy")))
    assert logged(nessa)[-1] == "GM: Overruling: Bandit: notes changed."


def test_a_sheet_that_is_only_opened_is_not_sent_and_picking_says_what_the_gm_sees():
    gm = open_table(Broker(), "avatar")
    player = Device(gm.broker, "#/join/avatar").tap("Nessa")
    sheet = str(player.app.view.route)
    player.go(invitation(gm)).tap("Join the table")
    assert "The GM sees the whole sheet that you pick, with its notes, journal" in player.text()
    player.go(sheet).tap("Stealth")
    assert "Nessa" not in gm.all_heard
    assert "The GM sees the whole sheet" in player.tap("Play Nessa Vey here").text("dialog")
    player.tap("Play Nessa Vey")
    assert ([each.name for each in gm.live.members], logged(gm)) == (["Nessa Vey"], [])


def test_a_character_made_from_the_picker_is_played_and_one_opened_instead_is_not():
    gm = open_table(Broker(), "avatar")
    player = Device(gm.broker, "#/join/avatar").tap("Nessa")
    sheet = str(player.app.view.route)
    player.go(invitation(gm)).tap("Join the table", "New character").go(sheet)
    assert gm.app.store.characters.all() == []
    player.go("#/table").tap("Surprise me")
    assert [each.name for each in gm.live.members] == [player.live.character.name]


def test_a_shared_screen_stays_on_its_device():
    gm = Device(Broker(), "#/combat").tap("New Avatar", "Players can see this screen")
    backup = gm.go("#/saves").tap("Back up").platform_request().text
    other = Device(Broker(), "#/open").pick_file(backup.encode()).tap("Restore")
    assert gm.app.store.preferences.shared_screen
    assert (len(other.app.store.encounters.all()), other.app.store.preferences.shared_screen) == (
        1,
        False,
    )


def test_a_format_2_roll_for_the_gms_eyes_stays_so_in_the_log_and_on_its_way():
    entries = [{"id": "a", "for_gm": True}, {"id": "b"}]
    assert from_format_2.migrate("log", entries) == [{"id": "a", "audience": "gm"}, {"id": "b"}]
    table = from_format_2.migrate("table", {"taps": [{"text": json.dumps({"entries": entries})}]})
    waiting = json.loads(table["taps"][0]["text"])["entries"]
    assert [Audience(each["audience"]) for each in waiting] == [Audience.GM, Audience.TABLE]
