"""The GM's private notes: where they go, and where they never do."""

import json
from dataclasses import replace

import pytest

from support.campaigns import ROAD, gm, site
from support.round_trip import read_export
from support.table import ADDRESS, AVATAR, NOON
from tankards.app.handlers import campaigns, characters, saves
from tankards.app.platform_requests import Download
from tankards.features.backups import gathering
from tankards.features.sharing.sending import offers
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.content.pack import pack_of
from tankards.model.scenes.page import Page
from tankards.site.campaigns import campaigns_json
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.exports import to_json
from tankards.storage.saves.backend import MemoryBackend

MARKER = "Zq7marker"
ON_CAMPAIGN, ON_FIGHT = f"{MARKER}: the <b>miller</b> did it.\n", f"{MARKER}: the bridge falls."


def notes(user):
    return {
        getattr(campaigns.find(user.app, each.campaign), "name", each.campaign_name): each.text
        for each in user.app.store.pages.all()
    }


def backup_of(user):
    return to_json(gathering.everything(user.app)).encode()


def writing(text, **options):
    return gm("#/campaign", **options).type("Private notes", text)


@pytest.fixture
def user():
    """A GM with both kinds of note on an edited campaign, in the middle of a fight."""
    user = writing(ON_CAMPAIGN).type("Table note", "Bring dice.").go("#/join/road").tap("Nessa")
    user.go("#/combat").tap("New Avatar").type("Private notes", ON_FIGHT)
    user.tap("Add combatants", "Bandit", "Nessa", "Close")
    return user.rolling(5, 6).tap("Start the fight", "Roll for them here")


@pytest.fixture
def own_campaign():
    """A GM with notes on a campaign that the site does not host."""
    user = gm(f"#/open/{links.encode(ROAD)}", hosted=site()).tap("Join this campaign")
    return user.go("#/campaign").type("Private notes", "Mine.")


def test_no_link_file_pack_or_chat_copy_holds_a_note(user):
    app, campaign = user.app, campaigns.active(user.app)
    chat = user.tap("Copy the order for a chat").platform_request().text
    offered = [
        offers.of_campaign(app, campaign, True),
        offers.of_character(app, characters.own(app)[0]),
        offers.of_pack(app, pack_of(campaign, "earthbending")),
    ]
    unpacked = [
        to_json(links.decode(each.link.removeprefix(f"{ADDRESS}#/open/"))) for each in offered
    ]
    sent = [chat, *unpacked, *(each.file.text for each in offered)]
    assert ("Bandit" in chat, "Bring dice." in unpacked[0]) == (True, True)
    assert [MARKER in each for each in sent] == [False] * 7


def test_the_published_site_holds_no_note(user, tmp_path):
    user.go("#/campaign").tap("Publish", "Download the file")
    (file,) = (each for each in user.app.platform_requests if isinstance(each, Download))
    (tmp_path / file.name).write_text(file.text, "utf-8")
    hosted = campaigns_json(tmp_path)
    assert ("Bring dice." in hosted, MARKER in hosted) == (True, False)


def test_a_screen_for_players_shows_no_note(user):
    def shows_a_note():
        return MARKER in "".join(user.html.values())

    fight = str(user.app.view.route)
    user.tap("Encounter menu")
    assert shows_a_note()
    user.tap("Players can see this screen")
    for route in (fight, "#/campaign", "#/party", "#/roll", "#/join/road"):
        user.go(route)
        assert not shows_a_note(), route
    user.go("#/campaign").tap("Only I see it now")
    assert shows_a_note()
    user.tap("I am the GM")
    assert not shows_a_note()


def test_both_kinds_come_back_from_a_backup(user):
    other = gm("#/open").pick_file(backup_of(user)).tap("Restore")
    (fight,) = other.app.store.encounters.all()
    assert (notes(other), fight.notes) == ({"The Road": ON_CAMPAIGN}, ON_FIGHT)
    assert f"{MARKER}: the <b>miller</b> did it." in other.go("#/campaign").text()


@pytest.mark.parametrize(
    ("answer", "kept"), [("Keep this", "New."), ("Use that", "Old."), ("Keep both", "New.\n\nOld.")]
)
def test_notes_that_were_written_apart_are_both_kept_until_one_is_chosen(answer, kept):
    earlier = writing("O", clock=lambda: NOON - 60).type("Private notes", "Old.")
    user = writing("N").type("Private notes", "New.").go("#/open").pick_file(backup_of(earlier))
    assert "Another device had another text: “Old.”" in user.tap("Restore").go("#/campaign").text()
    assert list(notes(user.tap(answer)).values()) == [kept]
    assert "Another device" not in user.text()


@pytest.mark.parametrize("campaign", [AVATAR, ROAD], ids=["starter", "published"])
def test_notes_make_no_copy_and_survive_a_reload(campaign):
    backend = MemoryBackend()
    user = writing("Mine.", hosted=(campaign,), backend=backend)
    assert (user.app.store.campaigns.all(), campaigns.active(user.app)) == ([], campaign)
    assert "Mine." in gm("#/campaign", hosted=(campaign,), backend=backend).text()
    assert notes(user.type("Private notes", "")) == {}


def test_notes_move_into_a_starters_copy_and_undo_moves_them_back():
    user = writing("Mine.", hosted=(AVATAR,)).type("Table note", "Ours.")
    assert (notes(user), "Mine." in user.text()) == ({"Avatar RPG (our table)": "Mine."}, True)
    assert notes(user.tap("Undo")) == {"Avatar RPG": "Mine."}


def test_a_new_campaign_from_a_copy_gets_a_copy_of_the_notes():
    user = writing("Mine.").tap("New campaign").type("Name", "Sequel").tap("Copy The Road")
    assert notes(user) == {"The Road": "Mine.", "Sequel": "Mine."}


def test_notes_outlive_their_campaign_until_they_are_deleted(own_campaign):
    assert "private notes on it stay" in own_campaign.tap("Remove from this device").text("dialog")
    assert "Mine." in own_campaign.tap("Remove it", "Notes on The Road").text()
    assert notes(own_campaign.tap("Delete these notes")) == {}
    assert notes(own_campaign.tap("Undo")) == {"The Road": "Mine."}


def test_notes_return_to_a_campaign_that_comes_back(own_campaign):
    own_campaign.tap("Remove from this device", "Remove it").go(f"#/open/{links.encode(ROAD)}")
    own_campaign.tap("Join this campaign").go("#/campaign")
    assert own_campaign.find("Private notes", "textarea").text == "Mine."


def test_notes_that_are_too_long_are_refused():
    user = writing("Mine.").type("Private notes", "x" * (MAX_TEXT + 1))
    assert user.message == "Private notes can be at most 20,000 characters long."
    assert notes(user) == {"The Road": "Mine."}


def test_a_backup_whose_notes_break_an_invariant_is_refused():
    too_long = Page("road", "road", "Notes", "x" * (MAX_TEXT + 1))
    backup = replace(gathering.everything(gm("").app), pages=(too_long,))
    with pytest.raises(Unreadable, match="text: can be at most 20,000"):
        read_export(to_json(backup).encode())


def test_damaged_notes_are_reported_and_not_written_over():
    backend = MemoryBackend()
    backend.write("note/road", damaged := json.dumps({"format": 2, "revision": 1, "data": []}))
    user = writing("New.", backend=backend)
    assert "A page cannot be opened." in user.text()
    assert (user.app.view.message.error, backend.read("note/road")) == (True, damaged)


def test_notes_that_are_only_in_memory_count_as_work_to_lose():
    user = gm("#/campaign")
    user.app.saving = False
    assert not saves.would_lose_work(user.app)
    assert saves.would_lose_work(user.type("Private notes", "Mine.").app)
