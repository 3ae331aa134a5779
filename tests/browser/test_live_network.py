"""The transport on a network that loses messages, is slow, or is flooded. One page plays it all."""

import pytest

from support.brokers import Aedes, RawClient
from support.browser import RUN_PYTHON
from support.transports import TIMEOUT_MS, Device, key
from tankards.live.transport import FLOOD_MESSAGES, IGNORED_SECONDS

# Notes the name of each topic that the page publishes, and loses those that `lose(name)` picks.
WATCH_SOCKETS = """() => {
  Object.assign(window, { published: [], lose: () => false, onPublish() {} });
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    const text = new TextDecoder("latin1").decode(data);
    const topics = text.matchAll(/\\0(.)(?=([0-9a-f]{32}\\/[\\w-]{43}\\/[\\w.-]+))/gs);
    const isPublish = text[0] === "1";
    const names = [...topics].map(([, size, rest]) => rest.slice(77, size.charCodeAt(0)));
    if (isPublish) published.push(...names);
    if (!(isPublish && names.some(lose))) send.call(this, data);
    onPublish();
  };
}"""


@pytest.fixture
def broker():
    with Aedes() as broker:
        yield broker


@pytest.fixture
def page(live_app, broker):
    page = live_app(broker)()
    page.clock.install()
    page.evaluate(WATCH_SOCKETS)
    return page


def until(page, condition):
    """Wait for a condition on `published`. The content policy forbids Playwright's own way."""
    page.evaluate(
        f"""() => new Promise((done, fail) => {{
          AbortSignal.timeout({TIMEOUT_MS}).onabort = () => fail(new Error(published.join()));
          (window.onPublish = () => ({condition}) && done())();
        }})"""
    )


def published(page):
    """The names of the topics that were published since the last call, without presence."""
    return [name for name in page.evaluate("published.splice(0)") if name != ".presence"]


def test_l13_l14_a_lost_message_is_sent_again_and_only_an_echo_counts_as_up(page, broker):
    page.evaluate("lose = () => true; 0")
    gm = Device(page, 1).open()
    until(page, "published.length > 0")
    page.clock.run_for(10_000)
    assert gm.hears("states", "no-echo").told("connected") == [(0,)]
    checker = Device(page, 3).call("check")
    until(page, "published.some((name) => name.startsWith('nnn'))")
    page.clock.run_for(5000)
    checker.hears("states", "no-echo")

    page.evaluate("lose = () => false; dispatchEvent(new Event('online'))")
    ann = Device(page, 2).open(gm.hears("connected", 1)).write("outbox", b"tap 1")
    gm.hears("received", ann.key, "outbox", b"tap 1", False)
    published(page)
    page.evaluate("lose = () => published.length === 1; 0")
    ann.write("outbox", b"tap 2")
    until(page, "published.length > 0")
    page.clock.run_for(3100)
    gm.hears("received", ann.key, "outbox", b"tap 2", False)
    assert published(page) == ["outbox", "outbox"]

    page.evaluate("lose = () => false; 0")
    with RawClient(broker) as stranger:
        checker.call("check").hears("states", "up")
        stranger.wait_until(lambda: not any(it.endswith("nnn") for it in stranger.retained))


def test_l24_a_tap_passes_a_transfer_nothing_held_is_sent_again_and_a_flood_is_ignored(
    page, broker
):
    gm = Device(page, 1).open(limits_floods=True)
    ann = Device(page, 2).open(gm).write("outbox", b"tap 1")
    gm.hears("received", ann.key, "outbox", b"tap 1", False)
    pieces = [f"{number}-sheet" for number in range(1, 6)]
    page.evaluate(
        RUN_PYTHON,
        f"for it in {pieces}: devices[1][0].write(it, b'piece')\n"
        "devices[1][0].write('outbox', b'tap 2')",
    )
    gm.hears("received", ann.key, "5-sheet", b"piece", False)
    names = [name for name, _, _ in gm.received]
    assert (names.index("outbox", 1) <= 2, sorted(names[1:])) == (True, [*pieces, "outbox"])

    page.evaluate("published.length = 0; document.dispatchEvent(new Event('visibilitychange'))")
    until(page, "published.length === 2")
    ann.write("new", b"")
    gm.hears("received", ann.key, "new", b"", False)
    assert published(page) == ["new"]

    bob = Device(page, 3).open(gm).write("outbox", b"hello")
    gm.hears("received", bob.key, "outbox", b"hello", False)
    flood = f"for n in range({FLOOD_MESSAGES // 2}): devices[2][0].write(f'{{name}}{{n}}', b'')"
    for name in "ab":
        page.evaluate(RUN_PYTHON, f"name = '{name}'\n{flood}")
        gm.hears("received", bob.key, f"{name}90", b"", False)
    gm.hears("ignored", bob.key)
    bob.write("outbox", b"sorry")
    ann.write("outbox", b"tap 3")
    gm.hears("received", ann.key, "outbox", b"tap 3", False)
    assert ("outbox", b"sorry", False) not in gm.received
    page.clock.fast_forward(IGNORED_SECONDS * 1000)
    gm.hears("received", bob.key, "outbox", b"sorry", False)

    with RawClient(broker) as stranger:
        late = Device(page, 4).open(gm, secret=key(9)).write("sheet", b"for nobody")
        quiet = Device(page, 5).open(gm, only_listens=True).hears("presence", gm.key, True)
        late.hears("connected", 1)
        page.clock.run_for(6000)
        late.hears("vacant", True)
        stranger.sync()
        theirs = [it for it in stranger.retained if late.key in it or quiet.key in it]
        assert [it.partition("/")[2] for it in theirs] == [f"{late.key}/.presence"]
