"""Giving and handing over at a live table, with devices that sleep and reload."""

from random import Random

import pytest

from support.copies import character_on, on_sheet
from support.live import logged, seated
from tankards.model.content.loot import Loot


def carried(device, name):
    belongings = character_on(device, name).belongings
    return Loot(belongings.coins, belongings.goods).text


def gives(gm, text, name):
    return gm.go("#/party").tap("Give…").type("Coins and things", text).tap(name, "Give it")


@pytest.fixture
def table():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    gives(gm, "40 coins, a key", "Nessa")
    return gm, on_sheet(nessa), on_sheet(dorrun)


def test_the_player_and_the_table_are_told_of_a_gift(table):
    _, nessa, dorrun = table
    assert "From the GM Gains 40 coins Gains a key" in nessa.text()
    assert "Is given 40 coins, a key." in logged(dorrun)[-1]


def test_a_gift_to_a_sleeping_phone_and_its_purchase_both_count(table):
    gm, nessa, _ = table
    nessa.signal(False).tap("Purse").type("How many coins", "5").tap("Spend")
    gives(gm, "40 coins", "Nessa")
    nessa.signal(True)
    assert carried(gm, "Nessa") == carried(nessa, "Nessa") == "75 coins, a key"


def test_loot_is_sent_to_nobody_before_it_is_given(table):
    gm, nessa, _ = table
    gm.go("#/combat").tap("New Avatar", "Add combatants", "Add everyone")
    if gm.app.view.dialog:
        gm.tap("Close")
    gm.type("Loot", "a cursed flute").tap("Start the fight")
    assert nessa.last_state["fight"]
    assert "flute" not in nessa.all_heard


def test_a_thing_waits_on_its_way_while_the_gms_device_sleeps(table):
    gm, nessa, dorrun = table
    gm.signal(False)
    nessa.tap("a key", "Hand to Dorrun").reload()
    assert "On its way to Dorrun Hale, by the GM's device: a key." in nessa.text()
    assert (carried(nessa, "Nessa"), carried(dorrun, "Dorrun")) == ("40 coins", "")
    gm.signal(True)
    assert (carried(nessa, "Nessa"), carried(dorrun, "Dorrun")) == ("40 coins", "a key")
    assert "On its way" not in nessa.text()
    assert ["Is handed a key by Nessa Vey." in each for each in logged(dorrun)].count(True) == 1


@pytest.mark.parametrize("seed", range(4))
def test_what_is_handed_to_and_fro_arrives_exactly_once(table, seed):
    gm, *phones = table
    random = Random(seed)
    for _ in range(30):
        device = random.choice(table)
        match random.choice(["hand", "hand", "pay", "signal", "reload"]):
            case "signal":
                device.signal(not device.has_signal)
            case "reload":
                device.reload()
            case _ if device is gm or not device.live.companions_of(character_on(device).id):
                pass
            case "hand" if character_on(device).belongings.things:
                device.tap("a key", "Hand to")
            case "pay" if character_on(device).belongings.coins >= 7:
                device.tap("Purse").type("How many coins", "7").tap("Hand to")
        assert sum(len(character_on(each).belongings.things) for each in phones) <= 1
    for each in table:
        each.signal(True)
    held = [character_on(each).belongings for each in phones]
    assert sum(each.coins for each in held) == 40
    assert [thing.name for each in held for thing in each.things] == ["a key"]
    assert held == [character_on(gm, name).belongings for name in ("Nessa", "Dorrun")]
    assert [each.parcels for each in held] == [(), ()]
