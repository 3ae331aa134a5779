"""The GM's table and a player's seat can be taken to any linked device, one at a time."""

from dataclasses import replace

import pytest

from support.copies import character_on
from support.linking import in_step, link
from support.live import ADDRESS, HERE, combatant, invitation, join, listen_to, logged
from tankards.features.live.devices.gm import GmDevice
from tankards.live.saves import GmTable, Saved
from tankards.live.transport import BrokerState
from tankards.storage.exchange.own_broker import OwnBroker


@pytest.fixture
def laptop(new_device):
    return new_device("Laptop", "#/join/avatar").go("#/table").tap("Open the table")


@pytest.fixture
def tablet(laptop, new_device):
    return link(laptop, new_device("Tablet"))


@pytest.fixture
def player(laptop, new_device):
    return new_device("Phone", invitation(laptop)).tap("Join the table", "Nessa")


def rolls(device):
    return [each for each in logged(device) if "Stealth" in each]


def start_fight(gm, player):
    gm.go("#/combat").tap("New Avatar", "Add everyone at the table", "Add combatants", "Bandit")
    gm.tap("Close", "Start the fight").rolling(1)
    player.rolling(10).tap("Roll initiative")


def test_the_table_moves_in_mid_fight_with_the_same_invitation(laptop, tablet, player):
    invited = invitation(laptop)
    start_fight(laptop, player)
    assert "Your table is open on another device: Laptop." in tablet.go("#/table").text()
    tablet.tap("Run the table here")
    assert (invitation(tablet), laptop.live.is_on, laptop.reload().live.is_on) == (
        invited,
        False,
        False,
    )
    player.go("#/table").tap("End turn")
    assert tablet.live.encounter.round.acting == combatant(tablet, "Bandit").id
    assert (player.live.table.taps, character_on(tablet).is_copy) == ((), True)
    assert laptop.app.store.encounters.all() == tablet.app.store.encounters.all()
    assert "Run the table here" in laptop.go("#/table").text()


def test_a_closed_table_opens_on_the_other_device(laptop, tablet, player):
    invited = invitation(laptop)
    laptop.go("#/table").tap("Close the table")
    tablet.go("#/table").tap("Open the table")
    assert invitation(tablet) == invited
    assert player.reload().live.participant.character == character_on(player).id


def test_a_tap_that_was_taken_but_not_acknowledged_counts_once(laptop, tablet, player):
    player.signal(False).tap("Stealth")
    laptop.signal(False)
    player.signal(True).signal(False)
    laptop.signal(True).signal(False)
    tablet.go("#/table").tap("Run the table here")
    player.signal(True)
    assert (len(rolls(tablet)), player.live.table.taps) == (1, ())


def test_a_device_that_slept_through_the_move_gives_way_even_after_a_reload(
    laptop, tablet, player, clock
):
    laptop.signal(False)
    tablet.go("#/table").tap("Run the table here")
    clock.later(600)
    laptop.reload().signal(True)
    assert (laptop.live.is_on, isinstance(tablet.live, GmDevice)) == (False, True)
    player.tap("Stealth")
    assert (len(rolls(tablet)), len(rolls(laptop)), player.live.table.taps) == (1, 1, ())
    assert in_step(laptop, tablet)


@pytest.mark.parametrize("has_the_copy", [True, False])
def test_a_gm_device_that_slept_through_the_move_publishes_nothing_and_takes_no_tap(
    laptop, tablet, player, has_the_copy
):
    broker, secret = laptop.broker, laptop.live.table.secret
    laptop.signal(False)
    tablet.go("#/table").tap("Run the table here").signal(False)
    player.tap("Stealth")
    for topic in list(broker.retained):
        if topic[2].startswith("documents") and not has_the_copy:
            del broker.retained[topic]
    published = listen_to(broker)
    laptop.signal(True)
    assert {name for (at, _, name), _ in published if at == secret} == {HERE}
    assert (laptop.live.is_on, rolls(laptop), len(player.live.table.taps)) == (False, [], 1)


def test_a_phone_that_slept_through_the_move_of_its_seat_sends_no_tap(laptop, player, new_device):
    second = link(player, new_device("App"))
    player.signal(False).go(f"#/characters/{character_on(player).id}")
    second.go("#/table").tap("Take my seat here")
    player.tap("Stealth").signal(True)
    assert (player.live.is_on, rolls(laptop)) == (False, [])


def test_a_gm_whose_other_device_is_off_plays_on_after_waking(laptop, tablet, player):
    tablet.signal(False)
    laptop.signal(False)
    player.tap("Stealth")
    laptop.signal(True)
    assert (len(rolls(laptop)), player.live.table.taps) == (1, ())


def test_a_gm_plays_on_through_their_own_broker_while_the_sites_are_down(laptop, tablet):
    table = replace(laptop.live.table, own_broker=OwnBroker("wss://home.example"))
    Saved(laptop.app.store, GmTable).write(table)
    laptop.broker.states[ADDRESS] = BrokerState.UNREACHABLE
    player = join(laptop.reload(), "Nessa").tap("Stealth")
    assert (len(rolls(laptop)), player.live.table.taps) == (1, ())


def test_a_seat_moves_and_no_tap_is_lost_or_doubled(laptop, player, new_device):
    second = link(player, new_device("App"))
    player.go(f"#/characters/{character_on(player).id}").tap("Stealth")
    laptop.signal(False)
    player.tap("Stealth")
    second.go("#/table").tap("Take my seat here")
    laptop.signal(True)
    second.go(f"#/characters/{character_on(second).id}").tap("Stealth")
    assert (player.live.is_on, len(laptop.live.seats), second.live.table.taps) == (False, 1, ())
    assert [len(rolls(each)) for each in (laptop, second, player)] == [3, 3, 3]
    assert not character_on(second).is_copy


def test_the_invitation_gives_a_second_device_the_same_seat(laptop, player, new_device):
    second = link(player, new_device("App")).go(invitation(laptop)).tap("Join the table")
    assert (second.live.participant.character, player.live.is_on) == (
        character_on(second).id,
        False,
    )


def test_unlinking_gives_the_table_new_keys(laptop, tablet, player):
    old = laptop.live.table
    laptop.go("#/saves").tap("Unlink Tablet")
    assert "gets a new invitation" in laptop.text("dialog")
    laptop.tap("Unlink it").go("#/table").tap("Open the table")
    new = laptop.live.table
    assert {new.secret, new.private_key}.isdisjoint({old.secret, old.private_key})
    player.go(invitation(laptop)).tap("Join the table", "Nessa")
    assert player.live.participant.character == character_on(laptop).id


def test_a_players_device_gets_nothing_of_the_link(laptop, tablet):
    player = join(laptop, "Dorrun")
    assert laptop.link.secret not in player.all_heard
    assert character_on(tablet).is_copy
