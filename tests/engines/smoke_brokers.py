"""`make smoke`: a GM's own Mosquitto over `wss://`, with logins, in Chromium."""

import pytest
from playwright.sync_api import expect

from support.brokers import Aedes, SecureMosquitto, site_with
from support.browser import chromium, new_context, serving, wait_until_ready
from support.live_pages import open_table, sit_down, status
from support.taps import go, scope, tap

TIMEOUT_MS = 60_000


@pytest.fixture(scope="module")
def phone():
    """Opens a new phone on a site whose own broker is down."""
    expect.set_options(timeout=TIMEOUT_MS)
    with Aedes() as down, serving(site_with(down)) as url, chromium() as browser:
        down.kill()

        def phone(route):
            page = new_context(browser, ignore_https_errors=True).new_page()
            page.set_default_timeout(TIMEOUT_MS)
            page.goto(url + route[route.index("#") :])
            return wait_until_ready(page)

        yield phone


@pytest.fixture(scope="module")
def gm(phone):
    page = phone("#/join/avatar")
    go(page, "#/table")
    return page


def enter(gm, broker, username="table", password=SecureMosquitto.PASSWORD):
    """Enters a broker, and gives the dialog in which it is then checked."""
    tap(gm, "Use your own broker")
    for label, text in (("Address", broker.url), ("User name", username), ("Password", password)):
        gm.get_by_label(label).fill(text)
    tap(gm, "Save and check")
    return scope(gm)


@pytest.mark.parametrize(
    ("login", "words"),
    [(("table", "wrong"), "refuses the login"), (("reader",), "passes no messages on")],
)
def test_l14_a_wrong_password_and_a_login_that_may_not_publish_are_named(gm, login, words):
    with SecureMosquitto() as broker:
        dialog = enter(gm, broker, *login)
        expect(dialog).to_contain_text(f"{broker.port} {words}")
        expect(dialog).to_contain_text("No broker works from here.")
        tap(gm, "Close", "Open the table")
        expect(status(gm)).to_contain_text(f"{broker.port} {words}")
        tap(gm, "Close the table")


def test_the_check_finds_a_broker_whose_messages_are_too_small(gm):
    with SecureMosquitto("message_size_limit 20000") as broker:
        expect(enter(gm, broker)).to_contain_text(f"{broker.port} does not carry large messages")
        tap(gm, "Close")


def test_a_table_plays_through_the_gms_own_broker(gm, phone):
    with SecureMosquitto() as broker:
        dialog = enter(gm, broker)
        expect(dialog).to_contain_text(f"{broker.port} works")
        expect(dialog).to_contain_text("A table will work from this device")
        tap(gm, "Close")
        go(gm, "#/roll")
        player = phone(open_table(gm))
        expect(player.get_by_role("main")).to_contain_text(f"{broker.port} (the GM's own broker)")
        sit_down(player, "Nessa")
        expect(status(gm)).to_contain_text("1 of 1 device here")
        tap(gm, "Close the table")
        expect(status(player)).to_contain_text("The GM has closed the table.")
        tap(gm, "Open the table")
        expect(status(gm)).to_contain_text("1 of 1 device here")
