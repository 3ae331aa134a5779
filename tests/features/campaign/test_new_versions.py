"""How a published change reaches a player who has an older version of the site."""

from dataclasses import replace

import pytest

from support.backends import SmallBackend
from support.campaigns import ROAD, site
from support.table import ADDRESS
from support.user import User
from tankards.app.handlers import updates
from tankards.app.platform_requests import LookForUpdate, Update
from tankards.app.taps import call
from tankards.storage.saves.backend import MemoryBackend


def with_update_ready(user):
    user.app.device = replace(user.app.device, update_ready=True)
    return user.go(str(user.app.view.route))


def offers(user):
    return sum(each.name.startswith("Update") for each in user.controls("button"))


def test_a_link_to_an_unknown_campaign_looks_for_a_newer_site_and_restarts_in_it():
    user = User("#/join/road")
    assert user.text().startswith("Looking for the campaign…")
    assert user.run(call(updates.looked, True)).app.platform_requests == [LookForUpdate(), Update()]


@pytest.mark.parametrize("outcome", [call(updates.looked, False), call(updates.failed)])
def test_with_no_newer_site_the_campaign_is_not_found_and_can_be_looked_for_again(outcome):
    user = User("#/join/road").run(outcome)
    assert "This site has no campaign at that link" in user.text()
    assert user.tap("Look again").app.platform_requests == [LookForUpdate(), Update()]


def test_a_link_to_a_campaign_that_is_here_asks_nothing_of_the_site():
    assert User("#/join/avatar").app.platform_requests == []


def test_a_player_who_has_moved_on_is_not_restarted():
    user = User("#/join/road").go("#/roll").run(call(updates.looked, True))
    assert user.app.platform_requests == [LookForUpdate()]


def test_unsaved_work_is_not_lost_to_a_restart():
    backend = SmallBackend()
    backend.quota = 0
    user = User("#/characters", backend=backend).tap("Brenna").go("#/join/road")
    assert user.run(call(updates.looked, True)).platform_request() == LookForUpdate()


@pytest.mark.parametrize(("hosted", "asked"), [(site(), [LookForUpdate()]), (site(ROAD), [])])
def test_a_characters_link_looks_for_a_newer_site_if_it_names_what_this_one_lacks(hosted, asked):
    sender = User("#/join/road", hosted=site(ROAD)).tap("Nessa", "More", "Share, or", "Copy link")
    route = sender.platform_request().text.removeprefix(ADDRESS)
    assert User(route, hosted=hosted).app.platform_requests == asked


@pytest.mark.parametrize(
    "route", ["", "#/roll", "#/tricks", "#/characters", "#/combat", "#/odds", "#/join/avatar"]
)
def test_a_new_version_is_offered_once_on_every_screen(route):
    user = User("#/join/avatar").tap("Nessa").go(route)
    assert offers(user) == 0
    assert offers(with_update_ready(user)) == 1
    assert user.tap("Update").platform_request() == Update()


@pytest.mark.parametrize("route", ["", "#/tricks"])
def test_a_new_version_waits_until_the_open_move_is_over(route):
    user = User("#/join/avatar").tap("Nessa").rolling(9).tap("Wallrun").go(route)
    assert offers(with_update_ready(user)) == 0
    assert offers(user.tap("Confirm")) == 1


def test_a_revision_that_only_removes_things_is_marked_in_the_list():
    backend = MemoryBackend()
    user = User("#/join/road", hosted=site(ROAD), backend=backend).tap("Nessa")
    assert "missing" not in user.go("#/characters").text()
    feats = tuple(each for each in ROAD.feats if each.id != "tumbler")
    later = site(replace(ROAD, revision=4, feats=feats))
    listed = User("#/characters", hosted=later, backend=backend).text()
    assert "Nessa Vey 1 missing from the campaign" in listed
