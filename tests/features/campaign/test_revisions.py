import json
from dataclasses import dataclass, replace

import pytest

from support.campaigns import PACK, ROAD, gm, receive, set_trick_die, site, with_trick
from support.table import ADDRESS, AVATAR, TANKARDS, new_app
from support.user import User
from tankards.app.handlers import campaign_copies, campaign_edits, campaigns, characters
from tankards.features.campaign import publishing
from tankards.mechanics import Settings
from tankards.mechanics.errors import IllegalMove
from tankards.model.content.campaign import (
    CampaignCommand,
    OwnEdits,
    SetNote,
    SetSettings,
    ShowOdds,
    exported,
    without_foes,
)
from tankards.storage.converter import from_data, to_data
from tankards.storage.exchange import links
from tankards.storage.exchange.campaign_file import read_file, write_file
from tankards.storage.saves.backend import MemoryBackend
from tankards.ui import undoing


@pytest.fixture
def visit():
    """Starts the app on one device, at a site that hosts the given campaigns."""
    backend = MemoryBackend()
    return lambda *own: new_app(backend=backend, hosted=site(*own))


def standing(app, campaign_id="road"):
    campaign = campaigns.find(app, campaign_id)
    return campaign.revision, campaign.is_draft, campaign.note


def test_a_revision_goes_up_once_for_all_the_edits_until_it_is_sent_out(visit):
    app = visit(ROAD)
    for text in ("a", "ab", "abc"):
        campaign_edits.write_note(app, "road", text)
    assert (standing(app), len(app.history.done)) == ((4, True, "abc"), 1)
    publishing.release(app, "road")
    assert standing(app) == (4, False, "abc")
    campaign_edits.write_note(app, "road", "d")
    assert standing(app) == (5, True, "d")


def test_an_edited_starter_takes_its_own_id_and_the_characters_follow(visit):
    app = visit()
    characters.take_ready(app, "avatar", "nessa-vey")
    set_trick_die(app, "avatar", 8)
    own, (nessa,) = campaigns.active(app), app.store.characters.all()
    assert (own.id[:7], own.name, own.based_on) == ("avatar-", "Avatar RPG (our table)", "avatar")
    assert (nessa.campaign, campaigns.find(app, "avatar")) == (own.id, AVATAR)
    undoing.undo(app)
    assert (campaigns.active(app), app.store.characters.get(nessa.id).campaign) == (
        AVATAR,
        "avatar",
    )


def test_a_published_campaign_keeps_its_id_when_edited_again(visit):
    app = visit()
    campaign_edits.write_note(app, "avatar", "first")
    publishing.release(app, campaigns.active(app).id)
    published = exported(campaigns.active(app))
    app = visit(published)
    assert campaigns.is_published(app, campaigns.active(app))
    campaign_edits.write_note(app, published.id, "second")
    assert standing(app, published.id) == (2, True, "second")
    assert not campaigns.is_published(app, campaigns.active(app))


def test_a_file_edited_on_the_site_applies_though_its_revision_was_left_alone(visit):
    receive(visit(), ROAD)
    assert standing(visit(replace(ROAD, note="by hand"))) == (3, False, "by hand")


def test_an_imported_file_applies_though_its_revision_was_left_alone(visit):
    app = visit(ROAD)
    receive(app, replace(ROAD, note="by hand"))
    assert standing(app) == (4, True, "by hand")


def test_an_imported_starter_that_was_edited_by_hand_takes_its_own_id(visit):
    app = visit()
    kept = receive(app, with_trick(AVATAR, "wallrun", dc=5))
    assert (kept.based_on, kept.tricks_by_id["wallrun"].dc) == ("avatar", 5)
    assert (campaigns.active(app), campaigns.find(app, "avatar")) == (kept, AVATAR)


def test_the_sites_own_copy_is_not_stored_again(visit):
    app = visit(ROAD)
    receive(app, without_foes(ROAD))
    assert (app.store.campaigns.all(), campaigns.active(app)) == ([], ROAD)


def test_an_older_site_never_replaces_a_newer_link(visit):
    receive(visit(ROAD), replace(ROAD, revision=4, note="new"))
    assert standing(visit(ROAD)) == (4, False, "new")


def test_an_older_file_changes_nothing(visit):
    app = visit(ROAD)
    assert receive(app, replace(without_foes(ROAD), revision=2, note="old")) == ROAD


def test_a_campaign_of_another_game_is_kept_beside_the_one_with_its_id(visit):
    app = visit(ROAD)
    assert (
        receive(app, replace(TANKARDS, id="road", name="The Road")).name == "The Road (second copy)"
    )
    assert campaigns.find(app, "road") == ROAD


def test_taking_in_a_campaign_is_one_step_of_undo(visit):
    app = visit()
    receive(app, ROAD)
    undoing.undo(app)
    assert (campaigns.find(app, "road"), campaigns.active(app)) == (None, AVATAR)


def test_the_players_copy_never_costs_the_gm_the_foes(visit):
    app, players = visit(), replace(without_foes(ROAD), revision=4)
    receive(app, ROAD)
    at_the_site = visit(players)
    found = campaigns.find(at_the_site, "road")
    assert (found.revision, found.foes) == (4, ROAD.foes)
    assert found is campaigns.find(at_the_site, "road")
    assert campaigns.is_published(at_the_site, found)
    assert receive(app, players).foes == ROAD.foes


@pytest.mark.parametrize("hosted", [ROAD, without_foes(ROAD)], ids=["whole", "players' copy"])
def test_going_back_to_the_sites_copy_drops_the_edits_and_keeps_the_foes(visit, hosted):
    receive(visit(), ROAD)
    user = User("#/campaign", visit(hosted)).tap("I am the GM")
    user.type("Table note", "mine").tap("Go back", "Drop the changes")
    assert campaigns.active(user.app) == ROAD


def shared(app, note):
    campaign_edits.write_note(app, "road", note)
    publishing.release(app, "road")
    return exported(campaigns.find(app, "road"))


def test_a_copy_that_was_only_received_gives_way_to_the_site_in_silence(visit):
    receive(visit(ROAD), replace(ROAD, revision=4, note="by link", own_edits=OwnEdits.SENT))
    app = visit(replace(ROAD, revision=4))
    assert campaigns.find(app, "road") == replace(ROAD, revision=4)
    assert app.store.campaigns.conflicts("road") == ()


@pytest.mark.parametrize("edition", [replace, without_foes], ids=["whole", "players' copy"])
def test_edits_that_reached_the_site_give_way_to_its_next_revision_in_silence(visit, edition):
    published = edition(shared(visit(ROAD), "mine"))
    for hosted in (published, replace(published, revision=5, note="later")):
        app = visit(hosted)
        assert standing(app) == (hosted.revision, False, hosted.note)
        assert app.store.campaigns.conflicts("road") == ()


def test_what_the_device_has_sent_is_in_no_file_or_link():
    user = gm("#/campaign").type("Table note", "mine").tap("Share", "Copy link")
    stored = user.app.store.campaigns.get("road")
    linked = links.decode(user.platform_request().text.removeprefix(f"{ADDRESS}#/open/"))
    assert (stored.last_sent, linked.campaign.last_sent, "\nsent =" in write_file(stored)) == (
        4,
        0,
        False,
    )


def downloaded(user, note):
    user.type("Table note", note).tap("Publish", "Download the file", "Close")
    return read_file(user.platform_request().text.encode()).revision


def test_undo_does_not_reach_behind_a_revision_that_has_left_the_device():
    user = gm("#/join/road").tap("Nessa").go("#/campaign")
    assert downloaded(user, "first") == 4
    assert user.tap("Undo").message == "Undone: Take Nessa Vey"
    assert downloaded(user, "second") == 5


def test_sending_a_starters_copy_leaves_no_step_that_cannot_be_undone():
    user = gm("#/join/avatar", site()).tap("Nessa").go("#/campaign")
    assert downloaded(user, "first") == 1
    assert user.disabled_reason("Undo") == "There is nothing to undo."


def test_going_back_to_the_sites_copy_does_not_free_a_revision_that_was_sent():
    user = gm("#/campaign")
    assert downloaded(user, "first") == 4
    user.type("Table note", "a draft").tap("Go back", "Drop the changes")
    assert downloaded(user, "second") == 5


@pytest.mark.parametrize("raised", [0, 1])
def test_a_second_import_of_a_starter_updates_the_copy_that_the_first_made(visit, raised):
    app = visit()
    characters.take_ready(app, "avatar", "nessa-vey")
    first = receive(app, replace(AVATAR, note="one"))
    receive(app, replace(AVATAR, note="two", revision=AVATAR.revision + raised))
    assert app.store.campaigns.all() == [replace(first, note="two")]
    assert [each.campaign for each in characters.own(app)] == [first.id]
    undoing.undo(app)
    assert app.store.campaigns.all() == [first]


def test_copies_of_a_starter_are_named_apart_and_an_import_spares_those_edited_here(visit):
    app = visit()
    campaign_edits.write_note(app, "avatar", "one")
    campaign_edits.write_note(app, "avatar", "two")
    receive(app, replace(AVATAR, note="three"))
    assert {each.name: each.note for each in app.store.campaigns.all()} == {
        "Avatar RPG (our table)": "one",
        "Avatar RPG (our table) 2": "two",
        "Avatar RPG (our table) 3": "three",
    }


def test_copies_of_a_campaign_with_the_longest_name_are_named_apart(visit):
    long = replace(ROAD, name="x" * 80)
    app = visit(long)
    names = [receive(app, replace(TANKARDS, id="road", name=long.name)).name for _ in range(2)]
    assert names == ["x" * 66 + " (second copy)", "x" * 64 + " (second copy) 2"]


def test_a_players_dated_copy_stays_in_the_starter_that_the_gm_edits(visit):
    app = visit()
    characters.take_ready(app, "avatar", "nessa-vey")
    dated = replace(characters.own(app)[0], is_copy=True)
    app.store.characters.put(dated.id, dated)
    campaign_edits.write_note(app, "avatar", "mine")
    assert characters.own(app) == [dated]


def test_two_tabs_both_keep_their_edits(visit):
    first, second = visit(ROAD), visit(ROAD)
    assert campaigns.active(second) == ROAD
    campaign_edits.write_note(first, "road", "one")
    set_trick_die(second, "road", 8)
    road = campaigns.find(visit(ROAD), "road")
    assert (road.note, road.settings.trick_die, road.revision) == ("one", 8, 4)


def test_a_pack_that_would_make_a_cycle_is_refused_whole(visit):
    app, talker = visit(ROAD), ROAD.feats_by_id["fast-talker"]
    looped = replace(talker, needs=replace(talker.needs, feats=("needler",)))
    with pytest.raises(IllegalMove, match=r"does not fit The Road: .* goes round in a cycle"):
        campaign_edits.merge_pack(app, "road", replace(PACK, feats=(*PACK.feats, looped)))
    assert campaigns.find(app, "road") == ROAD


def test_the_editors_address_holds_through_a_reload_the_first_edit_and_its_undo():
    backend = MemoryBackend()
    address = str(gm("#/campaign/edit?of=avatar", backend=backend).app.view.route)
    user = gm(address, backend=backend).tap("Raise Trick Die")
    assert (str(user.app.view.route), campaign_copies.addressed(user.app).based_on) == (
        address,
        "avatar",
    )
    assert campaign_copies.addressed(user.tap("Undo").app) == AVATAR


def test_an_id_that_only_looks_like_that_of_a_starters_copy_means_nothing(visit):
    assert "not on this device" in gm("#/campaign/edit?of=avatar-1a2b3").text()
    app, lookalike = visit(), replace(ROAD, id="avatar-by-hand-1a2b3", based_on="avatar")
    receive(app, lookalike)
    receive(app, replace(AVATAR, note="new"))
    assert campaigns.find(app, lookalike.id) == lookalike


@pytest.mark.parametrize(
    "command", [SetNote("Bring dice"), SetSettings(Settings(trick_die=6)), ShowOdds(False)]
)
def test_a_campaign_command_survives_a_round_trip_through_json(command):
    data = json.loads(json.dumps(to_data(Commands((command,)))))
    assert from_data(data, Commands).given == (command,)


@dataclass(frozen=True)
class Commands:
    given: tuple[CampaignCommand, ...]
