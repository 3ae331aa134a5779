"""A GM's linked devices change what is in play while they are out of contact."""

import json

import pytest

from support import notebook
from support.copies import Clock, backup_of, character_on, restore
from support.linking import OwnDevice, in_step, link
from support.live import Broker, join
from support.user import User
from tankards.app.handlers import (
    campaign_edits,
    campaigns,
    characters,
    page_in_play,
    people,
    scenes,
)
from tankards.app.handlers.campaign_log import this_evening
from tankards.app.taps import call
from tankards.features.asking import asking, calls
from tankards.features.combat import encounters
from tankards.features.notebook.handlers import pages
from tankards.features.sessions import recaps
from tankards.features.tracks import handlers as tracks
from tankards.mechanics.position import Square
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import TakeDamage
from tankards.ui import undoing

TRAP = "Avoid against 99; fail: 2 damage, Alarm +1"


@pytest.fixture
def laptop():
    device = OwnDevice(Broker(), "#/characters", clock=Clock())
    return device.tap("Brenna").go("#/campaign").tap("I am the GM")


@pytest.fixture
def tablet(laptop):
    return link(laptop, OwnDevice(laptop.broker, name="Tablet", clock=laptop.app.clock))


def do(device, handler, *given):
    """Tap something of the active campaign's, a minute after whatever was done last."""
    device.app.clock.later()
    device.run(call(handler, campaigns.active(device.app).id, *given))
    assert not (device.app.view.message and device.app.view.message.error), device.message
    return device


def scene_on(device):
    return scenes.of(device.app, campaigns.active(device.app).id)


def tracks_on(device):
    return {each.name: (each.count, each.shown) for each in scene_on(device).tracks}


def track_id(device, name="Alarm"):
    return scenes.track_named(scene_on(device), name).id


def offers_on(device):
    side = device.app.store.side.values()
    return [each.path for kind in side for it in kind.ids() for each in kind.conflicts(it)]


def write_recap(device, field, text):
    device.go(f"#/sessions/{this_evening(device.app)}")
    return device.tap("Write").type(field, text).tap("Done")


def recap_on(device):
    campaign = campaigns.active(device.app)
    saved = recaps.saved(device.app, campaign.id, this_evening(device.app))
    return saved.words, saved.private_words


def ask(device, text):
    campaign = campaigns.active(device.app)
    request = asking.prepared(device.app, campaign, text)
    return device.run(call(lambda app: calls.make(app, campaign, request, rolls_here=False)))


@pytest.mark.parametrize("attempt", range(3))  # the devices' ids, which break ties, are random
def test_what_one_device_left_blank_in_a_new_scene_or_recap_gives_way(laptop, tablet, attempt):
    page = notebook.pages_of(notebook.write(laptop, "The mill"))[0]
    tablet.signal(False)
    write_recap(do(laptop, page_in_play.put_in_play, page.id), "For the players", "We won")
    write_recap(do(tablet, scenes.add_track, "Alarm", 4), "Only for you", "Barely")
    tablet.signal(True)
    for each in (laptop, tablet):
        assert (scene_on(each).page, tracks_on(each)) == (page.id, {"Alarm": (0, False)})
        assert (recap_on(each), offers_on(each)) == (("We won", "Barely"), [])


def step(device, *steps):
    for each in steps:
        do(device, tracks.set_count, track_id(device), tracks_on(device)["Alarm"][0] + each)
    return device


def assert_count(count, *devices):
    for each in devices:
        assert (tracks_on(each), offers_on(each)) == ({"Alarm": (count, False)}, [])


def test_a_track_that_both_start_is_one_with_the_steps_of_both(laptop, tablet):
    for each, count in ((tablet.signal(False), 1), (laptop, 3)):
        step(do(each, scenes.add_track, "Alarm", 6), count)
    assert_count(4, tablet.signal(True), laptop)


@pytest.mark.parametrize(
    ("start", "on_laptop", "on_tablet", "count"),
    [
        (2, [1], [1], 4),
        (2, [1, 1], [-1], 3),
        (5, [1], [1], 6),
        (1, [-1], [-1], 0),
        (4, [-4], [1], 1),
        (4, [-1, -1, -1, -1, 2], [-4], 2),
    ],
)
def test_steps_made_apart_add_up_between_the_ends(
    laptop, tablet, start, on_laptop, on_tablet, count
):
    step(do(laptop, scenes.add_track, "Alarm", 6), start)
    step(tablet.signal(False), *on_tablet)
    step(laptop, *on_laptop)
    assert_count(count, tablet.signal(True), laptop)
    by = -1 if count > 3 else 1  # nothing past an end is left to swallow the next steps
    step(tablet.signal(False), by)
    step(laptop, by)
    assert_count(count + 2 * by, tablet.signal(True), laptop)


def test_undo_takes_back_only_its_own_step_or_reset(laptop, tablet):
    step(do(laptop, scenes.add_track, "Alarm", 6), 2)
    step(tablet, 1)
    assert_count(1, laptop.run(call(undoing.undo)), tablet)
    step(laptop, -1)
    step(tablet, 3)
    assert_count(4, laptop.run(call(undoing.undo)), tablet)


def test_a_track_that_is_moved_while_it_is_removed_stays_and_one_started_again_is_at_0(
    laptop, tablet
):
    step(do(laptop, scenes.add_track, "Alarm", 6), 2)
    step(tablet.signal(False), 1)
    do(laptop, tracks.remove, track_id(laptop))
    assert_count(3, tablet.signal(True), laptop)
    assert_count(4, step(laptop, 1), tablet.reload())
    assert tracks_on(do(laptop, tracks.remove, track_id(laptop))) == tracks_on(tablet) == {}
    assert_count(0, do(tablet, scenes.add_track, "Alarm", 6), laptop)


def test_a_later_step_does_not_undo_a_change_to_its_track(laptop, tablet):
    step(do(laptop, scenes.add_track, "Alarm", 4), 2)
    tablet.signal(False)
    laptop.app.set_draft(tracks.TrackForm(track_id(laptop), "Bell", 8, shown=False))
    do(laptop, tracks.submit)
    for each in (step(tablet, 1).signal(True), laptop):
        assert [(it.name, it.count, it.end) for it in scene_on(each).tracks] == [("Bell", 3, 8)]
        assert offers_on(each) == []


def test_steps_past_an_end_that_was_lowered_meanwhile_swallow_no_later_step(laptop, tablet):
    step(do(laptop, scenes.add_track, "Alarm", 6), 2)
    step(tablet.signal(False), 3)
    laptop.app.set_draft(tracks.TrackForm(track_id(laptop), "Alarm", 3, shown=False))
    do(laptop, tracks.submit)
    assert_count(3, tablet.signal(True), laptop)
    assert_count(2, step(laptop, -1), tablet)


def test_more_tracks_than_one_device_may_start_are_all_kept(laptop, tablet):
    for each in (tablet.signal(False), laptop):
        for number in range(11):
            do(each, scenes.add_track, f"{each.name} {number}", 4, True)
    assert len(tracks_on(tablet.signal(True))) == len(tracks_on(laptop.reload())) == 22
    player = join(laptop.go("#/table").tap("Open the table"), "Corvin", clock=laptop.app.clock)
    assert len(player.live.state.tracks) == 20


def test_moving_the_end_of_a_track_brings_back_no_step(laptop, tablet):
    step(do(laptop, scenes.add_track, "Alarm", 6), 5, -1)
    for end, count in ((4, 4), (3, 3), (6, 3)):
        laptop.app.set_draft(tracks.TrackForm(track_id(laptop), "Alarm", end, shown=False))
        assert_count(count, do(laptop, tracks.submit), tablet)


@pytest.fixture
def asked(laptop, tablet):
    """Two phones at the laptop's table are asked for a roll, and Corvin has failed his."""
    do(laptop, scenes.add_track, "Alarm", 6).go("#/table").tap("Open the table")
    corvin, ysolde = (join(laptop, it, clock=laptop.app.clock) for it in ("Corvin", "Ysolde"))
    ask(laptop, f"Corvin, Ysolde: {TRAP}")
    corvin.tap("Roll Avoid")
    return corvin, ysolde


@pytest.mark.parametrize("lands_on_both", [False, True])
def test_an_open_request_moves_with_the_table_and_lands_once(laptop, tablet, asked, lands_on_both):
    if lands_on_both:
        called = scene_on(laptop.signal(False)).call
        do(laptop, calls.answer_here, called.id, tuple(called.waiting))
    tablet.go("#/table").tap("Run the table here").reload()
    asked[1].tap("Roll Avoid")
    ask(laptop.signal(True), "Stealth")  # which ends any request that it still has
    assert_count(2, laptop, tablet)
    assert [character_on(each).vitals.wounds for each in asked] == [2, 2]


def test_people_that_unlinked_devices_make_of_one_sample_are_both_kept_once():
    laptop = User("#/join/tankards", clock=Clock()).tap("I am the GM")
    tablet = restore(User(clock=laptop.app.clock), backup_of(laptop))
    for each, damage in ((laptop, 1), (tablet, 2)):
        do(each, people.bring_in, campaigns.active(each.app).foes[0].id)
        each.run(call(characters.command, scene_on(each).people[0], TakeDamage(damage)))
    restore(laptop, backup_of(restore(tablet, backup_of(laptop))))
    for each in (laptop, tablet):
        assert sorted(it.vitals.wounds for it in scenes.people_in(each.app, "tankards")) == [1, 2]


def test_a_map_that_shrinks_under_someone_placed_meanwhile_still_merges(laptop, tablet):
    laptop.go("#/combat").tap("New Tankards", "Add combatants", "Cutthroat", "Close")
    (fight,) = tablet.signal(False).app.store.encounters.all()
    placed = commands.MoveTo(fight.combatants[0].id, Square(5, 5))
    tablet.run(call(encounters.command, fight.id, placed, commands.SetNotes("An ambush")))
    laptop.run(call(encounters.command, fight.id, commands.MoveTo(fight.combatants[0].id, None)))
    laptop.run(call(encounters.command, fight.id, commands.SetMapSize(4, 4)))
    for each in (tablet.signal(True), laptop):
        met = each.app.store.encounters.get(fight.id)
        assert (met.notes, met.map.columns, met.combatants[0].square) == ("An ambush", 4, None)
    assert in_step(laptop, tablet)


def test_a_step_does_not_show_a_track_that_was_hidden_meanwhile(laptop, tablet):
    do(laptop, scenes.add_track, "Alarm", 4, True)
    tablet.signal(False)
    do(laptop, tracks.show, track_id(laptop), False)
    do(tablet, tracks.set_count, track_id(tablet), 2).signal(True)
    for each in (laptop, tablet):
        assert (tracks_on(each), offers_on(each)) == ({"Alarm": (2, False)}, [])


def test_a_sample_that_both_bring_in_is_one_person_and_a_later_one_is_new(laptop, tablet):
    foe = campaigns.active(laptop.app).foes[0]
    tablet.signal(False)
    for each in (laptop, tablet):
        do(each, people.bring_in, foe.id)
    tablet.signal(True)
    for each in (laptop, tablet):
        assert [it.name for it in people.saved(each.app, campaigns.active(each.app))] == [foe.name]
    do(tablet, people.bring_in, foe.id)
    there = scenes.people_in(laptop.app, "tankards")
    assert [each.name for each in there] == [foe.name, f"{foe.name} 2"]


def test_an_open_request_reaches_no_other_device_so_it_lands_once(laptop, tablet):
    tablet.signal(False)
    ask(do(laptop, scenes.add_track, "Alarm", 4), TRAP)
    tablet.signal(True)
    restored = restore(User(), backup_of(laptop))
    assert scene_on(laptop).call.waiting
    for each in (tablet, restored):
        assert (tracks_on(each), scene_on(each).call) == ({"Alarm": (0, False)}, None)


def test_undo_does_not_drop_a_text_that_was_written_apart(laptop, tablet):
    page = notebook.pages_of(notebook.write(laptop, "The mill"))[0]
    tablet.signal(False)
    for each, text in ((tablet, "The mill burns"), (laptop, "The mill floods")):
        each.app.clock.later()
        each.run(call(pages.write, page.id, text))
    tablet.signal(True)
    assert "was changed elsewhere since" in laptop.run(call(undoing.undo)).message
    assert "had another text: “The mill burns”" in laptop.go(f"#/notebook/{page.id}").text()


def test_a_linked_device_follows_a_starters_first_edit_with_all_that_it_did_meanwhile(
    laptop, tablet
):
    notebook.write(
        do(do(laptop, scenes.add_track, "Alarm", 4), scenes.add_track, "Torch", 6), "One"
    )
    write_recap(laptop, "For the players", "We won")
    tablet.signal(False)
    do(do(laptop, campaign_edits.write_note, "House rules"), scenes.add_track, "Chase", 5)
    do(do(tablet, tracks.set_count, track_id(tablet), 2), tracks.remove, track_id(tablet, "Torch"))
    ask(write_recap(notebook.write(tablet, "Two"), "Only for you", "Barely"), TRAP).signal(True)
    open_call = scene_on(tablet).call
    do(tablet, calls.answer_here, open_call.id, open_call.characters)
    for each in (laptop, tablet):
        copy = campaigns.active(each.app)
        assert (copy.note, character_on(each).campaign) == ("House rules", copy.id)
        assert tracks_on(each) == {"Alarm": (3, False), "Chase": (0, False)}
        assert (notebook.texts(each), recap_on(each)) == (["One", "Two"], ("We won", "Barely"))
        assert (offers_on(each), each.app.store.deleted.all()) == ([], [])
        left = scenes.of(each.app, "tankards")
        assert (left.tracks, left.call, character_on(each).vitals.wounds) == ((), None, 2)
    assert in_step(laptop, tablet)


def test_a_starters_first_edit_and_its_undo_move_a_linked_devices_table(laptop, tablet):
    do(laptop, scenes.add_track, "Alarm", 4, True)
    write_recap(notebook.write(laptop, "One"), "Only for you", "Barely")
    player = join(tablet.go("#/table").tap("Open the table"), "Corvin", clock=laptop.app.clock)
    old = backup_of(laptop)
    do(laptop, campaign_edits.write_note, "House rules")
    assert player.live.state.campaign == campaigns.active(laptop.app).id != "tankards"
    assert [each.name for each in player.live.state.tracks] == ["Alarm"]
    assert laptop.run(call(undoing.undo)).message == "Undone: Change the campaign"
    for each in (laptop, tablet):
        assert (scene_on(each).id, tracks_on(each)) == ("tankards", {"Alarm": (0, True)})
        assert (notebook.texts(each), recap_on(each)) == (["One"], ("", "Barely"))
    assert player.live.state.campaign == "tankards"
    restore(do(laptop, campaign_edits.write_note, "Other rules"), old)
    assert scenes.of(laptop.app, "tankards").tracks == ()
    assert (tracks_on(laptop), notebook.texts(laptop)) == ({"Alarm": (0, True)}, ["One"])


def test_a_linked_device_follows_a_starter_of_which_nothing_was_saved_yet():
    laptop = OwnDevice(Broker(), "#/join/tankards", clock=Clock()).tap("I am the GM")
    tablet = OwnDevice(laptop.broker, "#/join/tankards", name="Tablet").tap("I am the GM")
    link(laptop, tablet).signal(False)
    do(laptop, campaign_edits.write_note, "House rules")
    notebook.write(tablet, "One").signal(True)
    for each in (laptop, tablet):
        assert (campaigns.active(each.app).note, notebook.texts(each)) == ("House rules", ["One"])


def test_an_older_backup_does_not_turn_a_gm_back_to_the_starter():
    gm = User("#/join/tankards", clock=Clock()).tap("I am the GM")
    old = backup_of(notebook.write(gm, "One"))
    restore(do(gm, campaign_edits.write_note, "House rules"), old)
    assert (campaigns.active(gm.app).note, notebook.texts(gm)) == ("House rules", ["One"])


def format_2_backup(notes):
    note = {"id": "tankards", "name": "Tankards & Tricks", "text": notes}
    data = {"made": 1_767_268_800, "notes": [note]}
    return json.dumps({"format": 2, "kind": "backup", "data": data}).encode()


def test_private_notes_of_format_2_meet_as_one_page_and_replace_nothing_newer(laptop, tablet):
    tablet.signal(False)
    restore(laptop, format_2_backup("The miller lies"))
    restore(tablet, format_2_backup("The miller is dead")).signal(True)
    (page,) = laptop.app.store.pages.all()
    (other,) = laptop.app.store.pages.conflicts(page.id)
    assert {page.text, other.value} == {"The miller lies", "The miller is dead"}
    restore(laptop.run(call(pages.write, page.id, "Newer")), format_2_backup("Oldest"))
    assert {each.text for each in tablet.app.store.pages.all()} == {"Newer", other.value}
