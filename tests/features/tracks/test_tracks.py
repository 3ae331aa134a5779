"""S6: tracks, on the GM's home and at a live table."""

import pytest

from support.campaigns import gm
from support.live import seated
from support.table import AVATAR
from tankards.app.handlers import campaigns, preferences, scenes
from tankards.app.taps import call
from tankards.features.backups import gathering
from tankards.storage.exchange.exports import to_json
from tankards.storage.saves.backend import MemoryBackend


def tracks(user):
    scene = scenes.of(user.app, campaigns.active(user.app).id)
    return [(each.name, each.count, each.end, each.shown) for each in scene.tracks]


def start(user, name, *taps):
    return user.tap("New track").type("Name", name).tap(*taps, "Start it")


@pytest.fixture
def user():
    return start(gm("#/table"), " The torch ", "Lower Steps", "Lower Steps", "Lower Steps")


def test_a_track_counts_up_to_its_end_and_no_further(user):
    assert tracks(user) == [("The torch", 0, 3, True)]
    user.tap(*["Raise The torch"] * 3)
    assert ("the end" in user.text(), tracks(user)) == (True, [("The torch", 3, 3, True)])
    assert user.disabled_reason("Raise The torch") == "The torch goes no higher."


def test_a_shorter_end_takes_the_count_down_with_it(user):
    user.tap(*["Raise The torch"] * 3, "The torch: change").type("Name", "The candle")
    assert tracks(user.tap("Lower Steps", "Done")) == [("The candle", 2, 2, True)]


def test_undo_takes_back_a_removal_a_step_and_the_start(user):
    assert tracks(user.tap("Raise The torch", "The torch: change", "Remove this track")) == []
    assert tracks(user.tap("Undo")) == [("The torch", 1, 3, True)]
    assert tracks(user.tap("Undo")) == [("The torch", 0, 3, True)]
    assert tracks(user.tap("Undo")) == []


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("  ", "Type a name first."), ("the TORCH", "There is a track called the TORCH already.")],
)
def test_a_blank_or_used_name_is_refused_and_the_form_stays(user, name, refusal):
    user.tap("New track").type("Name", name)
    user.press(user.find("Start it"))
    assert (user.message, len(tracks(user))) == (refusal, 1)
    assert user.find("Name", "input").attributes["value"] == name


def test_the_twenty_first_track_is_refused(user):
    for number in range(19):
        start(user, f"Track {number}")
    user.tap("New track").type("Name", "One more").press(user.find("Start it"))
    assert user.message == "There can be at most 20 tracks. Remove one first."


def test_tracks_that_were_started_apart_are_both_there_after_a_restore(user):
    backup = to_json(gathering.everything(user.tap("Raise The torch").app)).encode()
    other = start(gm("#/table"), "The chase").go("#/open").pick_file(backup).tap("Restore")
    assert sorted(tracks(other)) == [("The chase", 0, 6, True), ("The torch", 1, 3, True)]


def test_tracks_outlast_a_reload_and_follow_a_starter_into_its_copy():
    backend = MemoryBackend()
    start(gm("#/table", backend=backend, hosted=(AVATAR,)), "The chase")
    user = gm("#/campaign", backend=backend, hosted=(AVATAR,)).type("Table note", "Ours.")
    assert campaigns.active(user.app).based_on == "avatar"
    assert tracks(user) == [("The chase", 0, 6, True)]


def test_players_get_only_the_tracks_that_are_shown():
    host, nessa = seated("avatar", "Nessa")
    start(start(host, "Zq7 suspicion", "The table sees it"), "The chase").tap("Raise The chase")
    assert "The chase 1 of 6" in nessa.go("#/table").text()
    assert "Zq7" not in nessa.all_heard
    host.tap("The table sees Zq7 suspicion", "The table sees The chase")
    assert ("Zq7 suspicion 0 of 6" in nessa.text(), "The chase" in nessa.text()) == (True, False)
    assert "Zq7" in nessa.all_heard


def test_a_screen_that_players_can_see_has_only_the_shown_tracks(user):
    start(user, "Suspicion", "The table sees it").run(call(preferences.share_screen, True))
    assert ("The torch 0 of 3" in user.text(), "Suspicion" in user.text()) == (True, False)


def test_undo_does_not_name_a_hidden_track_on_a_screen_that_players_can_see(user):
    start(user, "Suspicion", "The table sees it").run(call(preferences.share_screen, True))
    assert "Suspicion" not in "".join(user.html.values())
    assert "Suspicion" not in "".join(user.tap("Undo: The GM's move").html.values())
    assert tracks(user) == [("The torch", 0, 3, True)]
    assert user.find("Undo: Start the track The torch")


def test_a_toasts_undo_does_not_name_a_hidden_track_either(user):
    start(user, "Suspicion", "The table sees it").tap("Suspicion: change", "Remove this track")
    preferences.share_screen(user.app, True)
    assert user.tap("Undo").message == "Undone: The GM's move"
