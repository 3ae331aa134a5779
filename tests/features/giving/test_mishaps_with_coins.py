"""Coins and things where undo, backups, a full storage and a second GM's device meet."""

from itertools import permutations
from random import Random

import pytest

from support.backends import SmallBackend
from support.copies import backup_of, character_on, send
from support.linking import OwnDevice, link
from support.live import Broker, seated
from support.user import User
from tankards.app.handlers import characters, scenes
from tankards.app.taps import call
from tankards.features.giving import carrying, gifts
from tankards.features.giving.gifts import Gift, give
from tankards.model.character.gifts import divided
from tankards.model.content.given_loot import Share
from tankards.model.content.loot import Goods, Loot, read_loot
from tankards.model.scenes.scene import Scene
from tankards.model.turn.vitals_commands import TakeDamage
from tankards.ui import undoing

HOARD = read_loot("40 coins, a key, 5 torches, a map")


def carried(user, name=""):
    belongings = character_on(user, name).belongings
    return Loot(belongings.coins, tuple(sorted(belongings.goods, key=lambda it: it.name))).text


def gives(gm, text, source=""):
    known = scenes.of(gm.app, "tankards").loot_records(source)
    return gm.run(call(give, "tankards", Gift(text, source=source, known=known)))


def does(user, handler, *given, name=""):
    user.run(call(handler, character_on(user, name).id, *given))
    assert not (user.app.view.message and user.app.view.message.error), user.message
    return user


@pytest.fixture
def player():
    return User("#/characters").tap("Brenna").submit("Add coins or things", "10 coins")


@pytest.fixture
def gm(player):
    return send(player, User("#/join/tankards", backend=SmallBackend()).tap("I am the GM"))


@pytest.fixture
def linked():
    laptop = OwnDevice(Broker(), "#/characters").tap("Brenna").go("#/campaign").tap("I am the GM")
    return laptop, link(laptop, OwnDevice(laptop.broker, name="Tablet")).signal(False)


@pytest.mark.parametrize("attempt", range(3))  # the records' ids, which break ties, are random
def test_of_two_gifts_that_overlap_each_item_is_given_once(linked, attempt):
    laptop, tablet = linked
    gives(laptop, "30 coins, a key, 2 torches", "page/1")
    gives(tablet, "10 coins, a map, 3 torches", "page/1").signal(True)
    for each in linked:
        assert carried(each) == "30 coins, a key, a map, 3 torches"
        left = scenes.of(each.app, "tankards").loot_left(HOARD, "page/1")
        assert left.text == "10 coins, 2 torches"
    does(gives(tablet, "10 coins, 2 torches", "page/1"), carrying.count, "torches", 4)
    assert carried(laptop) == "40 coins, a key, a map, 9 torches"


def test_neither_of_two_such_gifts_can_be_undone_once_they_have_met(linked):
    for each in linked:
        gives(each, "40 coins", "page/1")
    linked[1].signal(True)
    for each in linked:
        assert "was changed elsewhere since" in each.run(call(undoing.undo)).message
        assert carried(each) == "40 coins"


@pytest.mark.parametrize("undone_id", ["0" * 12, "f" * 12], ids=["the one kept", "the repeat"])
def test_a_gift_that_is_undone_while_another_device_settles_it(linked, undone_id, monkeypatch):
    laptop, tablet = linked
    monkeypatch.setattr(gifts, "new_id", iter(["8" * 12, undone_id]).__next__)
    gives(laptop.signal(False), "40 coins, 2 torches", "page/1")
    gives(tablet, "40 coins, 5 torches", "page/1").signal(True).signal(False)
    assert carried(laptop.signal(True)) == "40 coins, 5 torches"
    tablet.run(call(undoing.undo)).signal(True)
    stands, left = (
        ("", HOARD.text) if undone_id < "8" else ("40 coins, 2 torches", "a key, 3 torches, a map")
    )
    for each in linked:
        assert carried(each) == stands
        assert scenes.of(each.app, "tankards").loot_left(HOARD, "page/1").text == left


def test_what_stands_of_gifts_made_apart_is_the_most_that_any_device_gave():
    random = Random(0)
    for _ in range(60):
        devices = [Scene("tankards")] * 3
        for step in range(6):
            which = random.randrange(3)
            loot = Loot(random.randint(0, 9), (Goods("torches", random.randint(1, 4)),))
            shares = (Share(it, it, part) for it, part in divided(loot, "abc", {}).items() if part)
            record_id = f"{random.random()}-{step}"
            devices[which] = devices[which].with_loot_given(record_id, "", loot, tuple(shares))
        most = [max(each) for each in zip(*map(totals, devices), strict=True)]
        for order in permutations(devices):
            met = Scene("tankards", given=tuple(it for each in order for it in each.given))
            assert totals(met) == most


def totals(scene):
    shares = [share.loot for each in scene.loot_given("") for share in each.shares]
    return [sum(it.coins for it in shares), sum(each.count for it in shares for each in it.things)]


@pytest.mark.parametrize("redone", [False, True])
def test_what_was_sent_and_undone_stays_undone_though_it_built_on_an_undone_update(
    player, gm, redone
):
    send(does(gives(gm, "40 coins, 2 torches"), characters.command, TakeDamage(3)), player)
    player.submit("Add coins or things", "-5 coins, a hat")
    does(does(player, characters.command, TakeDamage(1)), carrying.count, "torches", -1)
    send(player, gm)
    for _ in range(4):
        player.run(call(undoing.undo))
    who = character_on(player)
    assert (carried(player), who.vitals.wounds) == ("10 coins", 0)
    assert player.app.store.characters.conflicts(who.id) == ()
    if redone:
        player.run(call(undoing.redo))
    for each in (send(player, gm), send(gm, player)):
        assert (carried(each), character_on(each).vitals.wounds) == ("50 coins, 2 torches", 3)
        assert each.app.store.characters.conflicts(who.id) == ()


def test_a_gift_that_was_sent_but_not_saved_is_not_taken_for_the_next(player, gm):
    backend = gm.app.store.storage
    send(gives(gm, "1 coin"), player)
    backend.quota = 0
    send(gives(gm, "40 coins"), player)
    backend.quota = SmallBackend.quota
    reloaded = gives(User(backend=backend), "5 coins")
    assert carried(send(reloaded, player)) == carried(send(player, reloaded)) == "56 coins"


def go_back(user, backup):
    return user.go("#/open").pick_file(backup).tap("Undo what was done", "Go back to this backup")


def test_going_back_to_a_backup_keeps_only_a_gift_that_it_had_not_seen(player, gm):
    backup = backup_of(player)
    does(send(gives(gm, "40 coins, a key"), player), carrying.change_purse, -7)
    gives(gm, "5 coins")
    assert carried(go_back(player, backup)) == "10 coins"
    assert carried(send(gm, player)) == carried(send(player, gm)) == "15 coins"


@pytest.fixture
def table():
    gm, brenna, corvin = seated("tankards", "Brenna", "Corvin")
    return gm, does(brenna, carrying.change_purse, 20), corvin


def hands(giver, what, taker):
    return does(giver, carrying.hand_over, what, character_on(taker).id)


def test_coins_that_are_handed_over_after_going_back_arrive(table):
    _, brenna, corvin = table
    backup = backup_of(brenna)
    hands(go_back(hands(brenna, 10, corvin), backup), 4, corvin)
    assert (carried(brenna), carried(corvin)) == ("16 coins", "14 coins")


def test_coins_that_came_back_are_not_delivered_with_the_next(table):
    gm, brenna, corvin = table
    hands(brenna.signal(False), 10, corvin)
    corvin.go("#/table").tap("Leave the table")
    does(gm, characters.delete, name="Corvin")
    assert carried(brenna.signal(True)) == "20 coins"
    corvin.go(f"#/table/{gm.live.invitation}").tap("Join the table")
    hands(brenna, 4, corvin)
    assert (carried(brenna), carried(corvin)) == ("16 coins", "4 coins")


def test_a_duplicate_has_the_purse_but_sends_nothing_again(table):
    _, brenna, corvin = table
    does(hands(brenna.signal(False), 5, corvin), characters.duplicate)
    original, twin = characters.own(brenna.app)
    assert (twin.belongings.coins, twin.belongings.parcels) == (15, ())
    assert len(original.belongings.parcels) == 1
