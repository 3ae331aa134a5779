"""The GM's pages and an encounter's notes: where they go, and where they never do."""

import json
from dataclasses import replace

import pytest

from support.campaigns import ROAD, gm, site
from support.notebook import open_page, texts, write
from support.round_trip import read_export
from support.table import ADDRESS, AVATAR, NOON
from tankards.app.handlers import campaigns, characters, preferences
from tankards.app.handlers.saving import saves
from tankards.app.platform_requests import Download
from tankards.app.taps import call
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
    return write(gm("#/notebook", **options), text)


@pytest.fixture
def user():
    """A GM with both kinds of note on an edited campaign, in the middle of a fight."""
    user = (
        writing(ON_CAMPAIGN).tap("Put in play").go("#/campaign").type("Table note", "Bring dice.")
    )
    user.go("#/join/road").tap("Nessa")
    user.go("#/combat").tap("New The Road").type("Private notes", ON_FIGHT)
    user.tap("Add combatants", "Bandit", "Nessa", "Close")
    return user.rolling(5, 6).tap("Start the fight", "Roll for them here")


@pytest.fixture
def own_campaign():
    """A GM with notes on a campaign that the site does not host."""
    user = gm(f"#/open/{links.encode(ROAD)}", hosted=site()).tap("Join this campaign")
    return write(user.go("#/campaign"), "Mine.").go("#/campaign")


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
    page = f"#/notebook/{user.app.store.pages.ids()[0]}"
    notebook = ("#/notebook", f"#/notebook?find={MARKER}", page, f"{page}/edit")
    for route in (fight, "#/campaign", "#/party", "#/roll", "#/join/road", *notebook):
        user.go(route)
        assert not shows_a_note(), route
    user.go(page).tap("Only I see it now")
    assert shows_a_note()
    user.go("#/campaign").tap("I am the GM").go(page)
    assert not shows_a_note()


@pytest.mark.parametrize("taps", [("Page menu",), (MARKER,), ("Edit", "Link")])
def test_a_dialog_that_was_left_open_closes_once_players_can_see_the_screen(taps):
    user = write(writing(MARKER), f"Road\n\n[[{MARKER}]]")
    route = str(user.press(user.find(taps[0], "button")).tap(*taps[1:]).app.view.route)
    assert MARKER in user.text("dialog")
    user.go("#/roll").run(call(preferences.share_screen, True))
    assert MARKER not in "".join(user.go(route).html.values())


def test_both_kinds_come_back_from_a_backup(user):
    other = gm("#/open").pick_file(backup_of(user)).tap("Restore")
    (fight,) = other.app.store.encounters.all()
    assert (notes(other), fight.notes) == ({"The Road": ON_CAMPAIGN}, ON_FIGHT)
    assert f"{MARKER}: the <b>miller</b> did it." in other.go("#/notebook").text()


@pytest.fixture
def apart():
    """A GM whose page was also changed on another device, a minute earlier."""
    user = writing("Plot", clock=lambda: NOON - 120)
    other = gm("#/open", clock=lambda: NOON - 60).pick_file(backup_of(user)).tap("Restore")
    other.go("#/notebook").tap("Edit").type("Text", "Plot\n\nOld.")
    user.app.clock = lambda: NOON
    user.tap("Edit").type("Text", "Plot\n\nNew.")
    return user.go("#/open").pick_file(backup_of(other)).tap("Restore").go("#/notebook")


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("Keep this", "New."), ("Use that", "Old."), ("Keep both", "New.\n\nPlot\n\nOld.")],
)
def test_texts_that_were_written_apart_are_both_kept_until_one_is_chosen(apart, answer, kept):
    assert "Another device had another text: “Plot Old.”" in apart.text()
    assert texts(apart.tap(answer)) == [f"Plot\n\n{kept}"]
    assert "Another device" not in apart.text()


def test_writing_on_without_choosing_keeps_the_other_text_as_a_page(apart):
    apart.tap("Edit").type("Text", "Plot\n\nNew!").type("Text", "Plot\n\nNew!!")
    assert {each.title: each.text for each in apart.app.store.pages.all()} == {
        "Plot": "Plot\n\nNew!!",
        "Plot (other version)": "Plot\n\nOld.",
    }


@pytest.mark.parametrize("campaign", [AVATAR, ROAD], ids=["starter", "published"])
def test_pages_make_no_copy_of_their_campaign(campaign):
    user = writing("Mine.", hosted=(campaign,))
    assert (user.app.store.campaigns.all(), campaigns.active(user.app)) == ([], campaign)


def test_pages_move_into_a_starters_copy_and_undo_moves_them_back():
    user = writing("Mine.", hosted=(AVATAR,)).go("#/campaign").type("Table note", "Ours.")
    assert notes(user) == {"Avatar RPG (our table)": "Mine."}
    assert notes(user.tap("Undo")) == {"Avatar RPG": "Mine."}


def test_a_new_campaign_from_a_copy_gets_pages_that_link_to_each_other():
    user = write(writing("Mill\n\nFlour."), "Road\n\nTo the [[Mill]].").go("#/campaign")
    user.tap("New campaign").type("Name", "Sequel").tap("Copy The Road")
    user.go("#/notebook").tap("Edit").type("Title", "Ruin").type("Text", "Ashes.").tap("Done")
    user.tap("Road").press(user.find("Ruin", "button"))
    assert "Ashes." in user.text("dialog")
    assert len(user.app.store.pages.all()) == 4


def test_pages_outlive_their_campaign_until_they_are_deleted(own_campaign):
    assert "Its pages stay" in own_campaign.tap("Remove from this device").text("dialog")
    own_campaign.tap("Remove it").go("#/notebook").tap("Pages of The Road", "Mine.")
    assert notes(own_campaign.tap("Page menu", "Delete this page")) == {}
    assert notes(own_campaign.tap("Undo")) == {"The Road": "Mine."}
    assert texts(own_campaign.tap("Move them to this campaign")) == ["Mine."]


def test_pages_return_to_a_campaign_that_comes_back(own_campaign):
    own_campaign.tap("Remove from this device", "Remove it").go(f"#/open/{links.encode(ROAD)}")
    assert texts(own_campaign.tap("Join this campaign")) == ["Mine."]


def test_a_page_that_is_too_long_is_refused():
    user = writing("Mine.").tap("Edit").type("Text", "x" * (MAX_TEXT + 1))
    assert user.message == "A page can be at most 20,000 characters long."
    assert notes(user) == {"The Road": "Mine."}


def test_a_backup_whose_page_breaks_an_invariant_is_refused():
    too_long = Page("road", "road", "Notes", "x" * (MAX_TEXT + 1))
    backup = replace(gathering.everything(gm("").app), pages=(too_long,))
    with pytest.raises(Unreadable, match="text: can be at most 20,000"):
        read_export(to_json(backup).encode())


def test_a_damaged_page_is_reported_and_not_written_over():
    backend = MemoryBackend()
    backend.write("note/road", damaged := json.dumps({"format": 2, "revision": 1, "data": []}))
    user = gm("#/notebook/road/edit", backend=backend).type("Text", "New.")
    assert "A page cannot be opened." in user.text()
    assert (user.app.view.message.error, backend.read("note/road")) == (True, damaged)


def test_a_page_that_is_only_in_memory_counts_as_work_to_lose():
    user = gm("#/campaign")
    user.app.saving = False
    assert not saves.would_lose_work(user.app)
    assert saves.would_lose_work(write(user, "Mine.").app)


def test_links_and_an_order_that_were_changed_apart_merge_without_an_offer():
    user = write(writing("A", clock=lambda: NOON - 60), "B", "C")
    other = gm("#/open").pick_file(backup_of(user)).tap("Restore").go("#/notebook")
    other.tap("Edit").type("Text", "A\n\n[on](scenes/b.md)").tap("Done")
    other.tap("Change the order", "Move down: A")
    user.tap("Change the order", "Move up: C", "Move up: C")
    user.go("#/open").pick_file(backup_of(other)).tap("Restore").go("#/notebook")
    assert sorted(texts(user)) == ["A\n\n[on](scenes/b.md)", "B", "C"]
    assert "two versions" not in user.text()
    open_page(user, "B").tap("Edit").type("Title", "Renamed").tap("Done")
    assert open_page(user, "A").tap("on").text("dialog").startswith("Renamed")


def test_the_saves_screen_names_no_page_while_players_can_see_it():
    user = writing(MARKER).go("#/saves").tap("Pages (1)")
    assert MARKER in user.text()
    user.run(call(preferences.share_screen, True))
    assert MARKER not in "".join(user.html.values())
    user.run(call(preferences.share_screen, False)).tap(f"Delete {MARKER}").tap("Undo")
    store = user.app.store
    store.deleted.delete(f"note/{store.pages.all()[0].id}", NOON)
    store.refresh()
    assert MARKER in user.go("#/saves").text()
    user.run(call(preferences.share_screen, True))
    assert "a saved note" in user.text()
    assert MARKER not in "".join(user.html.values())


def test_a_backup_names_no_page_while_players_can_see_the_screen():
    backup = backup_of(write(gm("#/notebook"), f"{MARKER} did it"))
    other = gm("#/open").run(call(preferences.share_screen, True)).pick_file(backup)
    assert ("1 page" in other.text(), MARKER in other.text()) == (True, False)
    assert MARKER in other.tap("Only I see it now").text()
