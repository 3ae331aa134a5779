"""What is handed over on two copies, or given twice and handed on, still exists once."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from support.copies import Clock, character_on, on_sheet, send
from support.linking import OwnDevice, link
from support.live import Broker, seated
from support.user import User
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.campaign_log import this_evening
from tankards.app.taps import call
from tankards.features.giving import carrying, gifts
from tankards.features.giving.gifts import Gift, give
from tankards.features.sessions.recaps import recap_of
from tankards.model.character.belongings import Belongings
from tankards.model.character.things import Thing
from tankards.model.content.loot import Goods, Loot
from tankards.ui import undoing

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
    laptop = with_party(OwnDevice(Broker(), clock=Clock()))
    return laptop, link(laptop, OwnDevice(laptop.broker, name="Tablet", clock=laptop.app.clock))


@pytest.mark.parametrize("taker", ["Corvin", "Ysolde"])
def test_a_thing_handed_over_on_a_phone_that_is_cut_off_and_by_the_gm(table, taker):
    gm, brenna, *others = table
    brenna.signal(False).tap("a key", "Hand to Corvin")
    on_sheet(gm, "Brenna").tap("a key", f"Hand to {taker}")
    brenna.signal(True)
    assert [carried(each, "")[0] for each in (brenna, *others)] == carried(gm)
    possible = [["10 coins", "a key", ""], ["10 coins", "", "a key"]]
    assert carried(gm) in possible[: 1 + (taker == "Ysolde")]


def test_coins_that_are_handed_over_on_a_phone_and_by_the_gm_are_paid_once(table):
    gm, brenna, corvin, _ = table
    brenna.signal(False).tap("Purse").type("How many coins", "8").tap("Hand to Corvin")
    hands(gm, "Brenna", 8, "Corvin")
    brenna.signal(True)
    assert carried(gm) == ["2 coins, a key", "8 coins", ""]
    assert carried(brenna, "") + carried(corvin, "") == ["2 coins, a key", "8 coins"]


def coins(device):
    return [character_on(device, each).belongings.coins for each in NAMES]


@pytest.fixture
def apart(linked):
    """Brenna has 20 coins, and the tablet has no signal."""
    return does(linked[0], "Brenna", carrying.add, "20 coins"), linked[1].signal(False)


@pytest.mark.parametrize(
    ("on_laptop", "on_tablet", "purses"),
    [
        ([(8, "Corvin")], [(8, "Corvin")], [12, 8, 0]),
        ([(8, "Corvin"), (8, "Corvin")], [(8, "Corvin")], [4, 16, 0]),
        ([(3, "Ysolde"), (8, "Corvin")], [(8, "Corvin"), (3, "Ysolde")], [9, 8, 3]),
        ([(8, "Corvin")], [(5, "Corvin")], [7, 13, 0]),
        ([(15, "Corvin")], [(15, "Ysolde")], [-10, 15, 15]),
    ],
    ids=["the same", "twice on one", "in another order", "another sum", "another taker"],
)
def test_coins_that_two_devices_hand_over(apart, on_laptop, on_tablet, purses):
    for device, handed in zip(apart, (on_laptop, on_tablet), strict=True):
        for each in handed:
            hands(device, "Brenna", *each)
    apart[1].signal(True)
    assert [coins(each) for each in apart] == [purses] * 2


def test_the_same_sum_counts_again_once_it_is_known_or_on_another_evening(apart):
    laptop, tablet = (hands(each, "Brenna", 2, "Corvin") for each in apart)
    app = tablet.signal(True).app
    story = recap_of(app, campaigns.active(app), this_evening(app)).whole_story
    assert story == "Brenna Oakhand handed Corvin Quick 2 coins."
    hands(tablet.signal(False), "Brenna", 2, "Corvin").app.clock.later(24 * 60 * 60)
    hands(laptop, "Brenna", 2, "Corvin")
    assert coins(tablet.signal(True)) == coins(laptop) == [14, 6, 0]


@pytest.mark.parametrize("have_met", [False, True])
def test_coins_that_both_handed_over_stay_so_after_one_undo(apart, have_met):
    laptop, tablet = (hands(each, "Brenna", 8, "Corvin") for each in apart)
    tablet.signal(have_met)
    assert ("changed elsewhere" in laptop.run(call(undoing.undo)).message) is have_met
    assert coins(tablet.signal(True)) == coins(laptop) == [12, 8, 0]


def test_an_undo_loses_no_coins_of_a_parcel_that_another_device_took_for_the_same(table):
    gm, brenna, _, _ = table
    brenna.signal(False).tap("Purse").type("How many coins", "8").tap("Hand to Corvin")
    other = User("#/join/tankards").tap("I am the GM")
    for name in NAMES:
        send(gm, other, name)
    send(hands(other, "Brenna", 8, "Corvin"), gm, "Corvin")
    brenna.signal(True)
    other.run(call(undoing.undo))
    assert coins(other) == [10, 0, 0]
    assert coins(send(other, send(other, gm, "Brenna"), "Corvin")) == [2, 8, 0]


def test_a_ledger_and_things_of_any_number_are_sent_and_merged_whole():
    gm = with_party(User())
    phone = send(gm, User(), "Brenna")
    for name, device in (("gm", gm), ("phone", phone)):
        brenna = character_on(device, "Brenna")
        things = tuple(Thing(f"{name}{n}", "nails") for n in range(501))
        ledger = Belongings({f"coins {name}{n}+": 1 for n in range(501)}, things)
        device.app.store.characters.put(brenna.id, replace(brenna, belongings=ledger))
    assert carried(send(send(phone, gm), User(), "Brenna"), "Brenna") == [
        "1,002 coins, 1,002 nails"
    ]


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
