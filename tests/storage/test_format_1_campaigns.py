"""Campaigns that format 1 saved go on behaving as they did."""

import json
from dataclasses import replace

import pytest

from support.campaigns import site
from support.table import AVATAR, new_app
from tankards.app.handlers import campaigns
from tankards.features.sharing.opening.campaign_imports import receive
from tankards.model.authoring.campaign_lifecycle import Status
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.storage.saves.backend import MemoryBackend

SALT = Campaign(id="salt", name="Salt", game=Game.AVATAR, revision=4, note="theirs")


def device_with(*hosted, **saved):
    data = {"id": "salt", "name": "Salt", "game": "avatar", "revision": 4} | saved
    backend = MemoryBackend()
    backend.write(f"campaign/{data['id']}", json.dumps({"format": 1, "revision": 1, "data": data}))
    return new_app(backend=backend, hosted=site(*hosted))


@pytest.mark.parametrize(
    ("saved", "status", "next_edit", "once_the_site_has_other_content"),
    [
        ({"draft": True}, Status.DRAFT, 4, Status.OVERTAKEN),
        ({"draft": True, "sent": 3}, Status.DRAFT, 4, Status.OVERTAKEN),
        ({"sent": 4}, Status.SENT, 5, Status.OVERTAKEN),
        ({"revision": 1, "sent": 1}, Status.SENT, 2, Status.OVERTAKEN),
        ({"sent": 6}, Status.RECEIVED, 7, Status.HOSTED),
        ({}, Status.RECEIVED, 5, Status.HOSTED),
    ],
)
def test_a_saved_campaign_keeps_its_place_in_the_life_cycle(
    saved, status, next_edit, once_the_site_has_other_content
):
    app = device_with(**saved)
    assert campaigns.copies(app, "salt").status is status
    campaigns.write_note(app, "salt", "mine")
    assert campaigns.find(app, "salt").revision == next_edit
    later = campaigns.copies(device_with(SALT, **saved), "salt")
    assert later.status is once_the_site_has_other_content


@pytest.mark.parametrize(
    ("copy_id", "notes"), [("avatar-by-hand-1a2b3", ["new"]), ("avatar-1a2b3", ["new", "old"])]
)
def test_importing_a_starter_again_updates_only_the_copy_that_its_file_made(copy_id, notes):
    app = device_with(id=copy_id, based_on="avatar", draft=True, note="old")
    receive(app, replace(AVATAR, note="new"), False)
    assert sorted(each.note for each in app.store.campaigns.all()) == notes
