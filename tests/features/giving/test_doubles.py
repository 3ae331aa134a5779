"""A thing that is handed over on two copies, or given twice and handed on, still exists once."""

from collections import Counter
from random import Random

import pytest

from support.copies import character_on, on_sheet, send
from support.linking import OwnDevice, link
from support.live import Broker, seated
from support.user import User
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.features.giving import carrying, gifts
from tankards.features.giving.gifts import Gift, give
from tankards.model.content.loot import Goods, Loot

NAMES = ("Brenna", "Corvin", "Ysolde")


def carried(device, *names):
    held = (character_on(device, each).belongings for each in names or NAMES)
    return [Loot(each.coins, each.goods).text for each in held]


def does(device, name, handler, *given):
    device.run(call(handler, character_on(device, name).id, *given))
    assert not (device.app.view.message and device.app.view.message.error), device.message
    return device


def hands(device, giver, what, taker):
    return does(device, giver, carrying.hand_over, what, character_on(device, taker).id)


def with_party(device):
    for name in NAMES:
        device.go("#/characters").tap(name)
    return device.go("#/campaign").tap("I am the GM")


@pytest.fixture
def table():
    gm, *phones = seated("tankards", *NAMES)
    on_sheet(phones[0]).submit("Add coins or things", "10 coins, a key")
    return gm, *phones


@pytest.fixture
def linked():
    laptop = with_party(OwnDevice(Broker()))
    return laptop, link(laptop, OwnDevice(laptop.broker, name="Tablet"))


@pytest.mark.parametrize("taker", ["Corvin", "Ysolde"])
def test_a_thing_handed_over_on_a_phone_that_is_cut_off_and_by_the_gm(table, taker):
    gm, brenna, *others = table
    brenna.signal(False).tap("a key", "Hand to Corvin")
    on_sheet(gm, "Brenna").tap("a key", f"Hand to {taker}")
    brenna.signal(True)
    assert [carried(each, "")[0] for each in (brenna, *others)] == carried(gm)
    possible = [["10 coins", "a key", ""], ["10 coins", "", "a key"]]
    assert carried(gm) in possible[: 1 + (taker == "Ysolde")]


def test_coins_that_are_handed_over_on_both_are_paid_twice(table):
    gm, brenna, _, _ = table
    brenna.signal(False).tap("Purse").type("How many coins", "8").tap("Hand to Corvin")
    hands(gm, "Brenna", 8, "Corvin")
    brenna.signal(True)
    assert carried(gm) == ["-6 coins, a key", "16 coins", ""]


def test_a_thing_that_its_player_renames_while_the_gm_hands_it_over(table):
    gm, brenna, _, _ = table
    brenna.signal(False).tap("a key").submit("Called", "the cellar key")
    hands(gm, "Brenna", Goods("a key"), "Corvin")
    assert carried(brenna.signal(True), "Brenna") == ["10 coins"]
    assert carried(gm) == ["10 coins", "a key", ""]


def test_a_link_does_not_bring_back_what_was_handed_over():
    gm = does(with_party(User()), "Brenna", carrying.add, "5 torches")
    phone = does(send(gm, User(), "Brenna"), "Brenna", carrying.count, "torches", 1)
    send(phone, hands(gm, "Brenna", Goods("torches", 5), "Corvin"))
    assert carried(gm) == ["1 × torches", "5 torches", ""]


@pytest.mark.parametrize("tablets_id", ["0" * 12, "f" * 12], ids=["the one kept", "the repeat"])
def test_loot_that_is_given_twice_and_handed_on_stays_handed_on(linked, tablets_id, monkeypatch):
    laptop, tablet = linked
    monkeypatch.setattr(gifts, "new_id", iter(["8" * 12, tablets_id]).__next__)
    gift = Gift("9 coins, a key, 5 torches", (character_on(laptop, "Brenna").id,), source="page/1")
    for each in (laptop, tablet.signal(False)):
        each.run(call(give, "tankards", gift))
    for what in (4, Goods("a key"), Goods("torches", 2)):
        hands(tablet, "Brenna", what, "Corvin")
    hands(tablet, "Corvin", Goods("a key"), "Ysolde").signal(True)
    for each in linked:
        assert carried(each) == ["5 coins, 3 torches", "4 coins, 2 torches", "a key"]


def test_more_of_what_was_handed_over_and_a_duplicates_things_are_no_doubles(linked):
    laptop, tablet = linked
    does(laptop, "Brenna", carrying.add, "5 torches")
    does(
        hands(laptop, "Brenna", Goods("torches", 2), "Corvin"),
        "Corvin",
        carrying.count,
        "torches",
        2,
    )
    does(does(laptop, "Brenna", carrying.count, "torches", 1), "Corvin", characters.duplicate)
    counts = [each.belongings.count_of("torches") for each in characters.own(tablet.app)]
    assert counts == [4, 4, 4, 0]


@pytest.mark.parametrize("seed", range(2))
def test_torches_handed_about_on_two_devices_are_neither_lost_nor_doubled(linked, seed):
    random = Random(seed)
    does(does(linked[0], "Brenna", carrying.add, "7 torches"), "Corvin", carrying.add, "3 torches")

    def counts(device):
        return +Counter(
            {it: character_on(device, it).belongings.count_of("torches") for it in NAMES}
        )

    for _ in range(3):
        linked[1].signal(False)
        for device in random.choices(linked, k=6):
            giver, most = random.choice(sorted(counts(device).items()))
            taker = random.choice([each for each in NAMES if each != giver])
            hands(device, giver, Goods("torches", random.randint(1, most)), taker)
        linked[1].signal(True)
        assert counts(linked[0]) == counts(linked[1])
        assert counts(linked[0]).total() == 10
