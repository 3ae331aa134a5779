"""What can go wrong at a live table, in browsers and through a real broker.

L1 to L12 are the cases that tests/live/test_mishaps.py names. They share two fights, since a start
is slow.
"""

import json
import random
import zlib

import pytest
from playwright.sync_api import expect

from support.brokers import Aedes, Proxy, RawClient
from support.browser import TABLET
from support.live_pages import (
    arrived,
    in_app,
    open_table,
    prepare_fight,
    rolling,
    route_of,
    row,
    sit_down,
    status,
    title,
    wake,
)
from support.taps import control, follow, go, reloaded, tap, tray
from support.transports import encrypted
from tankards.live import wire
from tankards.live.messages import TableState, TableStatus

NOTE_PAYLOADS = """
from tankards.features.live.devices.connection import Connection
heard, received = [], Connection.received
def noting(self, sender, name, payload, private):
    heard.append(payload)
    received(self, sender, name, payload, private)
Connection.received = noting
"""
# A tap that the player's own app would not make.
SEND = """
from tankards.live.messages import SentTap, moment_of
from tankards.model import steps
from tankards.model.encounter import commands
own = app.live.combatant
app.live.queue(SentTap("forged", moment_of(app.live.prediction.seen, own), ({command},)))
app.live.sync()
"""
BECOME_VERSION = """
from tankards.features.live.devices import handlers
from tankards.live import wire
wire.VERSION = {version}
handlers.rejoin(app)
"""
UPDATE = "Another device has a newer version of the app. Update this one"


@pytest.fixture
def broker():
    with Aedes() as broker:
        yield broker


def start_fight(gm, nessa, dorrun):
    """Nessa acts at 12, then a Bandit at 6, then Dorrun at 3."""
    prepare_fight(rolling(gm, 5), "Avatar", "Bandit", "Nessa", "Dorrun")
    tap(gm, "Start the fight")
    for player, face in ((nessa, 9), (dorrun, 1)):
        tap(rolling(player, face), "Roll initiative", within=status(player))
    expect(title(nessa)).to_have_text("Your turn")


def message(page):
    return page.get_by_role("region", name="Messages")


def heard(page):
    """Each message that the page has decrypted since `NOTE_PAYLOADS`, unpacked."""
    payloads = in_app(page, "' '.join(each.hex() for each in heard)").split()
    return [zlib.decompress(wire.envelope_of(bytes.fromhex(it)).body).decode() for it in payloads]


def dropped(page):
    return page.evaluate("tankardsLive.counters.dropped")


def wait_until_dropped(page, count):
    page.wait_for_function("(count) => tankardsLive.counters.dropped >= count", arg=count)


def test_sleeping_devices_a_lost_broker_and_the_end_of_an_evening(live_app, broker):
    with Proxy(broker) as signal:
        open_app = live_app(broker)
        gm = open_app("#/join/avatar", device=TABLET)
        invitation = open_table(gm)
        nessa = sit_down(live_app(signal)(route_of(invitation)), "Nessa")
        dorrun = sit_down(open_app(route_of(invitation)), "Dorrun")
        start_fight(gm, nessa, dorrun)
        everyone, fight = (gm, nessa, dorrun), route_of(gm.url)

        # L5: the GM undoes a hit, and every screen agrees.
        tap(rolling(nessa, 9, 4), "Staff", "Bandit")
        tap(gm, "Dodge")
        expect(row(dorrun, "Bandit")).to_contain_text("Badly hurt")
        tap(gm, "Undo")
        expect(row(gm, "Bandit")).to_contain_text("8/8")
        expect(row(dorrun, "Bandit")).to_contain_text("Unhurt")
        expect(control(nessa, "Roll at +3")).to_be_visible()

        # L2: the GM's tab is dropped in mid-attack. What waited counts once, and L5's hit never.
        gm.goto("about:blank")
        expect(status(dorrun)).to_have_text("The GM's device is away.")
        tap(rolling(nessa, 7, 3), "Roll at +3")
        expect(status(nessa)).to_have_text("The GM's device is away. 1 tap to send.")
        follow(dorrun, "Sheet")
        tap(rolling(dorrun, 5), "Perception")
        expect(tray(dorrun)).to_contain_text("5 + 2 Perception = 7")
        open_app(fight, gm)
        arrived(nessa, dorrun)
        expect(row(gm, "Bandit")).to_contain_text("3/8")
        go(gm, "#/table")
        expect(gm.get_by_role("log").get_by_text("5 + 2 Perception = 7")).to_have_count(1)
        go(gm, fight)
        go(dorrun, "#/table")

        # L4: the GM enters by voice what Nessa tapped while she was cut off.
        signal.cut()
        tap(nessa, "Health of Nessa Vey", "Other damage", "3")
        tap(gm, "Call it out", "Health of Nessa Vey", "Other damage", "3")
        signal.restore()
        wake(nessa)
        expect(message(nessa)).to_contain_text("did not count. The GM has acted for Nessa Vey")
        for device in everyone:
            expect(row(device, "Nessa")).to_contain_text("13/16")
        tap(gm, "12 Nessa Vey", "Live", "Close")

        # L1: she sleeps through three turns, in one of which she is asked to defend, then reloads.
        tap(nessa, "End turn")
        arrived(nessa)
        signal.cut()
        expect(status(gm)).to_contain_text("1 of 2 devices here")
        tap(rolling(gm, 9, 4), "Attack", "Nessa", "Play it here", "Dodge", "Apply", "Next turn")
        tap(dorrun, "End turn")
        expect(title(gm)).to_have_text("Round 2")
        tap(gm, "Next turn", "12 Nessa Vey", "Live", "Close")
        signal.restore()
        for come_back in (wake, reloaded):
            come_back(nessa)
            arrived(nessa)
            expect(title(nessa)).to_have_text("Bandit acts")
            expect(control(nessa, "Health of Nessa Vey, 10/16")).to_be_visible()
            expect(status(gm)).to_contain_text("2 of 2 devices here")
        expect(tray(nessa)).to_be_hidden()

        # L3: with no broker, Dorrun calls his totals out, and keeps the Buildup that he had.
        tap(gm, "Next turn")
        tap(rolling(dorrun, 7), "Other actions", "Buildup", "Melee")
        arrived(dorrun)
        broker.kill()
        for device in everyone:
            expect(status(device)).to_contain_text("No broker can be reached")
        tap(gm, "Call it out")
        tap(rolling(dorrun, 4), "Call it out instead", "Mallet")
        expect(tray(dorrun)).to_contain_text("4 + 3 Melee + 2 Buildup = 9")
        broker.start()
        for device in everyone:
            wake(device)
        arrived(nessa, dorrun)
        go(dorrun, "#/table")
        expect(dorrun.get_by_role("main")).to_contain_text("The GM has Dorrun Hale called out")

        with RawClient(broker) as onlooker:
            # "Left" reaches the GM, even one who is asleep, and is then cleared.
            key = in_app(dorrun, "app.live.key")
            gm.goto("about:blank")
            tap(dorrun, "Who is here, and leaving", "Leave the table")
            onlooker.wait_until(lambda: not [t for t in onlooker.retained if f"{key}/sheet" in t])
            expect(status(open_app("#/table", gm))).to_contain_text("1 of 1 device here")
            onlooker.wait_until(lambda: not [t for t in onlooker.retained if f"{key}/outbox" in t])

            # L12: "closed" reaches the players although it is cleared with all the rest.
            tap(gm, "Close the table")
            expect(status(nessa)).to_have_text("The GM has closed the table.")
            onlooker.wait_until(lambda: not onlooker.retained)
        with RawClient(broker) as later:
            assert later.messages == []
        tap(gm, "Open the table")
        go(dorrun, route_of(invitation))
        tap(dorrun, "Join the table")
        expect(status(gm)).to_contain_text("2 of 2 devices here")
        expect(row(dorrun, "Nessa")).to_contain_text("10/16")


def test_forgeries_junk_other_versions_and_other_devices(live_app, broker):
    with RawClient(broker) as stranger:
        open_app = live_app(broker)
        gm = open_app("#/join/avatar", device=TABLET)
        invitation = route_of(open_table(gm))
        nessa, dorrun = sit_down(open_app(invitation), "Nessa"), open_app(invitation)
        dorrun.evaluate("tankardsParts.load('table')")
        in_app(dorrun, NOTE_PAYLOADS)
        start_fight(gm, nessa, sit_down(dorrun, "Dorrun"))
        fight, state = route_of(gm.url), stranger.topic("/state")

        # L6: a command for someone else, and a state that a player has signed.
        in_app(dorrun, SEND.format(command="commands.NextTurn()"))
        expect(message(dorrun)).to_contain_text("Only the GM or the player of Nessa Vey can do")
        secret, key = in_app(
            dorrun, "f'{app.live.table.secret} {app.live.table.private_key}'"
        ).split()
        closed = wire.pack(TableState(TableStatus.CLOSED), wire.MAX_REVISION)
        stranger.sync()
        old, before = stranger.retained[state], dropped(nessa)
        stranger.publish(state, encrypted(key, state, closed, secret))
        wait_until_dropped(nessa, before + 1)
        expect(title(nessa)).to_have_text("Your turn")

        # L7: a hidden combatant, a note and a secret roll. What Dorrun has read is checked below.
        tap(rolling(gm, 1), "Add combatants", "Hidden", "Quarry Tyrant", "Close", "Encounter menu")
        gm.get_by_role("textbox", name="Private notes").fill("He flees")
        tap(gm, "Close")
        go(gm, "#/roll")
        rolling(gm, 3).get_by_role("main").get_by_role("textbox").fill("1d6+776")
        gm.keyboard.press("Enter")
        expect(tray(gm)).to_contain_text("779")
        go(gm, fight)

        # L8: a flood, a message past the limit, and a number that no import would take.
        noise, before = random.Random(1).randbytes, dropped(nessa)
        outbox = stranger.topic(f"{in_app(nessa, 'app.live.key')}/outbox")
        for topic in (state, outbox):
            for size in [200] * 300 + [100_000]:
                stranger.publish(topic, noise(size))
        tap(nessa, "End turn")
        expect(title(dorrun)).to_have_text("Bandit acts")
        wait_until_dropped(nessa, before + 301)
        check = "commands.Act(own.id, steps.FreeCheck('melee', to_meet=10**15))"
        rolling(gm, 5)
        in_app(dorrun, SEND.format(command=check).replace("forged", "too-large"))
        expect(message(dorrun)).to_contain_text("did not count. target:")

        # L7: neither a player nor the broker has seen a secret.
        texts = heard(dorrun)
        combatants = json.loads(texts[-1])["fight"]["encounter"]["combatants"]
        assert [each["profile"] for each in combatants if "Bandit" in str(each["profile"])] == [
            {"id": "", "name": "Bandit", "health": 0, "emblem": "coins"}
        ]
        secrets = ("Tyrant", "He flees", "1d6+776", ":776")
        assert [word for word in secrets if word in "".join(texts)] == []
        assert [each for each in stranger.messages if secret in each.topic] == []

        # L9: the newer of two tabs is the GM.
        first_tab, gm = gm, open_app(fight, gm.context.new_page())
        expect(status(first_tab)).to_contain_text("The table is open in another tab.")
        expect(status(gm)).to_contain_text("2 of 2 devices here")
        first_tab.close()

        # L11: Nessa changes phones. L8: that one, too, takes no old state for the present one.
        new_phone = open_app(invitation)
        tap(new_phone, "Join the table")
        go(gm, "#/table")
        tap(gm, "Guest", "Hand over Nessa Vey")
        expect(control(new_phone, "Health of Nessa Vey, 16/16")).to_be_visible()
        expect(control(nessa, "Health of Nessa Vey")).to_be_hidden()
        nessa.close()
        checks = new_phone.evaluate("tankardsLive.counters.signatureChecks")
        stranger.publish(state, old)
        new_phone.wait_for_function(
            "(checks) => tankardsLive.counters.signatureChecks > checks", arg=checks
        )
        assert in_app(new_phone, "app.live.state.fight.encounter.acting.name") == "Bandit"

        # L10: whichever device is the older is told to update.
        in_app(dorrun, BECOME_VERSION.format(version=wire.VERSION - 1))
        expect(status(dorrun)).to_contain_text(UPDATE)
        expect(gm.get_by_role("main")).to_contain_text("an older version of the app: 1 device.")
        in_app(dorrun, BECOME_VERSION.format(version=wire.VERSION + 1))
        expect(status(gm)).to_contain_text(UPDATE)
        expect(status(dorrun)).to_contain_text("The GM's app is an older version")
        expect(title(dorrun)).to_have_text("Live table")
        in_app(dorrun, BECOME_VERSION.format(version=wire.VERSION))
        expect(status(gm)).to_contain_text("Live · 2 of 3 devices here")

        # L11: a removed device reads nothing new, and the others follow the new invitation.
        tap(gm, "Device of Dorrun Hale", "Remove this device")
        expect(status(dorrun)).to_contain_text("This invitation no longer works.")
        expect(status(gm)).to_contain_text("1 of 2 devices here")
        count = len(heard(dorrun))
        follow(new_phone, "Sheet")
        tap(rolling(new_phone, 6), "Stealth")
        expect(gm.get_by_role("log")).to_contain_text("6 + 2 Stealth = 8")
        arrived(new_phone)
        assert len(heard(dorrun)) == count
