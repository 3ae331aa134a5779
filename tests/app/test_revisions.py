from dataclasses import replace

import pytest

from support.campaigns import PACK, ROAD, site, with_trick
from support.table import AVATAR, new_app
from support.thumb import Thumb
from tankards.app import campaigns, characters, controls
from tankards.app.authoring import shelving
from tankards.mechanics.errors import IllegalMove
from tankards.storage.backend import MemoryBackend
from tankards.table.campaign import without_foes
from tankards.table.profile import Game


@pytest.fixture
def visit():
    """Starts the app on one device, at a site that hosts the given campaigns."""
    backend = MemoryBackend()
    return lambda *own: new_app(backend=backend, hosted=site(*own))


def standing(app, campaign_id="road"):
    campaign = campaigns.find(app, campaign_id)
    return campaign.revision, campaign.draft, campaign.note


def test_a_revision_goes_up_once_for_all_the_edits_until_it_is_sent_out(visit):
    app = visit(ROAD)
    for text in ("a", "ab", "abc"):
        campaigns.write_note(app, "road", text)
    assert (standing(app), len(app.history.done)) == ((4, True, "abc"), 1)
    shelving.release(app, "road")
    assert standing(app) == (4, False, "abc")
    campaigns.write_note(app, "road", "d")
    assert standing(app) == (5, True, "d")


def test_an_edited_starter_takes_its_own_id_and_the_characters_follow(visit):
    app = visit()
    characters.take_ready(app, "avatar", "nessa-vey")
    campaigns.set_setting(app, "avatar", "trick_die", 8)
    own, (nessa,) = campaigns.active(app), app.store.characters.all()
    assert (own.id[:7], own.name, own.based_on) == ("avatar-", "Avatar RPG (our table)", "avatar")
    assert (nessa.campaign, campaigns.find(app, "avatar")) == (own.id, AVATAR)
    controls.undo(app)
    assert (campaigns.active(app), app.store.characters.get(nessa.id).campaign) == (
        AVATAR,
        "avatar",
    )


def test_a_published_campaign_keeps_its_id_when_edited_again(visit):
    app = visit()
    campaigns.write_note(app, "avatar", "first")
    shelving.release(app, campaigns.active(app).id)
    published = campaigns.active(app)
    app = visit(published)
    assert campaigns.is_published(app, campaigns.active(app))
    campaigns.write_note(app, published.id, "second")
    assert standing(app, published.id) == (2, True, "second")
    assert not campaigns.is_published(app, campaigns.active(app))


def test_a_file_edited_on_the_site_applies_though_its_revision_was_left_alone(visit):
    campaigns.receive(visit(), ROAD, False)
    assert standing(visit(replace(ROAD, note="by hand"))) == (3, False, "by hand")


def test_an_imported_file_applies_though_its_revision_was_left_alone(visit):
    app = visit(ROAD)
    campaigns.receive(app, replace(ROAD, note="by hand"), False)
    assert standing(app) == (4, True, "by hand")


def test_an_imported_starter_that_was_edited_by_hand_takes_its_own_id(visit):
    app = visit()
    kept = campaigns.receive(app, with_trick(AVATAR, "wallrun", dc=5), False)
    assert (kept.based_on, kept.tricks_by_id["wallrun"].dc) == ("avatar", 5)
    assert (campaigns.active(app), campaigns.find(app, "avatar")) == (kept, AVATAR)


def test_the_sites_own_copy_is_not_stored_again(visit):
    app = visit(ROAD)
    campaigns.receive(app, without_foes(ROAD), False)
    assert (app.store.campaigns.all(), campaigns.active(app)) == ([], ROAD)


def test_an_older_site_never_replaces_a_newer_link(visit):
    campaigns.receive(visit(ROAD), replace(ROAD, revision=4, note="new"), False)
    assert standing(visit(ROAD)) == (4, False, "new")


@pytest.mark.parametrize(
    ("incoming", "reason"),
    [
        (replace(ROAD, revision=2), "This is revision 2, and this device already has revision 3."),
        (replace(ROAD, game=Game.TANKARDS), "The Road has the same id, but plays another game."),
    ],
    ids=["older", "another game"],
)
def test_what_cannot_update_a_campaign_can_be_kept_beside_it(visit, incoming, reason):
    app = visit(ROAD)
    assert campaigns.why_not_update(app, incoming) == reason
    with pytest.raises(IllegalMove):
        campaigns.receive(app, incoming, False)
    campaigns.receive(app, incoming, True)
    assert campaigns.active(app).name == "The Road (second copy)"
    assert campaigns.find(app, "road") == ROAD


def test_taking_in_a_campaign_is_one_step_of_undo(visit):
    app = visit()
    campaigns.receive(app, ROAD, False)
    controls.undo(app)
    assert (campaigns.find(app, "road"), campaigns.active(app)) == (None, AVATAR)


def test_the_players_copy_never_costs_the_gm_the_foes(visit):
    app, players = visit(), replace(without_foes(ROAD), revision=4)
    campaigns.receive(app, ROAD, False)
    at_the_site = visit(players)
    found = campaigns.find(at_the_site, "road")
    assert (found.revision, found.foes) == (4, ROAD.foes)
    assert found is campaigns.find(at_the_site, "road")
    assert campaigns.is_published(at_the_site, found)
    assert campaigns.receive(app, players, False).foes == ROAD.foes


@pytest.mark.parametrize("hosted", [ROAD, without_foes(ROAD)], ids=["whole", "players' copy"])
def test_going_back_to_the_sites_copy_drops_the_edits_and_keeps_the_foes(visit, hosted):
    campaigns.receive(visit(), ROAD, False)
    thumb = Thumb("#/campaign", visit(hosted)).type("Table note", "mine").tap("Go back")
    assert campaigns.active(thumb.app) == ROAD


def notes(app):
    return {each.name: each.note for each in campaigns.every(app) if "Road" in each.name}


@pytest.mark.parametrize(
    ("tap", "kept"),
    [
        ("Keep my changes", {"The Road": "theirs", "The Road (earlier draft)": "mine"}),
        ("Drop my changes", {"The Road": "theirs"}),
    ],
)
def test_a_players_edit_never_holds_back_the_gms_next_revision(visit, tap, kept):
    Thumb("#/campaign", visit(ROAD)).type("Table note", "mine")
    thumb = Thumb("#/campaign", visit(replace(ROAD, revision=4, note="theirs")))
    assert standing(thumb.app) == (4, False, "theirs")
    assert "The site has a newer copy" not in thumb.tap(tap).text()
    assert notes(thumb.app) == kept


def test_an_overtaken_draft_is_set_aside_and_not_written_over(visit):
    campaigns.write_note(visit(ROAD), "road", "mine")
    app = visit(replace(ROAD, revision=4))
    campaigns.write_note(app, "road", "later")
    assert notes(app) == {"The Road": "later", "The Road (earlier draft)": "mine"}


def test_two_tabs_both_keep_their_edits(visit):
    first, second = visit(ROAD), visit(ROAD)
    assert campaigns.active(second) == ROAD
    campaigns.write_note(first, "road", "one")
    campaigns.set_setting(second, "road", "trick_die", 8)
    road = campaigns.find(visit(ROAD), "road")
    assert (road.note, road.settings.trick_die, road.revision) == ("one", 8, 4)


def test_a_pack_that_would_make_a_cycle_is_refused_whole(visit):
    app, talker = visit(ROAD), ROAD.feats_by_id["fast-talker"]
    looped = replace(talker, needs=replace(talker.needs, feats=("needler",)))
    with pytest.raises(IllegalMove, match=r"does not fit The Road: .* goes round in a cycle"):
        campaigns.merge_pack(app, "road", replace(PACK, feats=(*PACK.feats, looped)))
    assert campaigns.find(app, "road") == ROAD


@pytest.mark.parametrize(
    ("address", "repository"),
    [
        ("https://ada.github.io/our.table/", "ada/our.table"),
        ("https://ada.github.io/table/index.html", "ada/table"),
        ("https://ada.github.io/", "ada/ada.github.io"),
        ("https://ada.github.io.example.test/table/", None),
        ("http://127.0.0.1:8000/", None),
    ],
)
def test_the_upload_page_follows_from_a_pages_address(address, repository):
    page = repository and f"https://github.com/{repository}/upload/main/static/campaigns"
    assert shelving.upload_page(address) == page
