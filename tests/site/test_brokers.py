import json
import re
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from support.deploys import named
from support.transports import encrypted, key
from tankards.live import messages, wire
from tankards.live.transport import MAX_NAME, MAX_PAYLOAD
from tankards.site import command
from tankards.site.brokers import EMBEDDED, Broker, parse_broker, read_brokers
from tankards.site.build.whole import build_site
from tankards.site.errors import SiteError
from tankards.site.serve import embedded_broker
from tankards.site.sources import source

A, B = Broker("ws://127.0.0.1:1"), Broker("ws://127.0.0.1:2")
PUBLIC_KEY = "iojj3XQJ8ZX9UtstPLpdcspnCb8dlBIb83SIAbQPb1w"  # that of `key(1)`
START_BROKER = """
from tankards.site.serve.embedded_broker import embedded_broker, node
with embedded_broker(node.node_modules()) as port:
    print(port, flush=True)
    input()
"""


def facts(site):
    return json.loads(re.search(r'id="downloads">(.*?)</script>', site["index.html"].decode())[1])


def connect_src(site):
    return re.search(r"connect-src (.*?);", site["index.html"].decode())[1]


@pytest.fixture
def brokers_of(monkeypatch, tmp_path):
    """Runs the command as far as the build, and gives the brokers that it asked for."""
    asked = []

    def build(_campaigns, *, brokers, **_):
        asked.extend(brokers)
        raise KeyboardInterrupt

    def brokers_of(*arguments):
        command.main(arguments)
        return asked

    (tmp_path / "static").mkdir()
    (tmp_path / "static/brokers.txt").write_text(A.url)
    monkeypatch.setattr(command, "source", tmp_path.joinpath)
    monkeypatch.setattr(command, "build_site", build)
    return brokers_of


def test_the_sites_own_file_is_readable_and_suits_an_https_page():
    brokers = read_brokers(source("static/brokers.txt"))
    assert [broker.url for broker in brokers if not broker.url.startswith("wss://")] == []


def test_the_default_brokers_are_at_the_addresses_that_their_operators_give():
    assert read_brokers(source("static/brokers.txt")) == (
        Broker("wss://test.mosquitto.org:8081", "/mqtt"),
        Broker("wss://public.cloud.shiftr.io", "", "public", "public"),
    )


def test_the_longest_topic_and_the_largest_message_fit_both_default_brokers():
    """shiftr.io takes 128 characters and 64 KB. Mosquitto's own limits are far higher."""
    name = wire.piece_topics(messages.PRIVATE + key(1), wire.MAX_PIECES)[-1]
    assert len(name) <= MAX_NAME
    topic = f"{'0' * 32}/{key(2)}/{'n' * MAX_NAME}"
    sent = encrypted(key(2), topic, bytes(MAX_PAYLOAD), to=PUBLIC_KEY)
    assert (len(topic), len(sent)) == (128, 60_152)
    assert len(topic) + len(sent) + len("MQTT's header") < 64_000


def test_an_address_can_have_a_login_a_port_and_a_path():
    assert parse_broker("WSS://ann:p%40ss@Broker.test:08081/mqtt") == Broker(
        "wss://broker.test:8081", "/mqtt", "ann", "p@ss"
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "broker.test",
        "mqtt://broker.test",
        "wss://",
        "wss://*.test",
        "wss://broker.test:0",
        "wss://broker.test:70000",
        "wss://broker.test; script-src *",
        'wss://broker.test/"><b>',
    ],
)
def test_a_bad_address_is_refused_by_name(text):
    with pytest.raises(SiteError, match=re.escape(repr(text))):
        parse_broker(text)


def test_a_file_may_come_from_notepad_with_comments_and_repeats(tmp_path):
    file = tmp_path / "brokers.txt"
    file.write_bytes(f"\ufeff# Ours\r\n\r\n {A.url}  # den\r\n{B.url}\r\n{A.url}".encode())
    assert read_brokers(file) == (A, B)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"# Ours\nbroker.test", "brokers.txt cannot be used:\n- Line 2: 'broker.test' is not a"),
        (A.url.encode("utf-16"), "brokers.txt is not UTF-8 text."),
    ],
)
def test_a_bad_file_is_refused_with_its_mistake(tmp_path, content, message):
    (tmp_path / "brokers.txt").write_bytes(content)
    with pytest.raises(SiteError, match=re.escape(message)):
        read_brokers(tmp_path / "brokers.txt")


@pytest.mark.parametrize(
    ("arguments", "brokers"),
    [
        ("build out", [A]),
        (f"build out --broker {B.url}", [B]),
        ("build out --broker none", []),
        ("serve --port 0", [EMBEDDED]),
        (f"serve --port 0 --broker {B.url} --broker {A.url} --broker {B.url}", [B, A]),
        ("serve --port 0 --broker none", []),
    ],
)
def test_each_command_has_its_brokers_unless_others_are_named(brokers_of, arguments, brokers):
    assert brokers_of(*arguments.split()) == brokers


def test_a_bad_option_gets_one_line(brokers_of, capsys):
    with pytest.raises(SystemExit):
        brokers_of("build", "out", "--broker", "broker.test")
    assert "--broker: 'broker.test' is not a broker's WebSocket" in capsys.readouterr().err
    assert command.main(["build", "out", "--broker", "none", "--broker", A.url]) == 1
    assert "none cannot be used together" in capsys.readouterr().err


def test_the_app_is_served_even_if_the_broker_cannot_start(
    brokers_of, monkeypatch, tmp_path, capsys
):
    (tmp_path / "broken.mjs").write_text("process.exit(1)")
    monkeypatch.setattr(embedded_broker, "SCRIPT", tmp_path / "broken.mjs")
    assert brokers_of("serve", "--port", "0") == []
    assert "The site is served without a live table." in capsys.readouterr().err


def test_the_embedded_broker_ends_even_if_its_parent_is_killed():
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", START_BROKER], stdin=pipe, stdout=pipe) as parent:
        address = ("127.0.0.1", int(parent.stdout.readline()))
        with socket.create_connection(address, timeout=30) as connection:
            parent.kill()
            with suppress(ConnectionResetError):
                assert connection.recv(1) == b""


def test_the_page_may_reach_its_brokers_and_shows_no_password():
    site = build_site(brokers=[Broker(A.origin, "/mqtt", "ann", "</script>"), B])
    assert connect_src(site) == f"'self' {A.origin} {B.origin} wss:"
    assert facts(site)["brokers"] == [f"{A.origin}/mqtt", B.url]
    assert facts(site)["live"]["brokers"][0]["password"] == "</script>"
    assert site["index.html"].decode().count(named(site, "live-*.js")) == 1
    assert 'href="#/table"' in facts(site)["welcomes"][0]["regions"]["tabs"]


def test_a_site_with_no_brokers_has_no_live_table():
    site = build_site()
    assert (connect_src(site), facts(site)["brokers"]) == ("'self'", [])
    assert [name for name in site if name.startswith("live")] == []
