"""Format 1 kept the edits of a ready character or foe under a character's key."""

import json
from dataclasses import replace

import pytest

from support.campaigns import ROAD, gm, site
from support.user import User
from tankards.app.handlers import campaign_copies, campaigns
from tankards.mechanics.origin import Origin
from tankards.storage.converter import to_data
from tankards.storage.saves.backend import MemoryBackend

BANDIT, READY = ROAD.foes[0], ROAD.characters[0]


def leave_open(backend, key, profile, campaign="road"):
    data = {"id": key, "profile": to_data(profile), "campaign": campaign, "game": "avatar"}
    backend.write(f"character/{key}", json.dumps({"format": 1, "revision": 3, "data": data}))
    return backend


def character_keys(backend):
    return [each for each in backend.names() if each.startswith("character/")]


@pytest.mark.parametrize("route", ["", "#/characters", "#/campaign/foes/bandit?of=road"])
def test_the_edits_go_into_the_campaign_and_leave_no_character(route):
    foe, ready = (replace(each, concept="Big", origin=Origin.OWN) for each in (BANDIT, READY))
    backend = leave_open(leave_open(MemoryBackend(), "ready-foe", foe), "ready-character", ready)
    User(route, backend=backend, hosted=site(ROAD))
    road = campaigns.find(User(backend=backend, hosted=site(ROAD)).app, "road")
    assert (road.foes, road.characters) == ((foe, *ROAD.foes[1:]), (ready, *ROAD.characters[1:]))
    assert character_keys(backend) == []


def test_a_starters_foe_goes_into_the_copy_that_the_address_names():
    backend = MemoryBackend()
    address = str(gm("#/campaign/foes/bandit", site(), backend=backend).app.view.route)
    leave_open(backend, "ready-foe", replace(BANDIT, armor=7), "avatar")
    app = User(address, backend=backend, hosted=site()).app
    assert app.store.campaigns.all() == [campaign_copies.addressed(app)]
    assert campaign_copies.addressed(app).foes[0].armor == 7


def test_a_sheet_that_was_only_looked_at_changes_nothing():
    backend = leave_open(MemoryBackend(), "ready-foe", BANDIT)
    app = User(backend=backend, hosted=site(ROAD)).app
    assert (app.store.campaigns.all(), character_keys(backend)) == ([], [])


def test_a_foe_that_the_campaign_has_lost_is_added_to_it():
    backend = leave_open(MemoryBackend(), "ready-foe", replace(BANDIT, id="troll"))
    app = User(backend=backend, hosted=site(ROAD)).app
    assert campaigns.find(app, "road").foes[-1].id == "troll"


def test_a_sheet_whose_campaign_is_gone_is_kept_and_the_gm_is_told():
    user = User(backend=leave_open(MemoryBackend(), "ready-foe", BANDIT, "salt"))
    assert user.message == "Bandit is kept under Characters, since its campaign is gone."
    [kept] = user.go("#/characters").app.store.characters.all()
    assert (kept.profile, kept.foe) == (BANDIT, True)
