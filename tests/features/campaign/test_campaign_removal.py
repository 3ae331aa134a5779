"""Giving up a campaign, and what Publish gives away."""

from dataclasses import replace

import pytest

from support.campaigns import ROAD, gm, site
from tankards.app.handlers import campaigns
from tankards.model.content.campaign import exported, without_foes
from tankards.storage.exchange import links
from tankards.storage.exchange.campaign_file import read_file


def with_only_copy():
    return gm(f"#/open/{links.encode(ROAD)}", site()).tap("Join this campaign")


def downloaded(user):
    return read_file(user.platform_request().text.encode())


def test_removing_the_only_copy_asks_first_names_who_uses_it_and_offers_its_file():
    user = with_only_copy().tap("Nessa").go("#/combat").tap("New The Road")
    (fight,) = user.app.store.encounters.all()
    user.go("#/campaign").tap("Remove from this device")
    assert f"Characters that use it: Nessa Vey Fights that use it: {fight.name}" in user.text(
        "dialog"
    )
    assert downloaded(user.tap("Download its file")) == campaigns.find(user.app, "road") == ROAD
    assert (campaigns.find(user.tap("Remove it").app, "road"), user.text("dialog")) == (None, "")
    assert campaigns.find(user.tap("Undo").app, "road") == ROAD


def test_a_campaign_whose_file_would_not_open_is_offered_as_a_backup():
    user = with_only_copy().go("#/campaign/edit").type("Name", "").go("#/campaign")
    user.tap("Remove from this device", "Back up")
    assert '"id":"road"' in user.platform_request().text


def test_going_back_to_the_sites_copy_asks_first_and_offers_the_edits_as_a_file():
    user = gm("#/campaign").type("Table note", "mine").tap("Go back", "Download its file")
    assert downloaded(user) == replace(ROAD, revision=4, note="mine")
    assert exported(campaigns.active(user.tap("Drop the changes").app)) == ROAD


@pytest.mark.parametrize(
    ("hosted", "foes"),
    [((), ()), ((without_foes(ROAD),), ()), ((ROAD,), ROAD.foes)],
    ids=["first", "left out before", "already public"],
)
def test_publishing_leaves_the_foes_out_unless_the_site_has_them(hosted, foes):
    user = gm(f"#/open/{links.encode(replace(ROAD, revision=4))}", site(*hosted))
    user.tap("Join this campaign").go("#/campaign")
    assert downloaded(user.tap("Publish", "Download the file")).foes == foes
