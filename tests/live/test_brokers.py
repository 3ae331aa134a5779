"""A GM's own broker, checking the connection, and what is said when a broker is not well."""

import pytest

from support.live import ADDRESS, Broker, Device, invitation, join, seated
from tankards.live.transport import BrokerState, ConnectionStatus
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.invitation import Invitation, read_invitation
from tankards.storage.exchange.own_broker import OwnBroker, own_broker

OWN = OwnBroker("wss://den.example:8084/mqtt", "table", "sésame @/ 42")
INVITATION = Invitation("s" * 43, "k" * 43, OWN)


def with_own_broker(*switches):
    gm = Device(Broker(), "#/join/avatar").go("#/table").tap("Use your own broker")
    gm.type("Address", " Den.example:8084/mqtt").type("User name", OWN.username)
    return gm.type("Password", OWN.password).tap(*switches, "Save and check")


def addresses(device):
    return [url for url, _ in device.live.report.brokers]


def test_an_own_broker_travels_in_the_invitation_and_is_named_before_it_is_contacted():
    gm = with_own_broker().tap("Close").reload()
    named = "through den.example:8084 (the GM's own broker) and broker.example:8081."
    assert named in gm.text()
    gm.tap("Open the table")
    player = Device(gm.broker, invitation(gm))
    assert (named in player.text(), gm.broker.transports) == (True, [gm.live.transport])
    player.tap("Join the table", "Nessa").reload()
    assert [it.live.transport.own for it in (gm, player)] == [OWN, OWN]
    assert addresses(player) == [OWN.url, ADDRESS]


def test_an_own_broker_can_be_used_alone_and_outlasts_a_new_invitation():
    gm = with_own_broker("Use only this broker").tap("Close", "Open the table")
    player = join(gm, "Nessa")
    gm.tap("Another campaign, or", "Make a new invitation")
    assert addresses(gm) == addresses(player) == [OWN.url]
    assert player.text("live") == "Live · 2 here · your taps have arrived"
    assert "broker.example" not in Device(gm.broker, invitation(gm)).text()


def test_an_own_broker_is_in_no_backup_and_can_be_removed():
    gm = with_own_broker().tap("Close", "Open the table")
    for device in (gm, join(gm, "Nessa")):
        backup = device.go("#/saves").tap("Back up").platform_request().text
        assert ("Nessa Vey" in backup, "den.example" in backup, "same @" in backup) == (
            True,
            False,
            False,
        )
    gm.go("#/table").tap("Close the table", "Use your own broker", "Remove it", "Close")
    assert (addresses(gm.tap("Open the table")), len(invitation(gm))) == ([ADDRESS], 8 + 91)


@pytest.mark.parametrize("dress", ["{}", " {} ", "{}.", "{}and words"])
def test_an_invitation_with_a_broker_is_read_as_chats_leave_it(dress):
    assert read_invitation(dress.format(INVITATION)) == INVITATION


def test_an_invitation_with_a_broker_is_refused_if_it_is_cut_or_names_no_secure_address():
    text = str(INVITATION)
    insecure = Invitation("s" * 43, "k" * 43, OwnBroker("ws://den.example"))
    for bad in (*(text[:length] for length in range(len(text))), str(insecure)):
        with pytest.raises(Unreadable, match="incomplete or damaged"):
            read_invitation(bad)


def test_an_invitation_with_no_broker_is_as_it_was_released():
    released = f"1{'s' * 43}{'k' * 43}f639"
    assert str(read_invitation(released)) == released


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        (("",), "not a broker's secure WebSocket address"),
        (("mqtts://den.example:8883",), "not a broker's secure WebSocket address"),
        (("ws://den.example",), "not a broker's secure WebSocket address"),
        (("den.example:70000",), "from 1 to 65535"),
        (("den.example", "", "secret"), "needs a user name"),
        (("den.example", "a\nb"), "cannot be typed"),
        (("den.example", "a", "p" * 400), "at most 400 bytes"),
    ],
)
def test_a_bad_broker_is_refused_with_the_reason(entered, message):
    with pytest.raises(Unreadable, match=message):
        own_broker(*entered)


def test_the_longest_broker_still_fits_a_qr_code():
    gm = Device(Broker()).tap("Use your own broker").type("Address", "den.example")
    gm.type("User name", "u" * 83).type("Password", "p" * 300).tap("Save and check", "Close")
    assert 'class="qr' in gm.tap("Open the table").html["main"]


def test_a_login_can_be_pasted_with_the_address():
    assert own_broker("wss://ann:p%40ss@den.example") == OwnBroker(
        "wss://den.example", "ann", "p@ss"
    )


def test_the_check_says_what_works_and_what_to_do_without_opening_a_table():
    gm = with_own_broker().tap("Close")
    gm.broker.states[OWN.url] = BrokerState.NOT_RETAINING
    said = gm.tap("Check the connection").text("dialog")
    assert "den.example:8084 keeps no messages A phone that joins or wakes would get" in said
    assert "broker.example:8081 works" in said
    assert "A table will work from this device" in said
    gm.broker.stop()
    said = gm.tap("Close", "Check the connection").text("dialog")
    assert "No broker works from here. Put one of them right." in said
    assert (gm.live.is_on, gm.broker.transports) == (False, [])


@pytest.mark.parametrize(
    ("state", "words", "advice"),
    [
        (BrokerState.UNREACHABLE, "cannot be reached", "this network blocks it"),
        (BrokerState.LOGIN_REFUSED, "refuses the login", "the password is wrong"),
        (BrokerState.NO_ECHO, "passes no messages on", "allowed to publish and subscribe"),
    ],
)
def test_l14_each_brokers_state_and_its_cause_can_be_read(state, words, advice):
    gm = with_own_broker().tap("Close")
    gm.broker.states[OWN.url] = state
    player = join(gm.tap("Open the table"))
    for device in (gm, player):
        assert device.text("live").startswith("Live")
        assert f"den.example:8084 {words} · broker.example:8081 works" in device.text()
        assert advice in device.tap("Connection").text("dialog")
    gm.broker.states[ADDRESS] = BrokerState.LOGIN_REFUSED
    assert (
        gm.reload()
        .text("live")
        .startswith(f"The table is cut off: den.example:8084 {words} · broker.example:8081 refuses")
    )


def test_l24_the_gm_is_told_who_floods_the_table():
    gm, nessa = seated("avatar", "Nessa")
    assert [it.live.transport.limits_floods for it in (gm, nessa)] == [True, False]
    gm.live.reported(ConnectionStatus(ignored=frozenset({nessa.live.key})))
    assert gm.go("#/roll").text("live") == (
        "Nessa Vey is flooding the table, and is ignored for a minute. "
        "Remove it under Who is here if it goes on."
    )
