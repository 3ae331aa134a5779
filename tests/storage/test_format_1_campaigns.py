"""Campaigns that format 1 saved go on behaving as they did."""

import json
from dataclasses import replace

import pytest

from support.campaigns import receive, site
from support.table import AVATAR, new_app
from tankards.app.handlers import campaign_edits, campaigns
from tankards.model.content.campaign import Campaign, OwnEdits
from tankards.model.content.games import Game
from tankards.storage.saves.backend import MemoryBackend

SALT = Campaign(id="salt", name="Salt", game=Game.AVATAR, revision=4, note="theirs")


def device_with(*hosted, **saved):
    data = {"id": "salt", "name": "Salt", "game": "avatar", "revision": 4} | saved
    backend = MemoryBackend()
    backend.write(f"campaign/{data['id']}", json.dumps({"format": 1, "revision": 1, "data": data}))
    return new_app(backend=backend, hosted=site(*hosted))


@pytest.mark.parametrize(
    ("saved", "own_edits", "next_edit", "on_offer"),
    [
        ({"draft": True}, OwnEdits.DRAFT, 4, ["old"]),
        ({"draft": True, "sent": 3}, OwnEdits.DRAFT, 4, ["old"]),
        ({"sent": 4}, OwnEdits.SENT, 5, ["old"]),
        ({"revision": 1, "sent": 1}, OwnEdits.SENT, 2, ["old"]),
        ({"sent": 6}, OwnEdits.NONE, 7, []),
        ({}, OwnEdits.NONE, 5, []),
    ],
)
def test_a_saved_campaign_keeps_its_revision_and_its_edits(saved, own_edits, next_edit, on_offer):
    app = device_with(**saved)
    assert campaigns.find(app, "salt").own_edits is own_edits
    campaign_edits.write_note(app, "salt", "mine")
    assert campaigns.find(app, "salt").revision == next_edit
    overtaken = device_with(SALT, note="old", **saved)
    assert campaigns.find(overtaken, "salt").note == "theirs"
    assert [each.value for each in overtaken.store.campaigns.conflicts("salt")] == on_offer


@pytest.mark.parametrize(
    ("copy_id", "notes"), [("avatar-by-hand-1a2b3", ["new"]), ("avatar-1a2b3", ["new", "old"])]
)
def test_importing_a_starter_again_updates_only_the_copy_that_its_file_made(copy_id, notes):
    app = device_with(id=copy_id, based_on="avatar", draft=True, note="old")
    receive(app, replace(AVATAR, note="new"))
    assert sorted(each.note for each in app.store.campaigns.all()) == notes
