"""Screens and taps whose part of the code has yet to be downloaded."""

from dataclasses import replace

import pytest

from support.live import Broker, Device, invitation, open_table
from support.parts import lacking
from support.user import User
from tankards.app.parts import NO_SIGNAL, OUTDATED
from tankards.shell.preview import last_screen

LATER = ("table", "linking", "gm")


def answer(user, request, downloaded):
    return user.run(request.then.given(downloaded))


@pytest.fixture
def invited():
    gm = open_table(Broker(), "avatar")
    return Device(gm.broker, invitation(gm))


def test_a_screen_asks_for_its_part_once_and_can_try_again():
    user = User("#/join/avatar").tap("Nessa")
    user.app.platform_requests.clear()
    with lacking("gm"):
        (request,) = user.go("#/combat").go("#/combat").app.platform_requests
        assert (request.part, "Downloading…" in user.text()) == ("gm", True)
        assert last_screen(user.app) is None
        assert NO_SIGNAL in answer(user, user.platform_request(), False).text()
        assert user.app.platform_requests == []
        request = user.tap("Try again").platform_request()
    assert "No encounters yet." in answer(user, request, True).text()
    assert last_screen(user.app)["route"] == "#/combat"


def test_a_failed_download_asks_for_an_update_if_the_site_has_one():
    user = User()
    user.app.device = replace(user.app.device, update_ready=True)
    with lacking("gm"):
        assert OUTDATED in answer(user, user.go("#/combat").platform_request(), False).text()


def test_the_lab_takes_its_inputs_from_the_address_once_it_has_come():
    route = "#/odds?view=opposed"
    with lacking("gm"):
        user = User(route)
    while user.app.platform_requests:
        answer(user, user.platform_request(), True)
    at_once = User(route)
    assert (user.app.view.route, user.text()) == (at_once.app.view.route, at_once.text())


def test_a_tap_waits_for_its_part_and_can_be_tried_again(invited):
    with lacking(*LATER):
        assert invited.tap("Join the table").message == "Downloading…"
        answer(invited, invited.platform_request(), False)
        assert (invited.message, invited.live.is_on) == (NO_SIGNAL, False)
        request = invited.tap("Join the table").platform_request()
    answer(invited, request, True)
    assert (request.part, invited.live.is_on) == ("table", True)
    assert str(invited.app.view.route) == "#/table"


def test_a_tap_that_was_made_twice_while_waiting_runs_once(invited):
    with lacking(*LATER):
        first, second = invited.tap("Join the table").tap("Join the table").app.platform_requests
    connection = answer(invited, first, True).live
    assert answer(invited, second, True).live is connection


def test_a_waiting_tap_is_dropped_on_another_screen(invited):
    with lacking(*LATER):
        request = invited.tap("Join the table").platform_request()
    answer(invited.go("#/roll"), request, True)
    assert (invited.live.is_on, str(invited.app.view.route)) == (False, "#/roll")


@pytest.mark.parametrize(("campaign", "name"), [("avatar", "Nessa"), ("tankards", "Brenna")])
def test_a_players_own_screens_need_no_part(campaign, name):
    with lacking(*LATER):
        user = Device(Broker(), f"#/join/{campaign}").tap(name)
        sheet = user.app.view.route
        screens = "roll characters tricks campaign sessions shown menu table rules saves open"
        routes = [f"#/{each}" for each in screens.split()]
        for route in (*routes, f"{sheet}/edit", f"{sheet}/level", f"#/characters/new/{campaign}"):
            assert (route, user.go(route).app.downloads.lacking) == (route, {})
