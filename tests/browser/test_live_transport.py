"""The transport alone, through real brokers. One page holds several devices, to save starts."""

import random
from urllib.parse import urlsplit

import pytest

from support.brokers import Aedes, Proxy, RawClient, site_with
from support.browser import LAN_HOST, serving, wait_until_ready
from support.deploys import Host, empty_http_cache, named, wait_until_kept, without
from support.transports import SECRET, Device, encrypted, key
from tankards.live.transport import MAX_PAYLOAD
from tankards.site.brokers import EMBEDDED
from tankards.site.build.whole import build_site


def counters(page):
    return page.evaluate("tankardsLive.counters")


def test_two_brokers_carry_a_table_through_the_loss_of_each(live_app):
    with Aedes() as first, Aedes() as second:
        page = live_app(first, second)()
        gm = Device(page, 1).open()
        ann, bob = (Device(page, number).open(gm) for number in (2, 3))
        gm.hears("connected", 2).hears("presence", ann.key, True).hears("states", "up", "up")
        ann.hears("connected", 2).hears("presence", gm.key, True)

        largest = random.Random(1).randbytes(MAX_PAYLOAD)
        gm.write("campaign", largest).write("hand", b"for Ann alone", to=ann.key)
        gm.write("fight", b"round 1")
        ann.write("sheet", b"for the GM", to=gm.key).write("empty", b"")
        gm.hears("received", ann.key, "sheet", b"for the GM", True)
        gm.hears("received", ann.key, "empty", b"", False)
        for player in (ann, bob):
            player.hears("received", gm.key, "fight", b"round 1", False)
        assert ann.received == [
            ("campaign", largest, False),
            ("hand", b"for Ann alone", True),
            ("fight", b"round 1", False),
        ]
        assert bob.received == [("campaign", largest, False), ("fight", b"round 1", False)]

        first.kill()
        gm.hears("connected", 1).hears("states", "unreachable", "up").write("fight", b"round 2")
        ann.hears("received", gm.key, "fight", b"round 2", False)
        assert ann.told("presence") == [(gm.key, True)]
        second.kill()
        ann.hears("connected", 0).hears("presence", gm.key, False)
        gm.hears("connected", 0).write("fight", b"round 3")
        first.start()
        ann.hears("received", gm.key, "fight", b"round 3", False)
        assert [payload for _, payload, _ in ann.received[3:]] == [b"round 2", b"round 3"]
        assert counters(page)["sentBytes"] > 3 * MAX_PAYLOAD


def test_the_gms_last_message_is_heard_though_the_table_closes_as_it_connects(live_app):
    with Aedes() as broker:
        gm = Device(live_app(broker)(), 1)
        ann = Device(gm.page, 2).open(gm.open().hears("connected", 1)).hears("connected", 1)
        gm.open().write("state", b"closed").call("close", erase=True)
        ann.hears("received", gm.key, "state", b"closed", False)


def test_an_answer_leaves_before_the_page_can_be_drawn(live_app):
    with Aedes() as broker:
        gm = Device(live_app(broker)(), 1).open().hears("caught_up", True).answers()
        ann = Device(gm.page, 2).open(gm).hears("presence", gm.key, True)
        gm.hears("presence", ann.key, True)
        ann.write("outbox", b"tap", gm.key).hears("received", gm.key, "answer", b"yes", False)
        assert gm.told("answered") == [(1,)]


def test_a_paused_device_reads_all_that_waits_and_sends_only_what_it_still_means(live_app):
    with Aedes() as broker:
        ann = Device(live_app(broker)(), 1).open().write("news", b"unlinked")
        ann.hears("caught_up", True)
        bob = Device(ann.page, 2).open().call("pause").write("map", b"secret").write("note", b"hi")
        assert bob.hears("caught_up", True).received == [("news", b"unlinked", False)]
        assert ann.hears("presence", bob.key, True).received == []
        bob.call("erase", "map").call("resume")
        assert ann.hears("received", bob.key, "note", b"hi", False).received == [
            ("note", b"hi", False)
        ]


def test_junk_costs_no_signature_check_and_is_written_over(live_app):
    with Aedes() as broker, RawClient(broker) as stranger:
        page = live_app(broker)()
        gm = Device(page, 1).open().write("fight", b"round 1").write("log", b"a secret roll")
        ann = Device(page, 2).open(gm).hears("received", gm.key, "log", b"a secret roll", False)
        ann.hears("presence", gm.key, True)
        gm.hears("presence", ann.key, True)
        topic = stranger.topic("/fight")
        old = stranger.retained[topic]
        gm.write("fight", b"round 2")
        ann.hears("received", gm.key, "fight", b"round 2", False)
        stranger.sync()
        good, log = stranger.retained[topic], stranger.retained[stranger.topic("/log")]
        assert [m for m in stranger.messages if b"secret" in m.payload or SECRET in m.topic] == []
        checks = counters(page)["signatureChecks"]

        noise = random.Random(1).randbytes
        flood = [noise(200) for _ in range(500)]
        for junk in ([b""], [old], [*flood, noise(100_000), log, good[:-1] + b"!!"]):
            for payload in junk:
                stranger.publish(topic, payload)
            stranger.sync()
            stranger.wait_until(lambda: stranger.retained.get(topic) == good)
        gm.write("fight", b"round 3")
        ann.hears("received", gm.key, "fight", b"round 3", False)
        fights = [payload for name, payload, _ in ann.received if name == "fight"]
        assert fights == [b"round 1", b"round 2", b"round 3"]
        assert counters(page)["signatureChecks"] == checks + 1


def test_a_player_cannot_write_as_the_gm(live_app):
    with Aedes() as broker, RawClient(broker) as stranger:
        page = live_app(broker)()
        gm = Device(page, 1).open()
        ann = Device(page, 2).open(gm).hears("presence", gm.key, True)
        topic = stranger.topic(f"{gm.key}/.presence").replace(".presence", "fight")
        stranger.publish(topic, encrypted(key(3), topic, b"a player's, in private", to=ann.key))
        for signer, text in ((key(3), b"a player's"), (key(1), b"the GM's")):
            stranger.publish(topic, encrypted(signer, topic, text))
        ann.hears("received", gm.key, "fight", b"the GM's", False)
        assert len(ann.received) == 1


def test_closing_with_erase_leaves_the_broker_empty(live_app):
    with Aedes() as broker, RawClient(broker) as stranger:
        page = live_app(broker)()
        gm = Device(page, 1).open().write("fight", b"1").write("old", b"2")
        ann, bob = (Device(page, n).open(gm).write("sheet", b"3").write("x", b"4") for n in (2, 3))
        stranger.wait_until(lambda: len(stranger.retained) == 9)
        gm.hears("presence", ann.key, True).hears("presence", bob.key, True)
        ann.call("close", erase=True)
        bob.write("sheet", b"last words").call("close", erase=False)
        gm.hears("presence", ann.key, False).hears("presence", bob.key, False)
        gm.hears("received", bob.key, "sheet", b"last words", False)
        gm.call("erase", "old").call("erase", "x", bob.key)
        left = {f"{each}/.presence" for each in (gm.key, bob.key)}
        left |= {f"{gm.key}/fight", f"{bob.key}/sheet"}
        stranger.wait_until(lambda: {t.partition("/")[2] for t in stranger.retained} == left)

        gm.call("close", erase=True)
        stranger.wait_until(lambda: not stranger.retained)
        with RawClient(broker) as later:
            assert later.messages == []


def test_neither_a_late_will_nor_a_new_socket_shows_a_device_as_away(live_app):
    with Aedes() as broker, Proxy(broker) as proxy, RawClient(broker) as stranger:
        gm = Device(live_app(broker)(), 1).open()
        ann = Device(live_app(proxy)(), 2).open(gm)
        gm.hears("presence", ann.key, True)
        topic = stranger.topic(f"{ann.key}/.presence")

        def said():
            return [message.payload for message in stranger.messages if message.topic == topic]

        proxy.abandon()
        stranger.wait_until(lambda: len(said()) == 2)
        proxy.release_wills()
        stranger.wait_until(lambda: len(said()) == 4)
        assert said()[3] == said()[1]
        ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        stranger.wait_until(lambda: len(said()) == 5)
        gm.page.evaluate("dispatchEvent(new Event('online'))")
        ann.write("sheet", b"still here")
        gm.hears("received", ann.key, "sheet", b"still here", False)
        assert (gm.told("presence"), gm.told("connected")) == ([(ann.key, True)], [(1,)])
        assert ann.told("connected") == [(1,), (0,), (1,)]

        proxy.cut()
        gm.hears("presence", ann.key, False)


def test_two_tabs_with_one_key_stop_overwriting_each_other(live_app):
    with Aedes() as broker, RawClient(broker) as stranger:
        page = live_app(broker)()
        page.clock.install()
        gm = Device(page, 1).open().hears("connected", 1)
        tabs = [Device(page, 2).open(gm).hears("connected", 1) for _ in range(2)]
        for number, tab in enumerate(tabs):
            tab.write("sheet", bytes([number]))
            gm.hears("received", tab.key, "sheet", bytes([number]), False)
        for step in range(12):
            page.clock.run_for(2000)
            gm.write("step", bytes([step]))
            for tab in tabs:
                tab.hears("received", gm.key, "step", bytes([step]), False)
        stranger.sync()
        # Each writes once, and repairs twice.
        assert sum(message.topic.endswith("/sheet") for message in stranger.messages) == 6


def test_a_new_secret_leaves_the_old_table_and_bad_input_is_refused(live_app):
    with Aedes() as broker:
        page = live_app(broker)()
        gm = Device(page, 1).open().write("fight", b"old")
        ann = Device(page, 2).open(gm).hears("presence", gm.key, True)
        gm.write("moved", b"goodbye").open(secret=key(9)).write("fight", b"new")
        ann.hears("received", gm.key, "moved", b"goodbye", False).hears("presence", gm.key, False)
        bob = Device(page, 3).open(gm, secret=key(9))
        bob.hears("received", gm.key, "fight", b"new", False)
        assert [payload for _, payload, _ in ann.received] == [b"old", b"goodbye"]
        assert len(bob.received) == 1

        Device(page, 4).call("open", "short", key(4), "").hears("failed", "A key is not valid.")
        for name, size in (("a/b", 1), ("fight", MAX_PAYLOAD + 1)):
            with pytest.raises(Exception, match="ValueError"):
                gm.write(name, bytes(size))
        broker.kill()
        assert Device(page, 5).open().hears("connected", 0).told("connected") == [(0,)]


def test_the_embedded_broker_is_reached_by_the_pages_own_host_name(new_page):
    with Aedes() as broker, serving(build_site(brokers=[EMBEDDED]), broker=broker) as url:
        page = new_page(site_url=url)
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket.url))
        page.goto(url.replace("127.0.0.1", LAN_HOST), wait_until="commit")
        gm = Device(wait_until_ready(page), 1).open().write("fight", b"round 1")
        Device(page, 2).open(gm).hears("received", gm.key, "fight", b"round 1", False)
        assert set(sockets) == {f"ws://{LAN_HOST}:{urlsplit(url).port}/broker"}


def test_the_script_is_fetched_only_on_going_live_and_then_kept(new_page, problems):
    with Aedes() as broker, Host(site := site_with(broker)) as host:
        script = named(site, "live-*.js")
        page = new_page(site_url=host.url, service_workers="allow")
        sockets = []
        page.on("websocket", sockets.append)
        wait_until_kept(host.open(page))
        assert (script in host.requested, sockets) == (False, [])

        host.deploy(without(site, script))
        gm = Device(page, 1).call("open", SECRET, key(1), "")
        gm.hears("failed", "The code for the live table did not download.")
        assert "404" in problems[0]
        problems.clear()
        host.deploy(site)
        gm.open().hears("connected", 1)

        host.close()
        empty_http_cache(page)
        Device(host.open(page), 1).open().hears("connected", 1)
