"""Gifts and purchases on copies that meet later: nothing is lost, and nothing doubled."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from support.copies import Clock, accept, backup_of, character_on, link_from, restore, send
from support.linking import OwnDevice, link
from support.live import Broker
from support.table import new_app
from support.user import User
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.features.giving import carrying, giving
from tankards.features.giving.gifts import Gift, give
from tankards.features.merging.characters import arrival_of, change_for
from tankards.features.sharing.sending import offers
from tankards.model.character.edits import SetNumber
from tankards.model.content.loot import read_loot
from tankards.storage.exchange import links
from tankards.storage.exchange.character_export import export_character
from tankards.ui import undoing

SEEDS = int(os.environ.get("GIVING_SEEDS", "4"))


def run(app, handler, *args):
    app.run(call(handler, *args))
    return not (app.view.message and app.view.message.error)


def brenna(app):
    (found,) = app.store.characters.all()
    return found


def snapshot(app):
    replica = characters.required_replica(app, brenna(app).id)
    return export_character(replica, app.hosted["tankards"], app.hosted_content, 0)


def take_in(app, sent):
    app.commit("Update", change_for(app, arrival_of(app, sent)))


def holdings(app):
    who = brenna(app)
    things = {each.name: each.count for each in who.belongings.goods}
    numbers = {"coins": who.belongings.coins, "tokens": who.profile.tokens}
    return Counter({**things, **numbers, "wealth": who.profile.ranks["wealth"]})


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_copy_ends_as_a_plain_ledger_says(seed):
    """Two devices are the GM's and two the player's. An old state can arrive at any time."""
    random = Random(seed)
    apps = [new_app(clock=Clock(1_700_000_000 + random.randrange(10**6))) for _ in range(4)]
    gms, phone = apps[:2], apps[2]
    run(phone, characters.take_ready, "tankards", phone.hosted["tankards"].characters[0].id)
    who = brenna(phone).id
    run(phone, characters.command, who, SetNumber("tokens", 90))
    for app in apps:
        app.store.preferences = replace(app.store.preferences, gm=app in gms)
        take_in(app, snapshot(phone))
        app.history.forget(app.store.characters, who)
    ledger, sent, effects = holdings(phone), [snapshot(phone)], {}

    def act(app, effect, handler, *args):
        if run(app, handler, *args):
            ledger.update(effect)
            label = f"Step {len(effects)}"
            app.history.done[-1] = replace(app.history.done[-1], label=label)
            effects[label] = effect

    for step in range(70):
        app, number = random.choice(apps), random.randint(1, 9)
        match random.choice(["act", "act", "act", "send", "take", "take", "undo", "redo"]):
            case "act" if app in gms:
                effect = {"coins": 10 * number, "tokens": 1, "wealth": 1, "torches": number + 1}
                text = ", ".join(f"{count} {name}" for name, count in effect.items())
                act(app, effect, give, "tankards", Gift(text))
            case "act" if app is phone and number < 4:
                tokens = SetNumber("tokens", brenna(app).profile.tokens - 1)
                app.history.end_burst()
                act(app, {"tokens": -1}, characters.command, who, tokens)
            case "act" if number % 2:
                act(app, {"coins": -number}, carrying.change_purse, who, -number)
            case "act":
                effect = {"coins": number, f"gem {step}": 1}
                act(app, effect, carrying.add, who, f"{number} coins, gem {step}")
            case "send":
                sent.append(snapshot(app))
            case "take":
                take_in(app, random.choice([*sent, snapshot(random.choice(apps))]))
            case "undo" if (last := app.history.next_undo()) and run(app, undoing.undo):
                ledger.subtract(effects.get(last.label, {}))
            case "redo" if (last := app.history.next_redo()) and run(app, undoing.redo):
                ledger.update(effects.get(last.label, {}))

    for app in (*apps, *apps):
        for other in random.sample([*map(snapshot, apps), *sent[-2:]], len(apps) + len(sent[-2:])):
            take_in(app, other)
    for app in apps:
        assert holdings(app) == ledger
        assert app.store.characters.conflicts(who) == ()
        writers = characters.required_replica(app, who).dots.seen
        assert len(brenna(app).belongings.ledger) <= 3 * len(writers)


@pytest.fixture
def player():
    return User("#/characters").tap("Brenna").submit("Add coins or things", "10 coins")


@pytest.fixture
def gm(player):
    return send(player, User("#/join/tankards").tap("I am the GM"))


def gives(gm, text):
    return gm.go("#/party").tap("Give…").type("Coins and things", text).tap("Give it")


def coins(*users):
    return [character_on(each).belongings.coins for each in users]


def test_a_gift_and_a_purchase_both_count_through_old_backups_and_undone_updates(player, gm):
    old = backup_of(player)
    gives(gm, "40 coins")
    player.run(call(carrying.change_purse, character_on(player).id, -5))
    assert coins(send(gm, player), player.tap("Undo")) == [5, 5]
    player.run(call(carrying.change_purse, character_on(player).id, -1))
    new_phone = restore(User(), old)
    new_phone.run(call(carrying.change_purse, character_on(player).id, 1))
    send(new_phone, gm)
    send(player, gm)
    assert coins(gm, send(gm, player), send(gm, new_phone)) == [45, 45, 45]


def test_a_purchase_that_was_sent_and_undone_stays_undone_when_an_update_is_undone_too(player, gm):
    send(gives(gm, "40 coins, a key"), player)
    player.submit("Add coins or things", "-5 coins, a hat")
    send(player, gm)
    assert coins(player.tap("Undo").tap("Undo")) == [10]
    assert coins(send(player, gm), send(gm, player)) == [50, 50]
    assert [each.text for each in character_on(gm).belongings.goods] == ["a key"]


def test_a_code_without_dots_doubles_nothing_later(player, gm):
    sent = replace(snapshot(gives(gm, "40 coins, a key").app), dots=None)
    accept(player.go(f"#/open/{links.encode(sent)}"))
    assert coins(player) == [50]
    assert coins(send(player, gm), send(gm, player)) == [50, 50]
    assert [each.text for each in character_on(gm).belongings.goods] == ["a key"]


@pytest.mark.parametrize("name", ["Brenna", "Nessa"])
def test_an_ordinary_character_still_fits_a_qr_code(name):
    player = User("#/characters").tap(name)
    who, gm = character_on(player), send(player, User("#/campaign").tap("I am the GM"))
    for _ in range(3):
        gm.run(call(give, who.campaign, Gift("140 coins")))
        send(gm, player).run(call(carrying.change_purse, who.id, -35))
    player.run(call(carrying.add, who.id, "8 coins, a brass key, 2 torches, a map, a silver ring"))
    assert offers.of_character(player.app, character_on(player)).qr_link
    assert coins(accept(User().go(link_from(player)))) == [323]


def test_loot_that_two_linked_devices_both_gave_apart_counts_once():
    broker = Broker()
    laptop = OwnDevice(broker, "#/characters").tap("Brenna").go("#/campaign").tap("I am the GM")
    tablet = link(laptop, OwnDevice(broker, name="Tablet"))
    tokens = character_on(tablet).profile.tokens
    opener = giving.opener("tankards", read_loot("40 coins, a key, 1 Token"), "page/1")
    tablet.signal(False)
    for each in (laptop, tablet):
        each.go("#/party").run(opener).tap("Give it")
    tablet.signal(True)
    for each in (laptop, tablet):
        who = character_on(each)
        things = [it.text for it in who.belongings.goods]
        assert (who.belongings.coins, things, who.profile.tokens) == (40, ["a key"], tokens + 1)
        assert each.run(opener).disabled_reason("Give it") == "There is nothing to give yet."
